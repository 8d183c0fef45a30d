"""A seeded sample of each split's items, with what every system wrote and how that differs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple
from unicodedata import category

from sem2text.scoring.differences import Alignment, Word, find_differences, split_words
from sem2text.scoring.metrics import normalized
from sem2text.scoring.tables import IDENTITY, Item, has_failed, read_items

MOST_ITEMS = 30
MOST_CHARACTERS = 4000  # of a sample's references, so that documents give fewer items


class _Output(NamedTuple):
    system: str
    view: str
    error: str | None
    pieces: list[tuple[str, str]]  # as `word_diff` has them
    kinds: Counter[str]  # of its differences


class Sample(NamedTuple):
    title: str
    systems: list[str]
    total: int  # the items of the whole split
    items: list[tuple[Item, list[_Output]]]


def sampled_outputs(corpora: Mapping[str, str], outputs: Sequence[str]) -> list[Sample]:
    """Sample each experiment's first input on test, or else on dev. `corpora` has its corpus.

    `outputs` are paths that end in EXPERIMENT/SPLIT/INPUT.parquet, in the config's order.
    """
    tables: dict[str, Path] = {}
    for path in sorted(map(Path, outputs), key=lambda path: path.parent.name != "test"):
        tables.setdefault(path.parent.parent.name, path)
    splits: dict[str, dict[str, Path]] = {}
    for name, corpus in corpora.items():
        if name in tables:
            splits.setdefault(f"{corpus}, {tables[name].parent.name}", {})[name] = tables[name]
    return [_sample(title, systems) for title, systems in splits.items()]


def _sample(title: str, tables: Mapping[str, Path]) -> Sample:
    # The tables of one split have the same items in the same order.
    items = read_items(next(iter(tables.values())), IDENTITY)
    written: dict[int, list[_Output]] = {place: [] for place in sorted(_places(items))}
    for name, path in tables.items():
        rows = read_items(path, ["reference", "text"])
        for place, outputs in written.items():
            outputs.append(_output(name, path.stem, rows[place]))
    shown = [
        (items[place] | {"reference": normalized([items[place]["reference"]])[0]}, outputs)
        for place, outputs in written.items()
    ]
    return Sample(title, list(tables), len(items), shown)


def _places(items: Sequence[Item]) -> Iterator[int]:
    room = MOST_CHARACTERS
    for place in Random(0).sample(range(len(items)), min(MOST_ITEMS, len(items))):
        if room > 0:
            room -= len(items[place]["reference"])
            yield place


def _output(system: str, view: str, item: Item) -> _Output:
    if has_failed(item):
        return _Output(system, view, item["error"], [], Counter())
    texts = normalized([item["reference"], item["text"]])
    kinds = Counter(difference.kind for difference in find_differences(*texts))
    return _Output(system, view, None, word_diff(*texts), kinds)


def word_diff(reference: str, output: str) -> list[tuple[str, str]]:
    """An output with its reference's words set into it, as `git diff --word-diff` has them.

    Each piece has a mark: `del` if only the reference has it, `ins` if only the output, or none.
    """
    parts, lost, new = [], "", ""
    for ours, theirs in _pairs(Alignment(split_words(reference), split_words(output))):
        if ours == theirs and ours.strip():
            parts += [*_changed(lost, new), ("", ours)]
            lost = new = ""
        else:
            lost, new = lost + ours, new + theirs
    return [(mark, text) for mark, text in [*parts, *_changed(lost, new)] if text]


def _pairs(aligned: Alignment) -> Iterator[tuple[str, str]]:
    """Both texts from start to end, in stretches that correspond."""
    for gap, link in aligned.gaps():
        yield _text(aligned.reference, gap.reference), _text(aligned.output, gap.output)
        if link.kind:
            yield _text(aligned.reference, link.reference), _text(aligned.output, link.output)
            continue
        for i, j in zip(link.reference, link.output, strict=True):
            yield aligned.reference[i].before, aligned.output[j].before
            yield aligned.reference[i].text, aligned.output[j].text


def _text(words: Sequence[Word], places: range) -> str:
    return "".join(words[place].before + words[place].text for place in places)


def _changed(lost: str, new: str) -> list[tuple[str, str]]:
    """Mark two stretches, except for spaces and punctuation that both have at either end."""
    start = _shared_marks(lost, new)
    lost, new = lost.removeprefix(start), new.removeprefix(start)
    end = _shared_marks(lost[::-1], new[::-1])[::-1]
    return [("", start), ("del", lost.removesuffix(end)), ("ins", new.removesuffix(end)), ("", end)]


def _shared_marks(one: str, other: str) -> str:
    marks = (a * (a == b and category(a)[0] in "PZ") for a, b in zip(one, other, strict=False))
    return "".join(takewhile(bool, marks))
