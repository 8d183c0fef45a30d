import json
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.data.training_set import write_training_set
from sem2text.data.treebanks import SCHEMA
from sem2text.errors import InputError
from sem2text.training.batching import copies_of


def items(profile, number, start=0):
    return [
        {"id": i, "profile": profile, "text": f"{profile} {i}", "graph": f"graph of {profile} {i}"}
        for i in range(start, start + number)
    ]


@pytest.fixture
def table(tmp_path):
    def write(name, rows, schema=SCHEMA):
        pq.write_table(pa.Table.from_pylist(rows, schema), tmp_path / name)
        return tmp_path / name

    return write


@pytest.fixture
def mix(tmp_path, table):
    def run(gold, /, shards=(), held_out=(), profiles=None, **data):
        write_training_set(
            table("gold", gold),
            [table(f"held{i}", rows) for i, rows in enumerate(held_out)],
            tmp_path / "set",
            tmp_path / "counts",
            data,
            silver=[table(f"silver{i}", rows) for i, rows in enumerate(shards)],
            profiles=profiles,
        )
        counts = json.loads((tmp_path / "counts").read_text())
        return pq.read_table(tmp_path / "set").to_pylist(), counts

    return run


def texts(rows):
    return [row["text"] for row in rows]


@pytest.mark.parametrize(
    ("gold", "silver", "ratio", "in_epoch"),
    [
        (72, 1000, 2, (500, 1000)),  # a thousandth of the paper's sizes
        (1100, 7, 2, (1100, 2200)),
        (10, 20, 2, (10, 20)),
        (10, 21, 2, (10, 21)),
        (30, 2100, 0.5, (4200, 2100)),
        (30, 1, 0.1, (30, 3)),
    ],
)
def test_the_short_side_is_repeated_evenly_up_to_the_ratio(mix, gold, silver, ratio, in_epoch):
    given = {"g": items("g", gold), "s": items("s", silver)}
    shards = [given["s"][:3], [], given["s"][3:]]
    rows, counts = mix(given["g"], shards, silver_per_gold=ratio)
    assert texts(rows) == texts(given["g"] + given["s"])
    assert all(row["graph"] == f"graph of {row['text']}" for row in rows)
    for side, total in zip(given, in_epoch, strict=True):
        copies = [row["copies"] for row in rows if row["profile"] == side]
        assert sum(copies) == total
        assert max(copies) - min(copies) <= 1
    assert (counts["gold"], counts["silver"]) == (gold, silver)
    assert counts["silver_per_gold"] == in_epoch[1] / in_epoch[0]


def test_held_out_texts_and_failures_are_removed_before_the_ratio_is_set(mix):
    failed = {"id": 9, "profile": "s", "text": "Of the.", "error": "no parse"}
    held_out = [items("s", 1), items("s", 1, start=8) + items("g", 1)]
    rows, counts = mix(items("g", 2), [[failed, *items("s", 9)], items("s", 1, start=9)], held_out)
    assert texts(rows) == ["g 1", *(f"s {i}" for i in (1, 2, 3, 4, 5, 6, 7, 9))]
    assert rows[0]["copies"] == 4
    assert counts["removed"] == {
        "gold": {"text is held out": 1},
        "silver": {"no graph": 1, "text is held out": 2},
    }


def test_silver_alone(mix):
    rows, counts = mix(items("g", 50), [items("s", 3)], gold=False)
    assert [(row["text"], row["copies"]) for row in rows] == [("s 0", 1), ("s 1", 1), ("s 2", 1)]
    assert counts["gold"] == 0


def test_a_share_of_some_profiles_depends_on_the_seed_alone(mix):
    gold = items("wsj", 100) + items("brown", 100)

    def drawn(**options):
        return set(texts(mix(gold, profiles=["wsj"], **options)[0]))

    half = drawn(share=0.5)
    assert len(half) == 50
    assert drawn(share=0.2) < half < drawn() == set(texts(gold[:100]))
    assert drawn(share=0.5, seed=1) != half
    assert drawn(share=0.5, held_out=[gold[:30]]) == half - set(texts(gold[:30]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"profiles": ["x"]}, "gold: no gold item.*'other profile': 3"),
        ({"share": 0.01}, "no gold item.*'outside the share': 3"),
        ({"shards": [items("s", 2)], "held_out": [items("s", 2)]}, "silver0: no silver.*held out"),
        ({"shards": [[], []]}, "silver0 and 1 more: no silver item"),
        ({"gold": False}, "no silver data"),
        ({"share": 1.5}, "data.share is 1.5"),
        ({"shards": [items("s", 2)], "silver_per_gold": 0}, "data.silver_per_gold is 0"),
    ],
)
def test_a_set_that_cannot_be_made_names_the_cause(mix, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        mix(items("g", 3), **options)
    assert not (tmp_path / "set").exists()


def test_tables_without_the_stored_or_copies_column(table, tmp_path):
    old = table("old", items("g", 2), SCHEMA.remove(SCHEMA.get_field_index("stored")))
    new = table("new", [row | {"stored": [[0, 1, 2]]} for row in items("s", 8)])
    write_training_set(old, [], tmp_path / "set", tmp_path / "counts", {}, [new])
    assert pq.read_table(tmp_path / "set")["stored"].to_pylist() == [None] * 2 + [[[0, 1, 2]]] * 8
    assert copies_of(old).tolist() == [1, 1]
    assert copies_of(tmp_path / "set").tolist() == [2] * 2 + [1] * 8


def test_the_graphs_are_never_all_in_memory(table, tmp_path):
    rows = [row | {"graph": f"{row['id']:1000}"} for row in items("s", 60_000)]
    paths = [table("gold", items("g", 1)), table("silver", rows), tmp_path / "set", tmp_path / "n"]
    script = """
import sys, tracemalloc, pyarrow
from sem2text.data.training_set import write_training_set
gold, silver, output, counts = sys.argv[1:]
pyarrow.array([0])  # its first use imports pandas, if that is installed
tracemalloc.start()
write_training_set(gold, [], output, counts, {}, [silver])
print(pyarrow.default_memory_pool().max_memory() + tracemalloc.get_traced_memory()[1])
"""
    peak = int(subprocess.check_output([sys.executable, "-c", script, *paths]))
    assert peak < 1000 * len(rows) / 2
    assert len(copies_of(tmp_path / "set")) == len(rows) + 1


def test_silver_that_shares_a_sentence_with_a_held_out_text_is_removed(mix):
    held_out = [[{"text": "An otter swam. It rained."}]]
    silver = [{"text": text} for text in ("it rained", "An otter swam! Why?", "It snowed.")]
    rows, counts = mix(items("g", 1), [silver], held_out)
    assert texts(rows) == ["g 0", "It snowed."]
    assert counts["removed"]["silver"] == {"text is held out": 2}
