"""Copying scores, and the record of a training run, to where git keeps them."""

import csv
import shutil
from collections.abc import Iterable
from pathlib import Path

from sem2text.errors import InputError
from sem2text.files import StrPath, atomic, read_json, write_json
from sem2text.scoring.rows import SCHEMA
from sem2text.scoring.tables import write_csv


def publish_training(
    model: StrPath, counts: StrPath, folder: StrPath, training_set: StrPath | None = None
) -> None:
    own_counts = {"training_set": read_json(training_set)} if training_set else {}
    write_json(Path(folder, "counts.json"), read_json(counts) | own_counts)
    for source in (Path(model, "history.csv"), Path(model, "training.json")):
        with atomic(Path(folder, source.name)) as draft:
            shutil.copyfile(source, draft)


def publish_scores(score_files: Iterable[StrPath], output: StrPath) -> None:
    """Replace the rows of the experiments in `score_files`, and keep all others as they stand."""
    published = _rows_by_experiment(Path(output)) if Path(output).exists() else {}
    with atomic(output) as draft:
        write_csv(score_files, draft)
        published |= _rows_by_experiment(draft)
        with draft.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream, lineterminator="\n")
            writer.writerow(SCHEMA.names)
            writer.writerows(row for rows in published.values() for row in rows)


def _rows_by_experiment(path: Path) -> dict[str, list[list[str]]]:
    groups: dict[str, list[list[str]]] = {}
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = filter(None, csv.reader(stream))
        if next(rows, SCHEMA.names) != SCHEMA.names:
            raise InputError(f"{path}: its first line is not {','.join(SCHEMA.names)}")
        for row in rows:
            groups.setdefault(row[0], []).append(row)
    return groups
