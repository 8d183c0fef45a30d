"""A table of scores and the outputs behind it, to those scores with 95% bootstrap intervals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import pyarrow as pa
import pyarrow.parquet as pq
from sacrebleu.metrics import BLEU, CHRF

from sem2text.io import StrPath, atomic
from sem2text.lang.writing_systems import is_unspaced
from sem2text.scoring.bootstrap import Measure, intervals, mean_measure, text_measure
from sem2text.scoring.drs_tables import SEVERAL_CONDITIONS, size_bands
from sem2text.scoring.metrics import bleu_for, normalized
from sem2text.scoring.ordering import score_positions
from sem2text.scoring.rows import Item, has_failed, output_texts, output_tokens, read_items
from sem2text.scoring.tables import group_items, is_covered, is_said_once
from sem2text.scoring.token_bleu import as_lines, token_metric

KEY = ("experiment", "split", "input", "subset", "metric")  # as in the table of scores
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in KEY),
        ("items", pa.int64()),
        *((name, pa.float64()) for name in ("value", "low", "high")),
    ]
)
# How the names start of the subsets that only this table has. No name in a config has a space.
LENGTHS, PROFILE = ("words ", "characters "), "profile "

_MOST_PROFILES = 8


def bootstrap_texts(
    outputs: StrPath,
    scores: StrPath,
    output: StrPath,
    subsets: Mapping[str, Sequence[str]],
    overlap: StrPath | None = None,
) -> None:
    """Also BLEU by the length of the reference, and by profile if no subsets are named."""
    items = pq.read_table(outputs).to_pylist()
    unspaced = is_unspaced(item["reference"] for item in items)
    unit = "characters" if unspaced else "words"
    for number, item in enumerate(items):
        words = item["reference"].split()
        item |= {"row": number, unit: len("".join(words) if unspaced else words)}
    groups = group_items(items, outputs, subsets, overlap)
    if "nodes" in items[0]:
        groups |= size_bands(items, "nodes")
    added = dict(size_bands(items, unit)) | ({} if subsets else _largest_profiles(items))
    labels, wanted = _scored(scores)
    wanted |= {name: ["bleu"] for name in added}

    rows: list[Item] = []
    measures: dict[tuple[str, str], Measure] = {}  # of all items; subsets may differ in tokenizer
    for subset, metrics in wanted.items():
        members = (groups | added)[subset]
        bleu, chosen = bleu_for([item["reference"] for item in members]), {}
        for metric in metrics:
            if (key := (metric, bleu.tokenizer_signature)) not in measures:
                measures[key] = _measure(metric, items, bleu)
            chosen[metric] = measures[key].of([item["row"] for item in members])
        rows += _rows(labels | {"subset": subset, "items": len(members)}, chosen)
    _write(rows, output)


def bootstrap_orders(ordered: StrPath, scores: StrPath, output: StrPath) -> None:
    """Whole DRSs are resampled, since the boxes of one are not independent."""
    items = [item for item in read_items(ordered, ["positions"]) if not has_failed(item)]
    labels, wanted = _scored(scores)
    rows: list[Item] = []
    for subset in wanted:
        fewest = 2 if subset == SEVERAL_CONDITIONS else 0
        drss = [[box for box in item["positions"] if len(box) >= fewest] for item in items]
        drss = list(filter(None, drss))
        values = [score_positions(boxes) for boxes in drss]
        counts, conditions = list(map(len, drss)), [sum(map(len, boxes)) for boxes in drss]
        measures = {
            metric: mean_measure(
                [each[metric] for each in values], conditions if metric == "accuracy" else counts
            )
            for metric in wanted[subset]
        }
        rows += _rows(labels | {"subset": subset, "items": sum(counts)}, measures)
    _write(rows, output)


def _scored(scores: StrPath) -> tuple[Item, dict[str, list[str]]]:
    """The labels of a table of scores, and the metrics that each of its subsets has."""
    rows = pq.read_table(scores).to_pylist()
    metrics: dict[str, list[str]] = {}
    for row in rows:
        if row["metric"] != "parameters":
            metrics.setdefault(row["subset"], []).append(row["metric"])
    return {name: rows[0][name] for name in KEY}, metrics


def _largest_profiles(items: list[Item]) -> dict[str, list[Item]]:
    largest = Counter(item["profile"] for item in items).most_common(_MOST_PROFILES)
    return {
        PROFILE + profile: [item for item in items if item["profile"] == profile]
        for profile, size in largest
        if size < len(items)
    }


def _measure(metric: str, items: list[Item], bleu: BLEU) -> Measure:
    if metric == "bleu_lower":
        lines = as_lines(output_tokens(items)), as_lines([i["reference_tokens"] for i in items])
        return text_measure(token_metric(), *lines)
    texts = normalized(output_texts(items))
    references = normalized([item["reference"] for item in items])
    if metric in {"bleu", "chrf"}:
        return text_measure(bleu if metric == "bleu" else CHRF(), texts, references)
    holds = {
        "exact_match": (a == b != "" for a, b in zip(texts, references, strict=True)),
        "said_once": map(is_said_once, items),
        "coverage": map(is_covered, items),
    }[metric]
    return mean_measure([100 * each for each in holds], [1] * len(items))


def _rows(labels: Item, measures: Mapping[str, Measure]) -> Iterator[Item]:
    bounds = intervals(list(measures.values()))
    for (metric, measure), (low, high) in zip(measures.items(), bounds, strict=True):
        yield labels | {"metric": metric, "value": measure.value(), "low": low, "high": high}


def _write(rows: Iterable[Item], output: StrPath) -> None:
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(list(rows), SCHEMA), draft)
