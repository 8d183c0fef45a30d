"""A trained realizer for DRSs, which generates a long one piece by piece."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

import torch

from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.segments import WHOLE_CONDITIONS, split_drs
from sem2text.drs.structure import DRS
from sem2text.generation import Generation, Generator, SearchSettings, joined
from sem2text.model_folder import opening
from sem2text.realizer.drs.alignment import translated
from sem2text.realizer.drs.source import to_source
from sem2text.realizer.generator import Realizer, load_parts
from sem2text.realizer.network import Network
from sem2text.realizer.settings import DrsPreparation, Search
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import Vocabulary

MAX_SEGMENT_CONDITIONS = 600  # the cost of one segment grows with the cube of its size


class DrsRealizer(Generator):
    tracks_nodes = True

    def __init__(
        self, network: Network, vocabulary: Vocabulary, preparation: DrsPreparation
    ) -> None:
        self._realizer = Realizer(network, vocabulary)
        self._preparation = preparation
        self.order = preparation.order

    def generate(
        self, graphs: Sequence[DRS], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        documents = list(map(self._sources, graphs))
        sources = [s for document in documents if isinstance(document, list) for s in document]
        results = iter(self._realizer.realize(sources, Search(**search), nbest))
        return [
            joined(list(islice(results, len(document))), nbest)
            if isinstance(document, list)
            else document
            for document in documents
        ]

    def _sources(self, drs: DRS) -> list[Source] | Generation:
        """A source for each piece, or the refusal."""
        drs, stored_ids = in_pmb_terms(drs)
        pieces = split_drs(drs, WHOLE_CONDITIONS)
        size = max(sum(len(box.conditions) + 1 for box in p.boxes.values()) for p in pieces)
        if size > MAX_SEGMENT_CONDITIONS:
            return Generation(
                error=f"one segment has {size} conditions and boxes, and the limit is "
                f"{MAX_SEGMENT_CONDITIONS}: divide it into discourse segments"
            )
        sources = [to_source(piece, self._preparation) for piece in pieces]
        if stems := self._realizer.vocabulary.stems:
            sources = [translated(source, stems) for source in sources]
        return [_renamed(source, stored_ids) for source in sources] if stored_ids else sources


def load(folder: Path, device: str | torch.device = "cpu") -> DrsRealizer:
    network, vocabulary, preparation = load_parts(folder, device)
    with opening(folder):
        return DrsRealizer(network, vocabulary, DrsPreparation(**preparation))


def _renamed(source: Source, ids: Mapping[str, str]) -> Source:
    return source._replace(nodes=[n._replace(id=ids.get(n.id, n.id)) for n in source.nodes])
