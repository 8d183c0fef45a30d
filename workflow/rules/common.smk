# The checked config, its plan, and what the rules share.

import json
import os
import re
import shlex
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from sem2text.errors import InputError
from sem2text.pipeline.conda import environment_file, package_path
from sem2text.pipeline.config import SPLITS, resolve_config
from sem2text.pipeline.config_files import check_config_file
from sem2text.pipeline.corpus_entries import holds_drss, is_parsed
from sem2text.pipeline.dependencies import corpora_used
from sem2text.pipeline.digests import code_digest
from sem2text.pipeline.earlier_runs import ONLY_ASKING
from sem2text.pipeline.job import Job
from sem2text.pipeline.plan import Plan
from sem2text.pipeline.recovery import guard_run


@contextmanager
def or_exit(prefix="", errors=InputError):
    """End with the error's message, which Snakemake would wrap in a traceback."""
    try:
        yield
    except errors as error:
        sys.exit(f"sem2text: {prefix}{error}")


ROOT = Path(workflow.basedir)

with or_exit("error in the config: "):
    for config_file in workflow.config_settings.configfiles:
        check_config_file(config_file)
    CONFIG = resolve_config(config)

PLAN = Plan(CONFIG)
CORPORA, EXPERIMENTS = CONFIG["corpora"], CONFIG["experiments"]
RUN, PUBLISH, SHIP = CONFIG["run"], CONFIG["publish"], CONFIG["ship"]
MEANING_BANKS = [name for name, corpus in CORPORA.items() if holds_drss(corpus)]
PARSED = [name for name, corpus in CORPORA.items() if is_parsed(corpus)]
TREEBANKS = [name for name in CORPORA if name not in MEANING_BANKS + PARSED]

with or_exit(errors=OSError):
    guard_run(is_main_process=workflow.is_main_process)

# Jobs run in Snakemake's own environment, or under `--sdm conda` in one from envs/.
USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
with or_exit():
    ENVIRONMENT = str(environment_file(ROOT / "envs"))
# A variable, so that the tracked command stays the same when the environment moves.
os.environ.update(SEM2TEXT_PYTHON="python" if USES_CONDA else sys.executable)
if USES_CONDA:
    # Snakemake removes PYTHONPATH from a conda job's environment, so the job's shell sets it.
    os.environ.update(SEM2TEXT_PATH=str(package_path(Path(".snakemake/sem2text"))))
    shell.prefix('set -euo pipefail; export PYTHONPATH="$SEM2TEXT_PATH"; ')

CALL = "sem2text.pipeline.job {params.call:q} {params.context:q} 2>&1 | tee {log:q} >&2"
JOB = f'"$SEM2TEXT_PYTHON" -Pum {CALL}'
# torchrun's processes inherit the variable, and would not inherit `-P`.
TRAINING_JOB = f'PYTHONSAFEPATH=1 "$SEM2TEXT_PYTHON" -u {{params.launcher}} -m {CALL}'


wildcard_constraints:
    baseline="[^/]+",
    corpus="[^/]+",
    experiment="[^/]+",
    order="[^/]+",
    profile="[^/]+",
    silver="[^/]+",
    source="[^/]+",
    split="train|dev|test",
    view="[^/]+",


def one_of(names):
    """A wildcard constraint. With no names it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def planned(job, wildcards):
    """A rule's `Job`, which is given as it is, or as a function of the rule's wildcards."""
    with or_exit():
        return job if isinstance(job, Job) else job(**wildcards)


def inputs(job):
    """A rule's input functions. Only a target that needs the extra looks for it."""

    def watched(wildcards):
        found = planned(job, wildcards)
        runs_here = not (USES_CONDA or ONLY_ASKING in os.environ)
        if found.needs == "transformers" and runs_here and not find_spec("transformers"):
            sys.exit(
                "sem2text: the systems pretrained and reranker need an extra that is not "
                "installed: pip install '.[pretrained]', or leave their experiments out of `run`"
            )
        return list(found.watched)

    return watched, unpack(lambda wildcards: dict(planned(job, wildcards).inputs))


def parameters(job):
    """A rule's params. Snakemake tracks `call`, and not `context`, which takes the job's files."""

    def context(wildcards, input, output, threads, resources):
        files = {**input, **output}
        return planned(job, wildcards).arguments(files, threads, resources.get("gpu"))

    return {"call": lambda wildcards: planned(job, wildcards).call, "context": context}


def threads_of(job):
    return lambda wildcards: planned(job, wildcards).threads or 1
