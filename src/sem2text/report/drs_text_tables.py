"""The scores of generators that write text straight from DRSs, on laptop.yaml's corpora."""

from collections.abc import Sequence
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.report.score_tables import DRS_SYSTEMS, Row, markdown_table

_PMB4 = ("pmb-4.0.0",)
_OTHERS = ("pmb-5.1.0", "pmb-5.1.0-long", "pmb-2.2.0")
_LANGUAGES = {"pmb-de": "German", "pmb-it": "Italian", "pmb-nl": "Dutch"}
_SHIPPED, _RELEASED = "drs-en", "drs-mlm"
_PAIRS = "minimal pairs"

_METRICS = {"bleu": "BLEU", "chrf": "chrF", "exact_match": "Exact %"}
_FIGURES = [*_METRICS.values(), "Failed", "Minutes"]
_COMPARISON = ["Against", "BLEU difference", "p"]


class _Run(NamedTuple):
    """The scores of one experiment on one split and input."""

    experiment: str
    corpus: str
    split: str
    input: str
    rows: list[Row]

    @property
    def label(self) -> str:
        return f"`{self.experiment}`"

    @property
    def overall(self) -> dict[str, Row]:
        return {row["metric"]: row for row in self.rows if row["subset"] == "all"}

    @property
    def bleu(self) -> float:
        return float(self.overall["bleu"]["value"])

    @property
    def items(self) -> str:
        return f"{int(self.overall['bleu']['items']):,}"

    @property
    def metrics(self) -> list[str]:
        return [self.overall[metric]["value"] for metric in _METRICS]

    @property
    def figures(self) -> list[str]:
        row = self.overall["bleu"]
        minutes = row["train_minutes"] and f"{float(row['train_minutes']):.1f}"
        return [*self.metrics, f"{int(row['failed']):,}", minutes]


class _Comparison(NamedTuple):
    baseline: _Run
    p_value: str


def pmb4_table(scores: Sequence[Row]) -> str:
    runs = _runs(scores)
    lines = [
        [run.label, run.input, *run.figures, *_cells(run, runs, only=_RELEASED)[1:]]
        for run in _select(runs, _PMB4, ["test"])
    ]
    headers = ["Model", "Input", *_FIGURES, f"BLEU less `{_RELEASED}`'s", "p"]
    return markdown_table(headers, lines, labels=2)


def data_table(scores: Sequence[Row]) -> str:
    runs = _runs(scores)
    lines = [
        [run.label, run.input, *run.figures, *_cells(run, runs)]
        for run in _select(runs, _PMB4, ["dev"])
    ]
    return markdown_table(["Model", "Input", *_FIGURES, *_COMPARISON], lines, labels=2)


def other_table(scores: Sequence[Row]) -> str:
    """Each run stands above those of Liu et al.'s models that it is compared with."""
    runs = _runs(scores)
    lines = []
    for run in _select(runs, _OTHERS, ["test"]):
        baselines = [each.baseline for each in _comparisons(run, runs)]
        lines += [
            [
                *(shown.corpus, shown.label, shown.input, shown.items, *shown.figures),
                *(_cells(run, runs) if shown is run else [""] * len(_COMPARISON)),
            ]
            for shown in [run, *filter(_is_seq2seq, baselines)]
        ]
    headers = ["Test set", "Model", "Input", "Items", *_FIGURES, *_COMPARISON]
    return markdown_table(headers, lines, labels=3)


def languages_table(scores: Sequence[Row]) -> str:
    runs = _runs(scores)
    lines = [
        [_LANGUAGES[run.corpus], run.split, run.label, run.items, *run.figures, *_cells(run, runs)]
        for run in _select(runs, list(_LANGUAGES), ["dev", "test"])
    ]
    headers = ["Language", "Split", "Model", "Items", *_FIGURES, *_COMPARISON]
    return markdown_table(headers, lines, labels=3)


def headline_table(scores: Sequence[Row]) -> str:
    """The shipped model, the one that is best on dev in stored order, and DRS-MLM."""
    runs = _runs(scores)
    stored = [
        run for run in runs if (run.corpus, run.split, run.input) == (*_PMB4, "dev", "stored")
    ]
    best = [run.experiment for run in sorted(stored, key=lambda run: -run.bleu)[:1]]
    tested = _select(runs, _PMB4, ["test"])
    lines = [
        [run.label, run.input, *run.metrics]
        for name in dict.fromkeys([_SHIPPED, *best, _RELEASED])
        for run in tested
        if run.experiment == name
    ]
    return markdown_table(["Model", "Input", *_METRICS.values()], lines, labels=2)


def pairs_table(scores: Sequence[Row]) -> str:
    lines: dict[tuple[str, ...], list[str]] = {}
    for row in scores:
        if row["input"] == _PAIRS:
            key = f"`{row['experiment']}`", row["split"], row["subset"], f"{int(row['items']):,}"
            lines.setdefault(key, []).append(row["value"])
    if not lines:
        raise InputError("there are no scores on minimal pairs")
    headers = ["Model", "Split", "Edit", "Pairs", "Right %", "References accepted %"]
    return markdown_table(headers, [[*key, *values] for key, values in lines.items()], labels=3)


TABLES = {
    "drs-headline": headline_table,
    "drs-pmb4": pmb4_table,
    "drs-data": data_table,
    "drs-other": other_table,
    "drs-languages": languages_table,
    "minimal-pairs": pairs_table,
}


def _runs(scores: Sequence[Row]) -> list[_Run]:
    groups: dict[tuple[str, str, str, str], list[Row]] = {}
    for row in scores:
        key = row["experiment"], row["corpus"], row["split"], row["input"]
        groups.setdefault(key, []).append(row)
    return [run for key, rows in groups.items() if "bleu" in (run := _Run(*key, rows)).overall]


def _select(runs: Sequence[_Run], corpora: Sequence[str], splits: Sequence[str]) -> list[_Run]:
    selected = [
        run
        for corpus in corpora
        for split in splits
        for run in runs
        if (run.corpus, run.split) == (corpus, split) and not _is_seq2seq(run)
    ]
    if not selected:
        raise InputError(f"there are no {' or '.join(splits)} scores on {', '.join(corpora)}")
    return selected


def _is_seq2seq(run: _Run) -> bool:
    return run.rows[0]["system"] in DRS_SYSTEMS


def _comparisons(run: _Run, runs: Sequence[_Run]) -> list[_Comparison]:
    """A subset such as `vs sibling+pmb-bigraph` names the baseline, and perhaps its input."""
    return [
        _Comparison(other, row["value"])
        for row in run.rows
        if row["metric"] == "p_value"
        for name, _, order in [row["subset"].removeprefix("vs ").partition("+")]
        for other in runs
        if (other.experiment, other.split) == (name, run.split)
        and other.input in ((order, f"scrambled {order}") if order else (run.input,))
    ]


def _cells(run: _Run, runs: Sequence[_Run], only: str | None = None) -> list[str]:
    """Those of `_COMPARISON`, with a line in each for every baseline."""
    lines = [
        (baseline.label, f"{run.bleu - baseline.bleu:+.2f}", p_value)
        for baseline, p_value in _comparisons(run, runs)
        if only in (None, baseline.experiment)
    ]
    return ["<br>".join(line[column] for line in lines) for column in range(len(_COMPARISON))]
