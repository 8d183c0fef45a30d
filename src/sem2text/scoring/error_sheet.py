"""The sample behind Table 5 of Hajdik et al. (2019), as a sheet to label and automatic counts."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from sem2text.io import StrPath, atomic
from sem2text.lang.english import MONTHS
from sem2text.scoring.differences import (
    KINDS,
    Difference,
    find_differences,
    join_words,
    split_words,
)
from sem2text.scoring.metrics import bleu_for
from sem2text.scoring.tables import IDENTITY, read_items, texts_of, without_formula

_BANDS = {8: "B80-89", 6: "B60-69", 4: "B40-49"}  # by the tens of sentence BLEU
_ITEMS_PER_BAND = 33
_CONTEXT_WORDS = 3
_SEVERITIES = (
    "unproblematic",
    "slightly problematic",
    "moderately problematic",
    "ungrammatical",
    "other serious error",
)
_SHEET_COLUMNS = (
    *("profile", "id", "band", "bleu", "reference", "output"),
    *("after", "in reference", "in output", "automatic kind"),
    *(f"severity ({' / '.join(_SEVERITIES)})", "notes"),
)
_COUNT_COLUMNS = ("band", "available", "sampled", "differences", *KINDS)
_MONTHS = "|".join(month[:3].lower() for month in MONTHS)
_VALUE_WORD = re.compile(rf"(?:{_MONTHS})[a-z]*|[ap]m?|e|true|false")


class _Scored(NamedTuple):
    profile: str
    id: int
    bleu: float
    reference: str
    output: str


def write_error_sheet(outputs: StrPath, sheet: StrPath, counts: StrPath, seed: int) -> None:
    """Write `sheet`, a row for each difference, and `counts`, one for each band and no text."""
    lines: list[Sequence[object]] = []
    figures: dict[str, list[int]] = {}
    for band, members in _bands(outputs).items():
        if len(members) < _ITEMS_PER_BAND:
            print(
                f"{outputs}: the band {band} has only {len(members)} of the"
                f" {_ITEMS_PER_BAND} items to sample",
                file=sys.stderr,
            )
        sample = Random(f"{seed} {band}").sample(members, min(len(members), _ITEMS_PER_BAND))
        kinds: Counter[str] = Counter()
        for item in sorted(sample):
            for difference in find_differences(item.reference, item.output):
                kinds[difference.kind] += 1
                lines.append(_line(band, item, difference))
        figures[band] = [len(members), len(sample), kinds.total(), *(kinds[k] for k in KINDS)]
    figures["all"] = [sum(column) for column in zip(*figures.values(), strict=True)]
    # Excel reads a CSV as UTF-8 only if it starts with a byte order mark.
    _write(sheet, [_SHEET_COLUMNS, *lines], "utf-8-sig")
    _write(counts, [_COUNT_COLUMNS, *([band, *row] for band, row in figures.items())], "utf-8")


def _bands(outputs: StrPath) -> dict[str, list[_Scored]]:
    """The items whose output differs from the reference, by the band of their sentence BLEU."""
    items = read_items(outputs, [*IDENTITY, "text"])
    texts, references = texts_of(items)
    metric = bleu_for(references, effective_order=True)  # as sacrebleu.sentence_bleu has it
    bands: dict[str, list[_Scored]] = {band: [] for band in _BANDS.values()}
    for item, reference, text in zip(items, references, texts, strict=True):
        if text != reference:
            # Rounded here, so that the figure shown lies in the band shown.
            bleu = round(metric.sentence_score(text, [reference]).score, 2)
            if band := _BANDS.get(int(bleu // 10)):
                bands[band].append(_Scored(item["profile"], item["id"], bleu, reference, text))
    return bands


def _line(band: str, item: _Scored, difference: Difference) -> Sequence[object]:
    context = split_words(item.reference)[: difference.place][-_CONTEXT_WORDS:]
    return [
        *(_as_text(item.profile), item.id, band, f"{item.bleu:.2f}"),
        *(_as_text(item.reference), _as_text(item.output), _as_text(join_words(context))),
        # Brackets show spaces, and keep a lone `-` or `3/4` as text without a stray apostrophe.
        *(f"[{difference.reference}]", f"[{difference.output}]", difference.kind, "", ""),
    ]


def _as_text(text: str) -> str:
    """A cell that a spreadsheet neither runs nor, like `007` or `May 5`, takes for a value."""
    words = re.findall(r"[^\W\d]+", text.lower())
    return f"'{text}" if text and all(map(_VALUE_WORD.fullmatch, words)) else without_formula(text)


def _write(path: StrPath, rows: Iterable[Sequence[object]], encoding: str) -> None:
    with atomic(path) as draft, draft.open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows(rows)
