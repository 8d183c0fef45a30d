"""Processes that end when the one that started them does, even if that one gets SIGKILL.

The starter holds the only writing end of a pipe, and the others wait for that pipe to close.
"""

import os
import threading
from contextlib import suppress

_VARIABLE = "SEM2TEXT_LIFELINE"


def lifeline_variable(reading_end: int, inherited_as: int) -> dict[str, str]:
    """What a process needs in its environment to `follow_lifeline`."""
    return {_VARIABLE: f"{inherited_as} {os.fstat(reading_end).st_ino}"}


def follow_lifeline() -> None:
    if _VARIABLE in os.environ:
        descriptor, inode = map(int, os.environ[_VARIABLE].split())
        # The variable can travel further than the pipe, as it does to a cluster's nodes.
        with suppress(OSError):
            if os.fstat(descriptor).st_ino == inode:
                _end_on_close(os.dup(descriptor))


def tie_forks() -> None:
    """Otherwise the workers of a killed job wait forever, and Snakemake waits for them."""
    reading_end, writing_end = os.pipe()
    writer = os.fdopen(writing_end, "wb")

    def in_fork() -> None:
        writer.close()
        _end_on_close(reading_end)

    os.register_at_fork(after_in_child=in_fork)


def _end_on_close(reading_end: int) -> None:
    def wait() -> None:
        os.read(reading_end, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
