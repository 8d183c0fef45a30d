"""The Python interface: `load` a model, then `generate`; or `load_orderer`, then `order`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from sem2text.baselines.reranker.decoding import read_search
from sem2text.chunks import CHUNK_DRSS, CHUNK_ITEMS, collection_paused, in_chunks
from sem2text.devices import choose_device
from sem2text.drs.arranging import reorder
from sem2text.drs.clause_writer import to_clauses
from sem2text.drs.segments import WHOLE_CONDITIONS, count_conditions
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.formalisms import DRSS, MRSS, Formalism, Item, located
from sem2text.generation import (
    DEFAULT_BEAM,
    DEFAULT_ORDERING_BEAM,
    Generation,
    Generator,
    SearchSettings,
    check_widths,
)
from sem2text.io import StrPath
from sem2text.model_folder import DEFAULT_ORDERER, find_generator, find_orderer, read_description
from sem2text.mrs.graph import Graph
from sem2text.systems import find_system

__all__ = ["DRSModel", "Generation", "Model", "Ordered", "OrderingModel", "load", "load_orderer"]

# A model.json need not name the first system that its formalism had.
_UNNAMED_SYSTEMS = {"mrs": "realizer", "drs": "seq2seq"}


class TextModel:
    """A loaded generator. Every method gives one `Generation` for each input, in order.

    An input that cannot be used gives one with empty text, and the cause in `error`. With
    `strict`, so does one that would get a warning. `beam` defaults to the folder's, or else to 5.
    `question` says each DRS as a question.
    """

    formalism: Formalism
    chunk_items = CHUNK_ITEMS
    _generator: Generator
    _search: SearchSettings  # what its folder sets

    def generate(
        self,
        items: Iterable[Any],
        *,
        beam: int | None = None,
        nbest: int = 1,
        strict: bool = False,
        question: bool = False,
        format: str | None = None,  # noqa: A002
    ) -> list[Generation]:
        """Generate from strings that hold one graph or DRS each, or from such objects."""
        _check_is_list(items, "generate")
        results: list[Generation] = []
        for chunk in in_chunks(enumerate(items, 1), self.chunk_items):
            with collection_paused():
                read = (self.formalism.read_item(item, f"item {i}", format) for i, item in chunk)
                results += self.generate_items(
                    read, beam=beam, nbest=nbest, strict=strict, question=question
                )
        return results

    def generate_file(
        self,
        path: StrPath,
        *,
        beam: int | None = None,
        nbest: int = 1,
        strict: bool = False,
        question: bool = False,
        format: str | None = None,  # noqa: A002
    ) -> Iterator[Generation]:
        """Stream through a file or a folder of items. Raises InputError if it cannot be read."""
        items = self.formalism.read_file(path, format)
        return self.generate_items(items, beam=beam, nbest=nbest, strict=strict, question=question)

    def generate_items(
        self,
        items: Iterable[Item],
        *,
        beam: int | None = None,
        nbest: int = 1,
        strict: bool = False,
        question: bool = False,
    ) -> Iterator[Generation]:
        """Stream through items that the model's own reader gave."""
        for chunk in in_chunks(items, self.chunk_items, self.chunk_places):
            graphs = [self.formalism.graph_of(item) for item in chunk if not item.error]
            results = iter(self._generate(graphs, beam, nbest, question=question))
            for item in chunk:
                result = Generation(error=item.error) if item.error else next(results)
                result = replace(result, warnings=(*item.warnings, *result.warnings))
                result = _without_doubts(result) if strict else result
                yield replace(
                    result,
                    error=result.error and f"{item.where}: {result.error}",
                    warnings=located(item, result.warnings),
                )

    def chunk_places(self, item: Any) -> int:
        """How many of a chunk's places the item takes."""
        return 1

    def _generate(
        self,
        graphs: Sequence[Any],
        beam: int | None,
        nbest: int,
        *,
        strict: bool = False,
        question: bool = False,
    ) -> list[Generation]:
        check_widths(beam=DEFAULT_BEAM if beam is None else beam, nbest=nbest)
        search = {**self._search, "beam": beam or self._search.get("beam", DEFAULT_BEAM)}
        if question and not self._generator.can_ask:
            raise ModelError(
                "only a realizer for DRSs, trained with `preparation.logic`, can be asked for a "
                "question; an MRS asks with `SF: ques`"
            )
        search |= {"question": True} if question else {}
        with collection_paused():
            results = self._generator.generate(graphs, search, nbest)
        return list(map(_without_doubts, results)) if strict else results


class Model(TextModel):
    """Text from strings of MRS, DMRS or EDS, or from PyDelphin's objects."""

    formalism = MRSS

    def __init__(self, realizer: Generator, search: SearchSettings | None = None) -> None:
        self._generator, self._search = realizer, search or {}

    def generate_graphs(
        self,
        graphs: Sequence[Graph],
        *,
        beam: int | None = None,
        nbest: int = 1,
        strict: bool = False,
    ) -> list[Generation]:
        return self._generate(graphs, beam, nbest, strict=strict)


class DRSModel(TextModel):
    """Text from strings that hold a DRS, or from `DRS` objects."""

    formalism = DRSS

    def __init__(self, folder: Path, device: str, *, rerank: StrPath | bool = False) -> None:
        self._generator, self._search = _load_generator(folder, DRSS, device, rerank)

    def generate_drss(
        self,
        drss: Sequence[DRS],
        *,
        beam: int | None = None,
        nbest: int = 1,
        strict: bool = False,
        question: bool = False,
    ) -> list[Generation]:
        return self._generate(drss, beam, nbest, strict=strict, question=question)

    def chunk_places(self, item: Any) -> int:
        is_long = item.drs and count_conditions(item.drs) > WHOLE_CONDITIONS
        return CHUNK_ITEMS // CHUNK_DRSS if is_long else 1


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
    """A loaded ordering model. Every method gives one `Ordered` for each input, in order."""

    def __init__(self, folder: Path, device: str) -> None:
        from sem2text.baselines.liu.ordering import orderer  # a generator does not wait for it

        self._orderer = orderer.load_orderer(folder, device)

    def order(
        self,
        items: Iterable[Any],
        *,
        beam: int = DEFAULT_ORDERING_BEAM,
        format: str | None = None,  # noqa: A002
    ) -> list[Ordered]:
        """Order strings that hold one DRS each, or `DRS` objects."""
        _check_is_list(items, "order")
        read = (DRSS.read_item(item, f"item {i}", format) for i, item in enumerate(items, 1))
        return list(self.order_items(read, beam=beam))

    def order_file(
        self,
        path: StrPath,
        *,
        beam: int = DEFAULT_ORDERING_BEAM,
        format: str | None = None,  # noqa: A002
    ) -> Iterator[Ordered]:
        """Stream through a file or a GMB release. Raises InputError if it cannot be read."""
        return self.order_items(DRSS.read_file(path, format), beam=beam)

    def order_items(
        self, items: Iterable[Item], *, beam: int = DEFAULT_ORDERING_BEAM
    ) -> Iterator[Ordered]:
        """Stream through the items of `sem2text.drs.reading`."""
        for chunk in in_chunks(items, CHUNK_DRSS):
            drss = list(map(DRSS.graph_of, chunk))
            results = iter(self.order_drss(list(filter(None, drss)), beam=beam))
            for item, drs in zip(chunk, drss, strict=True):
                error = item.error and f"{item.where}: {item.error}"
                yield Ordered(drs and next(results), error, located(item, item.warnings))

    def order_drss(self, drss: Sequence[DRS], *, beam: int = DEFAULT_ORDERING_BEAM) -> list[DRS]:
        check_widths(beam=beam)
        return list(map(reorder, drss, self._orderer.orders(drss, beam)))


def load(
    model: StrPath = MRSS.default_model, *, device: str = "cpu", rerank: StrPath | bool = False
) -> Model | DRSModel:
    """Load a shipped generator by its name, or a generator's folder. Raises ModelError.

    With `rerank`, a language model helps a realizer to choose its texts: the default one, or one
    named as on the Hugging Face hub or by its folder.
    """
    folder, formalism = find_generator(model)
    device = str(choose_device(device))
    if formalism == DRSS.name:
        return DRSModel(folder, device, rerank=rerank)
    return Model(*_load_generator(folder, MRSS, device, rerank))


def load_orderer(model: StrPath = DEFAULT_ORDERER, *, device: str = "cpu") -> OrderingModel:
    """Load an ordering model by name or folder, or the one in a generator's folder."""
    return OrderingModel(find_orderer(model), str(choose_device(device)))


def _load_generator(
    folder: Path, formalism: Formalism, device: str, rerank: StrPath | bool
) -> tuple[Generator, SearchSettings]:
    name = read_description(folder).get("generator", _UNNAMED_SYSTEMS[formalism.name])
    system = find_system(name, formalism.name)
    if not (system and system.load):
        raise ModelError(
            f"{folder}: this sem2text has no generator {name!r} for {formalism.description}"
        )
    search = read_search(folder) if name in ("realizer", "reranker") else {}
    if not rerank:
        return resolve_name(system.load)(folder, device), search
    if name != "realizer":
        raise ModelError(f"{folder}: only a realizer can be reranked, and this is a {name} model")
    from sem2text.baselines.reranker.generator import around  # it is slow to import

    return around(folder, None if rerank is True else rerank, device), search


def _without_doubts(result: Generation) -> Generation:
    """The result, or a failure that has its warnings for a cause."""
    if result.error or not result.warnings:
        return result
    return Generation(error=f"refused in strict mode: {'; '.join(result.warnings)}")


def _check_is_list(items: object, method: str) -> None:
    if isinstance(items, str | bytes | DRS) or not isinstance(items, Iterable):
        raise TypeError(f"{method} takes a list of items; for one item, write {method}([item])")
