"""The pieces of markup that the parts of the page share."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path

from sem2text.explain.markup import Html, tag

NO_TEXTS = tag("p", "No experiment of this run writes texts.", class_="note")


def note(*text: str) -> Html:
    return tag("p", *text, class_="note")


def code(text: str) -> Html:
    return tag("code", text)


def table(
    headers: Sequence[str], lines: Sequence[Sequence[str]], labels: int, systems: Sequence[str] = ()
) -> Html:
    """The first `labels` columns are words. `systems` names each line's, for `system_filter`.

    A column without entries is left out.
    """
    shown = [column for column in range(len(headers)) if any(line[column] for line in lines)]

    def classes(column: int) -> str:
        is_figure = column >= labels and headers[column] != "p"  # which also names the baseline
        return "figure" * is_figure + " cited" * headers[column].startswith("Cited")

    rows = (
        tag(
            "tr",
            *(tag("td", line[column], class_=classes(column)) for column in shown),
            class_="cited" * line[0].startswith("Cited"),
            data_system=systems[number] if systems else None,
        )
        for number, line in enumerate(lines)
    )
    head = tag("tr", *(tag("th", headers[c], class_=classes(c), scope="col") for c in shown))
    return tag("div", tag("table", tag("thead", head), tag("tbody", *rows)), class_="scrolls")


def picture(svg: Path, caption: str) -> Html:
    source = f"data:image/svg+xml;base64,{b64encode(svg.read_bytes()).decode()}"
    image = tag("img", src=source, alt=caption)
    return tag("figure", tag("figcaption", caption), tag("div", image, class_="scrolls"))


def system_filter(systems: Iterable[str], *other_controls: Html) -> Html:
    """Hides what belongs to other systems in its section, and each group that this leaves empty."""
    options = (tag("option", name) for name in systems)
    # Otherwise a reload may restore the choice without its effect.
    choice = tag("select", tag("option", "All systems"), *options, autocomplete="off")
    return tag("p", tag("label", "System ", choice), *other_controls, class_="controls")


def group(*children: str) -> Html:
    return tag("div", *children, class_="group")
