"""Checking the merged config, and filling in its defaults."""

import os
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError, best_match

from sem2text.corpora.manifest import pinned_files
from sem2text.errors import InputError
from sem2text.files import StrPath
from sem2text.mrs.views import VIEWS
from sem2text.pipeline.sections import SECTIONS, resolve_section, unknown

SPLITS = ("train", "dev", "test")

Entry = dict[str, Any]


def resolve_config(config: Mapping[str, Any], schema_path: StrPath) -> Entry:
    """Return the config with every default filled in, or raise an error that names the key."""
    schema = yaml.safe_load(Path(schema_path).read_bytes())
    if error := best_match(Draft202012Validator(schema).iter_errors(config)):
        raise InputError(_explain(error))
    entries = schema["$defs"]
    corpora = {
        name: _resolve_corpus(_defaults(entries["corpus"]) | entry, f"corpora.{name}")
        for name, entry in config["corpora"].items()
    }
    experiments = {
        name: _resolve_experiment(_defaults(entries["experiment"]) | entry, f"experiments.{name}")
        for name, entry in config["experiments"].items()
    }
    for name, experiment in experiments.items():
        _require("corpus", [experiment["corpus"]], list(corpora), f"experiments.{name}.corpus")
    _check_selection(config, experiments, corpora)
    used = {experiments[name]["corpus"] for name in config["run"]}
    _check_local_profiles(corpora, used)
    mirror = config["mirror"] or os.environ.get("SEM2TEXT_MIRROR")
    return {
        **config,
        "mirror": str(Path(mirror).expanduser()) if mirror else None,
        "corpora": corpora,
        "experiments": experiments,
    }


def _defaults(schema: Entry) -> Entry:
    return {key: spec["default"] for key, spec in schema["properties"].items() if "default" in spec}


def _explain(error: ValidationError) -> str:
    where = ".".join(map(str, error.absolute_path)) or "top level"
    # A misspelt key also makes a required one go missing; the misspelling is the news.
    if error.validator in {"additionalProperties", "required"}:
        known = list(error.schema["properties"])
        if extra := [key for key in error.instance if key not in known]:
            return f"{where}: {unknown('key', extra[0], known)}"
    return f"{where}: {error.message}"


def _require(kind: str, names: Iterable[str], known: list[str], where: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{where}: {unknown(kind, name, known)}")


def _resolve_corpus(corpus: Entry, where: str) -> Entry:
    """The splits come to list profile names, and `folders` says where each profile is."""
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
        _require("profile", profiles, list(names), f"{where}.subsets.{subset}")
    return {
        **corpus,
        **{split: [folder.name for folder in folders[split]] for split in SPLITS},
        "folders": {folder.name: str(folder) for folder in everything},
    }


def _has_profile(source: str, name: str) -> bool:
    if source == "sample":
        return name in {f"sample-{split}" for split in SPLITS}
    return source == "local" or bool(pinned_files(f"{source}/{name}"))


def _resolve_experiment(experiment: Entry, where: str) -> Entry:
    for split, views in experiment["score"].items():
        _require("view", views, list(VIEWS), f"{where}.score.{split}")
    return experiment | {
        section: resolve_section(section, experiment.get(section) or {}, f"{where}.{section}")
        for section in SECTIONS
    }


def _check_selection(config: Mapping[str, Any], experiments: Entry, corpora: Entry) -> None:
    for key in ("run", "publish"):
        _require("experiment", config[key], list(experiments), key)
    for name in config["publish"]:
        if corpora[experiments[name]["corpus"]]["source"] == "sample":
            raise InputError(f"publish: {name!r} is trained on the synthetic sample")
    for name in config["ship"]:
        if name not in config["publish"]:
            raise InputError(f"ship: {name!r} must be under `publish` too: its card needs scores")


def _check_local_profiles(corpora: Mapping[str, Entry], used: Container[str]) -> None:
    for name, corpus in corpora.items():
        if name in used and corpus["source"] == "local":
            for folder in corpus["folders"].values():
                if not Path(folder, "relations").is_file():
                    raise InputError(
                        f"corpora.{name}: {folder} is not a profile folder: "
                        "it has no file named `relations`"
                    )
