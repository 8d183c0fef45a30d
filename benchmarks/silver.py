"""Whether the silver stage's memory is flat, and whether a killed run resumes.

python benchmarks/silver.py
python benchmarks/silver.py --sentences 2000 --output silver.csv

The parser is the tests' stand-in, which answers at once with an MRS of one predication. So the
figures are the pipeline's own overhead. They say nothing of ACE's speed, memory or coverage.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq
from reporting import report

from sem2text.io import SCRATCH_SUFFIX, read_json, write_json

STAND_IN = Path(__file__).resolve().parents[1] / "tests/ace/stand_in.py"
SHARDS = 10  # at either size, so that a parse job's input grows with the sample
MRS = r"[ LTOP: h0 INDEX: e2 RELS: < [ _\1_v_1<3:11> LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ]"
# One sentence in 10,000 crashes the parser, and one in ten has no parse.
GRAMMAR = [
    {"pattern": r"It (v\d+0001)\.", "mrs": MRS, "fault": "crash-within"},
    {"pattern": r"It (v\d+[1-9])\.", "mrs": MRS},
]
MIX, COVERAGE = "results/training-sets/mixed/train.parquet", "results/silver/raw/coverage.json"
JOBS = {"sample_matching": "sampling", "parse_shard": "parse job", "write_training_set": "mix"}
# Every job reports on itself as it ends: Snakemake only polls, and misses the peaks of short jobs.
METER = """
import atexit, json, sys, time

@atexit.register
def record():
    if "sem2text.pipeline.job" in sys.orig_argv:
        from sem2text.hardware import peak_memory_mb

        name = json.loads(sys.orig_argv[-2])["function"].rpartition(".")[2]
        with open("jobs.jsonl", "a") as log:
            print(json.dumps([name, peak_memory_mb(), time.process_time()]), file=log)
"""


class Run:
    """A working folder in which `size` sentences are sampled from twice as many."""

    def __init__(self, scratch: Path, size: int) -> None:
        self.size, self.folder = size, scratch / str(size)
        self.parsed = self.folder / "results/silver/raw/parsed"
        self.folder.mkdir()
        with (self.folder / "raw.txt").open("w") as raw:
            raw.writelines(f"It v{number:07}.\n" for number in range(2 * size))
        (self.folder / "grammar").write_text("".join(f"{json.dumps(e)}\n" for e in GRAMMAR))
        (self.folder / "sitecustomize.py").write_text(METER)
        config = {
            "run": ["mixed"],
            "ace": {"executable": str(STAND_IN), "grammar": "grammar"},
            "silver": {"raw": {"files": ["raw.txt"], "sentences": size, "shards": SHARDS}},
            "experiments": {"mixed": {"corpus": "sample", "data": {"silver": "raw"}}},
        }
        write_json(self.folder / "silver.json", config)

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "sem2text", "run", *arguments]
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        with (self.folder / "terminal.log").open("wb") as log:
            return subprocess.Popen(
                [*command, "--cores", "1", "--configfile", "silver.json"],
                cwd=self.folder,
                env=os.environ | {"PYTHONPATH": str(self.folder), "PATH": path},
                stdout=log,
                stderr=log,
                process_group=0,
            )

    def finish(self, *arguments: str) -> None:
        with self.start(*arguments) as snakemake:
            try:
                if snakemake.wait():
                    self.fail()
            except KeyboardInterrupt:  # which does not reach its group
                os.killpg(snakemake.pid, signal.SIGINT)
                raise

    def kill_halfway(self, *targets: str) -> Path:
        """SIGKILL Snakemake and its job in the middle of a shard, and return that shard."""
        with self.start(*targets) as snakemake:
            try:
                while len(self.shards()) < SHARDS // 2 or not (drafts := self._drafts()):
                    if snakemake.poll() is not None:
                        self.fail()
                    time.sleep(0.05)
                time.sleep(self.size / SHARDS * 0.0002)  # far less than a shard takes
            finally:
                if snakemake.returncode is None:
                    os.killpg(snakemake.pid, signal.SIGKILL)
        return self.parsed / drafts[0].name

    def fail(self) -> None:
        sys.exit((self.folder / "terminal.log").read_text()[-3000:])

    def shards(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.parsed.glob("*.parquet")}

    def jobs(self) -> list[tuple[str, float, float]]:
        return list(map(json.loads, (self.folder / "jobs.jsonl").read_text().splitlines()))

    def _drafts(self) -> list[Path]:
        return list(self.parsed.glob(f".*{SCRATCH_SUFFIX}/*.parquet"))


def usage(run: Run) -> dict[str, float]:
    figures = {}
    for function, job in JOBS.items():
        peaks, seconds = zip(*(row[1:] for row in run.jobs() if row[0] == function), strict=True)
        figures[f"{job}: peak RSS, MB"] = round(max(peaks))
        figures[f"{job}: CPU seconds, summed"] = round(sum(seconds), 1)
    rows = pq.read_table(list(run.shards()), columns=["text", "mrs"]).to_pylist()
    wrong = sum(f"_{row['text'][3:-1]}_v_1" not in row["mrs"] for row in rows if row["mrs"])
    crashes = read_json(run.folder / COVERAGE)["failures"].get("crash", 0)
    causing = sum(row["text"].endswith("0001.") for row in rows)
    return figures | {
        "sentences without a row": run.size - len(rows),
        "sentences with another's MRS": wrong,
        "sentences that crash the parser": causing,
        "sentences lost to crashes": crashes,
    }


def killed_and_resumed(run: Run) -> dict[str, float]:
    interrupted = run.kill_halfway(MIX, COVERAGE)
    finished, earlier_jobs = run.shards(), len(run.jobs())
    run.finish("--unlock")
    run.finish(MIX, COVERAGE)
    figures = usage(run) | {
        "shards finished before SIGKILL": len(finished),
        "shards parsed after it": sum(job[0] == "parse_shard" for job in run.jobs()[earlier_jobs:]),
        "finished shards redone": len(finished.items() - run.shards().items()),
    }
    # An undisturbed parse of the interrupted shard has to give the same bytes, and the same mix.
    compared = [interrupted, run.folder / MIX]
    resumed = [path.read_bytes() for path in compared]
    for path in compared:
        path.unlink()
    run.finish(MIX, COVERAGE)
    changed = sum(path.read_bytes() != old for path, old in zip(compared, resumed, strict=True))
    return figures | {"files that differ once that shard is parsed undisturbed": changed}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sentences", type=int, default=100_000, help="a tenth are run too")
    parser.add_argument("--output", type=Path, default="results/published/silver.csv")
    options = parser.parse_args()
    if options.sentences < 2000:
        parser.error("--sentences must be at least 2000, or a shard ends before it can be killed")
    with TemporaryDirectory() as scratch:
        small, large = (Run(Path(scratch), options.sentences // part) for part in (10, 1))
        print(f"{small.size} sentences", file=sys.stderr)
        small.finish(MIX, COVERAGE)
        figures = {small.size: usage(small)}
        print(f"{large.size} sentences, killed halfway and resumed", file=sys.stderr)
        figures[large.size] = killed_and_resumed(large)
    rows = [
        {"parser": "stand-in", "sentences": size, "measure": measure, "value": value}
        for size, measures in figures.items()
        for measure, value in measures.items()
    ]
    report(rows, options.output)


if __name__ == "__main__":
    main()
