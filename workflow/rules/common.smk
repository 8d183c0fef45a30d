# The checked config, and what the rules share.

import json
import os
import re
import shlex
import sys
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from sem2text.corpora.manifest import pinned_files
from sem2text.errors import InputError
from sem2text.pipeline.config import SPLITS, resolve_config
from sem2text.pipeline.corpus_entries import holds_drss
from sem2text.pipeline.digests import SOURCE_ROOT, code_digest

ROOT = Path(workflow.basedir)

try:
    CONFIG = resolve_config(config, ROOT / "workflow/schemas/config.schema.yaml")
except InputError as error:
    sys.exit(f"sem2text: error in the config: {error}")

CORPORA, EXPERIMENTS = CONFIG["corpora"], CONFIG["experiments"]
RUN, PUBLISH, SHIP = CONFIG["run"], CONFIG["publish"], CONFIG["ship"]
MEANING_BANKS = [name for name, corpus in CORPORA.items() if holds_drss(corpus)]
TREEBANKS = [name for name in CORPORA if name not in MEANING_BANKS]
ENVIRONMENT = str(ROOT / "envs/cpu.yaml")

# A variable, so that the tracked command stays the same when the environment moves.
os.environ.update(SEM2TEXT_PYTHON=sys.executable)
if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    os.environ.update(SEM2TEXT_PYTHON="python", PYTHONPATH=str(SOURCE_ROOT))

# Snakemake tracks `call`. It does not track `context`, which is a function of the job's files.
JOB = (
    '"$SEM2TEXT_PYTHON" -Pum sem2text.pipeline.job {params.call:q} {params.context:q}'
    " 2>&1 | tee {log:q} >&2"
)

# Progress reports. Only through them does training import the search and scoring code.
NOT_TRAINING_CODE = ("sem2text.generators.realizer.dev_scores",)


wildcard_constraints:
    corpus="[^/]+",
    experiment="[^/]+",
    order="[^/]+",
    profile="[^/]+",
    source="[^/]+",
    split="train|dev|test",
    view="[^/]+",


def one_of(names):
    """A wildcard constraint. With no names it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def using(*systems, among=EXPERIMENTS):
    return [name for name in among if EXPERIMENTS[name]["system"] in systems]


def own_threads(wildcards):
    return EXPERIMENTS[wildcards.experiment]["threads"]


def call(function, code=None, **settings):
    """All that decides a job's result, apart from its input files."""
    code = code or code_digest(function.rpartition(".")[0])
    return json.dumps({"function": function, "code": code, "settings": settings}, sort_keys=True)


def context(**arguments):
    return json.dumps(arguments)


def named_files(wildcards, input, output):
    """The context of a rule whose files are named after its function's parameters."""
    return context(**input, **output)


def named_files_and_threads(wildcards, input, output, threads):
    return context(**input, **output, threads=threads)


def sections(wildcards, *names):
    return {name: EXPERIMENTS[wildcards.experiment][name] for name in names}


def corpora_of(experiments):
    return sorted({EXPERIMENTS[name]["corpus"] for name in experiments})


def profile_folder(corpus, profile):
    source = CORPORA[corpus]["source"]
    if source == "local":
        return CORPORA[corpus]["folders"][profile]
    return f"results/corpora/{source}/{profile}"


def profile_files(corpus, profile):
    """What to watch for changes. Editing a file does not touch the folder that it is in."""
    folder = profile_folder(corpus, profile)
    if CORPORA[corpus]["source"] == "local":
        return sorted(str(path) for path in Path(folder).glob("[!.]*") if path.is_file())
    return [folder]


def converted_profiles(wildcards):
    return {
        split: [
            f"results/profiles/{wildcards.corpus}/{profile}.parquet"
            for profile in CORPORA[wildcards.corpus][split]
        ]
        for split in SPLITS
    }


def examples_of(wildcards, name):
    return f"results/examples/{EXPERIMENTS[wildcards.experiment]['corpus']}/{name}"


def training_code():
    return code_digest("sem2text.generators.realizer.train", NOT_TRAINING_CODE)


def scored_files(stage, experiments):
    """The `outputs` or `scores` table of each split and input that the experiments ask for."""
    return [
        f"results/{stage}/{name}/{split}/{view}.parquet"
        for name in experiments
        for split, views in EXPERIMENTS[name]["score"].items()
        for view in views
    ]


def score_settings(wildcards):
    experiment = EXPERIMENTS[wildcards.experiment]
    corpus = CORPORA[experiment["corpus"]]
    view = wildcards.view
    return {
        "labels": {
            "experiment": wildcards.experiment,
            "system": experiment["system"],
            "corpus": experiment["corpus"],
            "split": wildcards.split,
            "input": "scrambled" if view == "mrs" else f"scrambled {view}",
        },
        "subsets": {
            name: profiles
            for name, profiles in corpus["subsets"].items()
            if set(profiles) & set(corpus[wildcards.split])
        },
    }


def rebuild_command(experiment):
    """The command for a model's card, with paths that mean something on another machine."""
    paths = [Path(path).resolve() for path in workflow.config_settings.configfiles]
    names = [str(p.relative_to(ROOT)) if p.is_relative_to(ROOT) else p.name for p in paths]
    command = ["snakemake", "--cores", str(CONFIG["threads"]), "--configfile", *names]
    return shlex.join([*command, "--config", f"run=[{experiment}]"])
