"""All the minimal pairs of a split."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from sem2text.drs.structure import DRS
from sem2text.drs.tables import Row
from sem2text.scoring.pairs.names import NAME, UNSEEN_NAMES, name_pairs, names_of
from sem2text.scoring.pairs.negation import ADDED, REMOVED, negation_pairs, style_of
from sem2text.scoring.pairs.numbers import NUMBER, UNSEEN_NUMBERS, number_pairs, numbers_by_sort
from sem2text.scoring.pairs.pair import Pair, conditions_of
from sem2text.scoring.pairs.tense import TENSE, tense_pairs

CHANGES = (ADDED, REMOVED, TENSE, NUMBER, NAME)
UNSEEN = (UNSEEN_NAMES, UNSEEN_NUMBERS)


def build_pairs(examples: Sequence[Row]) -> Iterator[tuple[Row, Pair]]:
    """They follow from the DRSs alone. An edit is spelt as the other items of its file are."""
    for _, members in groupby((row for row in examples if row["drs"]), itemgetter("profile")):
        rows = list(members)
        drss = [DRS.from_json(row["drs"]) for row in rows]
        style, names, numbers = style_of(drss), names_of(drss), numbers_by_sort(drss)
        has_tsu = any(c.name == "TSU" for drs in drss for c in conditions_of(drs))
        for row, drs in zip(rows, drss, strict=True):
            rng = random.Random(f"pairs {row['id']}")
            pairs = [
                *negation_pairs(drs, style),
                *tense_pairs(drs, rng, has_tsu=has_tsu),
                *number_pairs(drs, rng, numbers),
                *name_pairs(drs, rng, names),
            ]
            yield from ((row, pair) for pair in pairs)
