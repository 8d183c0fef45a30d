"""Checking `ace` and the entries of `silver`, and finding what they name."""

import hashlib
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from sem2text.ace.install import check_installed, find_program, read_version
from sem2text.ace.settings import Ace
from sem2text.errors import InputError
from sem2text.pipeline.corpus_entries import Entry
from sem2text.pipeline.raw_text import matching_files, sample_matching
from sem2text.pipeline.sections import resolve_settings

__all__ = ["sample_matching"]

FETCHED = {"executable": "results/ace/ace", "grammar": "results/ace/erg.dat"}

_SHARD_SENTENCES = 5000
_USUAL_SHARDS = 8
_MAX_SHARDS = 1000  # their names have to fit one command line


@dataclass(frozen=True)
class _Sample:
    format: Literal["lines", "gigaword", "amr"] = "lines"
    sentences: int = 0
    shards: int = _USUAL_SHARDS
    before_year: int = 0
    seed: int = 0


def resolve_ace(given: Entry) -> Entry:
    """The two paths, and under `limits` the fields of `Ace`."""
    paths = {key: given.get(key) or usual for key, usual in FETCHED.items()}
    return paths | {"limits": resolve_settings(Ace, given, "ace", other_keys=FETCHED)}


def resolve_silver(entry: Entry, where: str) -> Entry:
    """The arguments of `sample_matching`."""
    sample = resolve_settings(_Sample, entry, where, other_keys=["files"])
    if sample["before_year"] and sample["format"] != "gigaword":
        raise InputError(f"{where}.before_year: only the format gigaword has dates")
    if sample["shards"] > _MAX_SHARDS:
        raise InputError(f"{where}.shards: {sample['shards']} is above {_MAX_SHARDS}")
    if sample["sentences"] and "shards" not in entry:
        sample["shards"] = min(math.ceil(sample["sentences"] / _SHARD_SENTENCES), _MAX_SHARDS)
    return sample | {"files": entry.get("files", [])}


def raw_files(entry: Entry, where: str) -> list[str]:
    if not entry["files"]:
        raise InputError(
            f"{where}.files is empty: list your own {entry['format']} files there, or their folder"
        )
    try:
        return matching_files(entry["files"])
    except InputError as error:
        raise InputError(f"{where}.files: {error}") from error


@cache
def grammar_digest(executable: str, grammar: str) -> str:
    """What decides ACE's answers, wherever it lies: an image loads in one version of ACE only."""
    try:
        check_installed(executable, grammar)
        read_version(find_program(executable))
        with Path(grammar).expanduser().open("rb") as image:
            return hashlib.file_digest(image, "sha256").hexdigest()[:16]
    except (InputError, OSError) as error:
        raise InputError(
            f"{error}\n`sem2text run fetch_ace` downloads and unpacks the two files for Linux."
        ) from error
