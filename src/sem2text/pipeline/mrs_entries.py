"""The keys that only experiments on MRSs have."""

import math

from sem2text.data.settings import Data
from sem2text.errors import InputError
from sem2text.mrs.views import VIEWS
from sem2text.pipeline.corpus_entries import Entry, is_parsed
from sem2text.pipeline.dependencies import generated_inputs
from sem2text.pipeline.sections import require, resolve_settings

MRS_LEARNERS = ("realizer", "bilstm", "pretrained")
MRS_SYSTEMS = (*MRS_LEARNERS, "ace")
ROUND_TRIP = "round-trip"  # scores the references themselves, so it has no outputs

_VIEWS = {
    "realizer": VIEWS,
    "bilstm": (*VIEWS, "stored", ROUND_TRIP),
    "pretrained": (*VIEWS, "stored"),
    "ace": ("mrs",),
}


def resolve_mrs_keys(name: str, entry: Entry, corpus: Entry) -> Entry:
    where, system = f"experiments.{name}", entry["system"]
    if is_parsed(corpus) and system in MRS_LEARNERS and entry["weights"] == name:
        raise InputError(f"{where}: its corpus has only a test split; name its `weights`")
    if system == "ace" and any(file["texts"] for file in corpus.get("files", {}).values()):
        raise InputError(f"{where}: system ace needs profiles, but its corpus has files of graphs")
    data = entry.get("data")
    resolved = {
        "data": None if data is None else _resolve_data(data, corpus, f"{where}.data"),
        "score": _resolve_score(entry, corpus, f"{where}.score"),
        "compare_with": entry.get("compare_with", []),
        "left_out": [],  # why some of its comparisons cannot be made
        "overlap": entry.get("overlap", name if system == "ace" else None),
        # By way of text: --config gives nested values as strings.
        "error_sheet": str(entry.get("error_sheet")).lower() == "true",
    }
    if resolved["error_sheet"] and not generated_inputs(entry | resolved).get("dev"):
        raise InputError(f"{where}.error_sheet: it is drawn from dev, which `score` leaves out")
    if resolved["overlap"] and "overlap" in corpus["subsets"]:
        raise InputError(f"{where}: its corpus has a subset 'overlap'; ACE's needs that name")
    return resolved


def check_overlap(name: str, experiments: Entry) -> None:
    experiment = experiments[name]
    other, where = experiment["overlap"], f"experiments.{name}.overlap"
    require("experiment", [other], list(experiments), where)
    baseline = experiments[other]
    if baseline["system"] != "ace":
        raise InputError(f"{where}: {other!r} is no experiment of the system ace")
    if baseline["corpus"] != experiment["corpus"]:
        experiment["overlap"] = None
        experiment["left_out"].append(f"{where}: {other!r} is on another corpus")


def _resolve_data(given: Entry, corpus: Entry, where: str) -> Entry:
    """`mix` holds the fields of `Data`."""
    mix = resolve_settings(Data, given, where, other_keys=("profiles", "silver"))
    profiles, silver = given.get("profiles"), given.get("silver")
    if isinstance(silver, list):
        raise InputError(f"{where}.silver: on MRSs it names one entry of `silver`, not a list")
    require("training profile", profiles or (), corpus["train"], f"{where}.profiles")
    if not mix["gold"] and not silver:
        raise InputError(f"{where}: without gold, name an entry of `silver` to train on")
    if math.isinf(mix["silver_per_gold"]):
        raise InputError(f"{where}.silver_per_gold: for silver alone, set `gold: false`")
    return {"profiles": profiles and sorted(profiles), "silver": silver, "mix": mix}


def _resolve_score(entry: Entry, corpus: Entry, where: str) -> dict[str, list[str]]:
    system = entry["system"]
    section = entry.get("model" if system == "pretrained" else "preparation", {})
    usual = "stored" if section.get("order") == "stored" else "mrs"
    splits = ["test"] if system == "ace" or is_parsed(corpus) else ["dev", "test"]
    score = entry.get("score", {split: [usual] for split in splits})
    if not isinstance(score, dict):
        raise InputError(f"{where}: system {system} takes a mapping, as in {{dev: [{usual}]}}")
    for split, views in score.items():
        if not corpus[split]:
            raise InputError(f"{where}.{split}: its corpus has only a test split")
        require("view", views, list(_VIEWS[system]), f"{where}.{split}")
    return score
