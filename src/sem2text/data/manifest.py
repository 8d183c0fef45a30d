"""Where each public corpus file comes from, and what it must hash to."""

import csv
from functools import cache
from pathlib import Path
from typing import TypedDict


class PinnedFile(TypedDict):
    file: str  # its path in a mirror
    sha256: str  # empty where no checksum is known
    url: str


def pinned_files(folder: str) -> list[PinnedFile]:
    """The files that lie directly in a folder such as `redwoods-2025/wsj00`."""
    return [row for row in _manifest() if row["file"].rpartition("/")[0] == folder]


def is_pinned(file: str) -> bool:
    return any(row["file"] == file for row in _manifest())


@cache
def _manifest() -> list[PinnedFile]:
    lines = Path(__file__).with_name("manifest.tsv").read_text(encoding="utf-8").splitlines()
    return [
        PinnedFile(file=row["file"], sha256=row["sha256"], url=row["url"])
        for row in csv.DictReader(lines, delimiter="\t")
    ]
