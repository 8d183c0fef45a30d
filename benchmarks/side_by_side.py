"""Timing one of our generators beside T5-small and a release, on the same strings in one run."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from release import FIRST_RELEASE, environments
from reporting import in_turns, report
from t5_baseline import T5, convert_once

BEAM = 5
THREADS = 2
WARM_UP = 200  # sentences: enough to start the workers
TRIAL_SENTENCES = 96
TRIAL_BATCH_TOKENS = (256, 640, 1536)
REALIZER, BASELINE, READING = "realizer", "t5-small-ctranslate2-int8", "reading alone"


class Contest(NamedTuple):
    strings: list[str]
    references: list[str]
    warm_up: list[str]  # other strings
    to_lines: Callable[[list[str]], list[str]]  # what T5 reads of strings
    times_reading: bool = False


def parse_options(parser: argparse.ArgumentParser, model: str, output: str) -> argparse.Namespace:
    parser.add_argument("--model", default=model, help="the realizer's name or folder")
    parser.add_argument("--sentences", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--against", default=FIRST_RELEASE, metavar="COMMIT")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--t5-folder", type=Path, default="results/cache/t5-small-int8")
    parser.add_argument("--output", type=Path, default=output)
    options = parser.parse_args()
    if min(options.sentences, options.rounds) < 1:
        parser.error("--sentences and --rounds must be at least 1")
    return options


def run_contest(contest: Contest, options: argparse.Namespace) -> None:
    convert_once(options.t5_folder)
    lines = contest.to_lines(contest.strings)
    t5 = fastest_t5(options.t5_folder, lines, contest.references)
    references = t5.tokenize(contest.references)

    def t5_speed() -> float:
        start = time.perf_counter()
        texts = t5.generate(contest.to_lines(contest.strings), references, BEAM)
        return len(texts) / (time.perf_counter() - start)

    def our_speed(environment: dict[str, str], model: str | None, **loading: int) -> float:
        task = {"strings": contest.strings, "warm_up": contest.warm_up, "beam": BEAM}
        command = [sys.executable, Path(__file__).with_name("timed.py")]
        given = json.dumps(task | {"model": model, "loading": loading})
        return float(subprocess.check_output(command, input=given, text=True, env=environment))

    with TemporaryDirectory() as scratch:
        present, earlier = environments(options.against, Path(scratch))
        runs = {
            (REALIZER, "present"): partial(our_speed, present, options.model, jobs=THREADS),
            (REALIZER, options.against): partial(our_speed, earlier, options.model),
            (BASELINE, ""): t5_speed,
        }
        if contest.times_reading:
            runs[READING, "present"] = partial(our_speed, present, None)
            runs[READING, options.against] = partial(our_speed, earlier, None)
        speeds = in_turns(runs, options.rounds)

    lengths = [statistics.mean(map(len, side)) for side in (t5.tokenize_inputs(lines), references)]
    settings = {
        REALIZER: f"model:{Path(options.model).name}|beam:{BEAM}|cores:{THREADS}",
        BASELINE: f"{t5.settings}|beam:{BEAM}|tokens in:{lengths[0]:.1f}|out:{lengths[1]:.1f}",
        READING: "cores:1",
    }
    medians = {name: statistics.median(values) for name, values in speeds.items()}

    def ratio(system: str, code: str, other: tuple[str, str]) -> float | None:
        return round(medians[system, code] / medians[other], 1) if other in medians else None

    rows = [
        {
            "system": system,
            "code": code,
            "sentences_per_second": round(medians[system, code], 1),
            "slowest_round": round(min(values), 1),
            "fastest_round": round(max(values), 1),
            "times_t5": None if system == READING else ratio(system, code, (BASELINE, "")),
            "times_release": ratio(system, code, (system, options.against)),
            "sentences": len(references),
            "rounds": options.rounds,
            "settings": settings[system],
        }
        for (system, code), values in speeds.items()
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
