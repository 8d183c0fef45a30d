"""A DRS as the realizer's source."""

from collections import defaultdict
from collections.abc import Iterator

from sem2text.drs.structure import DRS
from sem2text.realizer.drs import words
from sem2text.realizer.drs.graph import (
    NOW,
    PARTICIPANTS,
    Edge,
    Graph,
    Vertex,
    merge_names,
    to_graph,
)
from sem2text.realizer.drs.words import BEARER, LIGHT, MUTE, Word
from sem2text.realizer.settings import DrsPreparation
from sem2text.realizer.source import Link, Source, SourceNode, arrange

_REACH = 3  # nodes this close in the order are linked
_FAR = 8  # farther from either end counts as this far
_NEVER_A_BRANCH = 999
_Edges = defaultdict[Vertex, list[Edge]]
_SAID_INSTEAD = ("Name", "Role")


def to_source(drs: DRS, settings: DrsPreparation, traits: tuple[str, ...] = ()) -> Source:
    """Build a source that ignores the names of variables, and the order unless it is `stored`."""
    graph = merge_names(to_graph(drs))
    outgoing: _Edges = defaultdict(list)
    incoming: _Edges = defaultdict(list)
    for edge in graph.edges:
        outgoing[edge.source].append(edge)
        incoming[edge.target].append(edge)
    tenses = {vertex: _tense(outgoing[vertex]) for vertex in graph.vertices}
    number = {vertex: i for i, vertex in enumerate(graph.vertices)}
    links = [
        # A modifier lies within its head's phrase. A clause's predicate does not.
        Link(number[source], number[target], label, 4 if tenses[source] else 2)
        for source, target, label in graph.edges
    ]
    members: defaultdict[Vertex | None, list[Vertex]] = defaultdict(list)
    for vertex in graph.vertices:
        members[vertex.box].append(vertex)
    links += _box_links(graph, members, number, tenses, incoming)

    nodes, particles = [], []
    for vertex in graph.vertices:
        word, *rest = _words(vertex, outgoing[vertex], members[vertex], settings)
        features = _features(vertex, outgoing[vertex], incoming[vertex], tenses)
        nodes.append(_node(vertex, word, features, outgoing[vertex]))
        particles += [(vertex, k, piece) for k, piece in enumerate(rest)]
    ranks = [vertex.rank for vertex in graph.vertices]
    for vertex, k, piece in particles:
        links.append(Link(number[vertex], len(nodes), f"particle {min(k, 2)}", 9))
        nodes.append(_node(vertex, piece, [f"particle:{k}"], []))
        ranks.append(vertex.rank)
    place = {old: new / len(ranks) for new, old in enumerate(_by_rank(ranks))}
    if settings.order == "stored":
        nodes, links = _with_stored_order(nodes, links, _by_rank(ranks))
    nodes = [node._replace(place=place[i]) for i, node in enumerate(nodes)]
    return arrange(nodes, links, 0, [*_traits(graph), *traits])


def _by_rank(ranks: list[int]) -> list[int]:
    return sorted(range(len(ranks)), key=ranks.__getitem__)


def _tense(outgoing: list[Edge]) -> list[str]:
    times = (edge.target for edge in outgoing if edge.label == "Time")
    return sorted({p for time in times for p in time.properties if p.endswith(NOW)})


def _box_links(
    graph: Graph,
    members: defaultdict[Vertex | None, list[Vertex]],
    number: dict[Vertex, int],
    tenses: dict[Vertex, list[str]],
    incoming: _Edges,
) -> Iterator[Link]:
    """Tie each box to the boxes in it, and to the referents that are likely to head it."""
    for box in graph.vertices:
        referents = [member for member in members[box] if member.is_referent]
        free = [v for v in referents if not any(e.source.box is box for e in incoming[v])]
        heads = [v for v in referents if tenses[v]] or [v for v in free if ".v." in v.name] or free
        is_head = set(heads or referents)
        for member in members[box]:
            if member.sort == "box":
                yield Link(number[box], number[member], "holds", 9, 2)
            elif member in is_head:
                yield Link(number[box], number[member], "head", 9, 1 + bool(incoming[member]))
            elif member.is_referent and box.box:
                yield Link(number[box], number[member], "in", 9, 9)


def _words(
    vertex: Vertex, outgoing: list[Edge], members: list[Vertex], settings: DrsPreparation
) -> tuple[Word, ...]:
    if vertex.sort == "relation":
        return (words.relation_word(vertex.name),)
    if vertex.sort == "constant":
        of_country = vertex.stands_for.startswith(("country.", "continent."))
        return (words.constant_word(vertex.role, vertex.name, of_country=of_country),)
    if vertex.sort == "box":
        return (words.function_word(_operator(vertex, members), "box" if vertex.box else MUTE),)
    found = words.concept_words(vertex.name, splits_verbs=not settings.translate)
    word = found[0]
    if not vertex.name and not vertex.properties:  # unexpressed, or said in another segment
        return (word._replace(word_class=MUTE),)
    for name in PARTICIPANTS:
        if f"EQU {name}" in vertex.properties and word.word_class == LIGHT:
            return (words.function_word(name, LIGHT),)
    is_spoken_for = any(e.label in _SAID_INSTEAD for e in outgoing)
    is_tense = any(p.endswith(NOW) for p in vertex.properties)
    has_value = any(edge.target.sort == "constant" for edge in outgoing)
    if word.word_class == LIGHT and (is_spoken_for or is_tense or has_value):
        return (word._replace(word_class=MUTE),)
    if is_spoken_for and not any(e.target.name == "?" for e in outgoing) and len(found) == 1:
        return (word._replace(word_class=BEARER, features=(*word.features, "bearer")),)
    return found


def _operator(box: Vertex, members: list[Vertex]) -> str:
    """A box's predicate. The PMB writes `every` and `if` as one negation right inside another."""
    if box.name != "NOT":
        return box.name
    if any(member.name == "NOT" and member.sort == "box" for member in members):
        return "NOT outer"
    return "NOT inner" if box.box and box.box.name == "NOT" else "NOT"


def _features(
    vertex: Vertex, outgoing: list[Edge], incoming: list[Edge], tenses: dict[Vertex, list[str]]
) -> list[str]:
    roles = sorted({edge.label for edge in outgoing})
    return [
        *("out:" + role for role in roles),
        *{"in:" + edge.label for edge in incoming},
        "frame:" + " ".join(roles),
        *("tense:" + name for name in tenses[vertex]),
        *{"is:" + name for name in vertex.properties},
        # Whose verb has which tense: the auxiliary is said before the verb is reached.
        *{f"under:{name}" for edge in incoming for name in tenses[edge.source] or ["none"]},
        "box:" + (vertex.box.name if vertex.box else ""),
        *["borne:" + vertex.stands_for, "borne"] * bool(vertex.stands_for),
        *["presupposed"] * vertex.is_presupposed,
    ]


def _node(vertex: Vertex, word: Word, features: list[str], outgoing: list[Edge]) -> SourceNode:
    kind = f"{word.word_class} {word.predicate}"
    if word.word_class == LIGHT:
        kind += "".join(sorted({" " + edge.label for edge in outgoing}))
    spans = vertex.spans if word.word_class != "particle" else ()
    span = (min(spans)[0], max(end for _, end in spans)) if spans else None
    paradigm = words.paradigm(word.word_class, word.stem)
    features = [*features, *word.features, "paradigm" + paradigm]
    return SourceNode(
        vertex.id,
        word.predicate,
        features,
        word.stem,
        word.word_class,
        kind,
        word.verbatim,
        span,
        paradigm=paradigm,
    )


def _traits(graph: Graph) -> list[str]:
    """Features of the whole DRS. If it marks presuppositions, an unmarked noun is indefinite."""
    traits = ["trait:presuppositions"] * any(v.is_presupposed for v in graph.vertices)
    traits += ["trait:question"] * any(v.name == "?" for v in graph.vertices)
    tenses = {p for v in graph.vertices for p in v.properties if p.endswith(NOW)}
    return [*traits, "tenses:" + " ".join(sorted(tenses))]


def _with_stored_order(
    nodes: list[SourceNode], links: list[Link], order: list[int]
) -> tuple[list[SourceNode], list[Link]]:
    """Add the stored `order` of the nodes as features and links, for models that may read it."""
    position = {node: k for k, node in enumerate(order)}
    spoken = [i for i in order if nodes[i].word_class not in (MUTE, BEARER)]
    gaps = {
        (first, second): distance
        for distance in range(1, _REACH + 1)
        for first, second in zip(spoken, spoken[distance:], strict=False)
    }
    marked = []
    for link in links:
        is_forward = position[link.source] < position[link.target]
        pair = link[:2] if is_forward else (link.target, link.source)
        mark = ("+" if is_forward else "-") + ("1" if gaps.pop(pair, 0) == 1 else "")
        marked.append(link._replace(label=link.label + mark))
    marked += [
        Link(*pair, f"next{distance}", _NEVER_A_BRANCH, _NEVER_A_BRANCH)
        for pair, distance in gaps.items()
    ]

    features: list[list[str]] = [[] for _ in nodes]
    for k, i in enumerate(spoken):
        features[i] += [f"from start:{min(k, _FAR)}", f"from end:{min(len(spoken) - k, _FAR)}"]
    tags = ["", *(_tag(nodes[i]) for i in order), "", ""]
    for k, i in enumerate(order, 1):
        features[i] += [f"after:{tags[k - 1]}", f"before:{tags[k + 1]}", f"then:{tags[k + 2]}"]
    # The place of the tense tells a question from a statement, and `was going` from `went`.
    opening = "opening:" + " ".join(tags[2:4])
    placed = [
        node._replace(features=[*node.features, *extra, opening])
        for node, extra in zip(nodes, features, strict=True)
    ]
    return placed, marked


def _tag(node: SourceNode) -> str:
    if node.word_class == MUTE and node.predicate.startswith("time."):
        return "tense"
    return node.predicate if node.word_class == "box" else node.word_class.replace(MUTE, LIGHT)
