"""Checking the entries of `experiments`, and what they say about each other."""

import re
from collections.abc import Mapping

from sem2text.errors import InputError
from sem2text.lang.writing_systems import is_english
from sem2text.pipeline.corpus_entries import Entry, holds_drss
from sem2text.pipeline.dependencies import PLAIN_ORDER, check_no_cycle, compared_scores
from sem2text.pipeline.drs_entries import (
    DRS_LEARNERS,
    DRS_WRITERS,
    check_parts,
    resolve_drs_keys,
    resolve_drs_score,
)
from sem2text.pipeline.mrs_entries import (
    MRS_LEARNERS,
    MRS_SYSTEMS,
    check_overlap,
    resolve_mrs_keys,
)
from sem2text.pipeline.sections import SECTIONS_BY_SYSTEM, require, resolve_section

ORDERERS = ("counting", "ordering")

_COMMON_KEYS = ("corpus", "system", "threads")
_LEARNER_KEYS = ("score", "data", "weights", "compare_with")
_OWN_KEYS: dict[str, dict[str, tuple[str, ...]]] = {
    "mrs": {
        **dict.fromkeys(MRS_LEARNERS, (*_LEARNER_KEYS, "overlap", "error_sheet")),
        "ace": ("score", "compare_with", "error_sheet"),
    },
    "drs": {
        **dict.fromkeys(DRS_LEARNERS, _LEARNER_KEYS),
        "reranker": ("score", "candidates", "scorers", "weights", "compare_with"),
        "given": ("texts", "input", "note", "compare_with"),
        "counting": ("score",),
        "ordering": ("score", "weights"),
        "seq2seq": ("score", "train_on", "ordering", "compare_with", "weights"),
    },
}
# The defaults of a realizer's `preparation` on a corpus in another language.
_NOT_ENGLISH = {
    "mrs": {"english_articles": False, "english_tokens": False},
    "drs": {"english_articles": False, "translate": True},
}
_DECIDE_WEIGHTS = (
    *("corpus", "system", "data", "train_on", "candidates", "scorers"),
    *("preparation", "model", "training"),
)


def resolve_experiments(entries: Mapping[str, Entry], corpora: Entry, threads: int) -> Entry:
    experiments = {
        name: _resolve(name, {"threads": threads} | _with_inherited(name, entries), corpora)
        for name in entries
    }
    writers = [name for name in experiments if _writes_from_drss(experiments[name])]
    for name in experiments:
        _check_formalism(name, experiments)
    for name in writers:
        check_parts(name, experiments)
    for name in writers:
        check_no_cycle(name, experiments)
        experiments[name]["score"] = resolve_drs_score(name, experiments)
    for name, experiment in experiments.items():
        if experiment["system"] == "seq2seq":
            _check_orders(name, experiments)
        if "compare_with" in experiment:
            _check_comparisons(name, experiments)
        if experiment.get("overlap"):
            check_overlap(name, experiments)
    return experiments


def _writes_from_drss(experiment: Entry) -> bool:
    return experiment["formalism"] == "drs" and experiment["system"] in DRS_WRITERS


def _check_formalism(name: str, experiments: Entry) -> None:
    lender = experiments[name]["weights"]
    if (formalism := experiments[lender]["formalism"]) != experiments[name]["formalism"]:
        raise InputError(f"experiments.{name}.corpus: {lender!r} reads {formalism.upper()}s only")


def _with_inherited(name: str, entries: Mapping[str, Entry]) -> Entry:
    """An experiment that borrows another's weights starts from all of that one's keys."""
    entry, where = entries[name], f"experiments.{name}"
    if "weights" not in entry:
        return entry
    require("experiment", [entry["weights"]], list(entries), f"{where}.weights")
    lender = entries[entry["weights"]]
    if "weights" in lender:
        raise InputError(f"{where}.weights: {entry['weights']!r} trains no weights of its own")
    # These can be tested on another corpus than they were trained on.
    own = ["corpus"] if lender.get("system", "realizer") in {*MRS_LEARNERS, "reranker"} else []
    for key in _DECIDE_WEIGHTS:
        if key in entry and key not in own:
            raise InputError(f"{where}.{key}: with `weights`, this comes from {entry['weights']!r}")
    left = ["data", "error_sheet"]
    if (lender | entry).get("corpus") != lender.get("corpus"):
        left += ["score", "compare_with", "overlap"]
    return {key: value for key, value in lender.items() if key not in left} | entry


def _resolve(name: str, entry: Entry, corpora: Entry) -> Entry:
    where, system = f"experiments.{name}", entry.get("system", "realizer")
    if "corpus" not in entry:
        raise InputError(f"{where}: 'corpus' is a required property")
    require("corpus", [entry["corpus"]], list(corpora), f"{where}.corpus")
    formalism = "drs" if holds_drss(corpora[entry["corpus"]]) else "mrs"
    if system not in _OWN_KEYS[formalism]:
        wanted, held = ("profiles", "DRSs") if system in MRS_SYSTEMS else ("DRSs", "profiles")
        raise InputError(f"{where}: system {system} needs {wanted}, but its corpus holds {held}")
    if system in ORDERERS and re.fullmatch(PLAIN_ORDER, name):
        raise InputError(f"{where}: this name is taken by the order that needs no model")
    keys = [*_COMMON_KEYS, *SECTIONS_BY_SYSTEM[system], *_OWN_KEYS[formalism][system]]
    for key in entry:
        if key not in keys:
            raise InputError(f"{where}.{key}: system {system} has only {', '.join(keys)}")
    defaults: Entry = {"system": system, "formalism": formalism, "weights": name, "search": {}}
    if system == "seq2seq":
        defaults |= {"train_on": ["stored"], "ordering": None, "compare_with": []}
    given = {section: entry.get(section) or {} for section in SECTIONS_BY_SYSTEM[system]}
    if system == "realizer" and not is_english(corpora[entry["corpus"]]["language"]):
        given["preparation"] = _NOT_ENGLISH[formalism] | given["preparation"]
    sections = {
        section: resolve_section(section, values, f"{where}.{section}", system, formalism)
        for section, values in given.items()
    }
    experiment = defaults | entry | sections | {"threads": int(entry["threads"])}
    if formalism == "mrs":
        return experiment | resolve_mrs_keys(name, experiment, corpora[entry["corpus"]])
    if system in DRS_WRITERS:
        return experiment | resolve_drs_keys(name, experiment, corpora)
    return experiment | {"score": _resolve_score(entry, system, f"{where}.score")}


def _resolve_score(entry: Entry, system: str, where: str) -> dict[str, list[str]]:
    """For each split that is scored, the names of its inputs."""
    if system in ORDERERS:
        splits = entry.get("score", ["dev", "test"])
        if not isinstance(splits, list):
            raise InputError(f"{where}: system {system} takes a list of splits, as in [dev, test]")
        return {split: ["scrambled"] for split in splits}
    usual = entry.get("ordering") or "shuffled-1"
    score = entry.get("score", {"dev": [usual], "test": [usual]})
    if not isinstance(score, dict):
        raise InputError(f"{where}: system {system} takes a mapping, as in {{dev: [{usual}]}}")
    return score


def _check_orders(name: str, experiments: Entry) -> None:
    experiment, where = experiments[name], f"experiments.{name}"
    orderers = [other for other in experiments if experiments[other]["system"] in ORDERERS]
    if experiment["ordering"]:
        require("ordering experiment", [experiment["ordering"]], orderers, f"{where}.ordering")
    scored = {f"score.{split}": orders for split, orders in experiment["score"].items()}
    for key, orders in ({"train_on": experiment["train_on"]} | scored).items():
        learned = [order for order in orders if not re.fullmatch(PLAIN_ORDER, order)]
        require("order", learned, ["stored", "shuffled-1", *orderers], f"{where}.{key}")


def _check_comparisons(name: str, experiments: Entry) -> None:
    experiment, where = experiments[name], f"experiments.{name}.compare_with"
    kind = "MRS experiment" if experiment["formalism"] == "mrs" else "DRS generator"
    possible = []
    for entry in experiment["compare_with"]:
        other = entry.partition("+")[0]
        require("experiment", [other], list(experiments), where)
        problem = f"{where}: {other!r} is not another {kind} on this corpus"
        if entry == name or experiments[other]["system"] in ORDERERS:
            raise InputError(problem)
        if experiments[other]["formalism"] != experiment["formalism"]:
            raise InputError(problem)
        if experiments[other]["corpus"] == experiment["corpus"]:
            if compared_scores(experiment, entry, experiments):
                possible.append(entry)
                continue
            problem = f"{where}: {entry!r} is scored on no split and order that this one is"
        if experiment["system"] == "seq2seq":
            raise InputError(problem)
        # A user who moves a bundled realizer to another corpus need not know what compares with it.
        experiment["left_out"].append(problem)
    experiment["compare_with"] = possible
