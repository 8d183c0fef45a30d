"""Processes that end together, and that cannot outlive this one."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class ProcessGroup:
    """Start a process with `process_group=group.id`; its children then belong to it too."""

    def __init__(self) -> None:
        # The leader waits on a pipe that closes when this process dies, even by SIGKILL, and then
        # kills its own group. A hung ACE would not notice, and Ctrl-C does not reach that group.
        self._leader = subprocess.Popen(
            ["/bin/sh", "-c", "read -r line; kill -s KILL 0"],
            stdin=subprocess.PIPE,
            process_group=0,
        )
        self.id = self._leader.pid
        self.is_overdue = False

    @contextmanager
    def watched(self, seconds: float) -> Iterator[None]:
        """Kill the group if the block takes longer, which ends any read from it or write to it."""
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._give_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def close(self) -> None:
        self._kill()
        self._leader.communicate()

    def _give_up(self) -> None:
        self.is_overdue = True
        self._kill()

    def _kill(self) -> None:
        # No other group can have the id before the leader is waited for. Once all its members
        # are dead, macOS refuses the signal.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.id, signal.SIGKILL)
