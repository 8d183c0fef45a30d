"""A job, and what every rule runs for one: `python -m sem2text.pipeline.job CALL CONTEXT`.

Both are JSON. CALL names a function and holds the arguments that decide its result. CONTEXT holds
the others, such as paths and threads. Snakemake reruns a job only when CALL changes.
"""

import json
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from sem2text.errors import Sem2TextError
from sem2text.io import StrPath, read_json, write_json
from sem2text.pipeline.conda import load_own_libstdcxx
from sem2text.pipeline.digests import code_digest
from sem2text.pipeline.lifeline import follow_lifeline, tie_forks

_SUFFIXES = (".parquet", ".json")
_WRITTEN = ("folder", "output", "resume")


@dataclass(frozen=True)
class Job:
    """A call of one function of the package, with keyword arguments."""

    function: str
    settings: Mapping[str, Any] = field(default_factory=dict)  # all that decides the result
    inputs: Mapping[str, str | list[str]] = field(default_factory=dict)  # files, by parameter
    watched: Iterable[str] = ()  # input files that no parameter takes
    context: Mapping[str, Any] = field(default_factory=dict)  # arguments that decide nothing
    code: str = ""  # by default, the digest of the function's module
    threads: int | None = None  # if the function takes `threads`
    shards: int = 1  # of a training's batches, and so the most GPUs that it can use
    needs: str | None = None  # as in `System`

    @property
    def call(self) -> str:
        """What Snakemake tracks. The job runs again when this changes."""
        code = self.code or code_digest(self.function.rpartition(".")[0])
        call = {"function": self.function, "code": code, "settings": self.settings}
        return json.dumps(call, sort_keys=True)

    def arguments(self, files: Mapping[str, Any], threads: int, gpus: int | None = None) -> str:
        """What Snakemake does not track: the paths, the threads and the rest of the context."""
        own = {"threads": max(threads // self._processes(gpus), 1)} if self.threads else {}
        return json.dumps({**files, **self.context, **own})

    def launcher(self, gpus: int | None) -> list[str]:
        """What comes between `python` and `-m MODULE`, to start a process for each GPU."""
        processes = self._processes(gpus)
        options = "--standalone", "--local-addr=127.0.0.1", f"--nproc-per-node={processes}"
        return ["-m", "torch.distributed.run", *options] if processes > 1 else []

    def _processes(self, gpus: int | None) -> int:
        return min(gpus or 1, self.shards)  # each takes whole shards of a batch


def run_job(call_json: str, context_json: str) -> int:
    call = json.loads(call_json)
    arguments = call["settings"] | json.loads(context_json)
    try:
        _run(call, arguments)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:
        damage = None if isinstance(error, Sem2TextError) else describe_damage(arguments)
        if not damage and not isinstance(error, Sem2TextError | OSError):
            raise
        print(f"sem2text: {damage or error}", file=sys.stderr)
        return 1
    return 0


def _run(call: dict[str, Any], arguments: dict[str, Any]) -> None:
    inputs = (file for _, file in input_artifacts(arguments))
    if "resume" in arguments and is_trained(arguments["folder"], call, inputs):
        print(f"{arguments['folder']}: an earlier attempt finished it", file=sys.stderr)
    else:
        module, _, function = call["function"].rpartition(".")
        getattr(import_module(module), function)(**arguments)


def input_artifacts(arguments: Mapping[str, Any]) -> Iterator[tuple[Path, Path]]:
    """Each table and JSON file that a job reads, after the path that names it or its folder."""
    for name, value in arguments.items():
        for item in value if isinstance(value, list) else [value]:
            if name not in _WRITTEN and isinstance(item, str) and "/" in item:
                path = Path(item)
                files = sorted(path.iterdir()) if path.is_dir() else [path]
                yield from ((path, f) for f in files if f.suffix in _SUFFIXES and f.is_file())


def describe_damage(arguments: Mapping[str, Any]) -> str | None:
    """A message about the first input that cannot be read. pyarrow's own seldom name the file."""
    for artifact, file in input_artifacts(arguments):
        try:
            _read(file)
        except (OSError, ValueError, NotImplementedError) as error:
            cause = " ".join(str(error).split())[:200]
            return f"{file}: damaged ({cause}); delete {artifact} to have it made again"
    return None


def _read(file: Path) -> None:
    if file.suffix == ".json":
        read_json(file)
        return
    import pyarrow.parquet as pq  # many jobs never need it

    with pq.ParquetFile(file) as table:
        for batch in table.iter_batches():
            batch.validate(full=True)


def note_path(folder: StrPath) -> Path:
    return Path(folder).with_name(f".{Path(folder).name}.started")


def is_trained(folder: StrPath, call: Any, inputs: Iterable[Path]) -> bool:
    """Whether an earlier attempt wrote `folder` and was then killed. If not, note this attempt.

    Its checkpoint is gone by then. The note says what is being trained, and which model was there
    before. It stays until Snakemake has recorded the job, so that a forced rerun does train again.
    """
    training = [call, {str(path): path.stat().st_mtime_ns for path in inputs}]
    record, note = Path(folder, "training.json"), note_path(folder)
    model = record.stat().st_mtime_ns if record.exists() else None
    if model and note.exists():
        earlier = read_json(note)
        if earlier["training"] == training and earlier["model"] != model:
            return True
    write_json(note, {"training": training, "model": model})
    return False


if __name__ == "__main__":
    load_own_libstdcxx()
    follow_lifeline()
    tie_forks()
    sys.exit(run_job(*sys.argv[1:]))
