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

from sem2text.io import SCRATCH_SUFFIX, check_room, clear_scratch
from sem2text.pipeline.job import note_path
from sem2text.pipeline.lifeline import follow_lifeline, lifeline_variable

_STATE = Path(".snakemake")
_WRITTEN_FOLDERS = ("results/**", "src/sem2text/models", "docs", ".")

_postprocess: Any = Job.postprocess
_exit_gracefully: Any = JobScheduler.exit_gracefully


def guard_run(*, is_main_process: bool) -> None:
    """Make this run safe to kill, and clear up after killed ones. Raises OSError on a full disk."""
    follow_lifeline()
    join_working_folder(may_clear=is_main_process)
    check_room(Path.cwd(), 1 << 18)  # Snakemake's own writing would end in a traceback
    _guard_attempts()


def _guard_attempts() -> None:
    """Change how Snakemake treats a job's attempts, for which it has no options.

    This relies on every job writing its outputs atomically.
    """
    # Unlike an assignment, `patch` fails if a later Snakemake has no such method.
    patch.object(Job, "remove_existing_output", _keep_outputs).start()
    patch.object(Job, "postprocess", _record_success_only).start()
    patch.object(JobScheduler, "exit_gracefully", _exit_from_a_thread).start()
    reading_end, _ = os.pipe()
    shell._process_args["stdin"] = reading_end  # the only descriptor that reaches a job unused
    os.environ.update(lifeline_variable(reading_end, inherited_as=0))


async def _keep_outputs(job: Any) -> None:
    """Leave a job's outputs. Snakemake would delete them, and a failure would cost the old ones."""


async def _record_success_only(job: Any, *, error: bool = False, **options: Any) -> None:
    """Leave a failed job marked as incomplete, as a killed one is.

    Snakemake would record it as run with the new settings. The next run would then find nothing
    to do, and the scores of the old settings would pass for those of the new.
    """
    if not error:
        await _postprocess(job, **options)
        for output in job.output if job.dag.workflow.is_main_process else ():
            note_path(output).unlink(missing_ok=True)


def _exit_from_a_thread(scheduler: Any, *_: object) -> None:
    """Handle SIGTERM in a thread. The handler hangs if it interrupts the holder of its lock."""
    Thread(target=_exit_gracefully, args=[scheduler]).start()


def join_working_folder(*, may_clear: bool) -> None:
    """Count this process as alive in the folder until it ends. If no other is, clear up first."""
    _STATE.mkdir(exist_ok=True)
    alive = os.open(_STATE / "alive", os.O_RDWR | os.O_CREAT, 0o666)
    if may_clear and _lock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB):
        shutil.rmtree(_STATE / "locks", ignore_errors=True)
        for folder in _WRITTEN_FOLDERS:
            for scratch in list(Path().glob(f"{folder}/.*{SCRATCH_SUFFIX}")):
                clear_scratch(scratch)
    _lock(alive, fcntl.LOCK_SH)


def _lock(descriptor: int, kind: int) -> bool:
    """Whether the lock was taken. On a file system without locks, nothing is ever cleared."""
    with suppress(OSError):
        fcntl.flock(descriptor, kind)
        return True
    return False
