"""What the workflow tells the report about a run: its experiments, its rules and their costs.

The workflow calls this itself, since only it has the DAG. What it passes on does not grow with the
number of jobs, and so fits on a command line.
"""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

_BENCHMARKS = "results/benchmarks"
_FIRST_LOOK = 0.5  # in seconds; before that, Snakemake has seen only the job's shell


class Experiment(NamedTuple):
    """What its scores do not say."""

    name: str
    corpus: str
    formalism: str
    is_synthetic: bool
    trains_weights: bool
    model: str  # its folder
    # Only a seq2seq has these: its kind of variables, and the kinds of order that it meets.
    variables: str
    trained_on: list[str]
    orders: dict[str, str]  # for each scored order: stored, shuffled, counting or ordering


class Cost(NamedTuple):
    """Of the jobs whose benchmarks lie in one folder."""

    stage: str
    jobs: int
    seconds: float
    longest_job: str
    longest_seconds: float
    peak_megabytes: float | None  # if any job was measured


def describe_jobs(dag: Any, rule: str) -> dict[str, Any]:
    """For `rule` and all that it rests on: the rules that each rule follows, and the costs."""
    jobs = [job for job in dag.jobs if job.rule.name == rule]
    found = set(jobs)
    graph: dict[str, set[str]] = {}
    for job in jobs:
        earlier = list(dag.job_dependencies(job))
        graph.setdefault(job.rule.name, set()).update(each.rule.name for each in earlier)
        jobs += [each for each in earlier if each not in found]
        found.update(earlier)
    benchmarks = [Path(job.benchmark) for job in jobs if job.benchmark and job.rule.name != rule]
    return {
        "rules": {name: sorted(graph[name]) for name in sorted(graph)},
        "costs": stage_costs(benchmarks, Path(_BENCHMARKS)),
    }


def stage_costs(benchmarks: Iterable[Path], folder: Path) -> list[Cost]:
    """The longest stage first. A job whose file has been deleted is left out."""
    stages: dict[str, list[tuple[float, str, float | None]]] = {}
    for path in sorted(filter(Path.exists, benchmarks)):
        stage, *job = path.relative_to(folder).with_suffix("").parts
        for seconds, megabytes in _measurements(path):
            stages.setdefault(stage, []).append((seconds, "/".join(job), megabytes))
    costs = []
    for stage, jobs in stages.items():
        longest, name, _ = max(jobs, key=lambda job: job[0])
        peak = max((megabytes for *_, megabytes in jobs if megabytes), default=None)
        costs.append(Cost(stage, len(jobs), sum(job[0] for job in jobs), name, longest, peak))
    return sorted(costs, key=lambda cost: -cost.seconds)


def _measurements(path: Path) -> Iterator[tuple[float, float | None]]:
    with path.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream, delimiter="\t"):
            if memory := row.get("max_rss"):  # a line that a kill cut short has none
                seconds = float(row["s"])
                is_seen = memory != "NA" and seconds > _FIRST_LOOK
                yield seconds, float(memory) if is_seen else None
