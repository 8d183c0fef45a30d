"""Words for what surrounds a condition. The paper's nodes have none of them.

Without them, the outer boxes of "Nobody slept" and "Tom did not sleep" look the same.
"""

from collections import defaultdict

from sem2text.drs.structure import DRS, Condition

_MAX_INNER_WORDS = 8


def context_words(drs: DRS) -> dict[str, list[tuple[str, ...]]]:
    """For each condition of each box: what holds the box, its outline, and those that it holds."""
    declared: dict[str, set[str]] = defaultdict(set)
    for referent in drs.referents:
        declared[referent.variable].add(referent.pointer)
    bound = {r.variable for r in drs.referents if r.pointer in drs.boxes}

    def origin(term: str, label: str) -> str:
        if term not in declared:
            return "constant"
        return "local" if label in declared[term] else "outer" if term in bound else "presupposed"

    def outline(condition: Condition, label: str) -> str:
        return f"{condition.name}({' '.join(origin(t, label) for t in condition.arguments)})"

    outlines = {label: [outline(c, label) for c in box.conditions] for label, box in drs.walk()}
    holders = {drs.top: "<top>"}
    words: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for label, box in drs.walk():
        holders |= dict.fromkeys(box.segments, "<segment>")
        for condition, own in zip(box.conditions, outlines[label], strict=True):
            holders |= {held: f"<{condition.name} {k}>" for k, held in enumerate(condition.boxes)}
            inner = sorted({word for held in condition.boxes for word in outlines[held]})
            words[label].append((*inner[:_MAX_INNER_WORDS], own, holders[label]))
    return words
