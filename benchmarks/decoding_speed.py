"""The realizer beside T5-small under CTranslate2 int8, on the same sentences in one run.

pip install -e '.[benchmark]'
python benchmarks/decoding_speed.py [results/examples/redwoods/test.parquet]
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq
import torch
from delphin.codecs import simplemrs
from reporting import report
from t5_baseline import T5, convert_once

import sem2text
from sem2text.mrs.convert import to_graph
from sem2text.mrs.graph import Graph

BEAM = 5
THREADS = 2
TRIAL_SENTENCES = 48
TRIAL_BATCH_TOKENS = (256, 640, 1536)
REALIZER, BASELINE = "realizer", "t5-small-ctranslate2-int8"


class Sample(NamedTuple):
    references: list[str]
    strings: list[str]
    graphs: list[Graph]


def read_sample(examples: Path, size: int, seed: int) -> Sample:
    table = pq.read_table(examples, columns=["text", "mrs", "graph"]).drop_null()
    rows = table.take(random.Random(seed).sample(range(len(table)), min(size, len(table))))
    graphs = [Graph.from_json(graph) for graph in rows["graph"].to_pylist()]
    return Sample(rows["text"].to_pylist(), rows["mrs"].to_pylist(), graphs)


def fastest_t5(folder: Path, sample: Sample) -> T5:
    """Try a few batch sizes, with the threads sharing each batch and with a batch for each."""
    graphs = sample.graphs[:TRIAL_SENTENCES]
    seconds = {}
    for workers in (1, THREADS):
        for tokens in TRIAL_BATCH_TOKENS:
            t5 = T5(folder, workers=workers, threads=THREADS // workers, batch_tokens=tokens)
            references = t5.tokenize(sample.references[:TRIAL_SENTENCES])
            t5.generate(graphs[:2], references[:2], BEAM)
            start = time.perf_counter()
            t5.generate(graphs, references, BEAM)
            seconds[t5] = time.perf_counter() - start
            print(f"trial {t5.settings}: {seconds[t5]:.2f} s", file=sys.stderr)
    return min(seconds, key=seconds.__getitem__)


def time_in_turns(
    runs: dict[tuple[str, str], Callable[[], list[str]]], rounds: int
) -> dict[tuple[str, str], list[float]]:
    """Each run's sentences per second. Taking turns spreads any drift in the machine's speed."""
    speeds: dict[tuple[str, str], list[float]] = {name: [] for name in runs}
    for number in range(1, rounds + 1):
        for name, run in runs.items():
            start = time.perf_counter()
            texts = run()
            # A failed item takes no time, so it earns no credit.
            speeds[name].append(sum(map(bool, texts)) / (time.perf_counter() - start))
            print(
                f"round {number}, {' from '.join(name)}: {speeds[name][-1]:.1f}/s", file=sys.stderr
            )
    return speeds


def compare(model_name: str, t5: T5, sample: Sample, rounds: int) -> list[dict[str, object]]:
    model = sem2text.load(model_name)
    model.generate(sample.strings[:TRIAL_SENTENCES], beam=BEAM)  # the trial warmed T5 up
    references = t5.tokenize(sample.references)
    speeds = time_in_turns(
        {
            (REALIZER, "graphs"): lambda: [
                result.text for result in model.generate_graphs(sample.graphs, beam=BEAM)
            ],
            (BASELINE, "graphs"): lambda: t5.generate(sample.graphs, references, BEAM),
            (REALIZER, "simplemrs"): lambda: [
                result.text for result in model.generate(sample.strings, beam=BEAM)
            ],
            (BASELINE, "simplemrs"): lambda: t5.generate(
                [to_graph(simplemrs.decode(string)) for string in sample.strings], references, BEAM
            ),
        },
        rounds,
    )
    sources = t5.tokenize_graphs(sample.graphs)
    lengths = [statistics.mean(map(len, side)) for side in (sources, references)]
    settings = {
        REALIZER: f"model:{Path(model_name).name}",
        BASELINE: f"{t5.settings}|tokens in:{lengths[0]:.1f}|tokens out:{lengths[1]:.1f}",
    }
    medians = {name: statistics.median(values) for name, values in speeds.items()}
    return [
        {
            "system": system,
            "input": source,
            "sentences_per_second": round(medians[system, source], 1),
            "slowest_round": round(min(values), 1),
            "fastest_round": round(max(values), 1),
            "times_t5": round(medians[system, source] / medians[BASELINE, source], 1),
            "sentences": len(references),
            "rounds": rounds,
            "beam": BEAM,
            "threads": THREADS,
            "settings": settings[system],
        }
        for (system, source), values in speeds.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    test_split = "results/examples/redwoods/test.parquet"
    parser.add_argument("examples", type=Path, nargs="?", default=test_split, help="a split")
    parser.add_argument("--model", default="mrs-en", help="the realizer's name or folder")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--t5-folder", type=Path, default="results/cache/t5-small-int8")
    parser.add_argument("--output", type=Path, default="results/published/decoding_speed.csv")
    options = parser.parse_args()
    if min(options.sentences, options.rounds) < 1:
        parser.error("--sentences and --rounds must be at least 1")
    if not options.examples.is_file():
        parser.error(
            f"{options.examples} is missing. To make the default one, run:"
            " snakemake examples --cores 2 --configfile workflow/configs/laptop.yaml"
        )

    torch.set_num_threads(THREADS)
    sample = read_sample(options.examples, options.sentences, options.seed)
    convert_once(options.t5_folder)
    t5 = fastest_t5(options.t5_folder, sample)
    report(compare(options.model, t5, sample, options.rounds), options.output)


if __name__ == "__main__":
    main()
