"""A seeded sample of each split's items, with what every system wrote for them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from sem2text.explain.markup import Html, tag
from sem2text.report.elements import NO_TEXTS, code, group, note, system_filter
from sem2text.report.word_diff import word_diff
from sem2text.scoring.differences import find_differences
from sem2text.scoring.metrics import normalized
from sem2text.scoring.rows import IDENTITY, Item, has_failed, read_items

MOST_ITEMS = 30
MOST_CHARACTERS = 4000  # of a sample's references, so that documents give fewer items


def sampled_outputs(corpora: Mapping[str, str], outputs: Sequence[str]) -> list[Html]:
    """Each experiment's first input on test, or else on dev. `corpora` has each one's corpus.

    `outputs` are paths that end in EXPERIMENT/SPLIT/INPUT.parquet, in the config's order.
    """
    tables: dict[str, Path] = {}
    for path in sorted(map(Path, outputs), key=lambda path: path.parent.name != "test"):
        tables.setdefault(path.parent.parent.name, path)
    if not tables:
        return [NO_TEXTS]
    splits: dict[str, dict[str, Path]] = {}
    for name, corpus in corpora.items():
        if name in tables:
            title = f"{corpus}, {tables[name].parent.name}"
            splits.setdefault(title, {})[name] = tables[name]
    key = note(
        "A random sample, the same for every system on a split, with straight quotes as it is"
        " scored. Words ",
        tag("del", "only in the reference"),
        " are struck out, and words ",
        tag("ins", "only in the output"),
        " are underlined. A program names the kinds of difference; a difference need not be an"
        " error.",
    )
    switch = tag("input", type="checkbox", id="struck", checked="checked")
    controls = system_filter(
        (name for systems in splits.values() for name in systems),
        tag("label", switch, " Show the struck-out words"),
    )
    return [key, controls, *(_split(title, systems) for title, systems in splits.items())]


def _split(title: str, tables: Mapping[str, Path]) -> Html:
    """The tables of one split have the same items in the same order."""
    items = read_items(next(iter(tables.values())), IDENTITY)
    places = sorted(_sample(items))
    written: dict[int, list[Html]] = {place: [] for place in places}
    for name, path in tables.items():
        rows = read_items(path, ["reference", "text"])
        for place in places:
            written[place].append(_output(name, path.stem, rows[place]))
    shown = (tag("div", _reference(items[p]), *written[p], class_="item") for p in places)
    heading = tag("h3", title, tag("small", f" {len(places)} of {len(items):,} items"))
    return group(heading, tag("div", *shown, class_="items", tabindex=0))


def _sample(items: Sequence[Item]) -> Iterator[int]:
    room = MOST_CHARACTERS
    for place in Random(0).sample(range(len(items)), min(MOST_ITEMS, len(items))):
        if room > 0:
            room -= len(items[place]["reference"])
            yield place


def _reference(item: Item) -> Html:
    source = tag("small", f"{item['profile']}, item {item['id']}")
    text = tag("p", *normalized([item["reference"]]), dir="auto")
    return tag("div", tag("span", "Reference"), text, source, class_="line reference")


def _output(system: str, view: str, item: Item) -> Html:
    if has_failed(item):
        text, kinds = tag("p", f"Failed: {item['error']}", class_="failed"), ""
    else:
        texts = normalized([item["reference"], item["text"]])
        counts = Counter(difference.kind for difference in find_differences(*texts))
        text = tag("p", word_diff(*texts), dir="auto")
        kinds = ", ".join(kind + f" ×{n}" * (n > 1) for kind, n in counts.items()) or "exact match"
    label = tag("span", code(system), "" if view in {"mrs", "scrambled"} else f" ({view})")
    return tag("div", label, text, tag("small", kinds), class_="line", data_system=system)
