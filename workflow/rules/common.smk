# The checked config, and what the rules share.

import hashlib
import json
import os
import re
import shlex
import sys
from operator import itemgetter
from pathlib import Path

from sem2text.data.sources import pinned_files
from sem2text.errors import InputError
from sem2text.pipeline.config import SPLITS, resolve_config
from sem2text.pipeline.config_files import check_config_file
from sem2text.pipeline.corpus_entries import holds_drss, is_parsed
from sem2text.pipeline.dependencies import corpora_used, with_sources
from sem2text.pipeline.digests import code_digest
from sem2text.pipeline.mrs_entries import generated_inputs
from sem2text.pipeline.torchrun import processes_for, torchrun_options

ROOT = Path(workflow.basedir)

try:
    for config_file in workflow.config_settings.configfiles:
        check_config_file(config_file)
    CONFIG = resolve_config(config, ROOT / "workflow/schemas/config.schema.yaml")
except InputError as error:
    sys.exit(f"sem2text: error in the config: {error}")

CORPORA, EXPERIMENTS = CONFIG["corpora"], CONFIG["experiments"]
RUN, PUBLISH, SHIP = CONFIG["run"], CONFIG["publish"], CONFIG["ship"]
MEANING_BANKS = [name for name, corpus in CORPORA.items() if holds_drss(corpus)]
PARSED = [name for name, corpus in CORPORA.items() if is_parsed(corpus)]
TREEBANKS = [name for name in CORPORA if name not in MEANING_BANKS + PARSED]

# Snakemake tracks `call`. It does not track `context`, which is a function of the job's files.
CALL = "sem2text.pipeline.job {params.call:q} {params.context:q} 2>&1 | tee {log:q} >&2"
JOB = '"$SEM2TEXT_PYTHON" -Pum ' + CALL
# torchrun's processes inherit the variable, and would not inherit `-P`.
TRAINING_JOB = 'PYTHONSAFEPATH=1 "$SEM2TEXT_PYTHON" -u {params.launcher} -m ' + CALL

# Training uses the metrics to pick its weights, but a new metric should not cost a new training.
SCORING_CODE = ("sem2text.scoring",)


wildcard_constraints:
    corpus="[^/]+",
    experiment="[^/]+",
    order="[^/]+",
    profile="[^/]+",
    silver="[^/]+",
    source="[^/]+",
    split="train|dev|test",
    view="(?!round-trip)[^/]+",


def one_of(names):
    """A wildcard constraint. With no names it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def using(*systems, among=EXPERIMENTS, on=None):
    """`on` is a formalism, `mrs` or `drs`: some systems take either."""
    names = [name for name in among if EXPERIMENTS[name]["system"] in systems]
    return [name for name in names if on in {None, EXPERIMENTS[name]["formalism"]}]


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


def network_context(wildcards, input, output, threads):
    """The context of a rule that runs a network. The job itself finds out what `auto` means."""
    return context(**input, **output, threads=threads, device=CONFIG["device"])


def resumable_context(wildcards, code, threads, resources, **files):
    """The checkpoint is no output, because a finished training leaves none."""
    return context(
        **files,
        resume=f"results/checkpoints/{wildcards.experiment}/{code}",
        threads=max(threads // processes(wildcards, resources), 1),
        device=CONFIG["device"],
    )


def processes(wildcards, resources):
    shards = EXPERIMENTS[wildcards.experiment]["training"]["shards"]
    return processes_for(resources.get("gpu"), shards)


def launcher(wildcards, resources):
    return torchrun_options(processes(wildcards, resources))


def sections(wildcards, *names):
    return {name: EXPERIMENTS[wildcards.experiment][name] for name in names}


def lenders(experiments):
    """The experiments that train the weights which these use."""
    return list(dict.fromkeys(EXPERIMENTS[name]["weights"] for name in experiments))


def corpora_of(experiments):
    return corpora_used(experiments, EXPERIMENTS)


def examples_of(wildcards, name):
    return f"results/examples/{EXPERIMENTS[wildcards.experiment]['corpus']}/{name}"


def scored_files(stage, experiments):
    """The `outputs` or `scores` table of each split and input that the experiments ask for."""
    inputs = generated_inputs if stage == "outputs" else itemgetter("score")
    return [
        f"results/{stage}/{name}/{split}/{view}.parquet"
        for name in experiments
        for split, views in inputs(EXPERIMENTS[name]).items()
        for view in views
    ]


def rebuild_command(experiment):
    """The command for a model's card, with paths that mean something on another machine."""
    paths = [Path(path).resolve() for path in workflow.config_settings.configfiles]
    names = [str(p.relative_to(ROOT)) if p.is_relative_to(ROOT) else p.name for p in paths]
    command = ["snakemake", "--cores", str(CONFIG["threads"]), "--configfile", *names]
    return shlex.join([*command, "--config", f"run=[{experiment}]"])
