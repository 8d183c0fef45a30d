"""Checking the merged config, and filling in its defaults."""

import os
import sys
from collections.abc import Mapping
from datetime import date
from difflib import get_close_matches
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError, best_match

from sem2text.data.sources import SAMPLE
from sem2text.errors import InputError
from sem2text.pipeline.corpus_entries import (
    SPLITS,
    Entry,
    check_local_files,
    is_parsed,
    resolve_corpus,
)
from sem2text.pipeline.dependencies import corpora_used, possible_leaks
from sem2text.pipeline.drs_entries import DRS_WRITERS, check_given_files
from sem2text.pipeline.experiment_entries import resolve_experiments
from sem2text.pipeline.launch import workflow_root
from sem2text.pipeline.local_files import expanded
from sem2text.pipeline.mrs_entries import MRS_LEARNERS, MRS_SYSTEMS
from sem2text.pipeline.sections import require, unknown
from sem2text.pipeline.silver_entries import resolve_ace, resolve_silver

__all__ = ["SPLITS", "Entry", "resolve_config"]


def resolve_config(config: Mapping[str, Any]) -> Entry:
    """Return the config with every default filled in, or raise an error that names the key."""
    schema = yaml.safe_load((workflow_root() / "workflow/schemas/config.schema.yaml").read_bytes())
    if error := best_match(Draft202012Validator(schema).iter_errors(config)):
        raise InputError(_explain(error))
    corpora = {
        name: resolve_corpus(entry, f"corpora.{name}") for name, entry in config["corpora"].items()
    }
    selection = _resolve_selection(config, list(config["experiments"]))
    # Now, because a corpus whose files are missing may have been taken for the wrong kind.
    for name in [config["experiments"][name].get("corpus") for name in selection["run"]]:
        if name in corpora:
            check_local_files(corpora[name], f"corpora.{name}")
    experiments = resolve_experiments(config["experiments"], corpora, config["threads"])
    silver = {
        name: resolve_silver(entry, f"silver.{name}")
        for name, entry in config.get("silver", {}).items()
    }
    _check_silver_names(list(silver), corpora, experiments)
    _check_selection(selection, experiments, corpora)
    for name in selection["run"]:
        for problem in experiments[name].get("left_out", ()):
            print(f"sem2text: warning: {problem}, so it is left out", file=sys.stderr)
        for problem in possible_leaks(name, experiments):
            print(f"sem2text: warning: {problem}", file=sys.stderr)
    mirror = config["mirror"] or os.environ.get("SEM2TEXT_MIRROR")
    return {
        "tables": {},
        **config,
        **selection,
        "mirror": expanded(mirror) if mirror else None,
        "ace": resolve_ace(config.get("ace", {})),
        "silver": silver,
        "corpora": corpora,
        "experiments": experiments,
    }


def _explain(error: ValidationError) -> str:
    where = ".".join(map(str, error.absolute_path)) or "top level"
    # A misspelt key also makes a required one go missing; the misspelling is the news.
    if error.validator in {"additionalProperties", "required"}:
        known = list(error.schema["properties"])
        if extra := [key for key in error.instance if key not in known]:
            return f"{where}: {unknown('key', extra[0], known)}"
    value = error.instance
    if error.validator == "enum" and all(isinstance(each, str) for each in error.validator_value):
        close = get_close_matches(str(value).lower(), error.validator_value, n=1)
        return f"{where}: {error.message}" + (f"; did you mean {close[0]!r}?" if close else "")
    if error.validator == "pattern" and "title" in error.schema:
        return f"{where}: {value!r} does not match {error.schema['title']}"
    if error.validator == "type":
        return f"{where}: {_explain_type(value, error.validator_value, error.message)}"
    return f"{where}: {error.message}"


def _explain_type(value: object, wanted: str | list[str], message: str) -> str:
    if value is None:
        return "it is empty; give it a value, or remove it"
    if "string" in wanted and isinstance(value, bool):
        return "YAML reads yes, no, on, off, true and false as truth values; put a name in quotes"
    if "string" in wanted and isinstance(value, int | float | date):
        return f"YAML reads {value} as a number or a date; put a name in quotes"
    if wanted == "array" and isinstance(value, str | dict):
        return f"{message}; put it in brackets, as in [{value}]"
    return message


def _check_silver_names(known: list[str], corpora: Entry, experiments: Entry) -> None:
    for name, corpus in corpora.items():
        if is_parsed(corpus):
            require("entry of `silver`", corpus["test"], known, f"corpora.{name}.test")
    for name, experiment in experiments.items():
        silver = (experiment.get("data") or {}).get("silver")
        if silver and experiment["formalism"] == "mrs":
            require("entry of `silver`", [silver], known, f"experiments.{name}.data.silver")


def _resolve_selection(config: Mapping[str, Any], experiments: list[str]) -> dict[str, list[str]]:
    """The keys that list experiments, with each group replaced by its experiments."""
    groups = config.get("groups", {})
    known = [*experiments, *groups]
    for name, members in groups.items():
        if name in experiments:
            raise InputError(f"groups.{name}: an experiment has this name too")
        require("experiment", members, known, f"groups.{name}")
    selection = {}
    for key in ("run", "publish", "ship", "learning_curves"):
        require("experiment", config.get(key, []), known, key)
        selection[key] = _expand(config.get(key, []), groups)
    return selection


def _expand(names: list[str], groups: Mapping[str, list[str]]) -> list[str]:
    found: dict[str, None] = {}
    waiting = names[::-1]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = None
            waiting += reversed(groups.get(name, []))
    return [name for name in found if name not in groups]


def _check_selection(
    selection: Mapping[str, list[str]], experiments: Entry, corpora: Entry
) -> None:
    def trains_own(name: str, *systems: str) -> bool:
        return experiments[name]["system"] in systems and experiments[name]["weights"] == name

    for name in selection["publish"]:
        sources = {corpora[corpus]["source"] for corpus in corpora_used([name], experiments)}
        if sources & {"sample", SAMPLE}:
            raise InputError(f"publish: {name!r} is trained on the synthetic sample")
    for name in selection["ship"]:
        if name not in selection["publish"]:
            raise InputError(f"ship: {name!r} must be under `publish` too: its card needs scores")
        is_writer = experiments[name]["system"] in {*MRS_SYSTEMS, *DRS_WRITERS}
        if is_writer and not trains_own(name, "realizer"):
            raise InputError(f"ship: {name!r} is no realizer with weights of its own")
    for name in selection["learning_curves"]:
        if not trains_own(name, *MRS_LEARNERS):
            raise InputError(f"learning_curves: {name!r} trains no realizer or bilstm of its own")
    for name in corpora_used(selection["run"], experiments):
        check_local_files(corpora[name], f"corpora.{name}")
    for name in selection["run"]:
        baselines = [entry.partition("+")[0] for entry in experiments[name].get("compare_with", ())]
        for other in (name, *baselines):
            check_given_files(experiments[other], f"experiments.{other}")
