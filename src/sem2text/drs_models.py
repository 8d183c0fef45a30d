"""The loaded models that read DRSs: one that orders conditions, and one that generates text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sem2text.baselines.liu.ordering.orderer import load_orderer
from sem2text.chunks import CHUNK_DRSS, CHUNK_ITEMS, collection_paused, in_chunks
from sem2text.drs.arranging import canonical_orders, reorder
from sem2text.drs.clause_writer import to_clauses
from sem2text.drs.reading import Item, read_file, read_item
from sem2text.drs.segments import WHOLE_CONDITIONS, count_conditions
from sem2text.drs.structure import DRS
from sem2text.generation import DEFAULT_BEAM, DEFAULT_ORDERING_BEAM, Generation, check_widths
from sem2text.io import StrPath
from sem2text.model_folder import ORDERING_FOLDER, read_description
from sem2text.text_model import TextModel, located

_Generate = Callable[[Sequence[DRS], int, int], list[Generation]]  # with the beam, and nbest


@dataclass(frozen=True)
class Ordered:
    """A DRS with its conditions in the learned order, or the reason why there is none."""

    drs: DRS | None
    error: str | None = None
    warnings: tuple[str, ...] = ()

    def __str__(self) -> str:
        """The DRS as clauses."""
        return to_clauses(self.drs) if self.drs else ""


class OrderingModel:
    """Every method gives one `Ordered` for each input, in order."""

    def __init__(self, folder: Path, device: str) -> None:
        self._orderer = load_orderer(folder, device)

    def order(
        self,
        items: Iterable[Any],
        *,
        beam: int = DEFAULT_ORDERING_BEAM,
        format: str | None = None,  # noqa: A002
    ) -> list[Ordered]:
        """Each item is a string that holds one DRS, or a `DRS`."""
        if isinstance(items, str | bytes | DRS) or not isinstance(items, Iterable):
            raise TypeError("order takes a list of items; for one item, write order([item])")
        read = (read_item(item, f"item {i}", format) for i, item in enumerate(items, 1))
        return list(self.order_items(read, beam=beam))

    def order_file(
        self,
        path: StrPath,
        *,
        beam: int = DEFAULT_ORDERING_BEAM,
        format: str | None = None,  # noqa: A002
    ) -> Iterator[Ordered]:
        """Stream through a file or a GMB release. Raises InputError if it cannot be read."""
        return self.order_items(read_file(path, format), beam=beam)

    def order_items(
        self, items: Iterable[Item], *, beam: int = DEFAULT_ORDERING_BEAM
    ) -> Iterator[Ordered]:
        """Stream through the items of `sem2text.drs.reading`."""
        for chunk in in_chunks(items, CHUNK_DRSS):
            results = iter(self.order_drss([item.drs for item in chunk if item.drs], beam=beam))
            for item in chunk:
                error = item.error and f"{item.where}: {item.error}"
                yield Ordered(item.drs and next(results), error, located(item, item.warnings))

    def order_drss(self, drss: Sequence[DRS], *, beam: int = DEFAULT_ORDERING_BEAM) -> list[DRS]:
        check_widths(beam=beam)
        return list(map(reorder, drss, self._orderer.orders(drss, beam)))


class DRSModel(TextModel):
    """Text from strings that hold a DRS, or from `DRS` objects."""

    def __init__(self, folder: Path, device: str) -> None:
        self._generate = _load_generator(folder, device)

    def generate_drss(
        self, drss: Sequence[DRS], *, beam: int = DEFAULT_BEAM, nbest: int = 1
    ) -> list[Generation]:
        check_widths(beam=beam, nbest=nbest)
        with collection_paused():
            return self._generate(drss, beam, nbest)

    def chunk_places(self, item: Any) -> int:
        is_long = item.drs and count_conditions(item.drs) > WHOLE_CONDITIONS
        return CHUNK_ITEMS // CHUNK_DRSS if is_long else 1

    def _read_item(self, value: object, where: str, format_name: str | None) -> Item:
        return read_item(value, where, format_name)

    def _read_file(self, path: StrPath, format_name: str | None) -> Iterator[Item]:
        return read_file(path, format_name)

    def _generate_sound(self, items: list[Item], beam: int, nbest: int) -> list[Generation]:
        return self.generate_drss([item.drs for item in items if item.drs], beam=beam, nbest=nbest)


def _load_generator(folder: Path, device: str) -> _Generate:
    """No kind of generator waits for another's code."""
    kind = read_description(folder).get("generator")
    if kind == "realizer":
        from sem2text.realizer.drs.generator import load_drs_realizer
        from sem2text.realizer.settings import Search

        realizer = load_drs_realizer(folder, device)
        return lambda drss, beam, nbest: realizer.generate_drss(drss, Search(beam=beam), nbest)
    if kind == "pretrained":
        from sem2text.baselines.pretrained import generator as pretrained

        return pretrained.load_generator(folder, device).generate_drss
    if kind == "reranker":
        from sem2text.baselines.reranker import generator as reranker

        return reranker.load_generator(folder, device).generate_drss
    return _load_seq2seq(folder, device)


def _load_seq2seq(folder: Path, device: str) -> _Generate:
    """Ordering, renaming, then generation."""
    from sem2text.baselines.liu.generator import load_generator
    from sem2text.baselines.seq2seq.settings import Search

    generator = load_generator(folder, device)
    ordering = OrderingModel(folder / ORDERING_FOLDER, device) if generator.needs_order else None

    def generate(drss: Sequence[DRS], beam: int, nbest: int) -> list[Generation]:
        if ordering:
            ordered = ordering.order_drss(drss)
        else:
            ordered = [reorder(drs, canonical_orders(drs)) for drs in drss]
        return generator.generate_drss(ordered, Search(beam=beam), nbest)

    return generate
