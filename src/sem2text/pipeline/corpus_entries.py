"""Checking the entries of `corpora`, and finding their files."""

from collections import Counter
from pathlib import Path
from typing import Any

from sem2text.corpora.drs_sources import STANDARD_SPLITS, WHOLE_FILES, Part
from sem2text.corpora.manifest import pinned_files
from sem2text.errors import InputError
from sem2text.pipeline.sections import require

SPLITS = ("train", "dev", "test")
DOWNLOADS = "results/corpora"

Entry = dict[str, Any]


def resolve_corpus(entry: Entry, where: str) -> Entry:
    """The splits come to list names. `folders` or `parts` says where those are to be found."""
    source = entry.get("source", "local")
    if source == "silver":
        return _resolve_parsed(entry, where)
    corpus = {"source": source, "format": _implied_format(entry, source)} | entry
    if source != "local" and corpus["format"] != _implied_format(entry, source):
        raise InputError(f"{where}.format: {source} has a format of its own; remove this key")
    for split in SPLITS:
        if split not in entry and split not in STANDARD_SPLITS.get(source, {}):
            raise InputError(f"{where}: {split!r} is a required property with source {source}")
    resolve = _resolve_meaning_bank if holds_drss(corpus) else _resolve_treebank
    return resolve(corpus, where)


def holds_drss(corpus: Entry) -> bool:
    return bool(corpus["format"] != "tsdb")


def is_parsed(corpus: Entry) -> bool:
    """Whether it is a test split of ACE's parses, which lists entries of `silver`."""
    return bool(corpus["source"] == "silver")


def check_local_files(corpus: Entry, where: str) -> None:
    if corpus["source"] != "local":
        return
    for folder in corpus.get("folders", {}).values():
        if not Path(folder, "relations").is_file():
            raise InputError(
                f"{where}: {folder} is not a profile folder: it has no file named `relations`"
            )
    for path in part_files(corpus) if holds_drss(corpus) else ():
        if not Path(path).exists():
            raise InputError(f"{where}: {path} does not exist")


def part_files(corpus: Entry) -> list[str]:
    parts = [part for split in SPLITS for part in corpus["parts"][split]]
    return sorted({path for part in parts for path in (part["path"], part["texts"]) if path})


def _implied_format(entry: Entry, source: str) -> str:
    if source != "local":
        return "drs" if source in STANDARD_SPLITS else "tsdb"
    listed = [file for split in SPLITS for file in entry.get(split, ())]
    # A profile is always a folder.
    has_files = any(isinstance(file, dict) or Path(file).expanduser().is_file() for file in listed)
    return "drs" if has_files else "tsdb"


def _resolve_parsed(entry: Entry, where: str) -> Entry:
    if set(entry) != {"source", "test"}:
        raise InputError(f"{where}: with source silver, `test` is the one other key")
    return {"format": "tsdb", "train": [], "dev": [], "subsets": {}, **entry}


def _resolve_treebank(entry: Entry, where: str) -> Entry:
    corpus: Entry = {"subsets": {}, "seed": 0, **entry}
    for split in SPLITS:
        if not all(isinstance(profile, str) for profile in corpus[split]):
            raise InputError(f"{where}.{split}: a profile is a plain path or name, not a mapping")
    folders = {split: [Path(p).expanduser() for p in corpus[split]] for split in SPLITS}
    everything = [folder for split in SPLITS for folder in folders[split]]
    names = Counter(folder.name for folder in everything)
    for name, count in names.items():
        if count > 1:
            raise InputError(f"{where}: {count} profiles are named {name!r}")
        if not _has_profile(corpus["source"], name):
            raise InputError(f"{where}: {corpus['source']} has no profile {name!r}")
    if "all" in corpus["subsets"]:
        raise InputError(f"{where}.subsets: the name 'all' is taken by the whole split")
    for subset, profiles in corpus["subsets"].items():
        require("profile", profiles, list(names), f"{where}.subsets.{subset}")
    return {
        **corpus,
        **{split: [folder.name for folder in folders[split]] for split in SPLITS},
        "folders": {folder.name: str(folder) for folder in everything},
    }


def _has_profile(source: str, name: str) -> bool:
    if source == "sample":
        return name in {f"sample-{split}" for split in SPLITS}
    return source == "local" or bool(pinned_files(f"{source}/{name}"))


def _resolve_meaning_bank(corpus: Entry, where: str) -> Entry:
    for key in ("subsets", "seed"):
        if key in corpus:
            raise InputError(f"{where}.{key}: only a corpus of profiles has this key")
    if corpus["source"] == "local":
        parts = {split: _local_parts(corpus, split) for split in SPLITS}
    else:
        parts = {split: _public_parts(corpus, split, f"{where}.{split}") for split in SPLITS}
    return {
        **corpus,
        **{split: [part.name for part in parts[split]] for split in SPLITS},
        "parts": {split: [part._asdict() for part in parts[split]] for split in SPLITS},
    }


def _local_parts(corpus: Entry, split: str) -> list[Part]:
    shared_format = None if corpus["format"] == "drs" else corpus["format"]
    files = [file if isinstance(file, dict) else {"path": file} for file in corpus[split]]
    return [
        Part(
            str(Path(file["path"]).expanduser()),
            str(Path(file["texts"]).expanduser()) if "texts" in file else None,
            file.get("format", shared_format),
        )
        for file in files
    ]


def _public_parts(corpus: Entry, split: str, where: str) -> list[Part]:
    if split in corpus:
        require("file", corpus[split], list(WHOLE_FILES), where)
        parts = [WHOLE_FILES[name] for name in corpus[split]]
    else:
        parts = [STANDARD_SPLITS[corpus["source"]][split]]
    return [
        part._replace(
            path=f"{DOWNLOADS}/{part.path}", texts=part.texts and f"{DOWNLOADS}/{part.texts}"
        )
        for part in parts
    ]
