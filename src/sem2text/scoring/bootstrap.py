"""Bootstrap resampling: confidence intervals, and paired tests between two systems.

The resamples, intervals and p value are sacrebleu's, taken one resample at a time. Its own
`PairedTest` holds all of them at once, which takes 0.7 GB for 11,000 items.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.metrics.helpers import extract_all_char_ngrams

from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.lang.tokens import is_unspaced
from sem2text.parquet import write_rows
from sem2text.scoring.confidence import RANKING_METRICS
from sem2text.scoring.metrics import Score, as_lines, bleu_for, token_metric
from sem2text.scoring.ordering import score_positions
from sem2text.scoring.tables import (
    OPTIONAL_COLUMNS,
    SEVERAL_CONDITIONS,
    Item,
    differs,
    group_items,
    has_failed,
    is_covered,
    is_said_once,
    is_warned,
    read_items,
    read_paired,
    size_bands,
    subset_of,
    texts_of,
    tokens_of,
    write_subsets,
)

RESAMPLES = 1000
_SEED = 12345
_TAIL = RESAMPLES // 40  # the resamples on each side of a 95% interval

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


class _Measure(NamedTuple):
    """A metric that follows from sums over the items."""

    statistics: NDArray[np.float64]  # a row for each item
    score: Callable[[list[float]], float]  # of the sums of the columns

    def of(self, items: Sequence[int]) -> "_Measure":
        return _Measure(self.statistics[list(items)], self.score)

    def value(self) -> float:
        return self.score(self.statistics.sum(axis=0).tolist())


def _bleu_measure(metric: BLEU, texts: Sequence[str], references: Sequence[str]) -> _Measure:
    pairs = zip(texts, references, strict=True)
    scores = (metric.corpus_score([text], [[reference]]) for text, reference in pairs)
    statistics = [[s.sys_len, s.ref_len, *s.counts, *s.totals] for s in scores]

    def bleu(sums: list[float]) -> float:
        length, reference_length, *ngrams = map(int, sums)
        correct, total = ngrams[: metric.max_ngram_order], ngrams[metric.max_ngram_order :]
        score = BLEU.compute_bleu(correct, total, length, reference_length, metric.smooth_method)
        return float(score.score)

    return _Measure(np.array(statistics, float), bleu)


def _chrf_measure(texts: Sequence[str], references: Sequence[str]) -> _Measure:
    """sacrebleu's chrF, whose statistics for an item it does not offer."""
    statistics = []
    for pair in zip(texts, references, strict=True):
        orders = zip(*(extract_all_char_ngrams(t, CHRF.CHAR_ORDER) for t in pair), strict=True)
        statistics.append([(a.total() * bool(b), b.total(), (a & b).total()) for a, b in orders])

    def chrf(sums: list[float]) -> float:
        orders = zip(sums[::3], sums[1::3], sums[2::3], strict=True)
        shares = [(both / ours, both / theirs) for ours, theirs, both in orders if ours and theirs]
        precision, recall = np.mean(shares or [(0, 0)], axis=0).tolist()
        weight = CHRF.BETA**2
        score = (1 + weight) * precision * recall
        return float(100 * (score / (weight * precision + recall))) if score else 0.0

    return _Measure(np.array(statistics, float).reshape(len(texts), -1), chrf)


def _mean_measure(values: Sequence[float], weights: Sequence[int]) -> _Measure:
    statistics = np.array([np.multiply(values, weights), weights], float).T
    return _Measure(statistics, lambda sums: sums[0] / sums[1])


def paired_bootstrap(
    metric: BLEU, outputs: list[str], baseline: list[str], references: list[str]
) -> Score:
    """The p value of the difference in BLEU between two systems."""
    ours, theirs = (_bleu_measure(metric, texts, references) for texts in (outputs, baseline))
    observed = abs(ours.value() - theirs.value())
    resampled = np.abs(np.subtract(*_resampled([ours, theirs])))
    larger = int(np.sum(resampled - resampled.mean() > observed))
    # No resample exceeds a difference that is always zero, which sacrebleu takes for significance.
    p_value = (larger + 1) / (RESAMPLES + 1) if observed else 1.0

    signature = metric.get_signature()
    signature.update("seed", str(_SEED))
    signature.update("bs", RESAMPLES)
    return Score("p_value", p_value, str(signature))


def _resampled(measures: Sequence[_Measure]) -> NDArray[np.float64]:
    """A row for each measure, and a column for each resample."""
    size, random = len(measures[0].statistics), np.random.default_rng(_SEED)
    scores = []
    for _ in range(RESAMPLES):
        copies = np.bincount(random.choice(size, size), minlength=size)
        scores.append([each.score((copies @ each.statistics).tolist()) for each in measures])
    return np.array(scores).T


def compare_outputs(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the p value of sacrebleu's paired bootstrap on lower-cased BLEU, as one row.

    It does not say which system is ahead. `labels` includes the `subset`, such as `vs seq`.
    """
    ours, theirs = (
        read_items(path, ["reference_tokens", "tokens"]) for path in (outputs, baseline)
    )
    (tokens, references), (other_tokens, other_references) = tokens_of(ours), tokens_of(theirs)
    if references != other_references:
        raise InputError(f"{outputs} and {baseline} are not outputs for the same items")
    score = paired_bootstrap(token_metric(), *map(as_lines, (tokens, other_tokens, references)))
    write_subsets([subset_of(labels["subset"], ours, [score])], model, output, labels)


def compare_texts(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Like `compare_outputs`, on the cased BLEU that texts are scored by."""
    ours, theirs = read_paired(outputs, baseline)
    (texts, references), (other_texts, _) = texts_of(ours), texts_of(theirs)
    score = paired_bootstrap(bleu_for(references), texts, other_texts, references)
    write_subsets([subset_of(labels["subset"], ours, [score])], model, output, labels)


def bootstrap_texts(
    outputs: StrPath,
    scores: StrPath,
    output: StrPath,
    subsets: Mapping[str, Sequence[str]],
    overlap: StrPath | None = None,
) -> None:
    """Write the 95% interval of each score in a table of scores, from the outputs behind it.

    It adds BLEU by the length of the reference, and by profile if no subsets are named.
    """
    items = read_items(outputs, ["profile", "reference", "text", *OPTIONAL_COLUMNS])
    unspaced = is_unspaced(item["reference"] for item in items)
    unit = "characters" if unspaced else "words"
    for number, item in enumerate(items):
        words = item["reference"].split()
        item |= {"row": number, unit: len("".join(words) if unspaced else words)}
    groups = group_items(items, outputs, subsets, overlap) | dict(size_bands(items, "nodes"))
    added = dict(size_bands(items, unit)) | ({} if subsets else _largest_profiles(items))
    labels, wanted = _scored(scores)
    wanted |= {name: ["bleu"] for name in added}

    rows: list[Item] = []
    measures: dict[tuple[str, str], _Measure] = {}  # of all items; subsets may differ in tokenizer
    for subset, metrics in wanted.items():
        members = (groups | added)[subset]
        bleu, chosen = bleu_for([item["reference"] for item in members]), {}
        for metric in metrics:
            if (key := (metric, bleu.tokenizer_signature)) not in measures:
                measures[key] = _measure(metric, items, bleu)
            chosen[metric] = measures[key].of([item["row"] for item in members])
        rows += _rows(labels | {"subset": subset, "items": len(members)}, chosen)
    write_rows(rows, SCHEMA, output)


def bootstrap_orders(ordered: StrPath, scores: StrPath, output: StrPath) -> None:
    """Write the intervals of an ordering's scores. Whole DRSs are resampled, not their boxes."""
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
            metric: _mean_measure(
                [each[metric] for each in values], conditions if metric == "accuracy" else counts
            )
            for metric in wanted[subset]
        }
        rows += _rows(labels | {"subset": subset, "items": sum(counts)}, measures)
    write_rows(rows, SCHEMA, output)


def _scored(scores: StrPath) -> tuple[Item, dict[str, list[str]]]:
    """The labels of a table of scores, and the metrics that each of its subsets has."""
    rows = pq.read_table(scores).to_pylist()
    metrics: dict[str, list[str]] = {}
    for row in rows:
        if row["metric"] not in ("parameters", *RANKING_METRICS):  # no sums over the items
            metrics.setdefault(row["subset"], []).append(row["metric"])
    return {name: rows[0][name] for name in KEY}, metrics


def _largest_profiles(items: list[Item]) -> dict[str, list[Item]]:
    largest = Counter(item["profile"] for item in items).most_common(_MOST_PROFILES)
    return {
        PROFILE + profile: [item for item in items if item["profile"] == profile]
        for profile, size in largest
        if size < len(items)
    }


def _measure(metric: str, items: list[Item], bleu: BLEU) -> _Measure:
    if metric == "bleu_lower":
        return _bleu_measure(token_metric(), *map(as_lines, tokens_of(items)))
    texts, references = texts_of(items)
    if metric == "bleu":
        return _bleu_measure(bleu, texts, references)
    if metric == "chrf":
        return _chrf_measure(texts, references)
    holds = {
        "exact_match": (a == b != "" for a, b in zip(texts, references, strict=True)),
        "said_once": map(is_said_once, items),
        "coverage": map(is_covered, items),
        "words_differ": map(differs, items),
        "warned": map(is_warned, items),
    }[metric]
    return _mean_measure([100 * each for each in holds], [1] * len(items))


def _rows(labels: Item, measures: Mapping[str, _Measure]) -> Iterator[Item]:
    """A row for each of several measures of the same items, with its 95% percentile interval."""
    ranked = np.sort(_resampled(list(measures.values())), axis=1).tolist()
    for (metric, measure), scores in zip(measures.items(), ranked, strict=True):
        low, high = scores[_TAIL], scores[-_TAIL - 1]
        yield labels | {"metric": metric, "value": measure.value(), "low": low, "high": high}
