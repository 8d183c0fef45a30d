"""A trained realizer for DRSs, which generates a long one piece by piece."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sem2text.drs.structure import DRS
from sem2text.generation import Generation, Generator, SearchSettings, with_alternatives
from sem2text.realizer.drs.alignment import translated
from sem2text.realizer.drs.checks import step_check
from sem2text.realizer.drs.pieces import generate_in_pieces
from sem2text.realizer.drs.sentences import as_read, pieces_for
from sem2text.realizer.drs.source import ACTOR, CLAUSE, MUTE, OPERATOR, as_question, to_source
from sem2text.realizer.numpy_runtime import NumpyRuntime
from sem2text.realizer.runtime import Runtime
from sem2text.realizer.settings import DrsPreparation, Search
from sem2text.realizer.source import Source
from sem2text.realizer.speaker import Request, Speaker, load_parts
from sem2text.realizer.unsayable import UnsayableInDrs
from sem2text.realizer.vocabulary import Vocabulary

MAX_SEGMENT_SIZE = 600  # the cost of one segment grows with the cube of its size
RELEASED = "a CONTINUATION under a negation or modal is said as a new sentence, outside that scope"


class DrsRealizer(Generator):
    tracks_nodes = True

    def __init__(
        self, runtime: Runtime, vocabulary: Vocabulary, preparation: DrsPreparation
    ) -> None:
        self._speaker = Speaker(runtime, vocabulary, is_english=preparation.is_english)
        self.is_single_core = isinstance(runtime, NumpyRuntime)
        self._unsayable = UnsayableInDrs(vocabulary)
        self.preparation, self.can_ask = preparation, preparation.logic

    def generate(
        self, graphs: Sequence[DRS], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        settings = Search(**search)

        def realize(pieces: list[DRS]) -> list[Generation]:
            requests = [self._request(piece, settings) for piece in pieces]
            rankings = self._speaker.rank(requests, settings)
            results = [self._for_users(r.source, r.describe(r.choice())) for r in rankings]
            if nbest == 1:
                return results
            varied = [list(_variations(request)) for request in requests]
            found = self._speaker.paraphrases(rankings, varied, settings)
            return [with_alternatives(*pair, nbest) for pair in zip(results, found, strict=True)]

        return self.in_pieces(graphs, realize, nbest)

    def in_pieces(
        self, drss: Sequence[DRS], generate: Callable[[list[DRS]], list[Generation]], nbest: int
    ) -> list[Generation]:
        """Generate the pieces that this model was trained to say, and join their texts."""
        split = partial(pieces_for, self.preparation)
        read = [as_read(self.preparation, drs) for drs in drss]
        results = generate_in_pieces(read, split, generate, nbest, MAX_SEGMENT_SIZE)
        return [
            result if old is new else replace(result, warnings=(*result.warnings, RELEASED))
            for result, old, new in zip(results, drss, read, strict=True)
        ]

    def candidates(
        self, pieces: Sequence[DRS], search: SearchSettings, count: int
    ) -> list[list[Generation]]:
        """The best texts within the margin, for DRSs that are uncut and in the PMB's terms."""
        settings = Search(**search)
        requests = [self._request(piece, settings) for piece in pieces]
        found = zip(requests, self._speaker.realize(requests, settings, count), strict=True)
        return [[self._for_users(r.source, text) for text in texts] for r, texts in found]

    def _request(self, piece: DRS, settings: Search) -> Request:
        source, lexicon = to_source(piece, self.preparation), self._speaker.lexicon
        if stems := self._speaker.vocabulary.stems:
            source = translated(source, stems)
        source = as_question(source) if settings.question else source
        is_checked = self.preparation.logic and settings.checks
        return Request(source, step_check(source, lexicon) if lexicon and is_checked else None)

    def _for_users(self, source: Source, result: Generation) -> Generation:
        warnings = self._unsayable(source)
        return replace(result, warnings=(*warnings, *result.warnings)) if warnings else result


def _variations(request: Request) -> Iterator[Request]:
    """For a lone clause, each filler of a role before the one who acts.

    That asks for the passive, a fronted phrase, or the other order of two objects. Only checks
    can tell which results are sound, and under an operator the order would change the scope.
    """
    nodes = request.source.nodes
    clauses = [i for i, node in enumerate(nodes) if CLAUSE in node.features]
    if not request.check or len(clauses) != 1 or any(n.word_class == OPERATOR for n in nodes):
        return
    fillers = {
        label[1:]: filler
        for node, filler, label in request.source.links
        if node == clauses[0] and label[0] == ">" and nodes[filler].word_class != MUTE
    }
    for role, actor in fillers.items():
        if ACTOR + role in nodes[clauses[0]].features:
            yield from (
                request.in_order(other, actor) for other in fillers.values() if other != actor
            )
    if {"Theme", "Recipient"} <= fillers.keys():
        yield request.in_order(fillers["Theme"], fillers["Recipient"])
        yield request.in_order(fillers["Recipient"], fillers["Theme"])


def load(folder: Path, device: object = "cpu") -> DrsRealizer:
    return DrsRealizer(*load_parts(folder, device, DrsPreparation))
