"""Finding the files of a `silver` entry. A command line has no room to list a large corpus."""

from collections.abc import Sequence
from glob import glob
from pathlib import Path
from typing import Any

from sem2text.ace.raw_text import list_files
from sem2text.errors import InputError
from sem2text.pipeline.local_files import expanded


def matching_files(patterns: Sequence[str]) -> list[str]:
    """Each file once, in the order of the patterns. A folder stands for the files under it."""
    found: list[Path] = []
    for pattern in patterns:
        path = Path(expanded(pattern))
        # Path.glob takes no absolute pattern.
        paths = [str(path)] if path.exists() else glob(str(path), recursive=True)  # noqa: PTH207
        if not (files := list_files(sorted(paths))):
            raise InputError(f"no file matches {pattern}")
        found += files
    return list(dict.fromkeys(map(str, found)))


def sample_matching(files: Sequence[str], **arguments: Any) -> None:
    from sem2text.ace.sampling import sample_sentences  # the workflow loads this module at start

    sample_sentences(matching_files(files), **arguments)
