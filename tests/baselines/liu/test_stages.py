import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.baselines.liu.stages import (
    keep_or_shuffle,
    write_ordered,
    write_relative,
    write_trees,
)
from sem2text.drs.structure import DRS, Box, Condition, Referent
from sem2text.parquet import DRS_EXAMPLES

NAMES = "ABCDEFGH"
STORED = DRS(
    "b7",
    {"b7": Box(tuple(Condition("b7", name, ("x9",), spans=((0, 1),)) for name in NAMES))},
    (Referent("x9", "b7"),),
)


def examples(tmp_path):
    rows = [{"id": 1, "drs": STORED.to_json()}, {"id": 2, "error": "broken"}]
    pq.write_table(
        pa.Table.from_pylist([*rows, rows[0] | {"id": 3}], DRS_EXAMPLES), tmp_path / "in"
    )
    return tmp_path / "in"


def names(row):
    return "".join(c.name for c in DRS.from_json(row["drs"]).boxes["b1"].conditions)


def test_positions_say_where_each_shuffled_condition_was_stored(tmp_path):
    seen = set()
    for order in ("shuffled-1", "shuffled-2"):
        keep_or_shuffle(examples(tmp_path), tmp_path / order, order)
        for row in pq.read_table(tmp_path / order).to_pylist()[::2]:
            assert names(row) == "".join(NAMES[i] for i in row["positions"][0])
            seen.add(names(row))
    assert len(seen - {NAMES}) == 4


def test_an_orderer_sees_only_scrambled_drss(tmp_path):
    def alphabetical(drss):
        boxes = [drs.boxes["b1"].conditions for drs in drss]
        assert all(c.arguments == ("x1",) and not c.spans for box in boxes for c in box)
        assert all(list(box) != sorted(box) for box in boxes)
        return [{"b1": sorted(range(8), key=box.__getitem__)} for box in boxes]

    write_ordered(examples(tmp_path), tmp_path / "out", 0, alphabetical)
    first = pq.read_table(tmp_path / "out").to_pylist()[0]
    assert (names(first), first["positions"]) == (NAMES, [list(range(8))])


def test_a_failed_item_keeps_its_row_through_every_stage(tmp_path):
    keep_or_shuffle(examples(tmp_path), tmp_path / "ordered", "stored")
    write_trees(tmp_path / "ordered", tmp_path / "trees")
    write_relative(tmp_path / "trees", tmp_path / "relative")
    tree = pq.read_table(tmp_path / "trees")["tree"][0].as_py()
    assert " ".join(tree).startswith("DRS( b7 Ref( b7 x9 ) A( b7 x9 )")
    first, failed, last = pq.read_table(tmp_path / "relative").to_pylist()
    assert " ".join(first["tree"]).startswith("DRS( Ref( B0 X ) A( B0 X0 )")
    assert last["tree"] == first["tree"]
    assert (failed["id"], failed["tree"], failed["error"]) == (2, None, "broken")
