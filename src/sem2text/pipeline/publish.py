"""Copying results to where they are kept: scores and records to git, and models to users."""

import csv
import shutil
import sys
from collections.abc import Iterable, Mapping
from io import StringIO
from pathlib import Path
from typing import Any

from sem2text.baselines.reranker.decoding import read_reranking, write_decoding
from sem2text.data.sources import RELEASES
from sem2text.errors import InputError, ModelError
from sem2text.generation import SearchSettings
from sem2text.io import StrPath, atomic, read_json, read_text, write_json
from sem2text.pipeline.corpus_entries import DOWNLOADS, Entry, holds_drss
from sem2text.scoring.tables import SCHEMA, write_csv

MAX_BYTES = 20_000_000  # of a shipped model: git keeps every copy that is ever committed

_HIDDEN = shutil.ignore_patterns(".*")


def publish_training(
    model: StrPath, counts: StrPath, folder: StrPath, **other_counts: StrPath
) -> None:
    """Copy the record of a training. Each of `other_counts` joins counts.json under its name."""
    others = {name: read_json(path) for name, path in other_counts.items()}
    write_json(Path(folder, "counts.json"), read_json(counts) | others)
    for name in ("history.csv", "training.json"):
        publish_file(Path(model, name), Path(folder, name))


def publish_file(source: StrPath, output: StrPath) -> None:
    with atomic(output) as draft:
        shutil.copyfile(source, draft)


def refuse_stand_in(experiment: str, records: Iterable[StrPath]) -> None:
    """Raise if a stand-in for ACE had a part in the experiment.

    `records` are the coverage files of its silver data, and the folders of ACE's generator.
    """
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
    with StringIO(read_text(path, universal_newlines=False), newline="") as stream:
        rows = filter(None, csv.reader(stream))
        if next(rows, SCHEMA.names) != SCHEMA.names:
            raise InputError(f"{path}: its first line is not {','.join(SCHEMA.names)}")
        for row in rows:
            groups.setdefault(row[0], []).append(row)
    return groups


def ship_model(
    model: StrPath,
    counts: StrPath,
    scores: StrPath,
    folder: StrPath,
    corpus: Entry,
    command: str,
    training_set: StrPath | None = None,
    drs_setup: Mapping[str, Any] | None = None,
    *,
    search: SearchSettings | None = None,
    reranker: StrPath | None = None,
    tables: Mapping[str, Any],
) -> None:
    """Replace `folder` with the model and its card, unless they are too large.

    Only a realizer for DRSs has a `drs_setup`. The folder also gets a realizer's `search`, and
    the weights that its `reranker` tuned.
    """
    # The other jobs here need not wait for pandas and Jinja.
    from sem2text.report.cards import model_card

    corpora = drs_setup["corpora"].values() if drs_setup else [corpus]
    tuned = read_reranking(Path(reranker), "drs" if drs_setup else "mrs") if reranker else None
    card = model_card(
        Path(model).name,
        scores,
        tables,
        _banks(filter(holds_drss, corpora)),
        drs_setup,
        reranker=Path(reranker).name if reranker else None,
        reranking=tuned,
        treebanks=sorted({each["source"] for each in corpora if not holds_drss(each)}),
        corpus=corpus,
        command=command,
        counts=read_json(counts),
        training=read_json(Path(model, "training.json")),
        training_set=read_json(training_set) if training_set else None,
    )
    with atomic(folder) as draft:
        shutil.copytree(model, draft, ignore=_HIDDEN)
        write_decoding(draft, search or {}, tuned)
        (draft / "README.md").write_text(card, encoding="utf-8")
        size = sum(path.stat().st_size for path in draft.rglob("*"))
        if size > MAX_BYTES:
            raise ModelError(
                f"{model}: {size / 1e6:.1f} MB is too large to ship; "
                f"the limit is {MAX_BYTES / 1e6:.0f} MB"
            )
    print(f"{folder}: {size / 1e6:.1f} MB", file=sys.stderr)


def _banks(corpora: Iterable[Entry]) -> dict[str, list[str]]:
    """The releases that train is read from, by bank. A corpus may list files of any release."""
    banks: dict[str, set[str]] = {}
    for corpus in corpora:
        if corpus["source"] == "local":
            banks["local"] = set()
            continue
        for part in corpus["parts"]["train"]:
            release = Path(part["path"]).relative_to(DOWNLOADS).parts[0]
            banks.setdefault(RELEASES[release].bank, set()).add(release)
    return {bank: sorted(banks[bank]) for bank in sorted(banks)}
