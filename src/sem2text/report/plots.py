"""Plots of the rows of a scores.csv, and of training histories."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Literal

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, read_json
from sem2text.report.score_tables import Row, read_scores

_BAND = re.compile(r"nodes (\d+)-(\d+)")
_PANEL_INCHES = 3.8
MARKERS = "os^Dv"


def plot_bleu_by_size(scores: StrPath, output: StrPath) -> None:
    """Figure 7 of Liu et al. (2021) as SVG: a panel for each corpus's scrambled test set."""
    panels: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in read_scores(scores):
        kind, _, order = row["input"].partition(" ")
        is_band = row["metric"] == "bleu_lower" and _BAND.fullmatch(row["subset"])
        if is_band and (row["split"], kind) == ("test", "scrambled"):
            panels[row["corpus"]][f"{row['experiment']} + {order}"].append(row)
    if not panels:
        raise InputError(f"{scores}: no DRS generator has scores on a scrambled test set")
    with svg_figure(output, 7, _PANEL_INCHES * len(panels)) as figure:
        for number, (corpus, lines) in enumerate(panels.items(), 1):
            _draw(figure.add_subplot(len(panels), 1, number), corpus, lines)


def plot_learning_curves(folders: Mapping[str, StrPath], output: StrPath) -> None:
    """Dev BLEU by minutes of training as SVG, from each experiment's record of its training."""
    if not folders:
        raise InputError("there are no experiments to plot learning curves of")
    with svg_figure(output, 7, _PANEL_INCHES) as figure:
        axes = figure.add_subplot()
        lines = [
            axes.plot(*_curve(Path(folder, "history.csv")), marker=marker, markersize=4)[0]
            for folder, marker in zip(folders.values(), cycle(MARKERS))
        ]
        axes.set_xlim(left=0)
        axes.set_xlabel("Minutes of training")
        axes.set_ylabel("Dev BLEU (realizer: beam 5; BiLSTM: greedy)")
        tidy(axes)
        labels = [_with_threads(name, folder) for name, folder in folders.items()]
        axes.legend(lines, labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _curve(history: Path) -> tuple[list[float], list[float]]:
    rows = [row for row in read_scores(history) if row.get("dev_bleu")]
    if not rows:
        raise InputError(f"{history}: there is no dev_bleu to plot")
    return [float(row["minutes"]) for row in rows], [float(row["dev_bleu"]) for row in rows]


def _with_threads(experiment: str, folder: StrPath) -> str:
    """A minute buys more on more threads."""
    threads = read_json(Path(folder, "training.json"))["threads"]
    return f"{experiment}, {threads} thread{'' if threads == 1 else 's'}"


@contextmanager
def svg_figure(output: StrPath, width: float, height: float) -> Iterator[Figure]:
    """The size is in inches."""
    # Without a salt, the ids in a file are random. Text stays text, which keeps the file small.
    with (
        rc_context({"svg.hashsalt": "sem2text", "svg.fonttype": "none", "text.parse_math": False}),
        atomic(output) as draft,
    ):
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        figure.savefig(draft, format="svg", metadata={"Date": None, "Creator": None})


def _draw(axes: Axes, corpus: str, lines: Mapping[str, list[Row]]) -> None:
    items = {_band(row): int(row["items"]) for rows in lines.values() for row in rows}
    bands = sorted(items)
    for (label, rows), marker in zip(lines.items(), cycle(MARKERS)):
        points = sorted((bands.index(_band(row)), float(row["value"])) for row in rows)
        axes.plot(*zip(*points, strict=True), marker=marker, label=label)
    ticks = [f"{low:,}–{high:,}\n({items[low, high]:,})" for low, high in bands]
    axes.set_xticks(range(len(bands)), ticks)
    axes.set_title(f"{corpus}, scrambled test set")
    axes.set_xlabel("Nodes in the DRS tree (number of DRSs)")
    axes.set_ylabel("Lower-cased BLEU")
    tidy(axes)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def tidy(axes: Axes, grid: Literal["x", "y"] = "y") -> None:
    axes.grid(axis=grid, color="0.9")
    axes.spines[["top", "right"]].set_visible(False)


def _band(row: Row) -> tuple[int, int]:
    low, high = row["subset"].removeprefix("nodes ").split("-")
    return int(low), int(high)
