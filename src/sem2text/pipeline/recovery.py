"""What makes a run safe to kill: changes to how Snakemake treats attempts, and clearing up."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any
from unittest.mock import patch

from snakemake.jobs import Job  # type: ignore[import-untyped]
from snakemake.scheduling.job_scheduler import JobScheduler  # type: ignore[import-untyped]
from snakemake.shell import shell  # type: ignore[import-untyped]

from sem2text.io import SCRATCH_SUFFIX, clear_scratch
from sem2text.pipeline.job import note_path
from sem2text.pipeline.lifeline import lifeline_variable

# Changes to how Snakemake treats a job's attempts. It has no options for them.
# They rely on every job writing its outputs atomically.

_postprocess: Any = Job.postprocess
_exit_gracefully: Any = JobScheduler.exit_gracefully


def guard_attempts() -> None:
    # Unlike an assignment, `patch` fails if a later Snakemake has no such method.
    patch.object(Job, "remove_existing_output", _keep_outputs).start()
    patch.object(Job, "postprocess", _record_success_only).start()
    patch.object(JobScheduler, "exit_gracefully", _exit_from_a_thread).start()
    reading_end, _ = os.pipe()
    shell._process_args["stdin"] = reading_end  # the only descriptor that reaches a job unused
    os.environ.update(lifeline_variable(reading_end, inherited_as=0))


async def _keep_outputs(job: Any) -> None:
    """Snakemake would delete them first, and an attempt that fails would cost the old ones."""


async def _record_success_only(job: Any, *, error: bool = False, **options: Any) -> None:
    """A failed job stays marked as incomplete, as a killed one does.

    Snakemake would record it as run with the new settings. The next run would then find nothing
    to do, and the scores of the old settings would pass for those of the new.
    """
    if not error:
        await _postprocess(job, **options)
        for output in job.output if job.dag.workflow.is_main_process else ():
            note_path(output).unlink(missing_ok=True)


def _exit_from_a_thread(scheduler: Any, *_: object) -> None:
    """This handler of SIGTERM takes a lock, and hangs if it interrupts the lock's holder."""
    Thread(target=_exit_gracefully, args=[scheduler]).start()


# Clearing what killed runs left in the working folder, provided that no run is alive.

_STATE = Path(".snakemake")
_WRITTEN_FOLDERS = ("results/**", "src/sem2text/models", "docs", ".")


def join_working_folder(*, may_clear: bool) -> None:
    """Count this process as alive in the folder until it ends, in whatever way."""
    _STATE.mkdir(exist_ok=True)
    alive = os.open(_STATE / "alive", os.O_RDWR | os.O_CREAT, 0o666)
    if may_clear and _lock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB):
        shutil.rmtree(_STATE / "locks", ignore_errors=True)
        for folder in _WRITTEN_FOLDERS:
            for scratch in list(Path().glob(f"{folder}/.*{SCRATCH_SUFFIX}")):
                clear_scratch(scratch)
    _lock(alive, fcntl.LOCK_SH)


def _lock(descriptor: int, kind: int) -> bool:
    """This fails on a file system without locks too, and nothing is ever cleared there."""
    with suppress(OSError):
        fcntl.flock(descriptor, kind)
        return True
    return False
