"""The tables of the docs and of the two papers, as far as a run's scores fill them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from sem2text.errors import InputError
from sem2text.explain.markup import Html, joined, tag
from sem2text.io import StrPath
from sem2text.report.docs import TABLES
from sem2text.report.elements import code, note, table
from sem2text.report.error_tables import counts_table
from sem2text.report.liu_tables import generation_table, ordering_table
from sem2text.report.run import Run
from sem2text.report.score_tables import Row, Table

_HAJDIK, _LIU = "Hajdik et al. (2019)", "Liu et al. (2021)"
_TOKENS = "“BLEU” is lower-cased and on tokens, as in the paper."

# For each of the docs' tables, a title and a note.
ON_MRSS = {
    "headline": ("From MRSs: the scrambled test set", ""),
    "views": ("From MRSs: poorer graphs", "A -bare graph has no properties, such as tense."),
    "hajdik-table-1": (f"{_HAJDIK}, Table 1: systems", "The overlap is what ACE has a text for."),
    "hajdik-table-2": (f"{_HAJDIK}, Table 2: BLEU out of domain", ""),
    "hajdik-table-3": (f"{_HAJDIK}, Table 3: attributes", ""),
    "hajdik-table-4": (f"{_HAJDIK}, Table 4: the sentences of an AMR release", ""),
    "anonymization": ("Anonymization", "The test references, anonymized and then restored."),
}
ON_DRSS = {
    "ablations": ("The Sibling generator: data, inflections and orders", f"On dev. {_TOKENS}"),
    "drs-headline": ("From DRSs: the PMB 4.0.0 test set", ""),
    "drs-pmb4": ("From DRSs: every system on that test set", ""),
    "drs-data": ("From DRSs: the PMB 4.0.0 dev set", ""),
    "drs-other": ("From DRSs: other releases of the PMB", ""),
    "drs-languages": ("From DRSs: other languages", ""),
    "minimal-pairs": ("Minimal pairs", "A program judges whether a text follows a DRS's edit."),
}
_ERRORS = (
    f"{_HAJDIK}, Table 5: differences from the reference",
    "In a sample from each band of sentence BLEU. A program sorts ours by their form.",
)
_ORDERING = (
    "“Position” is the share of conditions in their stored place, and “Box” that of boxes where all"
    " are. “2+” leaves out boxes of one condition."
)
_GENERATION = {3: "the ideal world, dev", 4: "the real world, dev", 5: "test"}

_Maker = Callable[[Sequence[Row]], str]


def paper_tables(run: Run, error_counts: Mapping[str, StrPath]) -> list[Html]:
    on_mrss, on_drss = ([r for r in run.scores if r["formalism"] == f] for f in ("mrs", "drs"))
    parts = [part for name, text in ON_MRSS.items() for part in _show(*text, TABLES[name], on_mrss)]
    if error_counts:
        parts += _titled(*_ERRORS, counts_table(error_counts))
    parts += _liu_tables(run)
    parts += [p for name, text in ON_DRSS.items() for p in _show(*text, TABLES[name], on_drss)]
    if not parts:
        return [note("This run has none of the scores that the papers' tables show.")]
    key = "p is from sacrebleu's paired bootstrap, and Minutes are those of training."
    if not any(">Cited" in part for part in parts):
        return [note(key), *parts]
    caveat = note(
        tag("span", "Cited", class_="cited"),
        " figures are the papers' own, on Redwoods 1214 and GMB 2.2.0. They are not comparable with"
        f" figures on other data. {key}",
    )
    return [caveat, *parts]


def _liu_tables(run: Run) -> Iterator[Html]:
    for corpus, experiments in run.by_corpus().items():
        scores = [row for row in run.scores if row["corpus"] == corpus]
        yield from _show(
            f"{_LIU}, Table 2: ordering, on {corpus}", _ORDERING, ordering_table, scores
        )
        for number, subject in _GENERATION.items():
            make = partial(generation_table, number, experiments)
            remark = _TOKENS + " Several shuffles give a mean and a variance." * (number == 4)
            yield from _show(
                f"{_LIU}, Table {number}: {subject}, on {corpus}", remark, make, scores
            )


def _show(title: str, remark: str, make: _Maker, scores: Sequence[Row]) -> list[Html]:
    """Nothing if the scores add nothing, as when the table would hold only cited figures."""
    made = _made(make, scores)
    return _titled(title, remark, made) if made and made != _made(make, []) else []


def _made(make: _Maker, scores: Sequence[Row]) -> str | None:
    try:
        made = make(scores)
    except InputError:
        return None
    return made if cast(Table, made).lines else None


def _titled(title: str, remark: str, markdown: str) -> list[Html]:
    made = cast(Table, markdown)
    lines = [list(map(_cell, line)) for line in made.lines]
    shown = table(list(map(_cell, made.headers)), lines, made.labels)
    return [tag("h3", title), *([note(remark)] if remark else []), shown]


def _cell(markdown: str) -> Html:
    """Cells have only code and line breaks. A config's names can hold the marks of neither."""
    lines = (
        joined(code(part) if number % 2 else part for number, part in enumerate(line.split("`")))
        for line in markdown.split("<br>")
    )
    return joined(lines, tag("br"))
