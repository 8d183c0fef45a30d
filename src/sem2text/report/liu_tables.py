"""Tables 2 to 5 of Liu et al. (2021), for whichever experiments a run has on one corpus.

The docs list their experiments by name. Here each is placed by what it is.
"""

from collections.abc import Iterator, Sequence

from sem2text.report.experiments import Experiment
from sem2text.report.generation_tables import CITED, Line, lines_table
from sem2text.report.ordering_tables import comparison_table
from sem2text.report.score_tables import ORDERING_SYSTEMS, Row

_ORDERERS = {"counting": "Counting", "ordering": "GraphOrder"}


def ordering_table(scores: Sequence[Row]) -> str:
    experiments = {
        f"{system} (`{row['experiment']}`)": row["experiment"]
        for system in ORDERING_SYSTEMS
        for row in scores
        if row["system"] == system
    }
    return comparison_table(experiments, scores)


def generation_table(number: int, experiments: Sequence[Experiment], scores: Sequence[Row]) -> str:
    """Table 3 has the ideal world on dev, Table 4 the real world on dev, and Table 5 the test."""
    split = "test" if number == 5 else "dev"
    lines = [line for each in experiments for line in _lines(each, number, split, scores)]
    return lines_table(lines, split, scores)


def _lines(
    experiment: Experiment, number: int, split: str, scores: Sequence[Row]
) -> Iterator[Line]:
    rows = [row for row in scores if (row["experiment"], row["split"]) == (experiment.name, split)]
    scored = {row["input"] for row in rows}
    inputs: dict[tuple[str, str], list[str]] = {}  # all shuffles share a line
    for order, kind in experiment.orders.items():
        if (name := order if kind == "stored" else f"scrambled {order}") in scored:
            inputs.setdefault((kind, order if kind in _ORDERERS else ""), []).append(name)
    for (kind, orderer), names in inputs.items():
        is_ideal = (kind, experiment.variables, split) == ("stored", "absolute", "dev")
        if is_ideal == (number == 3):
            encoder = rows[0]["system"]
            label = encoder if is_ideal else _real_world_label(encoder, kind, experiment)
            parts = ", ".join(f"`{name}`" for name in (experiment.name, orderer) if name)
            cited = CITED[number].get(label, "")
            network = orderer if kind == "ordering" else ""
            yield Line(f"{label} ({parts})", experiment.name, tuple(names), cited, network)


def _real_world_label(encoder: str, kind: str, experiment: Experiment) -> str:
    if kind == "stored":
        return f"{encoder}, stored order"
    if kind in _ORDERERS:
        return f"{encoder} + {_ORDERERS[kind]}"
    if encoder == "Graph":  # which reads no order
        return encoder
    return f"{encoder} + {'Random' if 'shuffled' in experiment.trained_on else 'Naive'}"
