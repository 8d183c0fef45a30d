"""The record of a system that has no training loop. It needs no torch."""

from pathlib import Path
from typing import Any

from sem2text.io import write_json, write_text
from sem2text.training.state import PLACE


def write_plain_record(folder: Path, record: dict[str, Any]) -> None:
    """Write training.json, and a history.csv without rows: scoring and publishing read both."""
    write_json(folder / "training.json", record)
    write_text(folder / "history.csv", ",".join(PLACE) + "\n")
