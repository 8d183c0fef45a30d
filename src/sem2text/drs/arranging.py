"""The same DRS with its conditions in another order, or its variables under other names."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence

from sem2text.canonical import canonical_order
from sem2text.drs.structure import DRS, Box, Condition, Referent, is_constant

# For each box, where the condition that comes first, second and so on stood before.
Orders = Mapping[str, Sequence[int]]


def reorder(drs: DRS, orders: Orders) -> DRS:
    """Reorder the conditions. A box that `orders` leaves out stays as it is."""
    changed = {
        label: drs.boxes[label]._replace(
            conditions=tuple(drs.boxes[label].conditions[i] for i in order)
        )
        for label, order in orders.items()
    }
    return drs._replace(boxes={**drs.boxes, **changed})


def scramble(drs: DRS, seed: str) -> tuple[DRS, Orders]:
    """Remove all that reveals word order: spans, the order of conditions, and numbers in names.

    Segments keep their order. The orders are keyed by the new labels, and are for scoring only.
    """
    rng = random.Random(seed)
    orders = {
        label: _relations_by_segment(box, rng.sample(range(size), size))
        for label, box in drs.walk()
        for size in [len(box.conditions)]
    }
    shuffled = reorder(drs, orders)
    names = _names_by_mention(shuffled)
    return _rename(shuffled, names), {names[label]: order for label, order in orders.items()}


def renumber(drs: DRS) -> DRS:
    """Number boxes and variables in the order of their first mention, and drop the spans."""
    return _rename(drs, _names_by_mention(drs))


def canonical_orders(drs: DRS) -> Orders:
    """Orders that depend on the meaning alone, not on the stored order or on any name."""
    places = [(label, i) for label, box in drs.boxes.items() for i in range(len(box.conditions))]
    conditions = [drs.boxes[label].conditions[i] for label, i in places]
    labels = [
        (0, c.name, *(term if is_constant(term) else "" for term in c.arguments))
        for c in conditions
    ]
    vertices: dict[str, int] = {}

    def vertex(term: str) -> int:
        if term not in vertices:
            vertices[term] = len(labels)
            labels.append((1, "top" if term == drs.top else term[0]))
        return vertices[term]

    edges = [(vertex(r.variable), vertex(r.pointer), "declared") for r in drs.referents]
    for label, box in drs.boxes.items():
        edges += [(vertex(label), vertex(s), f"segment {k}") for k, s in enumerate(box.segments)]
    for number, ((label, _), c) in enumerate(zip(places, conditions, strict=True)):
        terms = enumerate((label, c.pointer, *c.arguments, *c.boxes))
        edges += [(number, vertex(term), str(k)) for k, term in terms if not is_constant(term)]
    orders: dict[str, list[int]] = {label: [] for label in drs.boxes}
    for number in canonical_order(labels, edges, len(places)):
        label, position = places[number]
        orders[label].append(position)
    return {label: _relations_by_segment(drs.boxes[label], orders[label]) for label in orders}


def _relations_by_segment(box: Box, order: list[int]) -> list[int]:
    """Sort the relations of a segmented box by the segments that they relate."""
    if not box.segments:
        return order
    position = {label: k for k, label in enumerate(box.segments)}

    def key(i: int) -> tuple[list[int], str]:
        related = [position[term] for term in box.conditions[i].arguments if term in position]
        return related, box.conditions[i].name if related else ""

    return sorted(order, key=key)


def _names_by_mention(drs: DRS) -> dict[str, str]:
    mentions = drs.mentions()
    mentions += [term for r in drs.referents for term in (r.variable, r.pointer)]
    counts: Counter[str] = Counter()
    names = {}
    for term in dict.fromkeys(mentions):
        counts[term[0]] += 1
        names[term] = term if is_constant(term) else f"{term[0]}{counts[term[0]]}"
    return names


def _rename(drs: DRS, names: Mapping[str, str]) -> DRS:
    def renamed(terms: Sequence[str]) -> tuple[str, ...]:
        return tuple(names[term] for term in terms)

    boxes = {
        names[label]: Box(
            tuple(
                Condition(names[c.pointer], c.name, renamed(c.arguments), renamed(c.boxes))
                for c in box.conditions
            ),
            renamed(box.segments),
        )
        for label, box in drs.walk()
    }
    referents = {Referent(names[r.variable], names[r.pointer]) for r in drs.referents}
    return DRS(names[drs.top], boxes, tuple(sorted(referents)))
