"""Copying a trained model into the package."""

import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sem2text.errors import ModelError
from sem2text.io import StrPath, atomic, read_json
from sem2text.report.card import model_card
from sem2text.report.drs_card import drs_model_card
from sem2text.report.score_tables import read_scores

MAX_BYTES = 20_000_000  # git keeps every copy that is ever committed


def ship_model(
    model: StrPath,
    counts: StrPath,
    scores: StrPath,
    folder: StrPath,
    corpus: Mapping[str, Any],
    command: str,
    training_set: StrPath | None = None,
    drs_setup: Mapping[str, Any] | None = None,
) -> None:
    """Replace `folder` with the model and its card, unless they are too large.

    Only a realizer for DRSs has a `drs_setup`.
    """
    name = Path(model).name
    training = read_json(Path(model, "training.json"))
    rows, sizes = read_scores(scores), read_json(counts)
    own_counts = read_json(training_set) if training_set else None
    if drs_setup:
        card = drs_model_card(name, drs_setup, command, sizes, training, rows, own_counts)
    else:
        own_scores = [row for row in rows if row["experiment"] == name]
        card = model_card(name, corpus, command, sizes, training, own_scores, own_counts)
    with atomic(folder) as draft:
        shutil.copytree(model, draft, ignore=shutil.ignore_patterns(".*"))
        (draft / "README.md").write_text(card, encoding="utf-8")
        size = sum(path.stat().st_size for path in draft.rglob("*"))
        if size > MAX_BYTES:
            raise ModelError(
                f"{model}: {size / 1e6:.1f} MB is too large to ship; "
                f"the limit is {MAX_BYTES / 1e6:.0f} MB"
            )
    print(f"{folder}: {size / 1e6:.1f} MB", file=sys.stderr)
