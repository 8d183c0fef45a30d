"""The Python interface: `load` a model, then `generate`; or `load_orderer`, then `order`."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from sem2text.ace.protocol import response_to
from sem2text.baselines.reranker.decoding import read_search
from sem2text.chunks import CHUNK_DRSS, CHUNK_ITEMS, in_chunks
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
from sem2text.inputs import Wanted, split_inputs
from sem2text.io import StrPath
from sem2text.model_folder import DEFAULT_ORDERER, find_generator, find_orderer, read_description
from sem2text.mrs.graph import Graph
from sem2text.reading import Piece
from sem2text.systems import find_system
from sem2text.workers import Workers, available_cores

if TYPE_CHECKING:
    from delphin.interface import Response

__all__ = ["DRSModel", "Generation", "Model", "Ordered", "OrderingModel", "load", "load_orderer"]

# A model.json need not name the first system that its formalism had.
_UNNAMED_SYSTEMS = {"mrs": "realizer", "drs": "seq2seq"}
_CHARACTERS_OF_A_PLACE, _PLACES_OF_XML = 10_000, 10


class Options(NamedTuple):
    """The keywords of `generate`."""

    beam: int | None = None
    nbest: int = 1
    strict: bool = False
    question: bool = False
    format: str | None = None


class _Listed(NamedTuple):
    """A string or object of the caller's, which is not read yet."""

    number: int
    value: object
    id: None = None
    file: None = None

    @property
    def where(self) -> str:
        return f"item {self.number}"


_Given = Item | Piece | _Listed


class TextModel:
    """A loaded generator. Every method gives one `Generation` for each input, in order.

    An input that cannot be used gives one with empty text, and the cause in `error`. With
    `strict`, so does one that would get a warning. `beam` defaults to the folder's, or else to 5.
    `question` says each DRS as a question.
    """

    formalism: Formalism
    chunk_items = CHUNK_ITEMS

    def __init__(self, generator: Generator, search: SearchSettings, jobs: int | None) -> None:
        """`search` is what its folder sets."""
        if jobs is None:
            jobs = available_cores() if generator.is_single_core else 1
        if jobs < 1:
            raise ValueError("jobs must be at least 1")
        self._generator, self._search, self._workers = generator, search, Workers(jobs)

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
        listed = (_Listed(*pair) for pair in enumerate(items, 1))
        options = Options(beam, nbest, strict, question, format)
        return list(chain.from_iterable(self.generate_chunks(listed, options)))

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
        pieces = split_path(path, format, self.formalism)
        return self.generate_items(pieces, beam=beam, nbest=nbest, strict=strict, question=question)

    def generate_items(
        self,
        items: Iterable[Item | Piece],
        *,
        beam: int | None = None,
        nbest: int = 1,
        strict: bool = False,
        question: bool = False,
    ) -> Iterator[Generation]:
        """Stream through items that the model's own reader gave."""
        for results in self.generate_chunks(items, Options(beam, nbest, strict, question)):
            yield from results

    def generate_chunks(
        self, items: Iterable[_Given | None], options: Options
    ) -> Iterator[list[Generation]]:
        """Yield results as they get ready. None among the items asks for all that are due."""
        chunks = in_chunks(items, self.chunk_items * self._workers.count // 2, _places)
        return self._workers.map(self._generate_chunk, options, chunks, _lost)

    def _generate_chunk(self, given: list[_Given], options: Options) -> list[Generation]:
        items = (self._read(each, options.format) for each in given)
        found = []
        for chunk in in_chunks(items, self.chunk_items, self.chunk_places):
            graphs = [self.formalism.graph_of(item) for item in chunk if not item.error]
            results = iter(
                self._generate(graphs, options.beam, options.nbest, question=options.question)
            )
            for item in chunk:
                result = Generation(error=item.error) if item.error else next(results)
                if item.warnings:
                    result = replace(result, warnings=(*item.warnings, *result.warnings))
                found.append(_placed(item, _without_doubts(result) if options.strict else result))
        return found

    def _read(self, given: _Given, format_name: str | None) -> Item:
        if isinstance(given, _Listed):
            item: Any = self.formalism.read_item(given.value, given.where, format_name)
            return item._replace(number=given.number)  # type: ignore[no-any-return]
        return self.formalism.parse(given) if isinstance(given, Piece) else given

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
        results = self._generator.generate(graphs, search, nbest)
        return list(map(_without_doubts, results)) if strict else results


class Model(TextModel):
    """Text from strings of MRS, DMRS or EDS, or from PyDelphin's objects."""

    formalism = MRSS
    task = "generate"  # with `process_item`, this makes it a processor for PyDelphin

    def __init__(
        self, realizer: Generator, search: SearchSettings | None = None, *, jobs: int | None = 1
    ) -> None:
        super().__init__(realizer, search or {}, jobs)

    def process_item(self, datum: str, keys: dict[str, Any] | None = None) -> "Response":
        """Answer as PyDelphin's `ACEGenerator` would, for `TestSuite.process`."""
        return response_to(lambda text: self.generate([text])[0], datum, keys)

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

    def __init__(
        self, folder: Path, device: str, *, rerank: StrPath | bool = False, jobs: int | None = 1
    ) -> None:
        super().__init__(*_load_generator(folder, DRSS, device, rerank), jobs)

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
        """Stream through a file or a folder. Raises InputError if it cannot be read."""
        return self.order_items(map(DRSS.parse, split_path(path, format, DRSS)), beam=beam)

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
    model: StrPath = MRSS.default_model,
    *,
    device: str = "cpu",
    rerank: StrPath | bool = False,
    jobs: int | None = 1,
) -> Model | DRSModel:
    """Load a shipped generator by its name, or a generator's folder. Raises ModelError.

    With `rerank`, a language model helps a realizer to choose its texts: the default one, or one
    named as on the Hugging Face hub or by its folder. `jobs` processes share a large input; None
    takes one for each core, unless the model runs on torch, which uses them all by itself.
    """
    folder, formalism = find_generator(model)
    device = _device_name(device)
    if formalism == DRSS.name:
        return DRSModel(folder, device, rerank=rerank, jobs=jobs)
    return Model(*_load_generator(folder, MRSS, device, rerank), jobs=jobs)


def load_orderer(model: StrPath = DEFAULT_ORDERER, *, device: str = "cpu") -> OrderingModel:
    """Load an ordering model by name or folder, or the one in a generator's folder."""
    return OrderingModel(find_orderer(model), _device_name(device))


def split_path(path: StrPath, format_name: str | None, formalism: Formalism) -> Iterator[Piece]:
    """The unparsed items of a file or folder, for a model of this formalism."""
    wanted = Wanted(formalism, f"the model reads {formalism.description}")
    for _, pieces in split_inputs([path], format_name, wanted, warnings.warn):
        yield from pieces


def _device_name(device: str) -> str:
    if device == "cpu":
        return device
    from sem2text.devices import choose_device  # a realizer on the CPU needs no torch

    return str(choose_device(device))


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


def _places(given: _Given) -> int:
    """How many of a chunk's places an unparsed item takes. One of XML may be a whole document."""
    if not isinstance(given, Piece) or given.error:
        return 1
    return 1 + len(given.source) // _CHARACTERS_OF_A_PLACE if given.source else _PLACES_OF_XML


def _placed(item: _Given, result: Generation) -> Generation:
    """The result with the item's id and file, and with its name in each message."""
    return replace(
        result,
        error=result.error and f"{item.where}: {result.error}",
        warnings=tuple(f"{item.where}: {warning}" for warning in result.warnings),
        id=item.id or (str(item.number) if item.number else None),
        file=item.file,
    )


def _lost(item: _Given, cause: str) -> Generation:
    return _placed(item, Generation(error=cause))


def _without_doubts(result: Generation) -> Generation:
    """The result, or a failure that has its warnings for a cause."""
    if result.error or not result.warnings:
        return result
    return Generation(error=f"refused in strict mode: {'; '.join(result.warnings)}")


def _check_is_list(items: object, method: str) -> None:
    if isinstance(items, str | bytes | DRS) or not isinstance(items, Iterable):
        raise TypeError(f"{method} takes a list of items; for one item, write {method}([item])")
