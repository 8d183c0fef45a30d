"""The results that earlier runs have left, for the experiments that this run does not name.

Snakemake itself is asked whether they are up to date. No job takes them as inputs, so that a run
never remakes what it was not asked for.
"""

import hashlib
import json
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from sem2text.pipeline.job import Job
from sem2text.pipeline.launch import snakemake_command
from sem2text.pipeline.plan import Plan


class EarlierRuns:
    def __init__(self, plan: Plan, config: Mapping[str, Any], triggers: Iterable[str]) -> None:
        """`config` is not resolved. `triggers` are the run's `--rerun-triggers`."""
        self._plan, self._config = plan, config
        # Whether the jobs ran under conda does not make their results old.
        self._triggers = sorted(set(triggers) - {"software-env"}) or ["mtime"]
        self._current: set[str] = set()
        scored = [
            name
            for name in plan.experiments
            if name not in plan.config["run"] and plan.scores([name])
            if all(Path(file).exists() for file in plan.scores([name]))
        ]
        # Scores have ACE's overlap only if its experiment was in their run, so both are tried.
        baselines = plan.using([*plan.config["run"], *scored], needs="ace")
        self._check(scored, baselines)
        if baselines:
            self._check([n for n in scored if n not in baselines and not self._is_current(n)], [])
        self.experiments = list(filter(self._is_current, scored))

    def added_to(self, job: Job, **files: list[str]) -> Job:
        """The job, with those of the files that are current added to these lists of its inputs."""
        kept = {key: [file for file in own if file in self._current] for key, own in files.items()}
        times = [(file, Path(file).stat().st_mtime_ns) for file in chain(*kept.values())]
        digest = hashlib.sha256(json.dumps(times).encode()).hexdigest()[:16]
        context = {key: [*job.inputs[key], *own] for key, own in kept.items()}
        return replace(job, context={**job.context, **context}, code=f"{job.code} {digest}")

    def _is_current(self, experiment: str) -> bool:
        return self._current.issuperset(self._plan.scores([experiment]))

    def _check(self, names: list[str], beside: list[str]) -> None:
        """Note which files of these experiments a run of them and of `beside` would leave alone."""
        if not names:
            return
        plan = self._plan
        files = plan.scores(names) + plan.outputs(names) + plan.outputs(names, "intervals")
        files = [f for f in files + plan.error_files(names, "counts.csv") if Path(f).exists()]
        selection = {"run": list(dict.fromkeys(names + beside)), "publish": [], "ship": []}
        with NamedTemporaryFile("w", suffix=".json") as file:
            json.dump({**self._config, **selection}, file)
            file.flush()
            options = ["--summary", "--profile", "none", "--configfile", file.name]
            command = [*snakemake_command(), *files, *options, "--rerun-triggers", *self._triggers]
            summary = subprocess.run(command, capture_output=True, text=True, check=False)
        if summary.returncode and len(names) > 1:  # one of them needs what is no longer there
            for name in names:
                self._check([name], beside)
        rows = (line.split("\t") for line in summary.stdout.splitlines())
        self._current |= {row[0] for row in rows if row[-1] == "no update"}
