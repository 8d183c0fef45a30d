"""Time and memory by stage."""

from collections.abc import Sequence

from sem2text.explain.markup import Html, joined, tag
from sem2text.report.elements import code, note, table
from sem2text.report.jobs import Cost


def costs_by_stage(costs: Sequence[Cost]) -> list[Html]:
    if not costs:
        return [
            note("There are no files for this run's jobs under ", code("results/benchmarks"), ".")
        ]
    total = sum(cost.seconds for cost in costs)
    most_time = max(cost.seconds for cost in costs)
    most_memory = max(cost.peak_megabytes or 0 for cost in costs)
    lines = [
        [
            *(code(cost.stage), cost.longest_job, duration(cost.longest_seconds), f"{cost.jobs:,}"),
            _with_bar(duration(cost.seconds), cost.seconds / most_time),
            _with_bar(f"{peak:,.0f} MB", peak / most_memory)
            if (peak := cost.peak_megabytes)
            else "",
        ]
        for cost in costs
    ]
    headers = ["Stage", "Longest job", "Its time", "Jobs", "Time of all jobs", "Peak memory"]
    method = note(
        f"The jobs took {duration(total)} of wall time in all, counting those that ran side by side"
        " in full. A job that was resumed counts with its last attempt only. Memory is the largest"
        " resident size of one job, which Snakemake samples, so a short peak can be missed."
    )
    return [method, table(headers, lines, labels=2)]


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def _with_bar(text: str, share: float) -> Html:
    return joined([text, tag("progress", value=f"{share:.3f}", aria_hidden="true")], " ")
