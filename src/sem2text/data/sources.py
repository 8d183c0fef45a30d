"""The public corpora: where each file comes from, its checksum, and the standard splits."""

import csv
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypedDict

# The public DRS corpora: their files, and the standard split of each.

ALL = "all"
FIRST_NINE_TENTHS = "less its last tenth"
LAST_TENTH = "its last tenth"
SAMPLE = "drs-sample"


class Part(NamedTuple):
    """Some or all of the items of one file."""

    path: str
    texts: str | None = None  # a file with a line for each item
    format: str | None = None  # recognised from the content if None
    items: str = ALL  # or a share, or a range of the GMB's parts such as `p20-p99`
    expected: int | None = None  # how many items the paper has here

    @property
    def name(self) -> str:
        name = PurePosixPath(self.path).name
        return name if self.items == ALL else f"{name} ({self.items})"


def _clauses(path: str) -> Part:
    return Part(path, f"{path}.raw", "clauses")


_SPLITS = ("train", "dev", "test")
_GMB = Part("gmb-2.2.0/gmb-2.2.0.zip", format="gmb-xml")
_GMB_SENTENCES = Part("gmb-sentences/dev.input", format="gmb-trees")

# Paths are those of the manifest.
STANDARD_SPLITS: dict[str, dict[str, Part]] = {
    SAMPLE: {split: _clauses(f"{SAMPLE}/{split}.txt") for split in _SPLITS},
    "pmb-2.2.0": {split: _clauses(f"pmb-2.2.0/{split}.txt") for split in _SPLITS},
    "pmb-3.0.0-clf": {"dev": _clauses("pmb-3.0.0-clf/dev.txt")},
    "pmb-4.0.0-clf": {"dev": _clauses("pmb-4.0.0-clf/dev.txt")},
    "pmb-4.0.0-sbn": {
        split: Part(f"pmb-4.0.0-sbn/{split}.0", f"pmb-4.0.0-sbn/{split}.1", "sbn")
        for split in _SPLITS
    },
    "pmb-5.1.0": {
        "train": Part("pmb-5.1.0/en/train/gold.sbn", format="sbn"),
        "dev": Part("pmb-5.1.0/en/dev/standard.sbn", format="sbn"),
        "test": Part("pmb-5.1.0/en/test/standard.sbn", format="sbn"),
    },
    "gmb-sentences": {
        "train": _GMB_SENTENCES._replace(items=FIRST_NINE_TENTHS),
        "dev": _GMB_SENTENCES._replace(items=LAST_TENTH),
        "test": Part("gmb-sentences/test.input", format="gmb-trees"),
    },
    "gmb-2.2.0": {  # Table 1 of Liu et al. (2021)
        "train": _GMB._replace(items="p20-p99", expected=7970),
        "dev": _GMB._replace(items="p10-p19", expected=992),
        "test": _GMB._replace(items="p00-p09", expected=1038),
    },
}

_OTHER_LANGUAGES = [
    f"{language}/{name}"
    for language in ("de", "it", "nl")
    for name in ("train/gold", "train/silver", "dev/standard", "test/standard")
]

# What a split of a corpus may list in place of the standard one.
WHOLE_FILES: dict[str, Part] = {
    part.path: Part(part.path, part.texts, part.format)
    for splits in STANDARD_SPLITS.values()
    for part in splits.values()
} | {
    f"pmb-5.1.0/{name}.sbn": Part(f"pmb-5.1.0/{name}.sbn", format="sbn")
    for name in ("en/test/long", *_OTHER_LANGUAGES)
}


# Where each public corpus file comes from, and what it must hash to.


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
