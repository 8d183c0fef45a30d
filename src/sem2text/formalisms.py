"""The two families of input, MRS and DRS, behind one interface."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, Protocol, cast

from sem2text import drs, mrs
from sem2text.drs.arranging import scramble
from sem2text.drs.structure import DRS
from sem2text.drs.tree import count_nodes, to_tree
from sem2text.io import StrPath
from sem2text.lang.tokens import tokenize
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import StoredGraph, stored_nodes, view_of
from sem2text.reading import Piece

Row = dict[str, Any]  # of a table of examples or of outputs


class Item(Protocol):
    """One item of an input, as either formalism's reader gives it."""

    @property
    def where(self) -> str: ...
    @property
    def error(self) -> str | None: ...
    @property
    def warnings(self) -> tuple[str, ...]: ...
    @property
    def id(self) -> str | None: ...
    @property
    def text(self) -> str | None: ...
    @property
    def file(self) -> str | None: ...
    @property
    def number(self) -> int | None: ...
    @property
    def source(self) -> str: ...


def located(item: Item, messages: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{item.where}: {message}" for message in messages)


class Formalism(ABC):
    """How a family's graphs are read from users' files and from the rows of a table."""

    name: str
    description: str
    formats: tuple[str, ...]
    reader: str  # a module, imported when needed: training can do without PyDelphin
    default_model: str
    scrambled: str  # the view that reveals no word order and hides nothing else
    column: str  # holds the graph, and is null if the example has none
    batch_rows: int

    def __reduce__(self) -> str:
        return f"{self.name.upper()}S"  # there is one of each, also in another process

    def split_file(self, path: StrPath, format_name: str | None) -> Iterator[Piece]:
        """The items of a file, profile or release, not yet parsed."""
        reader = import_module(self.reader).READER
        return cast(Iterator[Piece], reader.split_file(path, format_name))

    def parse(self, piece: Piece) -> Item:
        return cast(Item, import_module(self.reader).to_item(piece))

    def read_item(self, value: object, where: str, format_name: str | None) -> Item:
        return cast(Item, import_module(self.reader).read_item(value, where, format_name))

    def recognises(self, start: str) -> bool:
        """Whether a text that starts like this is in one of the formats."""
        return bool(import_module(self.reader).recognise(start))

    @abstractmethod
    def graph_of(self, item: Any) -> Any:
        """The item's `Graph` or `DRS`, or None if it has an error."""

    @abstractmethod
    def from_row(self, example: Row, view: str) -> Any:
        """An example's graph, as a generator may see it in this view."""

    def output_columns(self, example: Row, text: str) -> Row:
        """The columns of a table of outputs that only this formalism fills."""
        return {}


class _Mrs(Formalism):
    name = scrambled = "mrs"
    description = "MRS, DMRS or EDS"
    formats = mrs.FORMATS
    reader = "sem2text.mrs.reading"
    default_model = "mrs-en"
    column = "graph"
    batch_rows = 4000

    def graph_of(self, item: Any) -> Any:
        return item.graph

    def from_row(self, example: Row, view: str) -> Graph | StoredGraph:
        graph = Graph.from_json(example["eds" if view.startswith("eds") else "graph"])
        if view == "stored":
            return StoredGraph(graph, [position for position, _, _ in stored_nodes(example)])
        return view_of(graph, graph, view)  # a view reads only one of the two


class _Drs(Formalism):
    name = column = "drs"
    description = "DRSs"
    formats = drs.FORMATS
    reader = "sem2text.drs.reading"
    default_model = "drs-en"
    scrambled = "scrambled"
    batch_rows = 2000

    def graph_of(self, item: Any) -> Any:
        return item.drs

    def from_row(self, example: Row, view: str) -> DRS:
        stored = DRS.from_json(example["drs"])
        return stored if view == "stored" else scramble(stored, f"1 {example['id']}")[0]

    def output_columns(self, example: Row, text: str) -> Row:
        tree = to_tree(DRS.from_json(example["drs"])) if example["drs"] else []
        return {
            "reference_tokens": example["tokens"],
            "tokens": tokenize(text),
            "nodes": count_nodes(tree),
        }


MRSS, DRSS = _Mrs(), _Drs()
FORMALISMS: dict[str, Formalism] = {"mrs": MRSS, "drs": DRSS}
