"""The rule checks: their false alarms on a treebank's own sentences, and what they cost.

python benchmarks/checks.py [results/examples/redwoods/dev.parquet]

A reference that starts in lower case or lacks its stop is flagged rightly, so those count apart.
"""

import argparse
import time
from pathlib import Path
from statistics import median

import pyarrow.parquet as pq
import torch
from reporting import report

from sem2text.lang.lexicon import standard_lexicon
from sem2text.model_folder import find_model
from sem2text.mrs.completion import completed
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import VIEWS, view_of
from sem2text.realizer.alignment import align
from sem2text.realizer.checks import Checker, Word
from sem2text.realizer.generator import load
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.rendering import spell_steps

ENDS = {"capital", "stop"}


def failed_checks(row: dict, view: str) -> set[str]:
    graph = Graph.from_json(row["graph"])
    spans = [(start, end) if start >= 0 else None for _, start, end in row["stored"]]
    located = (node._replace(span=span) for node, span in zip(graph.nodes, spans, strict=True))
    nodes = to_source(graph._replace(nodes=tuple(located))).nodes
    steps = align(nodes, row["text"])
    seen = completed(view_of(graph, Graph.from_json(row["eds"]), view))
    position = {node.id: i for i, node in enumerate(seen.nodes)}
    words = [
        Word(text, position.get(nodes[step.node].id), step.space)
        for text, step in zip(spell_steps(nodes, steps), steps, strict=True)
    ]
    return {fault.check for fault in Checker(seen, standard_lexicon()).failed(words)}


def speeds(rows: list[dict], model: str, rounds: int) -> dict[bool, float]:
    """The median sentences a second on one thread, with and without the checks."""
    torch.set_num_threads(1)
    realizer, graphs = load(find_model(model)), [Graph.from_json(row["graph"]) for row in rows]
    seconds: dict[bool, list[float]] = {True: [], False: []}
    for checks in [True, False] * rounds:
        started = time.perf_counter()
        realizer.generate(graphs, {"checks": checks})
        seconds[checks].append(time.perf_counter() - started)
    return {checks: len(graphs) / median(times) for checks, times in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("examples", nargs="?", default="results/examples/redwoods/dev.parquet")
    parser.add_argument("--model", default="mrs-en")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--output", type=Path, default="results/published/checks.csv")
    options = parser.parse_args()
    rows = [row for row in pq.read_table(options.examples).to_pylist() if row["graph"]]
    figures = {}
    for view in VIEWS:
        failed = [failed_checks(row, view) for row in rows]
        figures[f"false alarms %, {view}"] = 100 * sum(bool(f - ENDS) for f in failed) / len(rows)
        if view == "mrs":
            figures["without capital or stop %"] = (
                100 * sum(bool(f & ENDS) for f in failed) / len(rows)
            )
    for checks, speed in speeds(rows, options.model, options.rounds).items():
        figures[f"sentences a second, {'with' if checks else 'without'} checks"] = speed
    table = [{"figure": k, "value": round(v, 2), "items": len(rows)} for k, v in figures.items()]
    report(table, options.output)


if __name__ == "__main__":
    main()
