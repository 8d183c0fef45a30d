"""Clearing what killed runs left in the working folder, provided that no run is alive."""

import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from sem2text.io import SCRATCH_SUFFIX, clear_scratch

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
