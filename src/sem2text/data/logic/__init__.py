"""New English pairs for what gold DRSs rarely have: quantifiers, connectives, modals, numbers."""

import random
from collections.abc import Callable, Iterable

from sem2text.data.logic.frames import Stock
from sem2text.data.logic.sentences import Sentence
from sem2text.lang.tokens import tokenize
from sem2text.parquet import Row

_TRIES_PER_PAIR = 10


def logic_rows(
    rows: Iterable[Row], wanted: int, seed: int, is_new: Callable[[Row], bool]
) -> list[Row]:
    """As many examples as wanted that pass `is_new`, or fewer if the rows do not yield them."""
    if not wanted:
        return []
    stock, rng = Stock(rows), random.Random(seed)
    made: list[Row] = []
    for _ in range(_TRIES_PER_PAIR * wanted if stock.frames else 0):
        if pair := Sentence(stock, rng).write():
            drs, text = pair
            row = {"profile": "logic", "text": text, "drs": drs.to_json()}
            if is_new(row):
                made.append(row | {"id": len(made) + 1, "tokens": tokenize(text), "error": None})
                if len(made) == wanted:
                    break
    return made
