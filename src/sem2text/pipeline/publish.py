"""Copying the record of a training run to where git keeps it."""

import shutil
from pathlib import Path

from sem2text.files import StrPath, atomic


def publish_training(model: StrPath, counts: StrPath, folder: StrPath) -> None:
    for source in (Path(counts), Path(model, "history.csv"), Path(model, "training.json")):
        with atomic(Path(folder, source.name)) as draft:
            shutil.copyfile(source, draft)
