"""The stages between examples and a generator: order, tree, and relative variables."""

from collections.abc import Callable

import pyarrow as pa

from sem2text.drs.arranging import Orders, renumber, reorder, scramble
from sem2text.drs.structure import DRS
from sem2text.drs.tree import to_relative, to_tree
from sem2text.io import StrPath
from sem2text.parquet import ORDERED, TREES, Row, read_batches, table_writer


def keep_or_shuffle(examples: StrPath, output: StrPath, order: str) -> None:
    """Write the DRSs in the order `stored`, or `shuffled-N` for the seed N."""
    if order == "stored":
        _convert_table(examples, output, ORDERED, lambda rows: list(map(_as_stored, rows)))
    else:
        seed = int(order.removeprefix("shuffled-"))
        write_ordered(examples, output, seed, lambda drss: [{} for _ in drss])


def write_ordered(
    examples: StrPath, output: StrPath, seed: int, choose: Callable[[list[DRS]], list[Orders]]
) -> None:
    """Scramble each DRS, and put it in the orders that `choose` finds for it."""

    def convert(rows: list[Row]) -> list[Row]:
        scrambled = [scramble(DRS.from_json(r["drs"]), f"{seed} {r['id']}") for r in rows]
        chosen = choose([drs for drs, _ in scrambled])
        return [_ordered(*item, orders) for item, orders in zip(scrambled, chosen, strict=True)]

    _convert_table(examples, output, ORDERED, convert)


def write_trees(ordered: StrPath, output: StrPath) -> None:
    def convert(rows: list[Row]) -> list[Row]:
        return [{"tree": to_tree(DRS.from_json(row["drs"]))} for row in rows]

    _convert_table(ordered, output, TREES, convert)


def write_relative(trees: StrPath, output: StrPath) -> None:
    def convert(rows: list[Row]) -> list[Row]:
        return [{"tree": to_relative(row["tree"])} for row in rows]

    _convert_table(trees, output, TREES, convert)


def _as_stored(row: Row) -> Row:
    boxes = (box for _, box in DRS.from_json(row["drs"]).walk() if not box.segments)
    return {"positions": [list(range(len(box.conditions))) for box in boxes if box.conditions]}


def _ordered(scrambled: DRS, stored_at: Orders, orders: Orders) -> Row:
    drs = reorder(scrambled, orders)
    positions = [
        [stored_at[label][i] for i in orders.get(label, range(len(box.conditions)))]
        for label, box in drs.walk()
        if box.conditions and not box.segments
    ]
    return {"drs": renumber(drs).to_json(), "positions": positions}


def _convert_table(
    source: StrPath,
    output: StrPath,
    schema: pa.Schema,
    convert: Callable[[list[Row]], list[Row]],
) -> None:
    """Add the columns that `convert` gives for the good rows. A failed row is passed on."""
    with table_writer(output, schema) as writer:
        for batch in read_batches(source):
            rows = batch.to_pylist()
            good = [row for row in rows if row["error"] is None]
            for row, columns in zip(good, convert(good), strict=True):
                row.update(columns)
            writer.write_table(pa.Table.from_pylist(rows, schema))
