"""The keys of experiments that write text straight from DRSs, with no ordering model."""

import math
from pathlib import Path

from sem2text.data.settings import DrsData
from sem2text.data.sources import is_pinned
from sem2text.errors import InputError
from sem2text.pipeline.corpus_entries import GIVEN_DOWNLOADS, Entry, holds_drss
from sem2text.pipeline.local_files import expanded
from sem2text.pipeline.sections import require, resolve_settings

DRS_LEARNERS = ("realizer", "pretrained")
DRS_WRITERS = (*DRS_LEARNERS, "reranker", "given")
DRS_VIEWS = ("scrambled", "stored")
MINIMAL_PAIRS = "minimal-pairs"  # builds its own inputs from a split, so it has no outputs

_CORPUS_LISTS = ("also", "silver", "pretrain_on", "hold_out")


def resolve_drs_keys(name: str, entry: Entry, corpora: Entry) -> Entry:
    """`score` is left to `resolve_drs_score`, since a reranker's default is another's setting."""
    where, data = f"experiments.{name}", entry.get("data")
    resolved = {
        "data": None if data is None else _resolve_data(data, corpora, f"{where}.data"),
        "compare_with": entry.get("compare_with", []),
        "left_out": [],  # why some of its comparisons cannot be made
    }
    if entry["system"] == "reranker":
        _require_key(entry, "candidates", where)
        return resolved | {"scorers": entry.get("scorers", [])}
    if entry["system"] == "given":
        _require_key(entry, "texts", where)
        return resolved | _resolve_given(entry)
    return resolved


def resolve_drs_score(name: str, experiments: Entry) -> dict[str, list[str]]:
    experiment, where = experiments[name], f"experiments.{name}.score"
    if experiment["system"] == "given":
        return {split: [experiment["input"]] for split in experiment["texts"]}
    learner = experiments[experiment.get("candidates", name)]
    usual = learner["preparation" if learner["system"] == "realizer" else "model"]["order"]
    score = experiment.get("score", {"dev": [usual], "test": [usual]})
    if not isinstance(score, dict):
        raise InputError(
            f"{where}: system {experiment['system']} takes a mapping, as in {{dev: [{usual}]}}"
        )
    for split, views in score.items():
        require("view", views, [*DRS_VIEWS, MINIMAL_PAIRS], f"{where}.{split}")
    return score


def check_parts(name: str, experiments: Entry) -> None:
    """The experiments that it takes candidates, scores or texts from."""
    experiment = experiments[name]
    named = [("scorers", other, "pretrained") for other in experiment.get("scorers", ())]
    if "candidates" in experiment:
        named.append(("candidates", experiment["candidates"], "realizer"))
    if distil := (experiment["data"] or {}).get("distil"):
        named.append(("data.distil.teacher", distil["teacher"], "pretrained"))
    for key, other, system in named:
        where = f"experiments.{name}.{key}"
        require("experiment", [other], list(experiments), where)
        if (experiments[other]["system"], experiments[other]["formalism"]) != (system, "drs"):
            raise InputError(f"{where}: {other!r} is no experiment of the system {system} on DRSs")


def check_given_files(experiment: Entry, where: str) -> None:
    for split, file in experiment.get("texts", {}).items():
        if not file["download"] and not Path(file["path"]).is_file():
            raise InputError(f"{where}.texts.{split}: {file['path']} is no file, nor a pinned one")


def _require_key(entry: Entry, key: str, where: str) -> None:
    if key not in entry:
        raise InputError(f"{where}: {key!r} is a required property with system {entry['system']}")


def _resolve_given(entry: Entry) -> Entry:
    """Each file comes to have a `path`, and the folder of the manifest to `download`, if any."""
    texts = {
        split: {"path": f"{GIVEN_DOWNLOADS}/{file}", "download": file.rpartition("/")[0]}
        if is_pinned(file)
        else {"path": expanded(file), "download": None}
        for split, file in entry["texts"].items()
    }
    names = ", ".join(Path(file).name for file in entry["texts"].values())
    return {
        "texts": texts,
        "input": entry.get("input", "stored"),
        "note": entry.get("note", f"Texts from {names}"),
    }


def _resolve_data(given: Entry, corpora: Entry, where: str) -> Entry:
    """`mix` holds the fields of `DrsData`."""
    mix = resolve_settings(DrsData, given, where, other_keys=(*_CORPUS_LISTS, "distil"))
    data: Entry = {key: given.get(key, []) for key in _CORPUS_LISTS}
    if isinstance(data["silver"], str):
        raise InputError(f"{where}.silver: on DRSs it lists corpora, as in [{data['silver']}]")
    for key in _CORPUS_LISTS:
        _check_corpora(data[key], corpora, f"{where}.{key}", any_formalism=key == "pretrain_on")
    if distil := given.get("distil"):
        _check_corpora(distil["corpora"], corpora, f"{where}.distil.corpora")
        distil = distil | {"items": int(distil["items"])}
    if not mix["gold"] and not data["silver"]:
        raise InputError(f"{where}: without gold, name a corpus under `silver` to train on")
    if math.isinf(mix["silver_per_gold"]):
        raise InputError(f"{where}.silver_per_gold: for silver alone, set `gold: false`")
    if not 0 <= mix["swaps"] < math.inf:
        raise InputError(f"{where}.swaps: {mix['swaps']} is not a finite number, 0 or more")
    return data | {"distil": distil, "mix": mix}


def _check_corpora(
    names: list[str], corpora: Entry, where: str, *, any_formalism: bool = False
) -> None:
    require("corpus", names, list(corpora), where)
    for name in names:
        if not (any_formalism or holds_drss(corpora[name])):
            raise InputError(f"{where}: {name!r} holds MRSs, which only `pretrain_on` takes")
        if not corpora[name]["train"]:
            raise InputError(f"{where}: {name!r} has only a test split")
