"""DRSs paired with the lines of a file of texts."""

from collections.abc import Iterator
from pathlib import Path

from sem2text.drs.reading.items import Item, Piece, failing
from sem2text.drs.reading.lines import (
    MAX_CHARACTERS,
    Line,
    is_text,
    not_text,
    read_chunks,
    to_lines,
)
from sem2text.drs.reading.sources import read_pieces
from sem2text.errors import InputError
from sem2text.io import StrPath, input_name


def read_with_texts(
    path: StrPath,
    texts_path: StrPath,
    format: str | None = None,  # noqa: A002
) -> Iterator[Item]:
    """Give each item its line of `texts_path`. Raises InputError at once if they do not pair."""
    name = input_name(path)
    lines = _read_lines(texts_path)
    pairs = _pair(list(read_pieces(path, format)), lines, name, str(texts_path))
    return (
        _with_text(piece, line, texts_path).to_item(piece.where(name, number))
        for number, (piece, line) in enumerate(pairs, 1)
    )


def _read_lines(path: StrPath) -> list[Line]:
    try:
        with Path(path).open("rb") as file:
            return list(to_lines(read_chunks(file)))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def _pair(
    pieces: list[Piece], lines: list[Line], name: str, texts_name: str
) -> list[tuple[Piece, Line]]:
    """A blank line is passed over, unless the counts show that it stands for a missing item."""
    texts = [line for line in lines if line.text]
    last_text = texts[-1].number if texts else 0
    by_line = {piece.line: piece for piece in pieces if piece.is_one_line}
    if len(by_line) == len(pieces) and pieces[-1].line == last_text:
        no_drs = [line.number for line in texts if line.number not in by_line]
        no_text = [line.number for line in lines if line.number in by_line and not line.text]
        if no_drs and no_text:
            raise InputError(
                f"{name} and {texts_name} cannot be paired safely: line {no_drs[0]} has no DRS, "
                f"and line {no_text[0]} has no text"
            )
        return [
            (by_line.get(line.number) or Piece(line.number, failing("the line has no DRS")), line)
            for line in lines
            if line.text or line.number in by_line
        ]
    if len(pieces) == len(texts):
        return list(zip(pieces, texts, strict=True))
    if len(pieces) in (last_text, len(lines)):
        return list(zip(pieces, lines, strict=False))
    raise InputError(
        f"the numbers of DRSs and texts differ: {name} has {len(pieces):,}, "
        f"and {texts_name} has {len(texts):,}"
    )


def _with_text(piece: Piece, line: Line, texts_path: StrPath) -> Piece:
    if not line.text:
        cause = f"line {line.number} is blank, so it has no text"
    elif len(line.text) > MAX_CHARACTERS:
        cause = f"line {line.number} is longer than {MAX_CHARACTERS:,} characters"
    elif not is_text(line.text):
        cause = not_text(line.number)
    else:
        return piece._replace(text=line.text)
    return piece._replace(build=failing(f"{texts_path}: {cause}"))
