"""Our DRS generation scores, as Tables 3 to 5 of Liu et al. (2021) and beside their figures."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from statistics import fmean, variance
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.report.score_tables import Row, markdown_table


class Line(NamedTuple):
    label: str
    experiment: str
    inputs: tuple[str, ...]  # several are reported by their mean and variance
    cited: str = ""  # the paper's lower-cased BLEU, on GMB 2.2.0
    orderer: str = ""  # the experiment whose parameters and minutes come on top


_STORED = ("stored",)
_COUNTING = ("scrambled pmb-counting",)
_GRAPH_ORDER = ("scrambled pmb-bigraph",)
_WITH_CONTEXT = ("scrambled drs-order",)
_SHUFFLES = tuple(f"scrambled shuffled-{seed}" for seed in range(1, 6))

_IDEAL_WORLD = [
    Line("Seq", "seq-ideal", _STORED, "71.79"),
    Line("ChildSum", "childsum-ideal", _STORED, "72.98"),
    Line("Nary", "nary-ideal", _STORED, "73.24"),
    Line("Sibling", "sibling-ideal", _STORED, "74.22"),
]
_REAL_WORLD = [
    Line("Seq + Naive", "seq", _SHUFFLES[:1], "4.61"),
    Line("Seq + Random", "seq-random", _SHUFFLES, "24.34 (16.77)"),
    Line("Seq + Counting", "seq", _COUNTING, "45.17"),
    Line("Seq + GraphOrder", "seq", _GRAPH_ORDER, "55.57", "pmb-bigraph"),
    Line("Seq + GraphOrder with context", "seq", _WITH_CONTEXT, "", "drs-order"),
    Line("Seq, stored order", "seq", _STORED),
    Line("Sibling + Naive", "sibling", _SHUFFLES[:1], "6.98"),
    Line("Sibling + Random", "sibling-random", _SHUFFLES, "43.43 (0.26)"),
    Line("Sibling + Counting", "sibling", _COUNTING, "49.54"),
    Line("Sibling + GraphOrder", "sibling", _GRAPH_ORDER, "58.73", "pmb-bigraph"),
    Line("Sibling + GraphOrder with context", "sibling", _WITH_CONTEXT, "", "drs-order"),
    Line("Sibling, stored order", "sibling", _STORED),
]
_TEST = [
    Line("Graph", "graph", _SHUFFLES[:1], "45.72"),
    Line("Seq + GraphOrder", "seq", _GRAPH_ORDER, "55.28", "pmb-bigraph"),
    Line("Seq + GraphOrder with context", "seq", _WITH_CONTEXT, "", "drs-order"),
    Line("Sibling + GraphOrder", "sibling", _GRAPH_ORDER, "59.26", "pmb-bigraph"),
    Line("Sibling + GraphOrder with context", "sibling", _WITH_CONTEXT, "", "drs-order"),
    Line("The same, trained on those orders", "sibling-reordered", _WITH_CONTEXT, "", "drs-order"),
    Line("Seq, stored order", "seq", _STORED),
    Line("Sibling, stored order", "sibling", _STORED),
]
_ABLATIONS = [
    Line("A quarter of the training items", "sibling-quarter", _GRAPH_ORDER),
    Line("All of them, without split inflections", "sibling-words", _GRAPH_ORDER),
    Line("All of them", "sibling", _GRAPH_ORDER),
    Line("All, ordered with context", "sibling", _WITH_CONTEXT),
    Line("The same, and trained on those orders", "sibling-reordered", _WITH_CONTEXT),
]

# By the number of the paper's table, and the label of its line.
CITED = {
    number: {line.label: line.cited for line in lines}
    for number, lines in ((3, _IDEAL_WORLD), (4, _REAL_WORLD), (5, _TEST))
}

_HEADERS = ["Model", "BLEU", "Cited", "Cased BLEU", "Failed", "Parameters", "Minutes", "p"]


def lines_table(lines: Sequence[Line], split: str, scores: Sequence[Row]) -> str:
    """Lines without all of their scores are left out."""
    cells = [found for line in lines if (found := _cells(line, split, scores))]
    if not cells:
        experiments = ", ".join(dict.fromkeys(line.experiment for line in lines))
        raise InputError(f"there are no {split} scores of {experiments}")
    return markdown_table(_HEADERS, cells, labels=1)


TABLES = {
    "ideal-world": partial(lines_table, _IDEAL_WORLD, "dev"),
    "real-world": partial(lines_table, _REAL_WORLD, "dev"),
    "drs-test": partial(lines_table, _TEST, "test"),
    "ablations": partial(lines_table, _ABLATIONS, "dev"),
}


def _cells(line: Line, split: str, scores: Sequence[Row]) -> list[str]:
    rows = [
        row
        for row in scores
        if (row["experiment"], row["split"]) == (line.experiment, split)
        and row["input"] in line.inputs
    ]
    lower, cased = _overall(rows, "bleu_lower"), _overall(rows, "bleu")
    if len(lower) < len(line.inputs):
        return []
    sizes = {row["experiment"]: row for row in _overall(scores, "parameters")}
    models = [sizes[name] for name in (line.experiment, line.orderer) if name in sizes]
    return [
        line.label,
        _mean_and_variance(lower),
        line.cited,
        _mean_and_variance(cased),
        f"{max(int(row['failed']) for row in lower):,}",
        " + ".join(f"{float(row['value']) / 1e6:.2f}M" for row in models),
        " + ".join(f"{float(row['train_minutes']):.1f}" for row in models),
        _p_values(rows),
    ]


def _p_values(rows: Sequence[Row]) -> str:
    """Against each baseline. Of the tests on several shuffles, the weakest is shown."""
    tests = [row for row in rows if row["metric"] == "p_value"]
    largest = {row["subset"]: row["value"] for row in sorted(tests, key=itemgetter("value"))}
    return "<br>".join(f"{largest[baseline]} {baseline}" for baseline in sorted(largest))


def _overall(rows: Sequence[Row], metric: str) -> list[Row]:
    return [row for row in rows if (row["subset"], row["metric"]) == ("all", metric)]


def _mean_and_variance(rows: Sequence[Row]) -> str:
    values = [float(row["value"]) for row in rows]
    return f"{fmean(values):.2f}" + (f" ({variance(values):.2f})" if len(values) > 1 else "")
