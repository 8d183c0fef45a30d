"""Learning curves, and BLEU by size and by domain, as SVG files that are the same on every run."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sem2text.errors import InputError
from sem2text.explain.rendering import counted, visible
from sem2text.io import StrPath, atomic, read_json
from sem2text.report.tables import matching, read_scores
from sem2text.scoring.bootstrap import PROFILE

Frames = dict[str, pd.DataFrame]  # by the label of each one's line

_REPORT_WIDTH, _DOCS_WIDTH, _DOCS_HEIGHT = 11, 7, 3.8  # in inches, like all sizes here
_MARKERS = "os^Dv"


def plot_bleu_by_size(scores: StrPath, output: StrPath) -> None:
    """Draw Figure 7 of Liu et al. (2021), with a panel for each corpus's scrambled test set."""
    inputs = ["scrambled", "scrambled *"]
    rows = matching(
        read_scores(scores),
        {"split": "test", "input": inputs, "subset": "nodes *-*", "metric": "bleu_lower"},
    )
    if rows.empty:
        raise InputError(f"{scores}: no DRS generator has scores on a scrambled test set")
    ends = rows["subset"].str.extract(r"(?P<fewest>\d+)-(?P<most>\d+)").astype(int)
    rows = rows.join(ends).astype({"value": float, "items": int})
    panels = rows.groupby("corpus", sort=False)
    with _svg(output, _DOCS_WIDTH, _DOCS_HEIGHT * len(panels)) as figure:
        for panel, (corpus, found) in enumerate(panels, 1):
            axes = figure.add_subplot(len(panels), 1, panel)
            bands = found.groupby(["fewest", "most"])
            lines = found.assign(place=bands.ngroup()).groupby(["experiment", "input"], sort=False)
            for number, ((name, given), line) in enumerate(lines):
                points = line.sort_values("place")
                label = f"{name} + {given.partition(' ')[2]}"
                axes.plot(points["place"], points["value"], label=label, **_style(number))
            ticks = [f"{a:,}–{b:,}\n({n:,})" for (a, b), n in bands["items"].last().items()]
            axes.set_xticks(range(len(ticks)), ticks)
            axes.set_title(f"{corpus}, scrambled test set")
            _finish(axes, "Nodes in the DRS tree (number of DRSs)", "Lower-cased BLEU")


def plot_learning_curves(folders: Mapping[str, StrPath], output: StrPath) -> None:
    """Draw dev BLEU by minutes of training, from each experiment's record of its training."""
    if not folders:
        raise InputError("there are no experiments to plot learning curves of")
    histories = {}
    for name, folder in folders.items():
        history = pd.read_csv(path := Path(folder, "history.csv"))
        if "dev_bleu" not in history.dropna(axis="columns", how="all"):
            raise InputError(f"{path}: there is no dev_bleu to plot")
        threads = read_json(Path(folder, "training.json"))["threads"]  # a minute buys more on more
        histories[f"{name}, {counted(threads, 'thread')}"] = history
    with _svg(output, _DOCS_WIDTH, _DOCS_HEIGHT) as figure:
        _draw_curves(figure, histories, {"dev_bleu": "Dev BLEU (realizer: beam 5; BiLSTM: greedy)"})


def plot_histories(histories: Frames, columns: Mapping[str, str], output: StrPath) -> None:
    """Draw a panel of learning curves for each of the `columns`, which map to their labels."""
    with _svg(output, _REPORT_WIDTH, _legend_height(histories)) as figure:
        _draw_curves(figure, histories, columns)


def plot_lengths(systems: Frames, output: StrPath) -> None:
    """Draw BLEU and its interval by bands of length, which are the same for all systems."""
    with _svg(output, _REPORT_WIDTH, _legend_height(systems)) as figure:
        axes = figure.add_subplot()
        for number, (name, rows) in enumerate(systems.items()):
            places, style = _dodged(range(len(rows)), number, len(systems), 0.3), _style(number)
            axes.plot(places, rows["value"], label=name, **style)
            axes.vlines(places, rows["low"], rows["high"], color=style["color"], alpha=0.5)
        units, bands = zip(*rows["subset"].str.split(), strict=True)  # as in `words 4-7`
        ends = ("–".join(dict.fromkeys(band.split("-"))) for band in bands)
        ticks = [f"{band}\n({items:,})" for band, items in zip(ends, rows["items"], strict=True)]
        axes.set_xticks(range(len(ticks)), ticks)
        _finish(axes, f"{units[0].capitalize()} in the reference (number of items)", "BLEU")


def plot_domains(systems: Frames, output: StrPath) -> None:
    """Draw BLEU and its interval on each subset, with a stripe for each system."""
    counts = list(map(len, systems.values()))
    height = max(0.8 + sum(0.2 + 0.12 * count for count in counts), 0.25 * max(counts))
    placed = pd.concat(rows.assign(place=i) for i, rows in enumerate(systems.values()))
    domains = placed.groupby("subset", sort=False)
    with _svg(output, _REPORT_WIDTH, height) as figure:
        axes = figure.add_subplot()
        for number, (domain, rows) in enumerate(domains):
            places = _dodged(rows["place"], number, len(domains), 0.7)
            style: dict[str, Any] = _style(number) | {"linestyle": "none"}
            name, items = visible(domain.removeprefix(PROFILE))[:40], rows["items"].iloc[0]
            axes.plot(rows["value"], places, label=f"{name} ({items:,} items)", **style)
            axes.hlines(places, rows["low"], rows["high"], color=style["color"])
        axes.set_yticks(range(len(systems)), list(systems))
        axes.set_ylim(len(systems) - 0.5, -0.5)
        for place in range(0, len(systems), 2):
            axes.axhspan(place - 0.5, place + 0.5, color="0.96", zorder=0)
        _finish(axes, "BLEU", "", grid="x")


def _draw_curves(figure: Figure, histories: Frames, columns: Mapping[str, str]) -> None:
    for panel, (column, label) in enumerate(columns.items(), 1):
        axes = figure.add_subplot(1, len(columns), panel)
        for number, (name, history) in enumerate(histories.items()):
            # A reranker has no loss, and an evaluation may have no dev scores.
            known = history.reindex(columns=["minutes", column]).dropna()
            axes.plot(known["minutes"], known[column], label=name, **_style(number))
        axes.set_xlim(left=0)
        _finish(axes, "Minutes of training", label, legend=panel == len(columns))


@contextmanager
def _svg(output: StrPath, width: float, height: float) -> Iterator[Figure]:
    # Without a salt, the ids in a file are random. Text stays text, which keeps the file small.
    with (
        rc_context({"svg.hashsalt": "sem2text", "svg.fonttype": "none", "text.parse_math": False}),
        atomic(output) as draft,
    ):
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        figure.savefig(draft, format="svg", metadata={"Date": None, "Creator": None})


def _finish(
    axes: Axes, xlabel: str, ylabel: str, *, grid: Literal["x", "y"] = "y", legend: bool = True
) -> None:
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.grid(axis=grid, color="0.9")
    axes.spines[["top", "right"]].set_visible(False)
    if legend:
        # Lines are named outright, or one whose label starts with an underscore would be dropped.
        labels = [str(line.get_label()) for line in axes.lines]
        axes.legend(axes.lines, labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _style(number: int) -> dict[str, Any]:
    return {
        "color": f"C{number % 10}",
        "marker": _MARKERS[(number + number // 10) % len(_MARKERS)],
        "markersize": 4.5,
        "linestyle": ("-", "--", ":")[number // 10 % 3],
    }


def _dodged(places: Iterable[int], number: int, count: int, room: float) -> list[float]:
    """Shift one of `count` lines, so that the intervals at one place stay apart."""
    return [place + room * (number - (count - 1) / 2) / count for place in places]


def _legend_height(lines: Frames) -> float:
    return max(3.2, 0.8 + 0.23 * len(lines))
