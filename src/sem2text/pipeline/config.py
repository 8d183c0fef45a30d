"""Checking the merged config, and filling in its defaults.

`python -m sem2text.pipeline.config` writes workflow/schemas/config.schema.yaml anew.
"""

import math
import os
import sys
from collections.abc import Mapping
from typing import Any

import yaml
from pydantic import TypeAdapter

from sem2text.ace.install import FETCHED
from sem2text.ace.settings import Ace
from sem2text.errors import InputError
from sem2text.io import write_text
from sem2text.pipeline.config_schema import MAX_SHARDS, Config, require, resolve_settings, validated
from sem2text.pipeline.corpus_entries import (
    SPLITS,
    Entry,
    check_given_files,
    check_local_files,
    expanded,
    resolve_corpus,
)
from sem2text.pipeline.dependencies import corpora_used, is_synthetic, possible_leaks, reachable
from sem2text.pipeline.experiment_entries import resolve_experiments, systems_that
from sem2text.pipeline.launch import workflow_root
from sem2text.systems import system_of

__all__ = ["SPLITS", "Entry", "resolve_config"]

SCHEMA_FILE = "workflow/schemas/config.schema.yaml"

_SHARD_SENTENCES = 5000


def resolve_config(given: Mapping[str, Any]) -> Entry:
    """Return the config with every default filled in, or raise an error that names the key."""
    config = validated(Config, given) | {"tables": given.get("tables", {})}
    mirror = config["mirror"] or os.environ.get("SEM2TEXT_MIRROR")
    config["mirror"] = expanded(mirror) if mirror else None
    config["ace"] = _resolve_ace(config["ace"])
    config["silver"] = {
        name: _resolve_silver(entry, f"silver.{name}") for name, entry in config["silver"].items()
    }
    config["corpora"] = corpora = {
        name: resolve_corpus(entry, config["silver"], f"corpora.{name}")
        for name, entry in config["corpora"].items()
    }
    config |= _resolve_selection(config)
    # Now, because a corpus whose files are missing may have been taken for the wrong kind.
    for name in [config["experiments"][name].get("corpus") for name in config["run"]]:
        if name in corpora:
            check_local_files(corpora[name], f"corpora.{name}")
    config["experiments"] = resolve_experiments(config)
    _check_selection(config)
    for name in config["run"]:
        for problem in config["experiments"][name].get("left_out", ()):
            print(f"sem2text: warning: {problem}, so it is left out", file=sys.stderr)
        for problem in possible_leaks(name, config):
            print(f"sem2text: warning: {problem}", file=sys.stderr)
    return config


def schema_text() -> str:
    """The config's JSON schema as YAML, for editors."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= TypeAdapter(Config).json_schema()
    text = yaml.safe_dump(schema, sort_keys=False, default_flow_style=None, width=90)
    return f"# Written by `python -m sem2text.pipeline.config`, from config_schema.py.\n{text}"


def _resolve_ace(given: Entry) -> Entry:
    """The two paths, and under `limits` the fields of `Ace`."""
    paths = {key: given.get(key) or usual for key, usual in FETCHED.items()}
    return paths | {"limits": resolve_settings(Ace, given, "ace", other_keys=FETCHED)}


def _resolve_silver(given: Entry, where: str) -> Entry:
    """The arguments of `sample_matching`."""
    if given["before_year"] and given["format"] != "gigaword":
        raise InputError(f"{where}.before_year: only the format gigaword has dates")
    shards = min(math.ceil(given["sentences"] / _SHARD_SENTENCES), MAX_SHARDS) or 8
    return {"shards": shards} | given


def _resolve_selection(config: Entry) -> dict[str, list[str]]:
    """The keys that list experiments, with each group replaced by its experiments."""
    groups = config["groups"]
    known = [*config["experiments"], *groups]
    for name, members in groups.items():
        if name in config["experiments"]:
            raise InputError(f"groups.{name}: an experiment has this name too")
        require("experiment", members, known, f"groups.{name}")
    selection = {}
    for key in ("run", "publish", "ship", "learning_curves"):
        require("experiment", config[key], known, key)
        names = reachable(config[key], lambda name: groups.get(name, []))
        selection[key] = [name for name in names if name not in groups]
    return selection


def _check_selection(config: Entry) -> None:
    experiments, corpora = config["experiments"], config["corpora"]
    for name in config["publish"]:
        if is_synthetic(name, config):
            raise InputError(f"publish: {name!r} is trained on the synthetic sample")
    for name in config["ship"]:
        if name not in config["publish"]:
            raise InputError(f"ship: {name!r} must be under `publish` too: its card needs scores")
        system = system_of(experiments[name])
        if not system.ships or (system.writes == "text" and experiments[name]["weights"] != name):
            wanted = " or ".join(systems_that(lambda s: s.ships and s.writes == "text"))
            raise InputError(f"ship: {name!r} is no {wanted} with weights of its own")
    learners = systems_that(lambda s: s.learns_text and "training" in s.sections)
    for name in config["learning_curves"]:
        if experiments[name]["system"] not in learners or experiments[name]["weights"] != name:
            wanted = " or ".join(learners)
            raise InputError(f"learning_curves: {name!r} is no {wanted} with weights of its own")
    for name in corpora_used(config["run"], experiments):
        check_local_files(corpora[name], f"corpora.{name}")
    for name in config["run"]:
        baselines = [entry.partition("+")[0] for entry in experiments[name].get("compare_with", ())]
        for other in (name, *baselines):
            check_given_files(experiments[other], f"experiments.{other}")


if __name__ == "__main__":
    write_text(workflow_root() / SCHEMA_FILE, schema_text())
