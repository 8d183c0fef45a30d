"""Timing one of our generators beside T5-small, on the same sentences in one run."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import torch
from reporting import report
from t5_baseline import T5, convert_once

from sem2text.generation import Generation

BEAM = 5
THREADS = 2
TRIAL_SENTENCES = 48
TRIAL_BATCH_TOKENS = (256, 640, 1536)
REALIZER, BASELINE = "realizer", "t5-small-ctranslate2-int8"


class Contest(NamedTuple):
    """Both mappings are by the kind of input. Where T5 lacks one, its first stands in."""

    references: list[str]
    ours: Mapping[str, Callable[[], list[Generation]]]
    t5_lines: Mapping[str, Callable[[], list[str]]]


def parse_options(parser: argparse.ArgumentParser, model: str, output: str) -> argparse.Namespace:
    parser.add_argument("--model", default=model, help="the realizer's name or folder")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--t5-folder", type=Path, default="results/cache/t5-small-int8")
    parser.add_argument("--output", type=Path, default=output)
    options = parser.parse_args()
    if min(options.sentences, options.rounds) < 1:
        parser.error("--sentences and --rounds must be at least 1")
    return options


def run_contest(contest: Contest, options: argparse.Namespace) -> None:
    torch.set_num_threads(THREADS)
    convert_once(options.t5_folder)
    first = next(iter(contest.t5_lines))
    lines = contest.t5_lines[first]()
    t5 = fastest_t5(options.t5_folder, lines, contest.references)
    next(iter(contest.ours.values()))()  # the trial warmed T5 up
    references = t5.tokenize(contest.references)
    runs = {}
    for source, generate in contest.ours.items():
        runs[REALIZER, source] = lambda generate=generate: [result.text for result in generate()]
        if read := contest.t5_lines.get(source):
            runs[BASELINE, source] = lambda read=read: t5.generate(read(), references, BEAM)
    speeds = time_in_turns(runs, options.rounds)

    lengths = [statistics.mean(map(len, side)) for side in (t5.tokenize_inputs(lines), references)]
    settings = {
        REALIZER: f"model:{Path(options.model).name}",
        BASELINE: f"{t5.settings}|tokens in:{lengths[0]:.1f}|tokens out:{lengths[1]:.1f}",
    }
    medians = {name: statistics.median(values) for name, values in speeds.items()}
    rows = [
        {
            "system": system,
            "input": source,
            "sentences_per_second": round(medians[system, source], 1),
            "slowest_round": round(min(values), 1),
            "fastest_round": round(max(values), 1),
            "times_t5": round(medians[system, source] / baseline, 1),
            "sentences": len(references),
            "rounds": options.rounds,
            "beam": BEAM,
            "threads": THREADS,
            "settings": settings[system],
        }
        for (system, source), values in speeds.items()
        for baseline in [medians[BASELINE, source if source in contest.t5_lines else first]]
    ]
    report(rows, options.output)


def fastest_t5(folder: Path, lines: list[str], texts: list[str]) -> T5:
    """Try a few batch sizes, with the threads sharing each batch and with a batch for each."""
    lines = lines[:TRIAL_SENTENCES]
    seconds = {}
    for workers in (1, THREADS):
        for tokens in TRIAL_BATCH_TOKENS:
            t5 = T5(folder, workers=workers, threads=THREADS // workers, batch_tokens=tokens)
            references = t5.tokenize(texts[:TRIAL_SENTENCES])
            t5.generate(lines[:2], references[:2], BEAM)
            start = time.perf_counter()
            t5.generate(lines, references, BEAM)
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
