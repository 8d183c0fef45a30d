"""Talking to ACE, so that its crashes, hangs and stray answers cost at most one item."""

import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple, cast

from delphin.util import SExpr

from sem2text.ace.install import HOW_TO_GET, check_installed, find_program, read_version
from sem2text.ace.settings import Ace
from sem2text.data.treebanks import NO_RESULT
from sem2text.errors import InputError
from sem2text.io import StrPath

MAX_SENTENCE_BYTES = 10_238  # the parser takes the rest of a longer line for the next sentence

# Why an item has no answer. Details, if any, follow a colon.
OTHER_ERROR = "other error"
CRASH = "crash"
HANG = "hang"
GARBLED = "garbled answer"
OUT_OF_STEP = "answer out of step"
BLANK = "blank"
TOO_LONG = "too long"
MARKUP = "starts with <DOC"
UNBALANCED = "unbalanced brackets"
# The causes that ACE gives itself, by words in its message.
_CAUSES = {
    "timeout": "timeout",
    "out of time": "timeout",
    "RAM": "RAM limit",
    "too many words": "too many words",
    "lexical gap": "not in the grammar",
    "not in index": "not in the grammar",
}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f\ufeff]")  # colours too
_TOKEN_OF_LETTERS = re.compile(r'>, \d+, "([A-Za-z]+)"')
_GRAMMAR_NAME = re.compile(r'NOTE: tsdb run:.*\(:grammar \. "([^"]*)"')
_NOTES = ("NOTE: ", "WARNING: ", "ERROR: ", "SENT: ", "SKIP: ")
_CLOSING_NOTE = "NOTE: tsdb parse: "
_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_TSDB_MODE = ("--tsdb-notes", "--tsdb-stdout", "--report-labels")
_FIRST_WITH_MAX_WORDS = (0, 9, 26)
# The parser of S-expressions checks nothing, so a damaged answer raises whatever it happens to.
_READING_ERRORS = (AssertionError, AttributeError, LookupError, TypeError, ValueError)
_STDERR_BYTES = 500

Response = Mapping[str, Any]  # the fields of an answer, by names such as `:results`


class Answer(NamedTuple):
    result: str | None = None  # the best MRS or text
    error: str | None = None  # why there is none


def one_line(text: str) -> str:
    """Put the text on one line: a line break would make two items, and a null cut it short."""
    return " ".join(_INVISIBLE.sub(" ", text).split())


def why_unparsable(sentence: str) -> str | None:
    """Return the cause, if sending this line would not give exactly one answer."""
    if not sentence:
        return BLANK
    if len(sentence.encode()) > MAX_SENTENCE_BYTES:
        return TOO_LONG
    return MARKUP if sentence.startswith("<DOC") else None


def _why_not_an_mrs(mrs: str) -> str | None:
    """Return the cause, if the generator would wait for more than this line."""
    if not mrs:
        return BLANK
    depths = accumulate(1 if bracket == "[" else -1 for bracket in re.findall(r"[\[\]]", mrs))
    return None if (1, 0) in pairwise(depths) else UNBALANCED


def _read_answer(response: Response, field: str) -> Answer:
    """Return the best result, even if a limit then cut off the search for more, or the cause."""
    if response.get(":results"):
        return Answer(dict(response[":results"][0])[field].strip())
    message = response.get(":error", "").strip()
    if not message:
        return Answer(error=NO_RESULT)
    causes = (cause for words, cause in _CAUSES.items() if words in message)
    return Answer(error=next(causes, f"{OTHER_ERROR}: {message[:200]}"))


def has_tokens_of(response: Response, sentence: str) -> bool:
    """Whether the tokens that the parser reports, if any, are those of this sentence.

    Most must be, not all: the grammar rewrites some words, and joins others across markup.
    """
    words = _TOKEN_OF_LETTERS.findall(response.get(":p-input", ""))
    letters = re.sub("[^a-z]", "", sentence.lower())
    return not words or 2 * sum(word.lower() in letters for word in words) > len(words)


class _Client:
    """One ACE process, which ends each answer with the S-expressions of [incr tsdb()].

    PyDelphin's clients will not do: they start ACE again unasked, give no say in how it starts,
    and hang or fall out of step on some answers.
    """

    def __init__(self, command: Sequence[StrPath], group: int, stderr: IO[bytes]) -> None:
        self.grammar_name: str | None = None  # such as `ERG (2025)`, if ACE says so
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | {"LC_ALL": _UTF8_LOCALE},
            encoding="utf-8",
            process_group=group,
        )
        self._input = cast(IO[str], self._process.stdin)
        self._output = cast(IO[str], self._process.stdout)

    def exchange(self, item: str) -> Iterator[str]:
        """Send a line, and yield those that come. Raises EOFError or OSError if ACE has ended."""
        print(item, file=self._input, flush=True)
        for line in self._output:
            if grammar := _GRAMMAR_NAME.match(line):
                self.grammar_name = grammar[1]
            yield line.rstrip()
        raise EOFError

    def close(self) -> None:
        """Kill ACE. Its exit status tells nothing: it is 255 also when no item had a result."""
        self._process.kill()
        with suppress(BrokenPipeError):
            self._input.close()
        self._output.close()
        self._process.wait()


def read_tsdb_answer(lines: Iterator[str]) -> Response:
    """Take the lines of one answer under `--tsdb-stdout`."""
    kept: list[str] = []
    for line in lines:
        # What comes before the first pair is stray output, such as a wrapper's greeting.
        if not line.startswith(_NOTES) and (kept or line.lstrip().startswith("(:")):
            kept.append(line)
        if "(:total . " in line:  # every whole answer has its time
            break
    return _read_pairs(" ".join(filter(None, kept)))


def read_plain_answer(lines: Iterator[str]) -> Response:
    """Take one answer of the generator under `--tsdb-notes` alone: its texts, and then a note."""
    texts: list[str] = []
    for line in lines:
        if line.startswith(_CLOSING_NOTE):
            results = [[(":surface", text)] for text in texts]
            return {":results": results, **_read_pairs(line.removeprefix(_CLOSING_NOTE).strip())}
        if not line or _GRAMMAR_NAME.match(line):  # no answer has these inside
            texts.clear()
        elif not line.startswith(_NOTES):
            texts.append(line)
    raise EOFError


def _read_pairs(text: str) -> Response:
    pairs = {}
    while text:
        pair, rest = SExpr.parse(text)
        if len(pair) != 2:
            break
        pairs[pair[0]], text = pair[1], rest.lstrip()
    return pairs


class Task(NamedTuple):
    """How parsing and generating differ."""

    verb: str
    options: Callable[[Ace, tuple[int, ...]], list[str]]  # for these settings and this version
    read: Callable[[Iterator[str]], Response]
    field: str  # of a result
    probe: str  # an item that any English Resource Grammar has a result for
    why_refused: Callable[[str], str | None]
    is_answer_to: Callable[[Response, str], bool]


def _limits(settings: Ace) -> list[str]:
    return [
        *(["--timeout", str(settings.timeout_seconds)] if settings.timeout_seconds else []),
        *["--max-chart-megabytes", str(settings.chart_megabytes)],
        *["--max-unpack-megabytes", str(settings.unpack_megabytes)],
    ]


def _parser_options(settings: Ace, version: tuple[int, ...]) -> list[str]:
    length = ["--max-words", str(settings.max_words)] if version >= _FIRST_WITH_MAX_WORDS else []
    return ["-n", "1", *_limits(settings), *length, *_TSDB_MODE]


def _generator_options(settings: Ace, _version: tuple[int, ...]) -> list[str]:
    # With --tsdb-stdout, -n would limit the whole process, and quotes in a text go unescaped.
    return ["-e", "--tsdb-notes", "-n", str(settings.realizations), *_limits(settings)]


PARSE = Task(
    "parse", _parser_options, read_tsdb_answer, ":mrs", "It rained.", why_unparsable, has_tokens_of
)
GENERATE = Task(
    verb="generate",
    options=_generator_options,
    read=read_plain_answer,
    field=":surface",
    probe="[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: past MOOD: indicative PROG: - PERF: - ] "
    "RELS: < [ _rain_v_1<3:9> LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ]",
    why_refused=_why_not_an_mrs,
    is_answer_to=lambda response, mrs: True,  # the generator repeats nothing of its input
)


class _ProcessError(Exception):
    """The process can no longer be trusted. The message is the cause."""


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
        self._is_overdue = False

    @contextmanager
    def watched(self, seconds: float) -> Iterator[None]:
        """Kill the group if the block takes longer, which ends any read or write, as a hang."""
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._time_out)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            if self._is_overdue:
                raise _ProcessError(HANG)

    def close(self) -> None:
        self._kill()
        self._leader.communicate()

    def _time_out(self) -> None:
        self._is_overdue = True
        self._kill()

    def _kill(self) -> None:
        # No other group can have the id before the leader is waited for. Once all its members
        # are dead, macOS refuses the signal.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.id, signal.SIGKILL)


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
                with self._group.watched(self._settings.watchdog_seconds):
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
            self._client = _Client(command, self._group.id, self._stderr)
            stack.callback(self._client.close)
            self._probe()
            self._running = stack.pop_all()

    def _probe(self) -> None:
        try:
            with self._group.watched(self._settings.startup_seconds):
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
            response = self._task.read(self._client.exchange(line))
            if ":total" not in response:
                raise _ProcessError(GARBLED)
            if not self._task.is_answer_to(response, line):
                raise _ProcessError(OUT_OF_STEP)
            return _read_answer(response, self._task.field)
        except (EOFError, OSError) as error:
            raise _ProcessError(CRASH) from error
        except _READING_ERRORS as error:
            raise _ProcessError(GARBLED) from error

    def _end_of_stderr(self) -> str:
        size = self._stderr.seek(0, os.SEEK_END)
        self._stderr.seek(max(size - _STDERR_BYTES, 0))
        words = one_line(self._stderr.read().decode(errors="replace"))
        return f" It said: {words}" if words else ""
