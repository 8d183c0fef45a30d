"""What ties one item's words to its nodes, and what is wrong with a node."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from sem2text.generation import Generation, Span

MARK_TEXTS = {"missing": "✕ missing", "repeated": "×2 repeated", "unknown": "? unknown"}


class Links:
    """One item's alignment, as the templates look it up."""

    def __init__(self, result: Generation) -> None:
        self._result = result
        self._numbers: dict[str, int] = {}
        self._missing, self._repeated = set(result.missing), set(result.repeated)
        self._unknown = set(result.unknown)
        self._starts = {span.node: span.start for span in sorted(result.alignment, reverse=True)}

    def numbers(self, nodes: Iterable[str]) -> str:
        """What the page calls these nodes, so that no id of a user's reaches its script."""
        return " ".join(str(self._numbers.setdefault(node, len(self._numbers))) for node in nodes)

    def start(self, node: str) -> int | None:
        """Where the text first says it."""
        return self._starts.get(node)

    def repeats(self, nodes: Iterable[str]) -> bool:
        return not self._repeated.isdisjoint(nodes)

    def marks(self, node: str, *predicates: str) -> list[str]:
        applies = {
            "missing": node in self._missing,
            "repeated": node in self._repeated,
            "unknown": not self._unknown.isdisjoint(predicates),
        }
        return [mark for mark in MARK_TEXTS if applies[mark]]

    def pieces(self) -> Iterator[tuple[str, list[str]]]:
        """The text and its nodes, cut wherever a span starts or ends, since spans may overlap."""
        text = self._result.text
        starting = defaultdict(list)
        for span in self._result.alignment:
            starting[span.start].append(span)
        cuts = {0, len(text), *starting, *(span.end for span in self._result.alignment)}
        covering: list[Span] = []
        for start, end in pairwise(sorted(cuts)):
            covering = [span for span in covering + starting[start] if span.end > start]
            yield text[start:end], list(dict.fromkeys(span.node for span in covering))
