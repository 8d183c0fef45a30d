"""The public corpora: where each file comes from, its checksum, and the standard splits."""

import csv
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypedDict

ALL = "all"
FIRST_NINE_TENTHS = "less its last tenth"
LAST_TENTH = "its last tenth"
SAMPLE = "drs-sample"
# Everywhere else in Redwoods, angle brackets are part of the text.
HTML_PROFILES = frozenset({"wlb03", "wnb03"})


class PinnedFile(TypedDict):
    file: str  # its path in a mirror
    sha256: str  # empty where no checksum is known
    url: str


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
_GMB_SENTENCES = Part("gmb-sentences/dev.input", format="gmb-trees")
_PMB_4_SPLITS = {s: Part(f"pmb-4.0.0-sbn/{s}.0", f"pmb-4.0.0-sbn/{s}.1", "sbn") for s in _SPLITS}
_PMB_5_FILES = {"train": "train/gold", "dev": "dev/standard", "test": "test/standard"}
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
    "pmb-5.1.0": Release(
        "pmb", {s: Part(f"pmb-5.1.0/en/{f}.sbn", format="sbn") for s, f in _PMB_5_FILES.items()}
    ),
    "gmb-sentences": Release("gmb", _GMB_SENTENCE_SPLITS),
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
