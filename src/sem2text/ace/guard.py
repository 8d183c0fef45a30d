"""An ACE whose crashes, hangs and stray answers cost at most the item that caused them."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from sem2text.ace.install import HOW_TO_GET, check_installed, find_program, read_version
from sem2text.ace.protocol import (
    CRASH,
    GARBLED,
    HANG,
    OUT_OF_STEP,
    Answer,
    Client,
    Task,
    one_line,
    read_answer,
)
from sem2text.ace.settings import Ace
from sem2text.errors import InputError
from sem2text.io import StrPath

# The parser of S-expressions checks nothing, so a damaged answer raises whatever it happens to.
_READING_ERRORS = (AssertionError, AttributeError, LookupError, TypeError, ValueError)
_STDERR_BYTES = 500


class _ProcessGroup:
    """Processes that end together, and that cannot outlive this one.

    Start a process with `process_group=group.id`; its children then belong to it too.
    """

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
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._time_out)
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

    def _time_out(self) -> None:
        self.is_overdue = True
        self._kill()

    def _kill(self) -> None:
        # No other group can have the id before the leader is waited for. Once all its members
        # are dead, macOS refuses the signal.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.id, signal.SIGKILL)


class _ProcessError(Exception):
    """The process can no longer be trusted. The message is the cause."""


class GuardedAce:
    """Follows each item with the task's probe, and believes an answer only if the probe's is next.

    Answers do not name their items, so nothing else shows that ACE gave exactly one and lived.
    """

    def __init__(self, task: Task, executable: StrPath, grammar: StrPath, settings: Ace) -> None:
        if not (settings.watchdog_seconds > 0 and settings.startup_seconds > 0):
            raise InputError("ACE's watchdog_seconds and startup_seconds must be above 0")
        check_installed(executable, grammar)
        self._task, self._grammar, self._settings = task, Path(grammar), settings
        self._program = find_program(executable)
        self.version = read_version(self._program)
        self._running = ExitStack()
        self._start()

    @property
    def grammar_name(self) -> str | None:
        return self._client.grammar_name

    def ask(self, item: str) -> Answer:
        """Return ACE's answer. Raises InputError only if ACE cannot be started again."""
        line = one_line(item)
        if cause := self._task.why_refused(line):
            return Answer(error=cause)
        # A process can fail for reasons of its own. Only a new one proves the item at fault.
        for _ in range(2):
            try:
                with self._watched(self._settings.watchdog_seconds):
                    answer = self._exchange(line)
                    self._check_step()
                return answer
            except _ProcessError as error:
                cause = str(error)
            self.close()
            self._start()
        return Answer(error=cause)

    def close(self) -> None:
        self._running.close()

    def _start(self) -> None:
        with ExitStack() as stack:
            self._stderr = stack.enter_context(TemporaryFile())
            self._group = stack.enter_context(closing(_ProcessGroup()))
            options = self._task.options(self._settings, self.version.number)
            command: list[StrPath] = [self._program, "-g", self._grammar.expanduser(), *options]
            self._client = Client(command, self._group.id, self._stderr)
            stack.callback(self._client.close)
            self._probe()
            self._running = stack.pop_all()

    def _probe(self) -> None:
        try:
            with self._watched(self._settings.startup_seconds):
                self._probe_answer = self._exchange(self._task.probe)
                self._check_step()
            cause = self._probe_answer.error
        except _ProcessError as error:
            cause = str(error)
        if cause:
            raise InputError(
                f"{self._grammar}: with this grammar, {self.version.line} cannot "
                f"{self._task.verb} 'It rained.' ({cause}).{self._end_of_stderr()}\n"
                f"An image works only in the version of ACE that compiled it.\n{HOW_TO_GET}"
            )

    def _check_step(self) -> None:
        if self._exchange(self._task.probe) != self._probe_answer:
            raise _ProcessError(OUT_OF_STEP)

    def _exchange(self, line: str) -> Answer:
        try:
            response = self._client.exchange(line)
            if ":total" not in response:
                raise _ProcessError(GARBLED)
            if not self._task.is_answer_to(response, line):
                raise _ProcessError(OUT_OF_STEP)
            return read_answer(response, self._task.field)
        except (EOFError, OSError) as error:
            raise _ProcessError(CRASH) from error
        except _READING_ERRORS as error:
            raise _ProcessError(GARBLED) from error

    @contextmanager
    def _watched(self, seconds: float) -> Iterator[None]:
        try:
            with self._group.watched(seconds):
                yield
        finally:
            if self._group.is_overdue:
                raise _ProcessError(HANG)

    def _end_of_stderr(self) -> str:
        size = self._stderr.seek(0, os.SEEK_END)
        self._stderr.seek(max(size - _STDERR_BYTES, 0))
        words = one_line(self._stderr.read().decode(errors="replace"))
        return f" It said: {words}" if words else ""
