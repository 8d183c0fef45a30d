import json
from itertools import islice

import pyarrow.parquet as pq
import pytest

from sem2text.ace import parsing
from sem2text.ace.generation import describe, generate_split
from sem2text.ace.parsing import write_coverage, write_test_set
from sem2text.data import treebanks
from sem2text.data.treebanks import make_example
from sem2text.errors import InputError
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import read_profile
from sem2text.training.evaluation import OUTPUTS

UNREADABLE = {"text": "Odd one.", "mrs": "[ LTOP: h0 RELS: < [ ] ]"}


def rows(path, *columns):
    return [tuple(row[name] for name in columns) for row in pq.read_table(path).to_pylist()]


def test_every_sentence_has_its_row(stand_in, monkeypatch):
    monkeypatch.setattr(parsing, "_BATCH", 2)
    stand_in.knows("Ann", "Cy", Bo="crash-within", entries=[UNREADABLE])
    output = stand_in.parse(["Ann left.", "Bo left.", " Cy\n  left.", "Odd one.", "No."])
    assert pq.read_schema(output).equals(treebanks.SCHEMA)
    assert pq.read_metadata(output).num_row_groups == 3
    assert rows(output, "id", "profile", "text", "error") == [
        (1, "news", "Ann left.", None),
        (2, "news", "Bo left.", "crash"),
        (3, "news", "Cy left.", None),
        (4, "news", "Odd one.", "unreadable MRS"),
        (5, "news", "No.", "no result"),
    ]
    text, graph = rows(output, "text", "graph")[2]
    said = {node.predicate: text[slice(*node.span)] for node in Graph.from_json(graph).nodes}
    assert said == {"proper_q": "Cy", "named": "Cy", "_leave_v_1": "left"}


def test_real_parses_give_the_rows_of_the_treebank(stand_in, mirror):
    profile = read_profile(mirror / "redwoods-2025/wsj00")
    items = list({item.text: item for item in islice(profile, 25) if item.mrs}.values())
    stand_in.knows(entries=[{"text": item.text, "mrs": item.mrs} for item in items])
    output = stand_in.parse([item.text for item in items], max_words=200)
    expected = [make_example(item._replace(id=n), "news", 0) for n, item in enumerate(items, 1)]
    assert rows(output, "text", "graph") == [(row["text"], row["graph"]) for row in expected]


def test_a_bad_grammar_leaves_no_shard(stand_in, tmp_path):
    with pytest.raises(InputError, match="version mismatch"):
        stand_in.knows(entries=[{"compiled_by": "0.9.25"}]).parse(["Ann left."])
    assert not list(tmp_path.glob("*.parquet*"))


def test_coverage_counts_by_cause(stand_in, tmp_path):
    stand_in.knows("Ann", Bo="ram", Cy="timeout", Dee="odd-error")
    shards = [
        stand_in.parse(["Ann left.", "Bo left.", "Cy left.", "Dee left."], "first"),
        stand_in.parse([], "empty"),
        stand_in.parse(["Bo left.", "No."], "unparsed"),  # after which ACE's exit status is 255
    ]
    write_coverage(shards, tmp_path / "coverage.json")
    assert json.loads((tmp_path / "coverage.json").read_text()) == {
        "sentences": 6,
        "parsed": 1,
        "coverage": 16.67,
        "failures": {"RAM limit": 2, "no result": 1, "other error": 1, "timeout": 1},
        "ace": "ACE version 0.9.34 (stand-in)",
        "stand_in": True,
    }


def test_a_test_set_has_the_parsed_sentences_without_spans(stand_in, tmp_path):
    stand_in.knows("Ann", "Cy", Bo="ram", entries=[UNREADABLE])
    unparsed = stand_in.parse(["Bo left."], "unparsed")
    shards = [stand_in.parse(["Cy left.", "No.", "Odd one.", "Ann left."]), unparsed]
    write_test_set(shards, tmp_path / "test.parquet")
    found = rows(tmp_path / "test.parquet", "text", "graph", "mrs")
    assert [text for text, _, _ in found] == ["Cy left.", "Odd one.", "Ann left."]
    assert [node.span for node in Graph.from_json(found[0][1]).nodes] == [None] * 3
    assert "<0:2>" not in found[0][2]
    with pytest.raises(InputError, match="parsed no sentence"):
        write_test_set([unparsed], tmp_path / "none.parquet")


def test_the_baseline_gives_the_first_realization_or_a_cause(stand_in, tmp_path):
    names = ["Ann", "Bo", "Cy", "Dee", "Eli", "Fay"]
    test = stand_in.knows(*names[:-1]).parse([f"{name} left." for name in names])
    said = [{"text": t, "mrs": stand_in.mrs("Eli")} for t in ['“Eli” \\ "left".', "Eli, left."]]
    stand_in.knows("Ann", Bo="hang-before", Cy="ram", entries=said)
    output, settings = tmp_path / "outputs.parquet", {"watchdog_seconds": 0.4}
    generate_split(test, output, stand_in.executable, stand_in.grammar, settings)
    assert pq.read_schema(output).equals(OUTPUTS)
    assert rows(output, "reference", "text", "error", "missing") == [
        ("Ann left.", "Ann left.", None, None),
        ("Bo left.", "", "hang", None),
        ("Cy left.", "", "RAM limit", None),
        ("Dee left.", "", "no result", None),
        ("Eli left.", '"Eli" \\ "left".', None, None),
        ("Fay left.", "", "no result", None),
    ]


def test_the_description_gives_the_stand_in_away(stand_in, tmp_path):
    describe(tmp_path / "model", stand_in.executable, stand_in.knows().grammar)
    record = json.loads((tmp_path / "model/training.json").read_text())
    assert record.pop("hardware")
    assert record == {
        "train_minutes": 0,
        "ace": "ACE version 0.9.34 (stand-in)",
        "grammar": "stand-in",
        "stand_in": True,
    }
