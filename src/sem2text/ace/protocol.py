"""What ACE is sent and what its answers mean, in parsing and in generating."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import IO, Any, NamedTuple, cast

from delphin.util import SExpr

from sem2text.ace.settings import Ace
from sem2text.data.treebanks import NO_RESULT
from sem2text.io import StrPath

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
_GRAMMAR_NAME = re.compile(r'NOTE: tsdb run:.*\(:grammar \. "([^"]*)"')
_NOTES = ("NOTE: ", "WARNING: ", "ERROR: ", "SENT: ", "SKIP: ")
_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_TSDB_MODE = ("--tsdb-notes", "--tsdb-stdout", "--report-labels")
_FIRST_WITH_MAX_WORDS = (0, 9, 26)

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


def read_answer(response: Response, field: str) -> Answer:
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


class Client:
    """One ACE process, which answers in the S-expressions of [incr tsdb()].

    PyDelphin's clients will not do: they start ACE again unasked, give no say in how it starts,
    and hang or fall out of step on some answers.
    """

    def __init__(self, command: Sequence[StrPath], group: int, stderr: IO[bytes]) -> None:
        self.grammar_name: str | None = None  # such as `ERG (2025)`, if ACE says so
        self._process = subprocess.Popen(
            [*command, *_TSDB_MODE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | {"LC_ALL": _UTF8_LOCALE},
            encoding="utf-8",
            process_group=group,
        )
        self._input = cast(IO[str], self._process.stdin)
        self._output = cast(IO[str], self._process.stdout)

    def exchange(self, item: str) -> Response:
        """Send a line and read its answer. Raises EOFError or OSError if ACE has ended."""
        print(item, file=self._input, flush=True)
        lines: list[str] = []
        for line in self._output:
            if grammar := _GRAMMAR_NAME.match(line):
                self.grammar_name = grammar[1]
            # What comes before the first pair is stray output, such as a wrapper's greeting.
            elif not line.startswith(_NOTES) and (lines or line.lstrip().startswith("(:")):
                lines.append(line.rstrip())
            if "(:total . " in line:  # every whole answer has its time
                return _read_pairs(" ".join(filter(None, lines)))
        raise EOFError

    def close(self) -> None:
        """Kill ACE. Its exit status tells nothing: it is 255 also when no item had a result."""
        self._process.kill()
        with suppress(BrokenPipeError):
            self._input.close()
        self._output.close()
        self._process.wait()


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
    return ["-n", "1", *_limits(settings), *length]


def _generator_options(settings: Ace, _version: tuple[int, ...]) -> list[str]:
    return ["-e", "--tsdb-notes", "-n", str(settings.realizations), *_limits(settings)]


PARSE = Task("parse", _parser_options, ":mrs", "It rained.", why_unparsable, has_tokens_of)
GENERATE = Task(
    verb="generate",
    options=_generator_options,
    field=":surface",
    probe="[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: past MOOD: indicative PROG: - PERF: - ] "
    "RELS: < [ _rain_v_1<3:9> LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ]",
    why_refused=_why_not_an_mrs,
    is_answer_to=lambda response, mrs: True,  # the generator repeats nothing of its input
)
