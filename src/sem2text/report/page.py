"""The report of a run: gathers its tables, figures and outputs for page.html."""

import shutil
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from sem2text.explain.rendering import render
from sem2text.io import StrPath, atomic, write_text
from sem2text.report.definitions import METRICS, Table
from sem2text.report.outputs import sampled_outputs
from sem2text.report.plots import Frames, plot_domains, plot_histories, plot_lengths
from sem2text.report.rule_graph import draw_rules
from sem2text.report.run import Cost, Experiment
from sem2text.report.tables import (
    LINE,
    Cells,
    Definitions,
    Score,
    bleu_kind,
    make_table,
    read_error_counts,
    read_scores,
)
from sem2text.scoring.bootstrap import LENGTHS, RESAMPLES
from sem2text.scoring.tables import OVERLAP

_KEY = [*LINE, "metric"]
_COUNTS = ("Items", "Failed")
_CHECKS = ("minimal pairs", "round trip")  # inputs that have scores and no outputs


class _Picture(NamedTuple):
    caption: str
    base64: str


def write_report(
    experiments: Sequence[Sequence[Any]],
    scores: StrPath,
    intervals: Sequence[StrPath],
    outputs: Sequence[str],
    error_counts: Sequence[StrPath],
    by_nodes: Sequence[StrPath],
    rules: Mapping[str, Sequence[str]],
    costs: Sequence[Sequence[Any]],
    page: StrPath,
    figures: StrPath,
    *,
    tables: Definitions,
) -> None:
    """Write the page, which needs no other file, and leave its figures in a folder too.

    `experiments` and `costs` hold the fields of `Experiment` and `Cost`, as JSON has them.
    `by_nodes` is the figure of BLEU by the size of a DRS, if the run has one.
    An experiment may lack `intervals` and `error_counts`.
    """
    run = {fields[0]: Experiment(*fields) for fields in experiments}
    bounds = pd.DataFrame(
        [row for path in intervals for row in pd.read_parquet(path).to_dict("records")],
        columns=[*_KEY, "value", "low", "high", "items"],
    ).astype(dict.fromkeys(_KEY, str))
    frame = _with_facts(read_scores(scores), run)
    frame = frame.merge(bounds[[*_KEY, "low", "high"]], on=_KEY, how="left")
    main = _main_scores(frame, run)
    histories = _histories(run)
    with atomic(figures) as folder:
        write_text(folder / "rules.svg", draw_rules(rules))
        by_length, by_domain = _bleu_pictures(main, bounds, folder)
        for source in by_nodes:
            path = Path(shutil.copyfile(source, folder / "size-of-trees.svg"))
            caption = "By the size of the DRS, as in Figure 7 of Liu et al. (2021)"
            by_length.append(_picture(path, caption))
        html = render(
            "report/page.html",
            experiments=run,
            metrics=METRICS,
            bleu_kind=bleu_kind,
            resamples=RESAMPLES,
            scores=frame.to_dict("records"),
            main_scores=main,
            tables=list(_tables(tables, frame, read_error_counts(error_counts))),
            score_groups=_score_groups(frame),
            curves=list(_curve_pictures(histories, folder)),
            without_curves=[
                name for name in run if not any(name in each for each in histories.values())
            ],
            by_length=by_length,
            by_domain=by_domain,
            samples=sampled_outputs({name: run[name].corpus for name in run}, outputs),
            costs=[Cost(*fields) for fields in costs],
            rules=_picture(folder / "rules.svg", "The rules that this page rests on"),
        )
    write_text(page, html)


def _with_facts(scores: pd.DataFrame, run: Mapping[str, Experiment]) -> pd.DataFrame:
    """Fill the columns that come from the config, which tables can then filter by."""
    owners = [run[name] for name in scores["experiment"]]
    orders = scores["input"].str.removeprefix("scrambled ")
    return scores.assign(
        formalism=[each.formalism for each in owners],
        variables=[each.variables for each in owners],
        trained_on=[" ".join(each.trained_on) for each in owners],
        order=[each.orders.get(order, "") for each, order in zip(owners, orders, strict=True)],
    )


def _main_scores(scores: pd.DataFrame, run: Mapping[str, Experiment]) -> list[Score]:
    """Each experiment's first metric on the first input of its test set, or else of dev."""
    whole = scores[(scores["subset"] == "all") & ~scores["input"].isin(_CHECKS)]
    main = []
    for name in run:
        rows = whole[whole["experiment"] == name].to_dict("records")
        rows = [row for row in rows if row["split"] == "test"] or rows
        rows = [row for row in rows if row["input"] == rows[0]["input"]]
        main += sorted(rows, key=lambda row: list(METRICS).index(row["metric"]))[:1]
    return main


def _tables(
    definitions: Definitions, scores: pd.DataFrame, errors: pd.DataFrame
) -> Iterator[tuple[str, str, Cells]]:
    """The title, note and cells of each table that the run has scores for."""
    tables = [(name, Table.model_validate(entry)) for name, entry in definitions.items()]
    shown = [(table.title or name, table) for name, table in tables if table.report]
    # Neighbouring tables that are repeated stay together, corpus by corpus.
    for per_corpus, neighbours in groupby(shown, lambda entry: entry[1].per_corpus):
        entries = list(neighbours)
        for corpus, own in scores.groupby("corpus", sort=False) if per_corpus else [("", scores)]:
            counts = errors[errors["experiment"].isin(own["experiment"])]
            for title, table in entries:
                cells = make_table(table, counts if table.source == "errors" else own)
                if cells.has_scores:
                    yield (
                        f"{title}, on {corpus}" if corpus else title,
                        table.note,
                        _counts_last(cells),
                    )


def _counts_last(cells: Cells) -> Cells:
    """Put the scores next to the names, where a narrow window shows them."""
    names = list(cells.frame.columns)
    order = sorted(range(len(names)), key=lambda i: i >= cells.labels and names[i] in _COUNTS)
    return cells._replace(frame=cells.frame.iloc[:, order])


def _score_groups(scores: pd.DataFrame) -> dict[str, list[dict[str, Score]]]:
    """Every score, by its corpus and kind, then by its line, then by its metric."""
    orderers = set(scores["experiment"][scores["metric"] == "tau"])
    groups: dict[str, dict[tuple[str, ...], dict[str, Score]]] = {}
    for score in scores.to_dict("records"):
        lines = groups.setdefault(f"{score['corpus']}: {_kind(score, orderers)}", {})
        lines.setdefault(tuple(score[key] for key in LINE), {})[score["metric"]] = score
    return {title: list(lines.values()) for title, lines in groups.items()}


def _kind(score: Score, orderers: set[str]) -> str:
    """A name that the scores with the same columns share."""
    if score["metric"] == "p_value":
        return "paired tests"
    if score["input"] in _CHECKS:
        return str(score["input"])
    if score["subset"].startswith("nodes "):
        return "texts from ordered trees, by size"
    if score["order"]:
        return "texts from ordered trees"
    return "orders, whose items are boxes" if score["experiment"] in orderers else "texts"


def _histories(run: Mapping[str, Experiment]) -> dict[tuple[str, str], Frames]:
    """The records of the trainings that took dev scores, by their corpus and the scores' column."""
    groups: dict[tuple[str, str], Frames] = {}
    for name, experiment in run.items():
        path = Path(experiment.model, "history.csv")
        if experiment.trains_weights and path.exists():
            history = pd.read_csv(path)
            if not (on_dev := history.filter(regex="^dev_")).empty:
                groups.setdefault((experiment.corpus, on_dev.columns[0]), {})[name] = history
    return groups


def _curve_pictures(
    histories: Mapping[tuple[str, str], Frames], folder: Path
) -> Iterator[_Picture]:
    for (corpus, column), curves in histories.items():
        path = folder / f"learning-{corpus}-{column}.svg"
        label = f"{METRICS[column.removeprefix('dev_')]} on dev"
        plot_histories(curves, {column: label, "train_loss": "Training loss"}, path)
        yield _picture(path, f"{corpus}: {label}, and the training loss")


def _bleu_pictures(
    main: Sequence[Score], bounds: pd.DataFrame, folder: Path
) -> tuple[list[_Picture], list[_Picture]]:
    """BLEU by length and by domain, on the split and input of each main score with intervals."""
    key = ["experiment", "split", "input"]
    bleus = bounds[(bounds["metric"] == "bleu") & (bounds["subset"] != OVERLAP)]
    runs = dict(iter(bleus.groupby(key)))
    splits: dict[tuple[str, str], Frames] = {}
    for score in main:
        if (rows := runs.get(tuple(score[column] for column in key))) is not None:
            view = score["input"].removeprefix("scrambled").strip()
            name = score["experiment"] + f" ({view})" * bool(view)
            splits.setdefault((score["corpus"], score["split"]), {})[name] = rows
    by_length, by_domain = [], []
    for (corpus, split), systems in splits.items():
        bands = {
            name: rows[rows["subset"].str.startswith(LENGTHS)] for name, rows in systems.items()
        }
        if drawn := {name: rows for name, rows in bands.items() if not rows.empty}:
            plot_lengths(drawn, path := folder / f"size-{corpus}-{split}.svg")
            caption = f"{corpus}, {split}: BLEU by the length of the reference, with 95% intervals"
            by_length.append(_picture(path, caption))
        domains = {name: rows.drop(bands[name].index) for name, rows in systems.items()}
        plot_domains(domains, path := folder / f"domain-{corpus}-{split}.svg")
        by_domain.append(_picture(path, f"{corpus}, {split}: BLEU with 95% intervals"))
    return by_length, by_domain


def _picture(svg: Path, caption: str) -> _Picture:
    return _Picture(caption, b64encode(svg.read_bytes()).decode())
