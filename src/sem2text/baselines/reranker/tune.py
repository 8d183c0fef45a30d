"""Tunes a reranker: finds the mix of scores with the highest corpus BLEU on dev."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from sem2text.baselines.reranker.decoding import Reranking, write_decoding
from sem2text.baselines.reranker.generator import (
    AnyRealizer,
    Reranker,
    load_parts,
    save_description,
    save_parts,
)
from sem2text.baselines.reranker.mix import ORDERS, Floats, Mix, bleu_counts
from sem2text.baselines.reranker.settings import Model
from sem2text.devices import describe_gpus, start_job
from sem2text.drs.dialects import in_pmb_terms
from sem2text.errors import InputError
from sem2text.formalisms import DRSS, MRSS, Formalism
from sem2text.generation import SearchSettings
from sem2text.hardware import describe_hardware, keep_freed_memory
from sem2text.io import StrPath, atomic, read_json
from sem2text.model_folder import write_record
from sem2text.parquet import Row, read_batches
from sem2text.realizer.drs.generator import DrsRealizer
from sem2text.scoring.metrics import score_texts

_TEMPERATURES = (0.0, 0.5, 1.0, 2.0)
# Expected BLEU alone would grow the weights until it is as jagged as BLEU itself.
_WEIGHT_PENALTY = 0.5  # BLEU points for a squared weight of 1
_ITERATIONS = 60


def tune(
    candidates: StrPath,
    scorers: Sequence[StrPath],
    dev: StrPath,
    folder: StrPath,
    model: dict[str, Any],
    threads: int,
    device: str = "cpu",
    search: SearchSettings | None = None,
) -> None:
    """Tune the mix on dev, and record its BLEU and that of each score alone in training.json.

    `search` is the realizer's.
    """
    search = search or {}
    started, settings, place = time.monotonic(), Model(**model), start_job(threads, device)
    keep_freed_memory()
    with atomic(folder) as draft:
        save_parts(draft, candidates, scorers, settings)
        parts = load_parts(draft, len(scorers), settings, place)
        rows = _sample(dev, DRSS if parts.reads_drss else MRSS, settings.tuning_items)
        lists = parts.candidates([_input(row, parts.realizer) for row in rows], settings, search)
        references = [row["text"] for row in rows]

        def bleu(mix: Mix) -> float:
            texts = [c.best(mix).text for c in lists]
            return round(score_texts(texts, references)[0].value, 2)

        weights = fit_weights(
            [c.features for c in lists],
            [bleu_counts(c.texts, [text])[:, 0] for c, text in zip(lists, references, strict=True)],
        )
        by_temperature = {t: bleu(Mix(weights, t)) for t in _TEMPERATURES}
        mix = Mix(weights, max(_TEMPERATURES, key=by_temperature.__getitem__))
        save_description(draft, Reranker(parts, settings, mix, search))
        write_decoding(draft, search, None if scorers else _reranking(settings, mix))

        trained = [Path(part) for part in (candidates, *scorers)]
        names = [*(part.name for part in trained), *settings.language_models]
        alone = np.eye(len(weights))[:-1].tolist()
        results = {
            "dev_items": len(rows),
            "texts_per_item": round(sum(len(c.texts) for c in lists) / len(lists), 1),
            "dev_bleu": by_temperature[mix.temperature],
            "dev_bleu_by_temperature": by_temperature,
            "scorers": [
                {"name": name, "weight": weight, "dev_bleu_alone": bleu(Mix(only, 0))}
                for name, weight, only in zip(names, weights[:-1], alone, strict=True)
            ],
        }
        print(results, file=sys.stderr)
        machine = {"hardware": describe_hardware(describe_gpus(place)), "threads": threads}
        _write_record(draft, trained, (time.monotonic() - started) / 60, machine | results)


def fit_weights(features: Sequence[Floats], counts: Sequence[Floats]) -> list[float]:
    """Maximize the BLEU of the counts that the mixed posterior expects, which is smooth.

    For each item, `features` is [texts, features] and `counts` is [texts, 9], from `bleu_counts`.
    """
    scores, stats = (
        pad_sequence(list(map(torch.from_numpy, arrays)), batch_first=True)
        for arrays in (features, counts)
    )
    is_padding = torch.arange(scores.shape[1]) >= torch.tensor(list(map(len, features)))[:, None]
    weights = scores.new_zeros(scores.shape[2], requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=_ITERATIONS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        posterior = (scores @ weights).masked_fill(is_padding, -torch.inf).softmax(1)
        expected = (posterior[..., None] * stats).sum((0, 1))
        value = _WEIGHT_PENALTY * weights.square().sum() - _bleu(expected)
        value.backward()
        return value

    optimizer.step(loss)
    return [round(weight, 4) for weight in weights.tolist()]


def _bleu(counts: Tensor) -> Tensor:
    counts = counts + 0.01  # a tiny dev set may have no match of some order
    matches, ngrams, reference_length = counts[:ORDERS], counts[ORDERS:-1], counts[-1]
    brevity = (1 - reference_length / ngrams[0]).clamp(max=0)
    return 100 * ((matches / ngrams).log().mean() + brevity).exp()


def _input(row: Row, realizer: AnyRealizer) -> Any:
    if isinstance(realizer, DrsRealizer):
        return in_pmb_terms(DRSS.from_row(row, realizer.preparation.order))[0]
    return MRSS.from_row(row, MRSS.scrambled)


def _reranking(settings: Model, mix: Mix) -> Reranking | None:
    """What `--rerank` needs to do the same, which it can with one language model."""
    if len(settings.language_models) != 1:
        return None
    (name,) = settings.language_models
    return Reranking(name, settings.nbest, settings.margin, settings.window, *mix)


def _sample(dev: StrPath, formalism: Formalism, items: int) -> list[Row]:
    read = (row for batch in read_batches(dev) for row in batch.to_pylist())
    rows = [row for row in read if row[formalism.column]]
    if not rows:
        raise InputError(f"{dev}: no {formalism.name.upper()} to tune the reranker on")
    return [
        rows[i] for i in sorted(np.random.default_rng(0).permutation(len(rows))[: items or None])
    ]


def _write_record(
    folder: Path, trained: list[Path], tuning_minutes: float, results: dict[str, Any]
) -> None:
    """Record the tuning. A reranker has cost the training of its parts too."""
    parts = sum(read_json(part / "training.json")["train_minutes"] for part in trained)
    minutes = round(parts + tuning_minutes, 1)
    record = {"train_minutes": minutes, "tuning_minutes": round(tuning_minutes, 1)}
    write_record(folder, record | results, [{"minutes": minutes, "dev_bleu": results["dev_bleu"]}])
