"""A realizer, pretrained models and a dev set to a reranker's model folder."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sem2text.baselines.reranker.generator import Reranker, load_parts, save_description, save_parts
from sem2text.baselines.reranker.mix import Mix, bleu_counts, fit_weights
from sem2text.baselines.reranker.settings import Model
from sem2text.devices import describe_gpus, start_job
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.tables import Row
from sem2text.errors import InputError
from sem2text.formalisms import DRSS
from sem2text.hardware import describe_hardware, keep_freed_memory
from sem2text.io import StrPath, atomic, read_json
from sem2text.model_folder import write_record
from sem2text.parquet import read_batches
from sem2text.realizer.settings import Search
from sem2text.scoring.metrics import score_texts

_TEMPERATURES = (0.0, 0.5, 1.0, 2.0)


def tune(
    candidates: StrPath,
    scorers: Sequence[StrPath],
    dev: StrPath,
    folder: StrPath,
    model: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Tune the mix on dev, and record its BLEU and that of each score alone in training.json."""
    started, settings, place = time.monotonic(), Model(**model), start_job(threads, device)
    keep_freed_memory()
    rows = _sample(dev, settings.tuning_items)
    with atomic(folder) as draft:
        save_parts(draft, candidates, scorers, settings)
        parts = load_parts(draft, len(scorers), settings, place)
        drss = [in_pmb_terms(DRSS.from_row(row, parts.realizer.order))[0] for row in rows]
        lists = parts.candidates(drss, settings, Search.beam)
        references = [row["text"] for row in rows]

        def bleu(mix: Mix) -> float:
            texts = [c.texts[mix.merits(c.texts, c.features).argmax()] for c in lists]
            return round(score_texts(texts, references)[0].value, 2)

        weights = fit_weights(
            [c.features for c in lists],
            [bleu_counts(c.texts, [text])[:, 0] for c, text in zip(lists, references, strict=True)],
        )
        by_temperature = {t: bleu(Mix(weights, t)) for t in _TEMPERATURES}
        mix = Mix(weights, max(_TEMPERATURES, key=by_temperature.__getitem__))
        save_description(draft, Reranker(parts, settings, mix))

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


def _sample(dev: StrPath, items: int) -> list[Row]:
    rows = [row for batch in read_batches(dev) for row in batch.to_pylist() if row["drs"]]
    if not rows:
        raise InputError(f"{dev}: no DRS to tune the reranker on")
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
