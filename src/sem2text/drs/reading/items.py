"""One item of the input: its DRS, or the reason why it has none."""

from collections.abc import Callable
from typing import NamedTuple

from sem2text.drs.checks import check
from sem2text.drs.structure import DRS
from sem2text.errors import InputError

# Makes a DRS or raises InputError. It adds a warning to the list for whatever it repairs.
Builder = Callable[[list[str]], DRS]


class Item(NamedTuple):
    where: str  # as in "dev.txt, item 3 (line 12)"
    drs: DRS | None
    error: str | None = None  # the cause, without `where`
    warnings: tuple[str, ...] = ()
    id: str | None = None
    text: str | None = None
    tokens: tuple[str, ...] | None = None


class Piece(NamedTuple):
    """An item that is cut out of its source, and not parsed yet."""

    line: int | None  # where it starts
    build: Builder
    id: str | None = None
    text: str | None = None
    tokens: tuple[str, ...] | None = None
    is_one_line: bool = False
    place: str | None = None  # what to call it by, if not by its line

    def where(self, source: str, number: int) -> str:
        return f"{source}, item {number} ({self.place or f'line {self.line}'})"

    def to_item(self, where: str) -> Item:
        warnings: list[str] = []
        try:
            drs = self.build(warnings)
            check(drs)
        except InputError as error:
            return Item(where, None, str(error), (), self.id, self.text, self.tokens)
        return Item(where, drs, None, tuple(warnings), self.id, self.text, self.tokens)


def failing(cause: str) -> Builder:
    def build(_warnings: list[str]) -> DRS:
        raise InputError(cause)

    return build
