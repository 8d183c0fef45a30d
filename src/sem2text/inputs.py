"""What a user names as input: files, pipes and folders, and the formalism that each holds."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import NamedTuple

from sem2text.drs import DOCUMENT_FILE
from sem2text.errors import InputError
from sem2text.formalisms import DRSS, FORMALISMS, MRSS, Formalism
from sem2text.io import Pipe, StrPath, input_name, is_stdin, open_input, read_chunks
from sem2text.reading import START_CHARACTERS, WHAT_IS_READ, Piece, foreign_format

_ZIP = "PK\x03\x04"
_DOCUMENTS = ("*.drs.*", *("*/" * depth + "d[0-9]*/*.drs.*" for depth in range(5)))
_PROFILE_FILES = ("relations", "result", "result.gz")


class _Input(NamedTuple):
    path: StrPath
    formalism: Formalism | None
    is_alone: bool = False  # or else a fault in it must not stop the others


class Wanted(NamedTuple):
    """The one formalism that a caller reads, and why, as in `mrs-en generates from MRS`."""

    formalism: Formalism
    reason: str


def split_inputs(
    paths: Sequence[StrPath],
    format_name: str | None,
    wanted: Wanted | None,
    warn: Callable[[str], None],
) -> Iterator[tuple[Formalism, Iterator[Piece]]]:
    """The unparsed items of all inputs, in runs of one formalism.

    A lone file that cannot be read raises InputError. Among several, it is an item that fails.
    """
    likely, is_alone = wanted.formalism if wanted else MRSS, len(paths) == 1
    inputs = chain.from_iterable(_expanded(p, format_name, likely, is_alone, warn) for p in paths)
    for formalism, run in groupby(inputs, lambda each: (wanted or each).formalism or MRSS):
        reason = wanted.reason if wanted else ""
        pieces = (_pieces(each, formalism, format_name, reason) for each in run)
        yield formalism, chain.from_iterable(pieces)


def formalism_in(
    path: StrPath, format_name: str | None = None, likely: Formalism | None = None
) -> Formalism | None:
    """What the input plainly holds, leaving it unread. If both would do, only `likely` counts."""
    if format_name:
        return DRSS if str(format_name).lower() in DRSS.formats else MRSS
    with suppress(OSError, InputError):  # the reader meets the same fault, and names it
        if isinstance(path, Pipe):
            return _first_shown(
                ("".join(read_chunks(io.BytesIO(x))) for x in path.starts()), likely
            )
        if Path(path).is_dir():
            return _of_folder(Path(path))
        if Path(path).is_file():  # looking into a pipe would use it up
            with open_input(path) as file:
                return _first_shown(accumulate(read_chunks(file)), likely)
    return None


def _pieces(
    given: _Input, formalism: Formalism, format_name: str | None, reason: str
) -> Iterator[Piece]:
    name = input_name(given.path)
    try:
        if given.formalism and given.formalism is not formalism:
            raise InputError(f"{name} holds {given.formalism.description}, but {reason}")
        yield from formalism.split_file(given.path, format_name)
    except InputError as error:
        if given.is_alone:
            raise
        cause = str(error).removeprefix(f"{name}: ").replace(f"{name} holds", "it holds", 1)
        yield Piece(None, error=cause, where=name, file=os.fspath(given.path))


def _expanded(
    path: StrPath,
    format_name: str | None,
    likely: Formalism,
    is_alone: bool,
    warn: Callable[[str], None],
) -> Iterator[_Input]:
    """The input itself or, of a plain folder, its members."""
    is_folder = not is_stdin(path) and os.path.isdir(path)  # noqa: PTH112 (Path raises on long names)
    if not is_folder or formalism_in(path):
        if is_stdin(path) or not (is_folder or os.path.isfile(path)):  # noqa: PTH113
            with suppress(OSError, InputError):
                path = Pipe(path)
        yield _Input(path, formalism_in(path, format_name, likely), is_alone)
        return
    members = {member: formalism_in(member, None, likely) for member in _members(Path(path))}
    # A file that is named like the others is one of them, and its fault keeps the lines aligned.
    suffixes = {member.suffix for member, held in members.items() if held}
    if not suffixes:
        raise InputError(f"{input_name(path)}: the folder has nothing to read; {WHAT_IS_READ}")
    for member, held in members.items():
        if held or (member.suffix and member.suffix in suffixes):
            yield _Input(member, formalism_in(member, format_name) if format_name else held)
        else:
            warn(f"{member}: passed over, since it is in no format that is read")


def _members(folder: Path) -> Iterator[Path]:
    """Its files, profiles and releases at any depth, in the order of names, with 2 before 10."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path is folder or (path.is_dir() and not (path.is_symlink() or formalism_in(path))):
            waiting += sorted(path.glob("[!.]*"), key=_by_numbers, reverse=True)
        else:
            yield path


def _by_numbers(path: Path) -> list[str | int]:
    parts = re.split("([0-9]+)", path.name)
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]


def _first_shown(starts: Iterable[str], likely: Formalism | None) -> Formalism | None:
    """Read until the format shows, and no longer, so that a pipe is answered as it is written."""
    for start in starts:
        if start.startswith(_ZIP):
            return DRSS  # only meaning banks are read from one
        if foreign_format(start):
            break
        if likely and likely.recognises(start):
            return likely
        if found := [each for each in FORMALISMS.values() if each.recognises(start)]:
            return found[0] if len(found) == 1 else None
        if len(start) > START_CHARACTERS:
            break
    return None


def _of_folder(folder: Path) -> Formalism | None:
    if any((folder / name).is_file() for name in _PROFILE_FILES):
        return MRSS
    files = chain.from_iterable(map(folder.glob, _DOCUMENTS))
    return DRSS if any(DOCUMENT_FILE.fullmatch(file.name) for file in files) else None
