"""SimpleMRS, alone or as ACE prints it: one item for each sentence, holding its first reading."""

import re
from collections.abc import Iterator

from sem2text.errors import InputError
from sem2text.mrs.reading.notations import STRING, notation
from sem2text.mrs.reading.splitting import Piece, excerpt, skip_between, take_piece
from sem2text.mrs.reading.stream import Stream

NO_PARSE = "ACE gave no parse"

_HEADING = re.compile(r"(SENT|SKIP):", re.IGNORECASE)
_TSDB_ANSWER = re.compile(r"\(:[-a-z]+ \.")
_DERIVATION = " ;  ("
_LINE_BREAKS_AFTER_ANSWER = 3


def split_answers(stream: Stream, format_name: str | None) -> Iterator[Piece]:
    """Readings count as one answer after a SENT line, or in the format `ace`.

    If no format is named, a derivation shows that it is `ace`.
    """
    is_ace = format_name == "ace"
    guessed_away = 0  # readings of the present answer that were skipped on that evidence alone
    is_headed = False
    answer_end = 0
    simplemrs = notation("simplemrs")
    unanswered: Piece | None = None
    in_answer = False
    while (line_breaks := skip_between(stream, simplemrs)) is not None:
        line = stream.line
        in_answer = in_answer and line_breaks < _LINE_BREAKS_AFTER_ANSWER
        if heading := stream.peek(_HEADING):
            is_headed = True
            if unanswered:
                yield unanswered
            sentence = excerpt(stream.take_line()[len(heading[0]) :])
            unanswered, in_answer = Piece(line, error=f"{NO_PARSE} for {sentence}"), False
            if heading[1].upper() == "SKIP":
                yield unanswered
                unanswered = None
        elif stream.peek(_TSDB_ANSWER):
            yield _tsdb_answer(line, stream.take_line())
        else:
            reading = take_piece(stream, simplemrs)
            if not in_answer:
                yield reading
            guessed_away = guessed_away + 1 if in_answer and not (format_name or is_headed) else 0
            answer_end = stream.line + _LINE_BREAKS_AFTER_ANSWER
            if not format_name and stream.has(len(_DERIVATION)):
                is_ace = is_ace or stream.text.startswith(_DERIVATION, stream.position)
            in_answer = in_answer or is_ace or unanswered is not None
            unanswered = None
    if unanswered:
        yield unanswered
    if guessed_away and stream.line < answer_end:
        raise InputError(
            f"its last {guessed_away + 1} graphs may be sentences, or readings of one sentence: "
            "name the format, simplemrs or ace"
        )


def _tsdb_answer(line: int, answer: str) -> Piece:
    if reading := _field("mrs", answer):
        return Piece(line, reading)
    cause = _field("error", answer)
    return Piece(line, error=f"{NO_PARSE}: {cause}" if cause else NO_PARSE)


def _field(name: str, answer: str) -> str | None:
    # Quotes inside other fields are escaped, so this cannot match within a derivation.
    found = re.search(rf"\(:{name} \.\s*({STRING})", answer)
    return re.sub(r"\\(.)", r"\1", found[1][1:-1]) if found else None
