"""The Python interface: `load` a model, then `generate`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import torch

from sem2text.chunks import in_chunks
from sem2text.errors import ModelError
from sem2text.files import StrPath
from sem2text.generators.generation import Generation
from sem2text.generators.realizer.folder import load_model
from sem2text.generators.realizer.model import Realizer
from sem2text.generators.realizer.mrs_source import to_source
from sem2text.generators.realizer.settings import Search
from sem2text.limits import MAX_BEAM
from sem2text.mrs.graph import Graph
from sem2text.mrs.reading import Item, read_file, read_item
from sem2text.shipped import DEFAULT_MODEL, find_model

__all__ = ["Generation", "Model", "load"]


class Model:
    """Every method gives one `Generation` for each input, in order.

    An input that cannot be used gives one with empty text, and the cause in `error`.
    """

    def __init__(self, realizer: Realizer) -> None:
        self._realizer = realizer

    def generate(
        self,
        items: Iterable[Any],
        *,
        beam: int = Search.beam,
        nbest: int = 1,
        format: str | None = None,  # noqa: A002
    ) -> list[Generation]:
        """Each item is a string that holds one graph, or a PyDelphin MRS, DMRS or EDS."""
        if isinstance(items, str | bytes) or not isinstance(items, Iterable):
            raise TypeError("generate takes a list of items; for one item, write generate([item])")
        read = (read_item(item, f"item {i}", format) for i, item in enumerate(items, 1))
        return list(self.generate_items(read, beam=beam, nbest=nbest))

    def generate_file(
        self,
        path: StrPath,
        *,
        beam: int = Search.beam,
        nbest: int = 1,
        format: str | None = None,  # noqa: A002
    ) -> Iterator[Generation]:
        """Stream through a file or a profile folder. Raises InputError if it cannot be read."""
        return self.generate_items(read_file(path, format), beam=beam, nbest=nbest)

    def generate_items(
        self, items: Iterable[Item], *, beam: int = Search.beam, nbest: int = 1
    ) -> Iterator[Generation]:
        """Stream through the items of `sem2text.mrs.reading`."""
        for chunk in in_chunks(items):
            graphs = [item.graph for item in chunk if item.graph]
            results = iter(self.generate_graphs(graphs, beam=beam, nbest=nbest))
            for item in chunk:
                result = next(results) if item.graph else Generation()
                yield replace(
                    result,
                    error=item.error and f"{item.where}: {item.error}",
                    warnings=tuple(f"{item.where}: {warning}" for warning in item.warnings),
                )

    def generate_graphs(
        self, graphs: Sequence[Graph], *, beam: int = Search.beam, nbest: int = 1
    ) -> list[Generation]:
        if not (1 <= beam <= MAX_BEAM and 1 <= nbest <= MAX_BEAM):
            raise ValueError(f"beam and nbest must be from 1 to {MAX_BEAM}")
        return self._realizer.realize(list(map(to_source, graphs)), Search(beam=beam), nbest)


def load(model: StrPath = DEFAULT_MODEL, *, device: str = "cpu") -> Model:
    """Load a shipped model by its name, or a model folder. Raises ModelError."""
    network, vocabulary = load_model(find_model(model))
    try:
        network.to(torch.device(device))
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ModelError(
            f"cannot use the device {device!r}: {str(error).splitlines()[0]}"
        ) from error
    return Model(Realizer(network, vocabulary))
