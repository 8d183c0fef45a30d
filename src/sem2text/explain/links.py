"""What ties one item's words to its nodes, and what is wrong with a node."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from sem2text.explain.markup import Html, joined, tag
from sem2text.generation import Generation, Span

SIGNS = {"missing": "✕", "repeated": "×2", "unknown": "?"}


class Links:
    """The page knows a node by a number, so that no id of a user's reaches its script."""

    def __init__(self, result: Generation) -> None:
        self._result = result
        self._numbers: dict[str, int] = {}
        self._missing, self._repeated = set(result.missing), set(result.repeated)
        self._unknown = set(result.unknown)
        self._starts = {span.node: span.start for span in sorted(result.alignment, reverse=True)}

    def numbers(self, nodes: Iterable[str]) -> str:
        return " ".join(str(self._numbers.setdefault(node, len(self._numbers))) for node in nodes)

    def start(self, node: str) -> int | None:
        """Where the text first says it."""
        return self._starts.get(node)

    def marks(self, node: str, *predicates: str) -> list[str]:
        applies = {
            "missing": node in self._missing,
            "repeated": node in self._repeated,
            "unknown": not self._unknown.isdisjoint(predicates),
        }
        return [mark for mark in SIGNS if applies[mark]]

    def node(self, element: str, node: str, kind: str, marks: list[str], *children: str) -> Html:
        """The keyboard stops only at nodes that have words or marks."""
        is_said = node in self._starts
        return tag(
            element,
            *children,
            class_=" ".join(["node", kind, *["said"] * is_said, *marks]),
            data_nodes=self.numbers([node]),
            tabindex=0 if is_said or marks else None,
        )

    def text(self) -> Html:
        """The text, cut wherever a span starts or ends, since spans may overlap."""
        text = self._result.text
        starting = defaultdict(list)
        for span in self._result.alignment:
            starting[span.start].append(span)
        cuts = {0, len(text), *starting, *(span.end for span in self._result.alignment)}
        pieces: list[str] = []
        covering: list[Span] = []
        for start, end in pairwise(sorted(cuts)):
            covering = [span for span in covering + starting[start] if span.end > start]
            pieces.append(self._word(text[start:end], covering) if covering else text[start:end])
        return joined(pieces)

    def _word(self, word: str, spans: list[Span]) -> Html:
        nodes = dict.fromkeys(span.node for span in spans)
        kind = "word" if self._repeated.isdisjoint(nodes) else "word repeated"
        return tag("span", word, class_=kind, data_nodes=self.numbers(nodes), tabindex=0)


def mark_text(mark: str) -> str:
    return f"{SIGNS[mark]} {mark}"


def badge(mark: str) -> Html:
    return tag("span", mark_text(mark), class_=f"badge {mark}")
