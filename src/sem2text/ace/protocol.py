"""What ACE can be sent, and what its answers mean."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from sem2text.data.examples import NO_RESULT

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
