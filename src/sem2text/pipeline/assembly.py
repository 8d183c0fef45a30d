"""Putting trained weights together into the folder that users load."""

import shutil

from sem2text.io import StrPath, atomic
from sem2text.model_folder import ORDERING_FOLDER

_HIDDEN = shutil.ignore_patterns(".*")


def assemble_model(trained: StrPath, folder: StrPath, ordering: StrPath | None = None) -> None:
    with atomic(folder) as draft:
        shutil.copytree(trained, draft, ignore=_HIDDEN)
        if ordering:
            shutil.copytree(ordering, draft / ORDERING_FOLDER, ignore=_HIDDEN)
