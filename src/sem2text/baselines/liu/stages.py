"""The stages between examples and a generator: order, tree, and relative variables."""

from collections.abc import Callable

from sem2text.drs.arranging import Orders, renumber, reorder, scramble
from sem2text.drs.structure import DRS
from sem2text.drs.tables import ORDERED, TREES, Row, convert_table
from sem2text.drs.tree import to_relative, to_tree
from sem2text.io import StrPath


def keep_or_shuffle(examples: StrPath, output: StrPath, order: str) -> None:
    """Write the DRSs in the order `stored`, or `shuffled-N` for the seed N."""
    if order == "stored":
        convert_table(examples, output, ORDERED, lambda rows: list(map(_as_stored, rows)))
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

    convert_table(examples, output, ORDERED, convert)


def write_trees(ordered: StrPath, output: StrPath) -> None:
    def convert(rows: list[Row]) -> list[Row]:
        return [{"tree": to_tree(DRS.from_json(row["drs"]))} for row in rows]

    convert_table(ordered, output, TREES, convert)


def write_relative(trees: StrPath, output: StrPath) -> None:
    def convert(rows: list[Row]) -> list[Row]:
        return [{"tree": to_relative(row["tree"])} for row in rows]

    convert_table(trees, output, TREES, convert)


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
