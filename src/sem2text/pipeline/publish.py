"""Copying scores, and the record of a training run, to where git keeps them."""

import csv
import shutil
from collections.abc import Iterable
from pathlib import Path

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, read_json, write_json
from sem2text.scoring.rows import SCHEMA
from sem2text.scoring.tables import write_csv


def publish_training(
    model: StrPath, counts: StrPath, folder: StrPath, **other_counts: StrPath
) -> None:
    """Each of `other_counts` goes into counts.json under its name, beside the corpus's."""
    others = {name: read_json(path) for name, path in other_counts.items()}
    write_json(Path(folder, "counts.json"), read_json(counts) | others)
    for name in ("history.csv", "training.json"):
        publish_file(Path(model, name), Path(folder, name))


def publish_file(source: StrPath, output: StrPath) -> None:
    with atomic(output) as draft:
        shutil.copyfile(source, draft)


def refuse_stand_in(experiment: str, records: Iterable[StrPath]) -> None:
    """`records` are the coverage files of its silver data, and the folders of ACE's generator."""
    for path in map(Path, records):
        if read_json(path / "training.json" if path.is_dir() else path)["stand_in"]:
            raise InputError(
                f"{experiment} cannot be published: {path} comes from a stand-in, not from ACE"
            )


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
