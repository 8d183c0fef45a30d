"""Documents of a chosen size, chained from real sentences."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from pathlib import Path
from typing import NamedTuple

from sem2text.drs.arranging import renumber
from sem2text.drs.reading import Item, read_file
from sem2text.drs.structure import DRS, Box, Condition, Referent, is_constant
from sem2text.drs.tree import count_nodes, to_tree

_NAMES_PER_SENTENCE = 1000


class Document(NamedTuple):
    drs: DRS
    tokens: list[str]


def read_sentences(path: Path) -> list[Item]:
    return [item for item in read_file(path) if item.drs]


def chain(sentences: Iterator[Item], nodes: int, widest: int) -> Document:
    """At least `nodes` nodes. The first segment is one box with `widest` conditions."""
    boxes, referents, tokens = {}, [], []
    merged: list[Condition] = []
    segments = ["b1"]
    for number, item in enumerate(sentences, 1):
        drs = _apart(item.drs, number * _NAMES_PER_SENTENCE)
        if len(merged) >= widest:
            boxes |= drs.boxes
            referents += drs.referents
            segments.append(drs.top)
        elif len(drs.boxes) == 1:
            taken = drs.boxes[drs.top].conditions[: widest - len(merged)]
            merged += [condition._replace(pointer="b1") for condition in taken]
            referents += {Referent(v, "b1") for condition in taken for v in condition.variables}
        else:
            continue
        tokens += item.tokens
        relations = [Condition("b0", "CONTINUATION", pair) for pair in pairwise(segments)]
        boxes |= {"b0": Box(tuple(relations), tuple(segments)), "b1": Box(tuple(merged))}
        document = DRS("b0", boxes, tuple(referents))
        if len(merged) >= widest and count_nodes(to_tree(document)) >= nodes:
            return Document(renumber(document), tokens)
    raise ValueError("too few sentences")


def one_after_another(sentences: list[Item], nodes: int) -> DRS:
    """At least `nodes` nodes, with a segment for each sentence. They share no referent."""
    boxes, referents, segments, size = {}, [], [], 0
    for number, item in enumerate(cycle(sentences), 1):
        drs = _apart(item.drs, number * _NAMES_PER_SENTENCE)
        boxes |= drs.boxes
        referents += drs.referents
        segments.append(drs.top)
        size += count_nodes(to_tree(drs))
        if size >= nodes:
            break
    relations = [Condition("b0", "CONTINUATION", pair) for pair in pairwise(segments)]
    boxes["b0"] = Box(tuple(relations), tuple(segments))
    return renumber(DRS("b0", boxes, tuple(referents)))


def _apart(drs: DRS, offset: int) -> DRS:
    def moved(*terms: str) -> tuple[str, ...]:
        return tuple(t if is_constant(t) else f"{t[0]}{int(t[1:]) + offset}" for t in terms)

    def moved_box(box: Box) -> Box:
        conditions = (
            Condition(*moved(c.pointer), c.name, moved(*c.arguments), moved(*c.boxes))
            for c in box.conditions
        )
        return Box(tuple(conditions), moved(*box.segments))

    return DRS(
        *moved(drs.top),
        dict(zip(moved(*drs.boxes), map(moved_box, drs.boxes.values()), strict=True)),
        tuple(Referent(*moved(r.variable, r.pointer)) for r in drs.referents),
    )
