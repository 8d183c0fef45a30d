"""Checking the entries of `corpora`, and finding the files that they and given texts name."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sem2text.data.sources import (
    LANGUAGES,
    STANDARD_SPLITS,
    WHOLE_FILES,
    Part,
    is_pinned,
    pinned_files,
)
from sem2text.errors import InputError
from sem2text.formalisms import DRSS
from sem2text.inputs import formalism_in
from sem2text.pipeline.config_schema import FILE_FORMATS, require

SPLITS = ("train", "dev", "test")
DOWNLOADS = "results/corpora"
GIVEN_DOWNLOADS = "results/given"  # not among the corpora: one output cannot lie within another

Entry = dict[str, Any]


def resolve_corpus(entry: Entry, silver: Iterable[str], where: str) -> Entry:
    """The entry with its defaults. Its splits list names, which `files` or `parts` locates."""
    if is_parsed(entry):
        return _resolve_parsed(entry, silver, where)
    source = entry["source"]
    standard = STANDARD_SPLITS.get(source, {})
    if "train" not in entry and "train" not in standard:
        raise InputError(f"{where}: 'train' is a required property with source {source}")
    # A corpus that is only trained on needs neither.
    corpus: Entry = {split: [] for split in ("dev", "test") if split not in standard} | entry
    shares = _resolve_shares(entry, where)
    corpus |= {"shares": shares} | dict.fromkeys(shares, entry.get("train"))
    if source == "local":
        corpus["format"] = entry.get("format") or _format_of_files(corpus)
    else:
        corpus["format"] = "drs" if standard else "tsdb"
        if entry.get("format") not in (None, corpus["format"]):
            raise InputError(f"{where}.format: {source} has a format of its own; remove this key")
        if "language" in entry:
            raise InputError(f"{where}.language: only a corpus of your own files has this key")
    corpus.setdefault("language", LANGUAGES.get(source, "en"))
    resolve = _resolve_meaning_bank if holds_drss(corpus) else _resolve_treebank
    return resolve(corpus, where)


def holds_drss(corpus: Entry) -> bool:
    return corpus["format"] in ("drs", *DRSS.formats)


def is_parsed(corpus: Entry) -> bool:
    """Whether it is a test split of ACE's parses, which lists entries of `silver`."""
    return bool(corpus["source"] == "silver")


def require_split(name: str, corpus: Entry, split: str, where: str) -> None:
    """Refuse a corpus that lacks a split which the key at `where` needs."""
    if corpus[split]:
        return
    if is_parsed(corpus):
        raise InputError(f"{where}: {name!r} has only a test split")
    share = f"; `{split}: 0.1` draws a tenth of train" if corpus["source"] == "local" else ""
    raise InputError(f"{where}: it needs {split!r} under corpora.{name}{share}")


def check_local_files(corpus: Entry, where: str) -> None:
    if corpus["source"] != "local":
        return
    for path in part_files(corpus) if holds_drss(corpus) else ():
        _check_exists(path, where)
    for file in corpus.get("files", {}).values():
        path, texts = file["path"], file["texts"]
        if texts:
            _check_exists(path, where)
            _check_exists(texts, where)
            continue
        _check_exists(path, where, "is not a profile folder, nor a file")
        if not Path(path).is_dir():
            raise InputError(
                f"{where}: a file of graphs needs its sentences, one on each line: "
                f"list it as {{path: {path}, texts: FILE}}"
            )
        if not Path(path, "relations").is_file():
            inner = sorted(str(found.parent) for found in Path(path).glob("*/relations"))
            raise InputError(
                f"{where}: {path} is not a profile folder: it has no file named `relations`"
                + (f"; list the profiles in it, such as {inner[0]}" if inner else "")
            )


def part_files(corpus: Entry) -> list[str]:
    """Every file that a corpus of DRSs is read from."""
    parts = [part for split in SPLITS for part in corpus["parts"][split]]
    return sorted({path for part in parts for path in (part["path"], part["texts"]) if path})


def given_file(file: str) -> Entry:
    """The `path` of a file of given texts, and the folder of the manifest to `download`, if any."""
    if is_pinned(file):
        return {"path": f"{GIVEN_DOWNLOADS}/{file}", "download": file.rpartition("/")[0]}
    return {"path": expanded(file), "download": None}


def check_given_files(experiment: Entry, where: str) -> None:
    for split, file in experiment.get("texts", {}).items():
        if not file["download"] and not Path(file["path"]).is_file():
            raise InputError(f"{where}.texts.{split}: {file['path']} is no file, nor a pinned one")


def expanded(path: str) -> str:
    """The path with `~` spelt out. Path.expanduser would raise on `~draft.txt`."""
    return str(Path(os.path.expanduser(path)))  # noqa: PTH111


def _resolve_shares(entry: Entry, where: str) -> dict[str, float]:
    shares = {split: entry[split] for split in SPLITS if isinstance(entry.get(split), float)}
    for split, share in shares.items():
        if entry["source"] != "local":
            raise InputError(f"{where}.{split}: only a corpus of your own files takes a share")
        if share <= 0 or sum(shares.values()) >= 1:
            raise InputError(f"{where}.{split}: shares are above 0, and together below 1")
    return shares


def _format_of_files(corpus: Entry) -> str:
    """`tsdb` for profiles alone; else `mrs` or `drs`, by the first file that shows which."""
    listed = [file for split in SPLITS for file in corpus[split]]
    # A profile is always a folder.
    if not any(isinstance(f, dict) or os.path.isfile(_local_file(f)["path"]) for f in listed):  # noqa: PTH113
        return "tsdb"
    held = (formalism_in(file["path"], file["format"]) for file in map(_local_file, listed))
    return next(filter(None, held), DRSS).name


def _resolve_parsed(entry: Entry, silver: Iterable[str], where: str) -> Entry:
    if set(entry) != {"source", "test"}:
        raise InputError(f"{where}: with source silver, `test` is the one other key")
    if not isinstance(entry["test"], list):
        raise InputError(f"{where}.test: it lists entries of `silver`, as in [{entry['test']}]")
    require("entry of `silver`", entry["test"], silver, f"{where}.test")
    return {"format": "tsdb", "language": "en", "train": [], "dev": [], "subsets": {}, **entry}


def _resolve_treebank(entry: Entry, where: str) -> Entry:
    corpus: Entry = {"subsets": {}, "seed": 0, **entry}
    own = [split for split in SPLITS if split not in corpus["shares"]]
    listed = [(s, _treebank_file(f, corpus, f"{where}.{s}")) for s in own for f in corpus[s]]
    names = _short_names([file["path"] for _, file in listed])
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{where}: {count} profiles are named {name!r}")
        if not _has_profile(corpus["source"], name):
            raise InputError(f"{where}: {corpus['source']} has no profile {name!r}")
    if "all" in corpus["subsets"]:
        raise InputError(f"{where}.subsets: the name 'all' is taken by the whole split")
    for subset, profiles in corpus["subsets"].items():
        require("profile", profiles, names, f"{where}.subsets.{subset}")
    corpus |= {split: [] for split in own} | {"files": {}, "folders": {}}
    for name, (split, file) in zip(names, listed, strict=True):
        corpus[split].append(name)
        corpus["files"][name], corpus["folders"][name] = file, file["path"]
    return corpus | dict.fromkeys(corpus["shares"], corpus["train"])


def _treebank_file(listed: str | Entry, corpus: Entry, where: str) -> Entry:
    if corpus["format"] == "tsdb" and not isinstance(listed, str):
        raise InputError(f"{where}: a profile is a plain path or name, not a mapping")
    file = _local_file(listed, corpus["format"])
    if file["format"] in DRSS.formats:
        raise InputError(f"{where}: {file['path']} is to hold DRSs, in a corpus of MRSs")
    return file


def _has_profile(source: str, name: str) -> bool:
    if source == "sample":
        return name in {f"sample-{split}" for split in SPLITS}
    return source == "local" or bool(pinned_files(f"{source}/{name}"))


def _resolve_meaning_bank(corpus: Entry, where: str) -> Entry:
    for key in ("subsets", "seed"):
        if key in corpus:
            raise InputError(f"{where}.{key}: only a corpus of profiles or graphs has this key")
    parts = {split: _parts(corpus, split, f"{where}.{split}") for split in SPLITS}
    return {
        **corpus,
        **{split: [part.name for part in parts[split]] for split in SPLITS},
        "parts": {split: [part._asdict() for part in parts[split]] for split in SPLITS},
    }


def _parts(corpus: Entry, split: str, where: str) -> list[Part]:
    if corpus["source"] == "local":
        return [Part(**_local_file(file, corpus["format"])) for file in corpus[split]]
    if split in corpus:
        require("file", corpus[split], WHOLE_FILES, where)
        parts = [WHOLE_FILES[name] for name in corpus[split]]
    else:
        parts = [STANDARD_SPLITS[corpus["source"]][split]]
    return [
        part._replace(
            path=f"{DOWNLOADS}/{part.path}", texts=part.texts and f"{DOWNLOADS}/{part.texts}"
        )
        for part in parts
    ]


def _local_file(listed: str | dict[str, str], corpus_format: str | None = None) -> Entry:
    """Its `path`, `texts` and `format`, whether it was listed as a path or as a mapping."""
    file = listed if isinstance(listed, dict) else {"path": listed}
    return {
        "path": expanded(file["path"]),
        "texts": expanded(file["texts"]) if "texts" in file else None,
        "format": file.get("format", corpus_format if corpus_format in FILE_FORMATS else None),
    }


def _short_names(paths: Sequence[str]) -> list[str]:
    """Each path's last part. Namesakes get their folders too, as `dev-graphs.mrs` does."""
    parts = [Path(os.path.abspath(path)).parts[1:] for path in paths]  # noqa: PTH100 (keeps links)
    lengths = [1] * len(parts)
    for _ in range(max(map(len, parts))):
        ends = Counter(
            own[-length:] for own, length in dict(zip(parts, lengths, strict=True)).items()
        )
        lengths = [n + (ends[own[-n:]] > 1) for own, n in zip(parts, lengths, strict=True)]
    return ["-".join(own[-length:]) for own, length in zip(parts, lengths, strict=True)]


def _check_exists(path: str, where: str, problem: str = "does not exist") -> None:
    if os.path.exists(path):  # noqa: PTH110 (Path raises on long names)
        return
    raise InputError(f"{where}: {path} {problem}{_hint(Path(path))}")


def _hint(path: Path) -> str:
    if os.path.isdir(path.parent):  # noqa: PTH112
        # It may differ only in letter case, or in how its accents are stored.
        siblings = {sibling.name.lower(): sibling for sibling in path.parent.iterdir()}
        if close := get_close_matches(path.name.lower(), siblings, n=1, cutoff=0.75):
            return f"; did you mean {siblings[close[0]]}?"
    if "\\" in str(path):
        return "; write / between folders"
    return "" if path.is_absolute() else f"; paths start from {Path.cwd()}"
