"""How parsing and generating differ."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sem2text.ace.clients import Client, Generator, Parser
from sem2text.ace.protocol import BLANK, has_tokens_of, why_unparsable
from sem2text.ace.settings import Ace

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
