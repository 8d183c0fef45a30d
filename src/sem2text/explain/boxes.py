"""A DRS as nested boxes, each with its referents on top and its conditions below."""

from collections import defaultdict

from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    condition_id,
    constant_text,
    is_constant,
)
from sem2text.explain.links import Links, badge
from sem2text.explain.markup import Html, joined, tag

# A box that lies deeper is drawn below the others. Browsers flatten very deep markup, and the
# drawing would be too wide long before that.
MAX_LEVELS = 10

_SIGNS = {
    "NOT": "¬", "NEGATION": "¬", "POS": "◇", "POSSIBILITY": "◇", "NEC": "□", "NECESSITY": "□",
    "IMP": "⇒", "DIS": "∨",
}  # fmt: skip


def draw_drs(drs: DRS, links: Links) -> Html:
    levels = {drs.top: 0}
    for label, box in drs.walk():
        levels |= dict.fromkeys(box.children, levels[label] + 1)
    referents = _referents_by_box(drs)
    drawn: dict[str, Html] = {}
    outermost = []
    for label, _ in reversed(list(drs.walk())):
        drawn[label] = _box(drs, label, referents[label], drawn, links)
        if levels[label] % MAX_LEVELS == 0:
            outermost.append(drawn[label])
            drawn[label] = tag("span", f"{label}, drawn below", class_="elsewhere")
    return tag("div", *reversed(outermost), class_="drs")


def _referents_by_box(drs: DRS) -> dict[str, list[tuple[str, str]]]:
    """Variables and their pointers. A presupposed one stands where it is described, or used."""
    homes: dict[tuple[str, str] | str, str] = {}
    for label, box in drs.walk():
        for condition in box.conditions:
            for variable in condition.variables:
                homes.setdefault((variable, condition.pointer), label)
                homes.setdefault(variable, label)
    referents = defaultdict(list)
    for variable, pointer in dict.fromkeys((r.variable, r.pointer) for r in drs.referents):
        home = homes.get((variable, pointer)) or homes.get(variable, drs.top)
        referents[pointer if pointer in drs.boxes else home].append((variable, pointer))
    return referents


def _box(
    drs: DRS, label: str, referents: list[tuple[str, str]], drawn: dict[str, Html], links: Links
) -> Html:
    """Takes the boxes that it holds out of `drawn`."""
    box = drs.boxes[label]
    head = [
        _node(links, variable, "referent", [variable], _pointer(drs, label, pointer))
        for variable, pointer in referents
    ]
    segments = [
        tag("div", tag("div", f"segment {i}", class_="caption"), drawn.pop(segment))
        for i, segment in enumerate(box.segments, 1)
    ]
    conditions = [
        _condition(condition, _pointer(drs, label, condition.pointer), drawn, links)
        for condition in box.conditions
    ]
    return tag(
        "div",
        tag("div", *head, _node(links, label, "label", [label]), class_="referents"),
        tag("div", *segments, class_="segments") if segments else "",
        tag("div", *conditions, class_="conditions"),
        class_="box segmented" if segments else "box",
    )


def _condition(condition: Condition, pointer: str, drawn: dict[str, Html], links: Links) -> Html:
    name, arguments = condition.name, condition.arguments
    if name == CONCEPT:
        name, arguments = constant_text(arguments[1]), arguments[:1]
    words = [constant_text(term) for term in arguments if is_constant(term)]
    sign = _SIGNS.get(name, "") if condition.boxes else ""
    shown = [
        sign and tag("span", sign, class_="sign"),
        tag("span", name, class_="concept" if condition.name == CONCEPT else None),
        f"({', '.join(arguments)})" if arguments else "",
    ]
    node = _node(links, condition_id(condition), "condition", shown, pointer, [name, *words])
    if not condition.boxes:
        return node
    *before, last = map(drawn.pop, condition.boxes)
    return tag("div", *before, node, last, class_="operator")


def _pointer(drs: DRS, label: str, pointer: str) -> str:
    """A note on whatever is interpreted outside the box where it stands."""
    if pointer == label:
        return ""
    if pointer in drs.boxes:
        return tag("span", f"in {pointer}", class_="pointer")
    return tag("span", f"∂ {pointer}", class_="pointer presupposed", title="presupposed")


def _node(
    links: Links,
    node: str,
    kind: str,
    shown: list[str],
    pointer: str = "",
    predicates: list[str] | None = None,
) -> Html:
    marks = links.marks(node, *predicates or ())
    return links.node("span", node, kind, marks, joined([*shown, pointer, *map(badge, marks)]))
