"""The whole page: a header with the key to its marks, and a section for each item."""

from collections.abc import Sequence

from sem2text.drs import reading as drs_reading
from sem2text.explain.item import item_section
from sem2text.explain.links import badge
from sem2text.explain.markup import Html, joined, tag, whole_page
from sem2text.generation import Generation
from sem2text.text_model import Located

_MEANINGS = {
    "missing": "a content node that the text leaves out",
    "repeated": "a content node that the text says more than once",
    "unknown": "a predicate that the model never saw",
}
_HINT = "Point at an underlined word or at a node, or reach it with the Tab key."
_NO_ALIGNMENTS = (
    "The model gave no alignments: words are not linked to nodes, "
    "and nothing was checked for missing or repeated nodes."
)


def render_page(
    source: str, items: Sequence[Located], results: Sequence[Generation], stop: str | None = None
) -> str:
    """`stop` is the reason why the rest of the input could not be read."""
    pairs = enumerate(zip(items, results, strict=True), 1)
    main = tag("main", joined((item_section(i, *pair) for i, pair in pairs), "\n"))
    body = [_header(source, items, results, stop), main]
    return whole_page(f"{source} – sem2text explain", body, __file__)


def _header(
    source: str, items: Sequence[Located], results: Sequence[Generation], stop: str | None
) -> Html:
    is_aligned = any(result.alignment or result.missing for result in results)
    has_text = any(result.text for result in results)
    count = f"{len(items):,} item{'s' * (len(items) != 1)}."
    key = [
        _key_line(
            tag("span", "failed", class_="badge failed"),
            "an item that gave no text",
            results,
            "error",
        ),
        *(_key_line(badge(mark), meaning, results, mark) for mark, meaning in _MEANINGS.items()),
    ]
    if any(map(_presupposes, items)):
        sign = tag("span", "∂ b1", class_="pointer presupposed")
        key.append(tag("li", sign, " presupposed, under that label"))
    return tag(
        "header",
        tag("h1", source),
        tag("p", f"{count} {_HINT}" if is_aligned else count),
        tag("p", _NO_ALIGNMENTS, class_="warning") if has_text and not is_aligned else "",
        tag("p", tag("b", "Reading stopped: "), stop, class_="failed") if stop else "",
        tag("ul", *key),
    )


def _key_line(sign: Html, meaning: str, results: Sequence[Generation], field: str) -> str:
    """What a mark means, and a link to each item that has it."""
    numbers = [i for i, result in enumerate(results, 1) if getattr(result, field)]
    if not numbers:
        return ""
    links = joined((tag("a", str(i), href=f"#item-{i}") for i in numbers), " ")
    summary = tag("summary", f"{len(numbers):,} item{'s' * (len(numbers) != 1)}")
    return tag("li", sign, f" {meaning} ", tag("details", summary, links))


def _presupposes(item: Located) -> bool:
    if not (isinstance(item, drs_reading.Item) and (drs := item.drs)):
        return False
    conditions = (condition for box in drs.boxes.values() for condition in box.conditions)
    pointers = {c.pointer for c in conditions} | {r.pointer for r in drs.referents}
    return not pointers <= drs.boxes.keys()
