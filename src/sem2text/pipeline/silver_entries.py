"""Finding what `ace` and the entries of `silver` name: the program, its grammar and raw text.

A job runs `sample_matching`, so whatever this module imports counts in that stage's digest.
"""

import hashlib
import os
from collections.abc import Mapping, Sequence
from functools import cache
from glob import glob
from pathlib import Path
from typing import Any

from sem2text.ace.install import check_installed, find_program, read_version
from sem2text.ace.raw_text import list_files
from sem2text.errors import InputError

FETCHED = {"executable": "results/ace/ace", "grammar": "results/ace/erg.dat"}


def raw_files(entry: Mapping[str, Any], where: str) -> list[str]:
    """The files of an entry of `silver`, of which there must be some."""
    if not entry["files"]:
        raise InputError(
            f"{where}.files is empty: list your own {entry['format']} files there, or their folder"
        )
    try:
        return _matching_files(entry["files"])
    except InputError as error:
        raise InputError(f"{where}.files: {error}") from error


def sample_matching(files: Sequence[str], **arguments: Any) -> None:
    """Sample the files that match patterns: a command line has no room to list a large corpus."""
    from sem2text.ace.sampling import sample_sentences  # the workflow loads this module at start

    sample_sentences(_matching_files(files), **arguments)


@cache
def grammar_digest(executable: str, grammar: str) -> str:
    """Hash the grammar image. It decides ACE's answers, since it loads in only one version."""
    try:
        check_installed(executable, grammar)
        read_version(find_program(executable))
        with Path(grammar).expanduser().open("rb") as image:
            return hashlib.file_digest(image, "sha256").hexdigest()[:16]
    except (InputError, OSError) as error:
        raise InputError(
            f"{error}\n`sem2text run fetch_ace` downloads and unpacks the two files for Linux."
        ) from error


def _matching_files(patterns: Sequence[str]) -> list[str]:
    """Each file once, in the order of the patterns. A folder stands for the files under it."""
    found: list[Path] = []
    for pattern in patterns:
        path = Path(os.path.expanduser(pattern))  # noqa: PTH111 (Path raises on `~draft.txt`)
        # Path.glob takes no absolute pattern.
        paths = [str(path)] if path.exists() else glob(str(path), recursive=True)  # noqa: PTH207
        if not (files := list_files(sorted(paths))):
            raise InputError(f"no file matches {pattern}")
        found += files
    return list(dict.fromkeys(map(str, found)))
