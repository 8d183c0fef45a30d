"""Checking the entries of `experiments` against the registry of systems, and against each other."""

import math
import re
from collections.abc import Callable
from pathlib import Path

from sem2text import systems
from sem2text.data.settings import Data, DrsData
from sem2text.errors import InputError
from sem2text.formalisms import FORMALISMS
from sem2text.lang.tokens import is_english
from sem2text.pipeline.config_schema import require, resolve_settings
from sem2text.pipeline.corpus_entries import Entry, given_file, holds_drss, is_parsed, require_split
from sem2text.pipeline.dependencies import (
    PLAIN_ORDER,
    compared_scores,
    generated_inputs,
    teachers,
    with_sources,
)
from sem2text.systems import System, find_system, system_of

_DEFAULT_SYSTEM = "realizer"
_COMMON_KEYS = ("corpus", "system", "threads")
_REQUIRED_KEYS = ("candidates", "texts")  # in the systems that have them
_DECIDE_WEIGHTS = (
    *("corpus", "system", "data", "train_on", "start_from", "candidates", "scorers"),
    *("preparation", "model", "training"),
)
_CORPUS_LISTS = ("also", "silver", "pretrain_on", "hold_out")  # under `data`, on DRSs
# The systems whose experiments each key may name.
_FITS: dict[str, Callable[[System], bool]] = {
    "scorers": lambda system: system.learns_text and system.needs == "transformers",
    "data.distil.teacher": lambda system: system.learns_text and system.needs == "transformers",
    "candidates": lambda system: system.learns_text and system.needs is None,
    "start_from": lambda system: "start_from" in system.keys,
    "overlap": lambda system: system.needs == "ace",
}


def resolve_experiments(config: Entry) -> Entry:
    """Each experiment with all its keys. The config's corpora must be resolved already."""
    experiments = {
        name: _resolve(name, _with_inherited(name, config["experiments"]), config)
        for name in config["experiments"]
    }
    for name in experiments:
        _check_sources(name, experiments)
    for name, experiment in experiments.items():
        if name in with_sources(filter(None, [experiment.get("start_from")]), experiments):
            raise InputError(f"experiments.{name}.start_from: it needs {name!r} trained first")
        if name in with_sources(teachers(experiment), experiments):
            where = f"experiments.{name}.data.distil.teacher"
            raise InputError(f"{where}: it needs {name!r} trained first")
        corpus = config["corpora"][experiment["corpus"]]
        experiment["score"] = _resolve_score(name, experiments, corpus)
        _check_corpus(name, experiment, corpus)
    for name in experiments:
        _check_comparisons(name, experiments)
    return experiments


def systems_that(fit: Callable[[System], object]) -> list[str]:
    """The names of the registered systems that fit."""
    return list(dict.fromkeys(system.name for system in systems.SYSTEMS if fit(system)))


def _with_inherited(name: str, entries: Entry) -> Entry:
    """The entry, on top of the keys of the experiment whose weights it uses."""
    entry: Entry = entries[name]
    where = f"experiments.{name}"
    if "weights" not in entry:
        return entry
    require("experiment", [entry["weights"]], entries, f"{where}.weights")
    trained = entries[entry["weights"]]
    if "weights" in trained:
        raise InputError(f"{where}.weights: {entry['weights']!r} trains no weights of its own")
    # These can be tested on another corpus than they were trained on.
    moves = trained.get("system", _DEFAULT_SYSTEM) in systems_that(lambda s: s.writes == "text")
    for key in _DECIDE_WEIGHTS:
        if key in entry and not (key == "corpus" and moves):
            raise InputError(f"{where}.{key}: with `weights`, this comes from {entry['weights']!r}")
    left = ["data", "error_sheet"]
    if (trained | entry).get("corpus") != trained.get("corpus"):
        left += ["score", "compare_with", "overlap"]
    return {key: value for key, value in trained.items() if key not in left} | entry


def _resolve(name: str, entry: Entry, config: Entry) -> Entry:
    """All its keys but `score`, whose default may be another experiment's setting."""
    where = f"experiments.{name}"
    system = _checked_system(entry, config["corpora"], where)
    if system.writes == "order" and re.fullmatch(PLAIN_ORDER, name):
        raise InputError(f"{where}: this name is taken by the order that needs no model")
    experiment = {"threads": config["threads"]} | _defaults(name, system) | entry
    language = config["corpora"][entry["corpus"]]["language"]
    for section, settings in system.sections.items():
        given = entry.get(section) or {}
        if section == "preparation" and not is_english(language):
            given = {**system.not_english, **given}
        experiment[section] = resolve_settings(settings, given, f"{where}.{section}")
    if entry.get("data") is not None:
        experiment["data"] = _resolve_data(experiment, config, f"{where}.data")
    if "texts" in entry:
        names = ", ".join(Path(file).name for file in entry["texts"].values())
        experiment.setdefault("note", f"Texts from {names}")
        experiment["texts"] = {split: given_file(file) for split, file in entry["texts"].items()}
    return experiment


def _checked_system(entry: Entry, corpora: Entry, where: str) -> System:
    """The entry's system, which must read its corpus and take its keys."""
    name = entry.get("system", _DEFAULT_SYSTEM)
    require("system", [name], systems_that(lambda _: True), f"{where}.system")
    if "corpus" not in entry:
        raise InputError(f"{where}: 'corpus' is a required property")
    require("corpus", [entry["corpus"]], corpora, f"{where}.corpus")
    held, other = ("drs", "mrs") if holds_drss(corpora[entry["corpus"]]) else ("mrs", "drs")
    if not (system := find_system(name, held)):
        raise InputError(
            f"{where}: system {name} needs {other.upper()}s, but its corpus holds {held.upper()}s"
        )
    keys = [*_COMMON_KEYS, *system.sections, *system.keys]
    for key in entry:
        if key not in keys:
            raise InputError(f"{where}.{key}: system {name} has only {', '.join(keys)}")
    for key in _REQUIRED_KEYS:
        if key in keys and key not in entry:
            raise InputError(f"{where}: {key!r} is a required property with system {name}")
    return system


def _defaults(name: str, system: System) -> Entry:
    defaults: Entry = {"system": system.name, "formalism": system.formalism, "weights": name}
    own: Entry = {"train_on": ["stored"], "ordering": None, "scorers": [], "input": "stored"}
    defaults |= {key: value for key, value in own.items() if key in system.keys}
    if system.writes != "order":
        defaults["compare_with"] = []
    if system.writes == "text":
        defaults |= {"data": None, "left_out": []}  # why some of its comparisons cannot be made
    if system.formalism == "mrs":
        defaults |= {"overlap": name if system.needs == "ace" else None, "error_sheet": False}
    return defaults | {"search": {}}


def _resolve_data(experiment: Entry, config: Entry, where: str) -> Entry:
    """What the training set is drawn from, and under `mix` the fields of `Data` or `DrsData`."""
    given = experiment["data"]
    if experiment["formalism"] == "mrs":
        settings, silver = Data, "an entry of `silver`"
        sources = _mrs_sources(given, config["corpora"][experiment["corpus"]], config, where)
    else:
        settings, silver = DrsData, "a corpus under `silver`"
        sources = _drs_sources(given, config["corpora"], where)
    mix = resolve_settings(settings, given, where, other_keys=sources)
    if not mix["gold"] and not sources["silver"]:
        raise InputError(f"{where}: without gold, name {silver} to train on")
    if math.isinf(mix["silver_per_gold"]):
        raise InputError(f"{where}.silver_per_gold: for silver alone, set `gold: false`")
    return sources | {"mix": mix}


def _mrs_sources(given: Entry, corpus: Entry, config: Entry, where: str) -> Entry:
    profiles, silver = given.get("profiles"), given.get("silver")
    if isinstance(silver, list):
        raise InputError(f"{where}.silver: on MRSs it names one entry of `silver`, not a list")
    require("entry of `silver`", [silver] if silver else [], config["silver"], f"{where}.silver")
    require("training profile", profiles or (), corpus["train"], f"{where}.profiles")
    return {"profiles": profiles and sorted(profiles), "silver": silver}


def _drs_sources(given: Entry, corpora: Entry, where: str) -> Entry:
    lists, distil = {key: given.get(key, []) for key in _CORPUS_LISTS}, given.get("distil")
    if isinstance(lists["silver"], str):
        raise InputError(f"{where}.silver: on DRSs it lists corpora, as in [{lists['silver']}]")
    named: Entry = lists | {"distil.corpora": distil["corpora"] if distil else []}
    for key, names in named.items():
        require("corpus", names, corpora, f"{where}.{key}")
        for name in names:
            if key != "pretrain_on" and not holds_drss(corpora[name]):
                raise InputError(
                    f"{where}.{key}: {name!r} holds MRSs, which only `pretrain_on` takes"
                )
            split = "test" if key == "hold_out" else "train"
            require_split(name, corpora[name], split, f"{where}.{key}")
    return lists | {"distil": distil}


def _check_sources(name: str, experiments: Entry) -> None:
    """Check the experiments whose weights, candidates, scores, texts or coverage this one uses."""
    experiment, where = experiments[name], f"experiments.{name}"
    trained, formalism = experiment["weights"], experiment["formalism"]
    if (theirs := experiments[trained]["formalism"]) != formalism:
        raise InputError(f"{where}.corpus: {trained!r} reads {theirs.upper()}s only")
    for key, others in {
        "scorers": experiment.get("scorers", ()),
        "data.distil.teacher": teachers(experiment),
        "candidates": [experiment.get("candidates")],
        "start_from": [experiment.get("start_from")],
        "overlap": [experiment.get("overlap")],
    }.items():
        for other in filter(None, others):
            require("experiment", [other], experiments, f"{where}.{key}")
            wanted = [s for s in systems.SYSTEMS if s.formalism == formalism and _FITS[key](s)]
            if system_of(experiments[other]) not in wanted:
                kind = f"{' or '.join(s.name for s in wanted)} on {formalism.upper()}s"
                raise InputError(f"{where}.{key}: {other!r} is no experiment of the system {kind}")


def _resolve_score(name: str, experiments: Entry, corpus: Entry) -> dict[str, list[str]]:
    """For each split that is scored, the views or orders of its input."""
    experiment, where = experiments[name], f"experiments.{name}.score"
    system = system_of(experiment)
    if "texts" in experiment:
        return {split: [experiment["input"]] for split in experiment["texts"]}
    splits = ["test"] if system.needs == "ace" or is_parsed(corpus) else ["dev", "test"]
    usual = _usual_input(experiments[experiment.get("candidates", name)])
    if system.writes == "order":
        if not isinstance(splits := experiment.get("score", splits), list):
            raise InputError(
                f"{where}: system {system.name} takes a list of splits, as in [dev, test]"
            )
        return {split: [usual] for split in splits}
    if system.writes == "tokens":
        _check_orders(name, experiments)
    score = experiment.get("score", {split: [usual] for split in splits})
    if not isinstance(score, dict):
        raise InputError(f"{where}: system {system.name} takes a mapping, as in {{dev: [{usual}]}}")
    for split, inputs in score.items():
        if system.writes == "tokens":
            _require_orders(inputs, experiments, f"{where}.{split}")
        else:
            require("view", inputs, system.inputs, f"{where}.{split}")
    return score


def _usual_input(experiment: Entry) -> str:
    """The input that its weights are made for."""
    system = system_of(experiment)
    if system.writes == "tokens":
        return str(experiment["ordering"] or "shuffled-1")
    is_stored = any(experiment[section].get("order") == "stored" for section in system.sections)
    return "stored" if is_stored else FORMALISMS[system.formalism].scrambled


def _check_orders(name: str, experiments: Entry) -> None:
    experiment, where = experiments[name], f"experiments.{name}"
    if ordering := experiment["ordering"]:
        require("ordering experiment", [ordering], _orderers(experiments), f"{where}.ordering")
    _require_orders(experiment["train_on"], experiments, f"{where}.train_on")


def _require_orders(orders: list[str], experiments: Entry, where: str) -> None:
    learned = [order for order in orders if not re.fullmatch(PLAIN_ORDER, order)]
    require("order", learned, ["stored", "shuffled-1", *_orderers(experiments)], where)


def _orderers(experiments: Entry) -> list[str]:
    return [name for name, other in experiments.items() if system_of(other).writes == "order"]


def _check_corpus(name: str, experiment: Entry, corpus: Entry) -> None:
    """Check that its corpus has all that it is trained, tuned and scored on."""
    where, system = f"experiments.{name}", system_of(experiment)
    if experiment["weights"] == name and (system.learns_text or "weights" in system.keys):
        if is_parsed(corpus):
            raise InputError(f"{where}: its corpus has only a test split; name its `weights`")
        require_split(experiment["corpus"], corpus, "dev", where)  # training is tuned on it
    key = "texts" if "texts" in experiment else "score"
    for split in experiment["score"]:
        require_split(experiment["corpus"], corpus, split, f"{where}.{key}.{split}")
    if system.needs == "ace" and any(file["texts"] for file in corpus.get("files", {}).values()):
        raise InputError(
            f"{where}: system {system.name} needs profiles, but its corpus has files of graphs"
        )
    if experiment.get("error_sheet") and not generated_inputs(experiment).get("dev"):
        raise InputError(f"{where}.error_sheet: it is drawn from dev, which `score` leaves out")
    if experiment.get("overlap") and "overlap" in corpus["subsets"]:
        raise InputError(f"{where}: its corpus has a subset 'overlap'; ACE's needs that name")


def _check_comparisons(name: str, experiments: Entry) -> None:
    """Check `compare_with` and `overlap`, and move what cannot be compared to `left_out`.

    A user who moves a bundled experiment to another corpus need not know what compares with it.
    """
    experiment, where = experiments[name], f"experiments.{name}.compare_with"
    kind = f"{experiment['formalism'].upper()} generator"
    for entry in experiment.get("compare_with", ()):
        other = entry.partition("+")[0]
        require("experiment", [other], experiments, where)
        baseline = experiments[other]
        problem = f"{where}: {other!r} is not another {kind} on this corpus"
        is_orderer = system_of(baseline).writes == "order"
        if entry == name or is_orderer or baseline["formalism"] != experiment["formalism"]:
            raise InputError(problem)
        if baseline["corpus"] == experiment["corpus"]:
            if compared_scores(experiment, entry, experiments):
                continue
            problem = f"{where}: {entry!r} is scored on no split and order that this one is"
        if "left_out" not in experiment:
            raise InputError(problem)
        experiment["left_out"].append(problem)
        experiment["compare_with"] = [kept for kept in experiment["compare_with"] if kept != entry]
    other = experiment.get("overlap")
    if other and experiments[other]["corpus"] != experiment["corpus"]:
        experiment["overlap"] = None
        experiment["left_out"].append(f"experiments.{name}.overlap: {other!r} is on another corpus")
