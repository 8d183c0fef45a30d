"""Our condition ordering scores, as Table 2 of Liu et al. (2021) and beside its figures."""

from collections.abc import Mapping, Sequence
from functools import partial

from sem2text.errors import InputError
from sem2text.report.score_tables import ORDERING_SYSTEMS, Row, markdown_table

# Accuracy and tau on the dev set of GMB 2.2.0.
_CITED = {
    "Counting": "14.38 / 0.57",
    "NoEdges": "44.64 / 0.75",
    "FullEdges": "45.79 / 0.75",
    "SiGraph": "59.47 / 0.85",
    "BiGraph": "69.10 / 0.89",
}
_PMB = {system: f"pmb-{system.lower()}" for system in ORDERING_SYSTEMS}
_PMB["BiGraph + context"] = "drs-order"
_GMB = {system: f"gmb-{system.lower()}" for system in ORDERING_SYSTEMS}

_METRICS = {"accuracy": "Position %", "box_accuracy": "Box %", "tau": "Tau"}
_SUBSETS = {"all": "", "several conditions": ", 2+"}  # with what each adds to a heading
_HEADERS = [f"{name}{mark}" for mark in _SUBSETS.values() for name in _METRICS.values()]


def comparison_table(experiments: Mapping[str, str], scores: Sequence[Row]) -> str:
    """The experiment of each system, on dev and then on test. The paper reports dev only.

    A system's name may be followed by a remark in brackets.
    """
    on_dev = {row["experiment"] for row in _scrambled(scores, "dev")}
    lines = [
        [
            system,
            split,
            *_metric_cells(rows),
            *_cost_cells(rows),
            _cited(system, split, has_dev=experiment in on_dev),
        ]
        for split in ("dev", "test")
        for system, experiment in experiments.items()
        if (rows := [r for r in _scrambled(scores, split) if r["experiment"] == experiment])
    ]
    if not lines:
        raise InputError(f"there are no scores of {', '.join(experiments.values())}")
    headers = ["Model", "Split", *_HEADERS, "Parameters", "Minutes", "Cited: accuracy / tau"]
    return markdown_table(headers, lines, labels=2)


def splits_table(scores: Sequence[Row]) -> str:
    """One model's scores, on each split that has some."""
    lines = [
        [
            split,
            *(f"{int(rows[0][count]):,}" for count in ("items", "failed")),
            *_metric_cells(rows),
        ]
        for split in ("dev", "test")
        if (rows := _scrambled(scores, split))
    ]
    return markdown_table(["Split", "Boxes", "Unreadable DRSs", *_HEADERS], lines, labels=1)


TABLES = {
    "ordering-pmb": partial(comparison_table, _PMB),
    "ordering-gmb": partial(comparison_table, _GMB),
}


def _cited(system: str, split: str, *, has_dev: bool) -> str:
    figures = _CITED.get(system.partition(" (")[0], "")
    if split == "dev":
        return figures
    return f"{figures} on dev" if figures and not has_dev else ""


def _scrambled(scores: Sequence[Row], split: str) -> list[Row]:
    return [row for row in scores if row["split"] == split and row["input"] == "scrambled"]


def _metric_cells(rows: Sequence[Row]) -> list[str]:
    values = {(row["subset"], row["metric"]): row["value"] for row in rows}
    return [values.get((subset, metric), "") for subset in _SUBSETS for metric in _METRICS]


def _cost_cells(rows: Sequence[Row]) -> list[str]:
    row = next(row for row in rows if row["metric"] == "parameters")
    parameters = float(row["value"])
    return [f"{parameters / 1e6:.2f}M" if parameters else "", f"{float(row['train_minutes']):.1f}"]
