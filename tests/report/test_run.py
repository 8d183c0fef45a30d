"""The graph of rules, and the costs of the stages."""

import re
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from snakemake.benchmark import BenchmarkRecord, write_benchmark_records

from sem2text.report.rule_graph import draw_rules, essential_edges
from sem2text.report.run import Cost, stage_costs


def reachable(edges):
    pairs = set(edges)
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    return pairs


def random_rules(seed):
    random = Random(seed)
    names = [f"rule_{'x' * number}" for number in range(12)]
    follows = {name: random.sample(names[:i], min(i, 2)) for i, name in enumerate(names)}
    return follows | {"report": names}


@pytest.mark.parametrize("seed", range(3))
def test_the_edges_are_the_fewest_that_join_the_same_rules(seed):
    follows = random_rules(seed)
    edges, returns = essential_edges(follows)
    assert returns == []
    assert reachable(edges) == reachable((a, b) for b in follows for a in follows[b])
    assert all(edge not in reachable(set(edges) - {edge}) for edge in edges)


@pytest.mark.parametrize("seed", range(3))
def test_files_flow_downwards_between_boxes_that_do_not_overlap(seed):
    follows = random_rules(seed)
    svg = ElementTree.fromstring(draw_rules(follows))
    boxes = {
        text.text: [int(rect.get(key)) for key in ("x", "y", "width")] for rect, text in svg[1:]
    }
    assert all(boxes[first][1] < boxes[last][1] for last in follows for first in follows[last])
    for (x, y, width), (next_x, next_y, _) in combinations(sorted(boxes.values()), 2):
        assert y != next_y or x + width < next_x
    assert all(0 <= x < x + width <= int(svg.get("width")) for x, _, width in boxes.values())


def test_a_cycle_of_rules_is_closed_by_a_dashed_line():
    follows = {"distil": ["train"], "mix": ["distil"], "report": ["train"], "train": ["mix"]}
    assert essential_edges(follows)[1] == [("train", "distil")]
    assert len(re.findall("dasharray", draw_rules(follows))) == 1


def test_costs_are_summed_from_the_files_that_snakemake_writes(tmp_path):
    measured = {
        "train/small": (30, 900),
        "train/large": (120, 500),
        "score/small/test/mrs": (2, None),
        "score/small/dev/mrs": (0.25, 3),  # the memory of its shell
        "collect_scores": (1, 80),
    }
    for name, (seconds, megabytes) in measured.items():
        record = BenchmarkRecord(running_time=seconds, max_rss=megabytes)
        record.data_collected, record.process_gone = megabytes is not None, True
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        write_benchmark_records([record], str(tmp_path / f"{name}.tsv"), extended_fmt=False)
    (tmp_path / "train/cut.tsv").write_text("s\th:m:s\tmax_rss\n12.")
    paths = [tmp_path / f"{name}.tsv" for name in [*measured, "train/cut", "train/deleted"]]
    assert stage_costs(paths, tmp_path) == [
        Cost("train", 2, 150, "large", 120, 900),
        Cost("score", 2, 2.25, "small/test/mrs", 2, None),
        Cost("collect_scores", 1, 1, "", 1, 80),
    ]
