"""Copying scores, and the record of a training run, to where git keeps them."""

import csv
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sem2text.errors import InputError, ModelError
from sem2text.io import StrPath, atomic, read_json, write_json
from sem2text.model_folder import ORDERING_FOLDER
from sem2text.report.card import model_card
from sem2text.report.drs_card import drs_model_card
from sem2text.report.score_tables import read_scores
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


# Copying a trained model into the package.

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


# Putting trained weights together into the folder that users load.

_HIDDEN = shutil.ignore_patterns(".*")


def assemble_model(trained: StrPath, folder: StrPath, ordering: StrPath | None = None) -> None:
    with atomic(folder) as draft:
        shutil.copytree(trained, draft, ignore=_HIDDEN)
        if ordering:
            shutil.copytree(ordering, draft / ORDERING_FOLDER, ignore=_HIDDEN)
