"""The public corpora: where each file comes from, its checksum, and the standard splits."""

import csv
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple, NotRequired, TypedDict

ALL = "all"
FIRST_NINE_TENTHS = "less its last tenth"
LAST_TENTH = "its last tenth"
WHOLE_LINES = "less its cut line"
NOT_IN_TEST = "less the texts of test"
SAMPLE = "drs-sample"
LANGUAGES = {"jacy": "ja"}  # of the public treebanks that are not English


class PinnedFile(TypedDict):
    file: str  # its path in a mirror
    sha256: str  # empty where no checksum is known
    url: str
    first_bytes: NotRequired[int]  # only so much of the file is pinned, and kept
    members: NotRequired[str]  # of a zip, the checksum covers the members that match this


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


class Release(NamedTuple):
    bank: str  # whose work it is: `pmb`, `gmb`, or `synthetic` for the sample
    splits: dict[str, Part]  # the standard ones


def _clauses(path: str) -> Part:
    return Part(path, f"{path}.raw", "clauses")


_SPLITS = ("train", "dev", "test")
_GMB = Part("gmb-2.2.0/gmb-2.2.0.zip", format="gmb-xml")
_GMB_1 = Part("gmb-1.0.0/gmb-1.0.0.zip", format="gmb-xml")
_GMB_1_PARTS = {"train": "p20-p89", "dev": "p10-p19", "test": "p00-p09"}
_GMB_SENTENCES = Part("gmb-sentences/dev.input", format="gmb-trees")
_PMB_4_SPLITS = {s: Part(f"pmb-4.0.0-sbn/{s}.0", f"pmb-4.0.0-sbn/{s}.1", "sbn") for s in _SPLITS}
_PMB_5_FILES = {"train": "train/gold", "dev": "dev/standard", "test": "test/standard"}
_PMB_5_STARTS = {
    name: Part(f"pmb-5.0.0/en/train/{name}.sbn", format="sbn", items=WHOLE_LINES)
    for name in ("gold_silver", "silver", "bronze")
}
_LONG_DEV = Part("pmb-5.0.1/en/test/long.sbn", format="sbn", items=NOT_IN_TEST)
_GMB_SENTENCE_SPLITS = {
    "train": _GMB_SENTENCES._replace(items=FIRST_NINE_TENTHS),
    "dev": _GMB_SENTENCES._replace(items=LAST_TENTH),
    "test": Part("gmb-sentences/test.input", format="gmb-trees"),
}
_GMB_SPLITS = {  # Table 1 of Liu et al. (2021)
    "train": _GMB._replace(items="p20-p99", expected=7970),
    "dev": _GMB._replace(items="p10-p19", expected=992),
    "test": _GMB._replace(items="p00-p09", expected=1038),
}

# The public DRS corpora. Paths are those of the manifest.
RELEASES = {
    SAMPLE: Release("synthetic", {s: _clauses(f"{SAMPLE}/{s}.txt") for s in _SPLITS}),
    "pmb-2.2.0": Release("pmb", {s: _clauses(f"pmb-2.2.0/{s}.txt") for s in _SPLITS}),
    "pmb-3.0.0-clf": Release("pmb", {"dev": _clauses("pmb-3.0.0-clf/dev.txt")}),
    "pmb-4.0.0-clf": Release("pmb", {"dev": _clauses("pmb-4.0.0-clf/dev.txt")}),
    "pmb-4.0.0-sbn": Release("pmb", _PMB_4_SPLITS),
    "pmb-5.0.0": Release("pmb", {"train": _PMB_5_STARTS["silver"]}),
    "pmb-5.0.1": Release("pmb", {"dev": _LONG_DEV}),
    "pmb-5.1.0": Release(
        "pmb", {s: Part(f"pmb-5.1.0/en/{f}.sbn", format="sbn") for s, f in _PMB_5_FILES.items()}
    ),
    "gmb-sentences": Release("gmb", _GMB_SENTENCE_SPLITS),
    "gmb-1.0.0": Release("gmb", {s: _GMB_1._replace(items=p) for s, p in _GMB_1_PARTS.items()}),
    "gmb-2.2.0": Release("gmb", _GMB_SPLITS),
}
STANDARD_SPLITS = {name: release.splits for name, release in RELEASES.items()}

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
WHOLE_FILES |= {part.path: part for part in (*_PMB_5_STARTS.values(), _LONG_DEV)}


def pinned_files(folder: str) -> list[PinnedFile]:
    """The files that lie directly in a folder such as `redwoods-2025/wsj00`."""
    return [row for row in _manifest() if row["file"].rpartition("/")[0] == folder]


def is_pinned(file: str) -> bool:
    return any(row["file"] == file for row in _manifest())


@cache
def _manifest() -> list[PinnedFile]:
    lines = Path(__file__).with_name("manifest.tsv").read_text(encoding="utf-8").splitlines()
    return [_pinned(row) for row in csv.DictReader(lines, delimiter="\t")]


def _pinned(row: dict[str, str]) -> PinnedFile:
    pinned = PinnedFile(file=row["file"], sha256=row["sha256"], url=row["url"])
    if row["first_bytes"]:
        pinned["first_bytes"] = int(row["first_bytes"])
    if row["members"]:
        pinned["members"] = row["members"]
    return pinned
