"""The Python interface: `load` a model, then `generate`; or `load_orderer`, then `order`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

from sem2text.devices import choose_device
from sem2text.generation import DEFAULT_BEAM, Generation, check_widths
from sem2text.io import StrPath
from sem2text.model_folder import (
    DEFAULT_MODEL,
    DEFAULT_ORDERER,
    find_generator,
    find_orderer,
    read_description,
)
from sem2text.mrs.graph import Graph
from sem2text.mrs.reading import Item, read_file, read_item
from sem2text.realizer.generator import Realizer, load_realizer
from sem2text.realizer.settings import Search
from sem2text.text_model import TextModel

if TYPE_CHECKING:  # the realizer does not wait for the other models' code
    from sem2text.drs_models import DRSModel, OrderingModel

__all__ = ["Generation", "Model", "load", "load_orderer"]


class _Generator(Protocol):
    def generate_graphs(
        self, graphs: Sequence[Graph], beam: int, nbest: int, /
    ) -> list[Generation]: ...


class Model(TextModel):
    """Text from strings of MRS, DMRS or EDS, or from PyDelphin's objects."""

    def __init__(self, realizer: Realizer | _Generator) -> None:
        self._generator = realizer

    def generate_graphs(
        self, graphs: Sequence[Graph], *, beam: int = DEFAULT_BEAM, nbest: int = 1
    ) -> list[Generation]:
        check_widths(beam=beam, nbest=nbest)
        if isinstance(self._generator, Realizer):
            return self._generator.realize_graphs(graphs, Search(beam=beam), nbest)
        return self._generator.generate_graphs(graphs, beam, nbest)

    def _read_item(self, value: object, where: str, format_name: str | None) -> Item:
        return read_item(value, where, format_name)

    def _read_file(self, path: StrPath, format_name: str | None) -> Iterator[Item]:
        return read_file(path, format_name)

    def _generate_sound(self, items: list[Item], beam: int, nbest: int) -> list[Generation]:
        graphs = [item.graph for item in items if item.graph]
        return self.generate_graphs(graphs, beam=beam, nbest=nbest)


def load(model: StrPath = DEFAULT_MODEL, *, device: str = "cpu") -> "Model | DRSModel":
    """Load a shipped generator by its name, or a generator's folder. Raises ModelError."""
    folder, representation = find_generator(model)
    device = str(choose_device(device))
    if representation == "drs":
        from sem2text.drs_models import DRSModel

        return DRSModel(folder, device)
    kind = read_description(folder).get("generator")
    if kind == "pretrained":
        from sem2text.baselines.pretrained import generator as pretrained

        return Model(pretrained.load_generator(folder, device))
    if kind == "bilstm":
        from sem2text.baselines.hajdik.network import load_generator

        return Model(load_generator(folder, device))
    return Model(load_realizer(folder, device))


def load_orderer(model: StrPath = DEFAULT_ORDERER, *, device: str = "cpu") -> "OrderingModel":
    """Load an ordering model by name or folder, or the one in a generator's folder."""
    from sem2text.drs_models import OrderingModel

    folder = find_orderer(model)
    device = str(choose_device(device))
    return OrderingModel(folder, device)
