"""Each experiment's main score, and every score of the run, with their confidence intervals."""

from collections.abc import Iterator, Sequence

from sem2text.explain.markup import Html, joined, tag
from sem2text.report.elements import code, group, note, system_filter, table
from sem2text.report.run import Run
from sem2text.report.score_tables import ORDERING_SYSTEMS, Row
from sem2text.scoring.bootstrap import RESAMPLES

METRICS = {
    "bleu": "BLEU",
    "bleu_lower": "Lower-cased BLEU",
    "chrf": "chrF",
    "exact_match": "Exact %",
    "said_once": "Said once %",
    "coverage": "Coverage %",
    "accuracy": "Accuracy %",
    "box_accuracy": "Box %",
    "tau": "Tau",
    "references_accepted": "References accepted %",
    "parameters": "Parameters",
    "p_value": "p",
}
_LABELS = ("experiment", "split", "input", "subset")
_MOST_UNFOLDED = 8  # lines of a table


def summary(run: Run) -> list[Html]:
    lines = [
        [
            *(code(name), row["system"], row["corpus"], row["split"], row["input"]),
            *(METRICS[row["metric"]], _value(row, run), *_counts(row), row["train_minutes"]),
        ]
        for name in run.experiments
        for row in sorted(run.main_scores(name), key=_metric_place)[:1]
    ]
    headers = ["Experiment", "System", "Corpus", "Split", "Input", "Metric"]
    headers += ["Score and 95% interval", "Items", "Failed", "Minutes of training"]
    remarks = list(dict.fromkeys(_origin(row) for row in run.scores if row["hardware"]))
    if any(row["input"] == "stored" for row in run.scores):
        remarks.append("The input “stored” keeps the corpus's order, which reveals the word order.")
    return [table(headers, lines, labels=6), *map(note, remarks)]


def all_scores(run: Run) -> list[Html]:
    method = note(
        f"Under a score is its 95% interval, from {RESAMPLES:,} bootstrap resamples of the items."
        " It shows how much the choice of items matters, and not the choice of a training seed. To"
        " compare two systems, use the paired test under “p”: their intervals may overlap though"
        " one is reliably ahead."
    )
    signatures = dict.fromkeys(
        (METRICS[row["metric"]], row["signature"]) for row in run.scores if row["signature"]
    )
    lines = [[metric, code(signature)] for metric, signature in signatures]
    parts = [method, system_filter(run.experiments), *_tables(run)]
    if lines:
        shown = table(["Metric", "Signature"], lines, labels=2)
        parts.append(tag("details", tag("summary", "The metrics' signatures"), shown))
    return parts


def _tables(run: Run) -> Iterator[Html]:
    tables: dict[str, dict[tuple[str, ...], list[Row]]] = {}
    for row in run.scores:
        lines = tables.setdefault(f"{row['corpus']}: {_kind(row, run)}", {})
        lines.setdefault(tuple(row[label] for label in _LABELS), []).append(row)
    for title, lines in tables.items():
        cells = [
            [code(name), *labels, *_counts(rows[0]), *_values(rows, run)]
            for (name, *labels), rows in lines.items()
        ]
        headers = [*map(str.capitalize, _LABELS), "Items", "Failed", *METRICS.values()]
        shown = table(headers, cells, len(_LABELS), systems=[name for name, *_ in lines])
        count = tag("small", f" {len(cells)} line{'s' * (len(cells) != 1)}")
        unfolded = "open" * (len(cells) <= _MOST_UNFOLDED)
        yield group(tag("details", tag("summary", title, count), shown, open=unfolded))


def _kind(row: Row, run: Run) -> str:
    """Scores of a kind have the same columns."""
    if row["metric"] == "p_value":
        return "paired tests"
    if row["input"] in {"minimal pairs", "round trip"}:
        return row["input"]
    if row["subset"].startswith("nodes "):
        return "texts from ordered trees, by size"
    if run.experiments[row["experiment"]].orders:
        return "texts from ordered trees"
    return "orders, whose items are boxes" if row["system"] in ORDERING_SYSTEMS else "texts"


def _origin(row: Row) -> str:
    """For another system's texts, the column says whose they are."""
    if row["system"] == "given":
        return f"{row['experiment']}: {row['hardware']}"
    return f"Hardware: {row['hardware']}"


def _metric_place(row: Row) -> int:
    return list(METRICS).index(row["metric"])


def _counts(row: Row) -> list[str]:
    return [f"{int(row[column]):,}" for column in ("items", "failed")]


def _values(rows: Sequence[Row], run: Run) -> list[str]:
    values = {row["metric"]: _value(row, run) for row in rows}
    return [values.get(metric, "") for metric in METRICS]


def _value(row: Row, run: Run) -> str:
    if row["metric"] == "parameters":
        return f"{int(row['value']):,}"
    if not (bounds := run.interval(row)):
        return row["value"]
    decimals = len(row["value"].partition(".")[2])
    interval = f"[{bounds['low']:.{decimals}f}, {bounds['high']:.{decimals}f}]"
    return joined([tag("b", row["value"]), tag("small", interval)], " ")
