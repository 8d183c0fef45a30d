"""Recognising a model whose job was killed after writing it, when its checkpoint was gone.

A note beside the model says what is being trained, and which model was there before. It stays
until Snakemake has recorded the job, so that a forced rerun does train again.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sem2text.io import StrPath, read_json, write_json


def note_path(folder: StrPath) -> Path:
    return Path(folder).with_name(f".{Path(folder).name}.started")


def is_trained(folder: StrPath, call: Any, inputs: Iterable[Path]) -> bool:
    """Whether an earlier attempt at this training wrote `folder`. If not, note this attempt."""
    training = [call, {str(path): path.stat().st_mtime_ns for path in inputs}]
    record, note = Path(folder, "training.json"), note_path(folder)
    model = record.stat().st_mtime_ns if record.exists() else None
    if model and note.exists():
        earlier = read_json(note)
        if earlier["training"] == training and earlier["model"] != model:
            return True
    write_json(note, {"training": training, "model": model})
    return False
