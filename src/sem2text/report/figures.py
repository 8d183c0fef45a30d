"""Learning curves, and BLEU by size and by domain. Each figure is also left as an SVG file."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sem2text.explain.markup import Html, visible
from sem2text.io import StrPath
from sem2text.report.elements import NO_TEXTS, code, note, picture
from sem2text.report.plots import MARKERS, svg_figure, tidy
from sem2text.report.run import Run
from sem2text.report.score_tables import Row, read_scores
from sem2text.report.scores import METRICS
from sem2text.scoring.bootstrap import LENGTHS, PROFILE
from sem2text.scoring.rows import OVERLAP, Item

_WIDTH = 11  # inches, like the heights
_CURVES = (
    "A point for each evaluation during training. Its search may be cheaper than the one that is"
    " scored, a minute buys more on more threads, and different systems' losses do not compare."
)

_Systems = dict[str, list[Item]]  # each one's BLEU on some subsets


def learning_curves(run: Run, folder: Path) -> list[Html]:
    histories: dict[tuple[str, str], dict[str, list[Row]]] = {}
    without = []
    for each in run.experiments.values():
        rows = read_scores(Path(each.model, "history.csv")) if each.trains_weights else []
        if metric := next((c for row in rows for c in row if c.startswith("dev_")), None):
            histories.setdefault((each.corpus, metric), {})[each.name] = rows
        else:
            without.append(each.name)
    parts = [note(_CURVES)] if histories else []
    for (corpus, metric), curves in histories.items():
        path = folder / f"learning-{corpus}-{metric}.svg"
        label = f"{METRICS[metric.removeprefix('dev_')]} on dev"
        with svg_figure(path, _WIDTH, _height(len(curves))) as figure:
            _draw_curves(figure, curves, {metric: label, "train_loss": "Training loss"})
        parts.append(picture(path, f"{corpus}: {label}, and the training loss"))
    if without:
        names = ", ".join(without)
        parts.append(note(f"These took no dev scores during a training of their own: {names}."))
    return parts


def bleu_by_size(run: Run, folder: Path, by_nodes: Sequence[StrPath]) -> list[Html]:
    parts = []
    for corpus, split, systems in _by_split(run):
        bands = {
            name: found
            for name, rows in systems.items()
            if (found := [row for row in rows if row["subset"].startswith(LENGTHS)])
        }
        if bands:
            path = folder / f"size-{corpus}-{split}.svg"
            with svg_figure(path, _WIDTH, _height(len(bands))) as figure:
                _draw_bands(figure, bands)
            caption = f"{corpus}, {split}: BLEU by the length of the reference, with 95% intervals"
            parts.append(picture(path, caption))
    for source in by_nodes:
        path = Path(shutil.copyfile(source, folder / "size-of-trees.svg"))
        parts.append(picture(path, "By the size of the DRS, as in Figure 7 of Liu et al. (2021)"))
    return parts or [NO_TEXTS]


def bleu_by_domain(run: Run, folder: Path) -> list[Html]:
    parts = []
    for corpus, split, systems in _by_split(run):
        domains = {name: list(filter(_is_domain, rows)) for name, rows in systems.items()}
        path = folder / f"domain-{corpus}-{split}.svg"
        height = 0.8 + sum(0.2 + 0.12 * len(rows) for rows in domains.values())
        with svg_figure(
            path, _WIDTH, max(height, 0.25 * max(map(len, domains.values())))
        ) as figure:
            _draw_domains(figure, domains)
        parts.append(picture(path, f"{corpus}, {split}: BLEU with 95% intervals"))
    meaning = note(
        "The domains are the ",
        code("subsets"),
        " that the config names for a corpus, or else a split's largest profiles or files. A split"
        " of one file shows only “all”.",
    )
    return [meaning, *parts] if parts else [NO_TEXTS]


def _by_split(run: Run) -> Iterator[tuple[str, str, _Systems]]:
    for corpus, experiments in run.by_corpus().items():
        splits: dict[str, _Systems] = {}
        for experiment in experiments:
            if rows := run.bleu_by_subset(experiment.name):
                view = rows[0]["input"].removeprefix("scrambled").strip()
                name = f"{experiment.name} ({view})" if view else experiment.name
                splits.setdefault(rows[0]["split"], {})[name] = rows
        yield from ((corpus, split, systems) for split, systems in splits.items())


def _is_domain(row: Item) -> bool:
    return row["subset"] != OVERLAP and not row["subset"].startswith(LENGTHS)


def _draw_curves(figure: Figure, curves: dict[str, list[Row]], columns: dict[str, str]) -> None:
    for place, (column, label) in enumerate(columns.items(), 1):
        axes = figure.add_subplot(1, len(columns), place)
        for number, (name, rows) in enumerate(curves.items()):
            # A reranker has no loss, and an evaluation may have no dev scores.
            known = [row for row in rows if row.get(column)]
            points = ([float(row[key]) for row in known] for key in ("minutes", column))
            axes.plot(*points, label=name, **_style(number))
        axes.set(xlabel="Minutes of training", ylabel=label)
        axes.set_xlim(left=0)
        tidy(axes)
    _legend(axes)


def _draw_bands(figure: Figure, systems: _Systems) -> None:
    """The bands follow from the references, so all systems have the same."""
    axes = figure.add_subplot()
    for number, (name, rows) in enumerate(systems.items()):
        places = [place + _dodge(number, len(systems), 0.3) for place in range(len(rows))]
        axes.plot(places, [row["value"] for row in rows], label=name, **_style(number))
        axes.vlines(places, *_bounds(rows), color=_style(number)["color"], alpha=0.5)
    axes.set_xticks(range(len(rows)), list(map(_band_label, rows)))
    unit = rows[0]["subset"].split()[0].capitalize()
    axes.set(xlabel=f"{unit} in the reference (number of items)", ylabel="BLEU")
    tidy(axes)
    _legend(axes)


def _band_label(row: Item) -> str:
    ends = dict.fromkeys(row["subset"].split()[1].split("-"))
    return f"{'–'.join(ends)}\n({row['items']:,})"


def _draw_domains(figure: Figure, systems: _Systems) -> None:
    axes = figure.add_subplot()
    domains: dict[str, dict[int, Item]] = {}
    for place, rows in enumerate(systems.values()):
        for row in rows:
            domains.setdefault(row["subset"], {})[place] = row
    for number, (domain, points) in enumerate(domains.items()):
        places = [place + _dodge(number, len(domains), 0.7) for place in points]
        rows, style = list(points.values()), _style(number)
        style["linestyle"] = "none"
        label = f"{visible(domain.removeprefix(PROFILE))[:40]} ({rows[0]['items']:,} items)"
        axes.plot([row["value"] for row in rows], places, label=label, **style)
        axes.hlines(places, *_bounds(rows), color=style["color"])
    axes.set_yticks(range(len(systems)), list(systems))
    axes.set(xlabel="BLEU", ylim=(len(systems) - 0.5, -0.5))
    for place in range(0, len(systems), 2):
        axes.axhspan(place - 0.5, place + 0.5, color="0.96", zorder=0)
    tidy(axes, grid="x")
    _legend(axes)


def _bounds(rows: Sequence[Item]) -> tuple[list[float], list[float]]:
    return [row["low"] for row in rows], [row["high"] for row in rows]


def _dodge(number: int, count: int, room: float) -> float:
    """A shift that keeps the intervals at one place apart."""
    return room * (number - (count - 1) / 2) / count


def _height(lines: int) -> float:
    return max(3.2, 0.8 + 0.23 * lines)  # the legend has to fit


def _style(number: int) -> dict[str, Any]:
    return {
        "color": f"C{number % 10}",
        "marker": MARKERS[(number + number // 10) % len(MARKERS)],
        "markersize": 4.5,
        "linestyle": ("-", "--", ":")[number // 10 % 3],
    }


def _legend(axes: Axes) -> None:
    # Lines are named outright, or one whose label starts with an underscore would be dropped.
    labels = [str(line.get_label()) for line in axes.lines]
    axes.legend(axes.lines, labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
