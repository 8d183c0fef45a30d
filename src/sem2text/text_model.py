"""What every loaded generator offers, whichever representation it reads."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Protocol

from sem2text.chunks import CHUNK_ITEMS, collection_paused, in_chunks
from sem2text.drs.structure import DRS
from sem2text.generation import DEFAULT_BEAM, Generation
from sem2text.io import StrPath


class Located(Protocol):
    """An item of `sem2text.mrs.reading` or of `sem2text.drs.reading`."""

    @property
    def where(self) -> str: ...
    @property
    def error(self) -> str | None: ...
    @property
    def warnings(self) -> tuple[str, ...]: ...


class TextModel(ABC):
    """Every method gives one `Generation` for each input, in order.

    An input that cannot be used gives one with empty text, and the cause in `error`.
    """

    chunk_items = CHUNK_ITEMS

    def generate(
        self,
        items: Iterable[Any],
        *,
        beam: int = DEFAULT_BEAM,
        nbest: int = 1,
        format: str | None = None,  # noqa: A002
    ) -> list[Generation]:
        """Each item is a string that holds one graph or DRS, or an object that is one."""
        if isinstance(items, str | bytes | DRS) or not isinstance(items, Iterable):
            raise TypeError("generate takes a list of items; for one item, write generate([item])")
        results: list[Generation] = []
        for chunk in in_chunks(enumerate(items, 1), self.chunk_items):
            with collection_paused():
                read = (self._read_item(item, f"item {i}", format) for i, item in chunk)
                results += self.generate_items(read, beam=beam, nbest=nbest)
        return results

    def generate_file(
        self,
        path: StrPath,
        *,
        beam: int = DEFAULT_BEAM,
        nbest: int = 1,
        format: str | None = None,  # noqa: A002
    ) -> Iterator[Generation]:
        """Stream through a file or a folder of items. Raises InputError if it cannot be read."""
        return self.generate_items(self._read_file(path, format), beam=beam, nbest=nbest)

    def generate_items(
        self, items: Iterable[Located], *, beam: int = DEFAULT_BEAM, nbest: int = 1
    ) -> Iterator[Generation]:
        """Stream through items that the model's own reader gave."""
        for chunk in in_chunks(items, self.chunk_items, self.chunk_places):
            sound = [item for item in chunk if not item.error]
            results = iter(self._generate_sound(sound, beam, nbest))
            for item in chunk:
                result = Generation(error=item.error) if item.error else next(results)
                yield replace(
                    result,
                    error=result.error and f"{item.where}: {result.error}",
                    warnings=located(item, (*item.warnings, *result.warnings)),
                )

    def chunk_places(self, item: Any) -> int:
        """How many of a chunk's places the item takes."""
        return 1

    @abstractmethod
    def _read_item(self, value: object, where: str, format_name: str | None) -> Located: ...

    @abstractmethod
    def _read_file(self, path: StrPath, format_name: str | None) -> Iterator[Located]: ...

    @abstractmethod
    def _generate_sound(self, items: list[Any], beam: int, nbest: int) -> list[Generation]: ...


def located(item: Located, messages: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{item.where}: {message}" for message in messages)
