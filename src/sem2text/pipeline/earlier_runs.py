"""The results that earlier runs have left, for the experiments that this run does not name.

Snakemake itself is asked whether they are up to date. No job takes them as inputs, so that a run
never remakes what it was not asked for.
"""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from sem2text.pipeline.job import Job
from sem2text.pipeline.launch import snakemake_command
from sem2text.pipeline.plan import Plan

ONLY_ASKING = "SEM2TEXT_ONLY_ASKING"  # set for the Snakemake that is asked, which runs no job


class EarlierRuns:
    def __init__(
        self, plan: Plan, config: Mapping[str, Any], triggers: set[str], forcing: Sequence[str]
    ) -> None:
        """`config` is not resolved. The others are this run's options for what to rerun."""
        self._plan, self._config = plan, config
        # Whether the jobs ran under conda does not make their results old.
        self._triggers = sorted(triggers - {"software-env"}) or ["mtime"]
        self._current: set[str] = set()
        run = plan.config["run"]
        others = [] if ONLY_ASKING in os.environ else [n for n in plan.experiments if n not in run]
        scored = [name for name in others if all(map(os.path.exists, self._scores(name) or [""]))]
        if scored:
            own = self._summary([*plan.scores(run), *forcing], {}) or {}
            self._remade = [file for file in own if not own[file] and _is_of_a_stage(file)]
            # Scores have ACE's overlap only if its experiment was in their run, so both are tried.
            ace = plan.using([*run, *plan.config["publish"], *scored], needs="ace")
            self._check(scored, ace)
            self._check([n for n in scored if ace and n not in ace and not self._is_current(n)], [])
        self.experiments = list(filter(self._is_current, scored))
        if stale := ", ".join(name for name in scored if name not in self.experiments):
            print(f"sem2text: not up to date, so left out of the scores: {stale}", file=sys.stderr)

    def added_to(self, job: Job, **files: list[str]) -> Job:
        """The job, with those of the files that are current added to these lists of its inputs."""
        kept = {key: [file for file in own if file in self._current] for key, own in files.items()}
        times = [(file, Path(file).stat().st_mtime_ns) for file in chain(*kept.values())]
        digest = hashlib.sha256(json.dumps(times).encode()).hexdigest()[:16]
        context = {key: [*job.inputs[key], *own] for key, own in kept.items()}
        return replace(job, context={**job.context, **context}, code=f"{job.code} {digest}")

    def _scores(self, experiment: str) -> list[str]:
        """Its own scores. A comparison with another experiment may be stale by itself."""
        return [file for file in self._plan.scores([experiment]) if "results/scores/" in file]

    def _is_current(self, experiment: str) -> bool:
        return self._current.issuperset(self._scores(experiment))

    def _check(self, names: list[str], beside: list[str]) -> None:
        """Note the files of these experiments that will need no job once this run has ended."""
        if not names:
            return
        plan = self._plan
        files = plan.scores(names) + plan.outputs(names) + plan.outputs(names, "intervals")
        files = list(filter(os.path.exists, files + plan.error_files(names, "counts.csv")))
        selection = {"run": list(dict.fromkeys(names + beside)), "publish": [], "ship": []}
        summary = self._summary([*files, "--forcerun", *self._remade], selection)
        if summary is None and len(names) > 1:  # one of them needs what is no longer there
            for name in names:
                self._check([name], beside)
        self._current |= {file for file in files if summary and summary.get(file)}

    def _summary(self, arguments: list[str], changes: dict[str, Any]) -> dict[str, bool] | None:
        """For each file behind the targets, whether it is up to date. None if no run can start."""
        with NamedTemporaryFile("w", suffix=".json") as file:
            json.dump({**self._config, **changes}, file)
            file.flush()
            options = ["--summary", "--profile", "none", "--configfile", file.name]
            done = subprocess.run(
                [*snakemake_command(), *arguments, *options, "--rerun-triggers", *self._triggers],
                env=os.environ | {ONLY_ASKING: "1"},
                capture_output=True,
                text=True,
                check=False,
            )
        rows = (line.split("\t") for line in done.stdout.splitlines())
        return None if done.returncode else {row[0]: row[-1] == "no update" for row in rows}


def _is_of_a_stage(file: str) -> bool:
    """Whether an experiment can rest on the file. None does on the report or the published."""
    parts = Path(file).parts
    return len(parts) > 2 and parts[0] == "results" and parts[1] not in {"published", "done"}
