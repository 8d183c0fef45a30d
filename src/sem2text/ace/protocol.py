"""What ACE is sent and what its answers mean, in parsing and in generating."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import IO, Any, NamedTuple
from unittest.mock import patch

from sem2text.ace.settings import Ace
from sem2text.data.examples import NO_RESULT

# What ACE can be sent, and what its answers mean.

MAX_SENTENCE_BYTES = 10_238  # the parser takes the rest of a longer line for the next sentence

# Why an item has no answer. Details, if any, follow a colon.
TIMEOUT = "timeout"
RAM_LIMIT = "RAM limit"
TOO_MANY_WORDS = "too many words"
NOT_IN_GRAMMAR = "not in the grammar"
OTHER_ERROR = "other error"
CRASH = "crash"
HANG = "hang"
GARBLED = "garbled answer"
OUT_OF_STEP = "answer out of step"
BLANK = "blank"
TOO_LONG = "too long"
MARKUP = "starts with <DOC"
UNBALANCED = "unbalanced brackets"

_CAUSES = {
    "timeout": TIMEOUT,
    "out of time": TIMEOUT,
    "RAM": RAM_LIMIT,
    "too many words": TOO_MANY_WORDS,
    "lexical gap": NOT_IN_GRAMMAR,
    "not in index": NOT_IN_GRAMMAR,
}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f\ufeff]")  # colours too
_TOKEN_OF_LETTERS = re.compile(r'>, \d+, "([A-Za-z]+)"')


class Answer(NamedTuple):
    result: str | None = None  # the best MRS or text
    error: str | None = None  # why there is none


def one_line(text: str) -> str:
    """A line break would make two items of one, and a null character would cut it short."""
    return " ".join(_INVISIBLE.sub(" ", text).split())


def why_unparsable(sentence: str) -> str | None:
    """The cause, if sending this line would not give exactly one answer."""
    if not sentence:
        return BLANK
    if len(sentence.encode()) > MAX_SENTENCE_BYTES:
        return TOO_LONG
    return MARKUP if sentence.startswith("<DOC") else None


def read_answer(response: Mapping[str, Any], field: str) -> Answer:
    """A result counts even if a limit then cut off the search for more."""
    if response["results"]:
        return Answer(response["results"][0][field])
    message = response.get("error")
    if not message:
        return Answer(error=NO_RESULT)
    causes = (cause for words, cause in _CAUSES.items() if words in message)
    return Answer(error=next(causes, f"{OTHER_ERROR}: {message[:200]}"))


def has_tokens_of(response: Mapping[str, Any], sentence: str) -> bool:
    """Whether the tokens that the parser reports, if any, are those of this sentence.

    Most must be, not all: the grammar rewrites some words, and joins others across markup.
    """
    words = _TOKEN_OF_LETTERS.findall(response.get("tokens", {}).get("initial", ""))
    letters = re.sub("[^a-z]", "", sentence.lower())
    return not words or 2 * sum(word.lower() in letters for word in words) > len(words)


# PyDelphin's clients, each tied to a single ACE process that we control.

# The import would set this process's locale, and fail if the user's is not installed.
with patch("locale.setlocale"):
    from delphin import ace

_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# Every whole answer has its time. PyDelphin counts empty lines or waits for `:results`, and so
# hangs or falls out of step on some. A read gives the empty string only at the end of the output.
_LAST_LINE = re.compile(r"\(:total \. |\A\Z")


class Client(ace.ACEProcess):  # type: ignore[misc]
    """PyDelphin starts ACE again behind its caller's back, and has no say in how it starts."""

    def __init__(
        self,
        program: Path,
        version: tuple[int, ...],
        grammar: Path,
        options: list[str],
        group: int,
        stderr: IO[bytes],
    ) -> None:
        self._version, self._group = version, group
        environment = os.environ | {"LC_ALL": _UTF8_LOCALE}
        # PyDelphin adds to the list that it is given.
        super().__init__(grammar, [*options], program, environment, stderr=stderr)

    @property
    def ace_version(self) -> tuple[int, ...]:
        return self._version

    def accepts(self, item: str) -> bool:
        return bool(self._validate_input(item))

    def close(self) -> None:
        """ACE's exit status tells nothing: it is 255 also when no item had a result."""
        self._p.kill()
        with suppress(BrokenPipeError):
            self._p.stdin.close()
        self._p.stdout.close()
        self._p.wait()

    def _open(self) -> None:
        if self.run_infos:
            return
        self.run_infos.append({})
        self._p: Any = subprocess.Popen(
            [self.executable, "-g", self.grm, *self._cmdargs, *self.cmdargs],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            env=self.env,
            encoding="utf-8",
            process_group=self._group,
        )

    def _result_lines(self, termini: object = None) -> list[str]:
        lines = super()._result_lines([_LAST_LINE])
        if not (lines and _LAST_LINE.search(lines[-1])):
            raise EOFError
        # What comes before the first pair is stray output, such as a wrapper script's greeting.
        return list(dropwhile(lambda line: not line.lstrip().startswith("(:"), lines))


class Parser(Client, ace.ACEParser):  # type: ignore[misc]
    pass


class Generator(Client, ace.ACEGenerator):  # type: ignore[misc]
    pass


# How parsing and generating differ.

_FIRST_WITH_MAX_WORDS = (0, 9, 26)


class Task(NamedTuple):
    client: type[Client]
    options: Callable[[Ace, tuple[int, ...]], list[str]]  # for these settings and this version
    field: str  # of a result
    probe: str  # an item that any English Resource Grammar has a result for
    why_refused: Callable[[str], str | None]
    is_answer_to: Callable[[Mapping[str, Any], str], bool]


def _limits(settings: Ace) -> list[str]:
    return [
        *(["--timeout", str(settings.timeout_seconds)] if settings.timeout_seconds else []),
        *["--max-chart-megabytes", str(settings.chart_megabytes)],
        *["--max-unpack-megabytes", str(settings.unpack_megabytes)],
    ]


def _parser_options(settings: Ace, version: tuple[int, ...]) -> list[str]:
    length = ["--max-words", str(settings.max_words)] if version >= _FIRST_WITH_MAX_WORDS else []
    return ["-n", "1", *_limits(settings), *length]


PARSE = Task(Parser, _parser_options, "mrs", "It rained.", why_unparsable, has_tokens_of)
GENERATE = Task(
    Generator,
    options=lambda settings, _: ["-n", str(settings.realizations), *_limits(settings)],
    field="surface",
    probe="[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: past MOOD: indicative PROG: - PERF: - ] "
    "RELS: < [ _rain_v_1<3:9> LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ]",
    why_refused=lambda mrs: None if mrs else BLANK,
    is_answer_to=lambda response, mrs: True,  # the generator repeats nothing of its input
)
