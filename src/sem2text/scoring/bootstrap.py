"""Bootstrap resampling: confidence intervals, and paired tests between two systems."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.metrics.base import Metric

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic
from sem2text.lang.writing_systems import is_unspaced
from sem2text.scoring.metrics import Score, as_lines, bleu_for, normalized, token_metric
from sem2text.scoring.ordering import score_positions
from sem2text.scoring.rows import (
    Item,
    Subset,
    has_failed,
    output_texts,
    output_tokens,
    read_items,
    read_paired,
    write_subsets,
)
from sem2text.scoring.tables import (
    SEVERAL_CONDITIONS,
    group_items,
    is_covered,
    is_said_once,
    size_bands,
)

# sacrebleu's bootstrap: its resamples, intervals and p value, taken one resample at a time.
# Its own `PairedTest` holds all of them at once, which takes 0.7 GB for 11,000 items.

RESAMPLES = 1000
_SEED = 12345
_TAIL = RESAMPLES // 40  # the resamples on each side of a 95% interval


class Measure(NamedTuple):
    """A metric that follows from sums over the items."""

    statistics: NDArray[np.float64]  # a row for each item
    score: Callable[[list[float]], float]  # of the sums of the columns

    def of(self, items: Sequence[int]) -> "Measure":
        return Measure(self.statistics[list(items)], self.score)

    def value(self) -> float:
        return self.score(self.statistics.sum(axis=0).tolist())


def text_measure(metric: Metric, texts: Sequence[str], references: Sequence[str]) -> Measure:
    # These two are what sacrebleu's own significance tests call. chrF has no public equivalent.
    statistics = [
        metric._extract_corpus_statistics([text], [[reference]])[0]
        for text, reference in zip(texts, references, strict=True)
    ]
    return Measure(
        np.array(statistics, float), lambda sums: metric._compute_score_from_stats(sums).score
    )


def mean_measure(values: Sequence[float], weights: Sequence[int]) -> Measure:
    statistics = np.array([np.multiply(values, weights), weights], float).T
    return Measure(statistics, lambda sums: sums[0] / sums[1])


def intervals(measures: Sequence[Measure]) -> list[tuple[float, float]]:
    """The 95% percentile interval of each of several measures of the same items."""
    ranked = np.sort(_resampled(measures), axis=1)
    return [(float(scores[_TAIL]), float(scores[-_TAIL - 1])) for scores in ranked]


def paired_bootstrap(
    metric: BLEU, outputs: list[str], baseline: list[str], references: list[str]
) -> Score:
    ours, theirs = (text_measure(metric, texts, references) for texts in (outputs, baseline))
    observed = abs(ours.value() - theirs.value())
    resampled = np.abs(np.subtract(*_resampled([ours, theirs])))
    larger = int(np.sum(resampled - resampled.mean() > observed))
    # No resample exceeds a difference that is always zero, which sacrebleu takes for significance.
    p_value = (larger + 1) / (RESAMPLES + 1) if observed else 1.0

    signature = metric.get_signature()
    signature.update("seed", str(_SEED))
    signature.update("bs", RESAMPLES)
    return Score("p_value", p_value, str(signature))


def _resampled(measures: Sequence[Measure]) -> NDArray[np.float64]:
    """A row for each measure, and a column for each resample."""
    size, random = len(measures[0].statistics), np.random.default_rng(_SEED)
    scores = []
    for _ in range(RESAMPLES):
        copies = np.bincount(random.choice(size, size), minlength=size)
        scores.append([each.score((copies @ each.statistics).tolist()) for each in measures])
    return np.array(scores).T


# Whether two systems differ by more than the choice of test items explains.


def compare_outputs(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the p value of sacrebleu's paired bootstrap on lower-cased BLEU, as one row.

    It does not say which system is ahead. `labels` includes the `subset`, such as `vs seq`.
    """
    ours, theirs = (
        read_items(path, ["reference_tokens", "tokens"]) for path in (outputs, baseline)
    )
    references = [item["reference_tokens"] for item in ours]
    if references != [item["reference_tokens"] for item in theirs]:
        raise InputError(f"{outputs} and {baseline} are not outputs for the same items")
    score = paired_bootstrap(
        token_metric(),
        as_lines(output_tokens(ours)),
        as_lines(output_tokens(theirs)),
        as_lines(references),
    )
    _write_p_value(score, ours, model, output, labels)


def compare_texts(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """The same for two systems' texts, on the cased BLEU that they are scored by."""
    ours, theirs = read_paired(outputs, baseline)
    references = normalized([item["reference"] for item in ours])
    score = paired_bootstrap(
        bleu_for(references),
        normalized(output_texts(ours)),
        normalized(output_texts(theirs)),
        references,
    )
    _write_p_value(score, ours, model, output, labels)


def _write_p_value(
    score: Score, items: list[Item], model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    subset = Subset(labels["subset"], len(items), sum(map(has_failed, items)), [score])
    write_subsets([subset], model, output, labels)


# A table of scores and the outputs behind it, to those scores with 95% bootstrap intervals.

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
