"""A sentence without what surrounds its clause: quotes, opening interjections and "she said"."""

import re

from sem2text.data.reducing.sentence import UnfitError
from sem2text.mrs.graph import Graph, Node

_OPENING = re.compile(
    r'"?(?:(?:okay|ok|well|yeah|yes|no|oh|alright|all right|hi|hello|hey|sure|great|good|right'
    r"|fine|anyway|now|however|also|still|yet|thus|indeed|moreover|meanwhile|actually|let us see"
    r"|let's see|you know|I mean)[,.!] |(?:and|but|so|please),? )*",
    re.IGNORECASE,
)
_REPORTING = "(?:said|says|added|adds)"
# A comma at the very end is a transcript's way to end a sentence.
_CLOSING = re.compile(
    rf'(?:,"? (?:[^ ,"]+ ){{1,4}}{_REPORTING}\.|," {_REPORTING} [^"]*|,|(?<=[.?!])"|)$'
)
_UNFIT_MARKS = re.compile(r"[^\w ,.?!'$%&:-]|_|--| - |\.\.|: |(?<!\w)'|[?!].")
# Transcripts have a comma wherever the speaker paused.
_PAUSE = re.compile(
    r"\b(?:a|the|this|those|my|and|or|but|on|in|at|to|from|for|of|between|until|about|I|we"
    r"|am|is|are|be|have|got|can|could|will|would), |, (?:of|to|on|in|at|from|until|is|are) "
)
_JOINERS = ("implicit_conj", "discourse")
_ASKING = re.compile(
    r"(?:\w+ )?(?:wh|how)|.*, (?:wh|how)|(?:.*, )?"
    r"(?:am|is|are|was|were|do|does|did|have|has|had|can|could|will|wo|would|shall|should|may|must)"
    r"(?:n?'t)? ",
    re.IGNORECASE,
)


def trim(graph: Graph, text: str) -> tuple[Graph, str]:
    start = max(match.end() for match in [_OPENING.match(text)] if match)
    end = next(_CLOSING.finditer(text, start)).start()
    rest = text[start:end]
    if text.startswith(",", end):
        rest += "?" if _ASKING.match(rest) and _is_question(graph) else "."
    if _UNFIT_MARKS.search(rest):
        raise UnfitError("quotes, brackets or other marks")
    if not rest.endswith((".", "?", "!")) or not (rest[0].isalpha() and rest[0].isascii()):
        raise UnfitError("not punctuated as a sentence")
    if _PAUSE.search(rest):
        raise UnfitError("a comma inside a phrase")
    if rest.endswith("?") and not _ASKING.match(rest):
        raise UnfitError("a question in the form of a statement")
    if (start, end) != (0, len(text)):
        graph = _part_of(graph, start, end)
    return graph, rest[0].upper() + rest[1:]


def _is_question(graph: Graph) -> bool:
    return any(("SF", "ques") in node.properties for node in graph.nodes)


def _part_of(graph: Graph, start: int, end: int) -> Graph:
    spans = [node.span or (start, end) for node in graph.nodes]
    gone = {k for k, span in enumerate(spans) if span[0] > end or (start and span[1] <= start)}
    if any(graph.nodes[k].predicate.endswith(("_deg", "_comp")) for k in gone):
        raise UnfitError("a word with no counterpart")  # as in "So many came."
    with_arguments = {edge.source for edge in graph.edges if edge.target not in gone}
    gone |= {
        k
        for k, node in enumerate(graph.nodes)
        if node.predicate == "unknown" and k not in with_arguments
    }
    gone |= {
        edge.source
        for edge in graph.edges
        if edge.target in gone
        and (edge.role == "RSTR" or graph.nodes[edge.source].predicate in _JOINERS)
    }
    if any(e.target in gone and e.source not in gone and e.role != "MOD" for e in graph.edges):
        raise UnfitError("an argument is missing")
    kept = {k: new for new, k in enumerate(k for k in range(len(graph.nodes)) if k not in gone)}
    edges = tuple(
        edge._replace(source=kept[edge.source], target=kept[edge.target])
        for edge in graph.edges
        if edge.source in kept and edge.target in kept
    )
    nodes = tuple(_shifted(graph.nodes[k], start, end) for k in kept)
    return Graph(graph.formalism, nodes, edges, kept.get(_first_kept(graph, gone)))


def _first_kept(graph: Graph, gone: set[int]) -> int:
    """The top, or the nearest event below it that is left."""
    reached = [] if graph.top is None else [graph.top]
    for k in reached:
        if k not in gone and graph.nodes[k].type != "x":
            return k
        reached += [e.target for e in graph.edges if e.source == k and e.target not in reached]
    return -1


def _shifted(node: Node, start: int, end: int) -> Node:
    first, last = (min(max(k, start), end) - start for k in node.span or (0, 0))
    return node._replace(span=(first, last))
