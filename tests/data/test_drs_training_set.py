import json
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.data.training_set import write_training_set
from sem2text.drs.reading import read_item
from sem2text.errors import InputError
from sem2text.parquet import DRS_EXAMPLES

SOURCES = ("held_out", "also", "silver", "pretraining", "distilled")


def row(text, sbn="otter.n.01"):
    return {"id": 1, "profile": "p", "text": text, "drs": read_item(sbn, "test").drs.to_json()}


def rows(word, number):
    return [row(f"{word} {k}") for k in range(number)]


@pytest.fixture
def mix(tmp_path):
    def write(name, items):
        pq.write_table(pa.Table.from_pylist(items, DRS_EXAMPLES), tmp_path / name)
        return tmp_path / name

    def run(train, **options):
        tables = {s: [write(s, options.pop(s))] if s in options else [] for s in SOURCES}
        output, counts = tmp_path / "set", tmp_path / "counts"
        write_training_set(
            write("train", train), **tables, output=output, counts=counts, data=options
        )
        return pq.read_table(output).to_pylist(), json.loads(counts.read_text())

    return run


def test_every_source_has_its_origin_and_every_row_its_own_id(mix):
    sources = {name: rows(name, 2) for name in SOURCES[1:]}
    mixed, _ = mix(rows("train", 2), **sources)
    origins = {r["text"].split()[0]: r["origin"] for r in mixed}
    assert origins == {"train": "gold", "also": "gold"} | {name: name for name in SOURCES[2:]}
    assert len({r["id"] for r in mixed}) == 10


@pytest.mark.parametrize("source", SOURCES[1:])
def test_a_held_out_text_goes_however_it_is_spelled(mix, source):
    spellings = ["It's an Otter.", "it 's an otter .", "IT\u2019S  AN OTTER!", "An otter."]
    mixed, counts = mix(
        [row("A seal.")], held_out=[row("It's an otter.")], **{source: [*map(row, spellings)]}
    )
    assert [r["text"] for r in mixed] == ["A seal.", "An otter."]
    assert counts["removed"]["gold" if source == "also" else source] == {"text is held out": 3}


def test_a_text_is_kept_once_for_each_drs_whatever_its_spans(mix):
    aligned = "%%% a header\notter.n.01 % Otters [0-6]"
    also = [row("Otters", aligned), row("Otters", "otter.n.02"), row("otters")]
    assert also[0]["drs"] != row("Otters")["drs"]
    mixed, counts = mix([row("Otters")], also=also, silver=[row("Otters"), row("Seals")])
    assert [r["text"] for r in mixed] == ["Otters", "Otters", "otters", "Seals"]
    assert counts["removed"]["gold"] == counts["removed"]["silver"] == {"duplicate": 1}


def test_only_gold_and_silver_are_repeated_to_reach_their_ratio(mix):
    mixed, counts = mix(rows("g", 3), silver=rows("s", 14), distilled=rows("d", 5))
    in_epoch = Counter(r["origin"] for r in mixed for _ in range(r["copies"]))
    assert in_epoch == {"gold": 7, "silver": 14, "distilled": 5}
    assert Counter(counts["in_epoch"]) == in_epoch


def test_silver_alone(mix):
    mixed, _ = mix(rows("g", 3), silver=rows("s", 2), gold=False)
    assert [(r["origin"], r["copies"]) for r in mixed] == [("silver", 1)] * 2


def test_a_smaller_share_is_part_of_a_larger_one(mix):
    small, large = ({r["text"] for r in mix(rows("g", 20), share=s)[0]} for s in (0.25, 0.5))
    assert (len(small), len(large)) == (5, 10)
    assert small < large


def test_pretraining_items_are_drawn_from_those_that_are_short_enough(mix):
    pretraining = rows("one that is long", 10) + rows("short", 10)
    mixed, counts = mix(
        rows("gold that is long", 1),
        pretraining=pretraining,
        pretraining_items=4,
        pretraining_max_words=2,
    )
    assert [r["text"].split()[0] for r in mixed] == ["gold"] + ["short"] * 4
    assert counts["removed"]["pretraining"] == {"too long": 10, "not drawn": 6}


def test_swaps_give_neither_a_held_out_text_nor_a_gold_pair(mix):
    train = [
        row(f"{name} {verb}s.", f'male.n.02 Name "{name}" {verb}.v.01 Agent -1')
        for name, verb in (("Ivo", "sing"), ("Kurt", "jump"))
    ]
    mixed, counts = mix(train, held_out=[row("Look at that. Ivo jumps!")], swaps=5)
    assert [r["text"] for r in mixed if r["origin"] == "swapped"] == ["Kurt sings."]
    assert counts["swapped"] == 1


def test_logic_pairs_have_their_origin_and_are_never_held_out(mix):
    sbn = 'male.n.02 Name "Ivo" yawn.v.01 Agent -1 Time +1 time.n.08 TPR now'
    train = [row("Ivo yawned.", sbn)]
    mixed, counts = mix(train, logic=20)
    made = [r for r in mixed if r["origin"] == "logic"]
    assert len(made) == counts["logic"] == counts["in_epoch"]["logic"] == 20
    again, _ = mix(train, logic=20, held_out=[row(made[0]["text"])])
    assert made[0]["text"] not in [r["text"] for r in again]


def test_a_row_without_a_drs_is_counted(mix):
    mixed, counts = mix([row("a"), row("b") | {"drs": None, "error": "unreadable"}])
    assert len(mixed) == 1
    assert counts["removed"]["gold"] == {"no DRS": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"swaps": -1}, "data.swaps is -1"),
        ({"swaps": float("nan")}, "data.swaps is nan"),
        ({"logic": -1}, "data.logic is -1"),
        ({"gold": False, "silver": rows("s", 1), "logic": 1}, "data.logic makes pairs from gold"),
        ({"pretraining_items": -1}, "data.pretraining_items"),
        ({"gold": False}, "nothing to train on"),
        ({"gold": False, "silver": rows("s", 1), "swaps": 1}, "data.gold is false"),
        ({"held_out": rows("g", 2)}, "train: no gold item .*text is held out"),
    ],
)
def test_what_cannot_work_is_explained(mix, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        mix(rows("g", 2), **options)
    assert not (tmp_path / "set").exists()
