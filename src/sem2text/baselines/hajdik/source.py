"""A graph as the tokens that the encoder reads, and the words that can be copied from them."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from sem2text.baselines.hajdik.settings import Preparation
from sem2text.errors import InputError
from sem2text.mrs.ablation import ablate
from sem2text.mrs.graph import Graph
from sem2text.mrs.linearize import Linearization, Token, linearize, unknown_word
from sem2text.mrs.paper_graph import as_in_paper
from sem2text.mrs.penman_tree import to_penman

PLACEHOLDER = "placeholder"  # the other classes of words are the grammar's parts of speech


class Word(NamedTuple):
    text: str
    word_class: str


class Source(NamedTuple):
    line: Linearization
    words: list[Word | None]  # for each token


def to_source(
    graph: Graph,
    settings: Preparation,
    frequent: Container[str],
    stored: Sequence[int] | None = None,
) -> Source:
    """The stored order is used if, and only if, the nodes' `stored` positions are given."""
    graph = ablate(as_in_paper(graph, stored), settings.node_attributes, settings.edge_features)
    line = linearize(to_penman(graph, keep_order=stored is not None), frequent)
    return Source(line, [_word(token, line) for token in line.tokens])


def stored_positions(example: Mapping[str, Any]) -> list[int]:
    return [position for position, _, _ in _stored(example)]


def graph_with_spans(example: Mapping[str, Any]) -> Graph:
    graph = Graph.from_json(example["graph"])
    nodes = (
        node._replace(span=(start, end) if start >= 0 else None)
        for node, (_, start, end) in zip(graph.nodes, _stored(example), strict=True)
    )
    return graph._replace(nodes=tuple(nodes))


def _stored(example: Mapping[str, Any]) -> list[list[int]]:
    stored: list[list[int]] | None = example.get("stored")
    if stored is None:
        raise InputError("these examples lack the stored order; run the `examples` target again")
    return stored


def _word(token: Token, line: Linearization) -> Word | None:
    if token.node is None:
        return None
    if token.label in line.placeholders:
        return Word(token.label, PLACEHOLDER)
    if word := unknown_word(token.node):
        return Word(" ".join(word.split()), "u") if word.strip() else None
    if not token.label.startswith("_"):
        return None  # an abstract predicate has no lemma
    lemma, _, sense = token.label[1:].partition("_")
    text = " ".join(lemma.rstrip("-").split("+")).strip()
    return Word(text, sense.partition("_")[0]) if text else None
