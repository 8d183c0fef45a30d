"""A DRS as the realizer's source: each vertex with its stem, its class and its features."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sem2text.drs.dialects import DATE_ROLES
from sem2text.drs.discourse import ACTING_ROLES
from sem2text.drs.structure import DRS, split_sense
from sem2text.lang import wordnet
from sem2text.lang.english import readings
from sem2text.realizer.drs import operators
from sem2text.realizer.drs.graph import (
    NOW,
    PARTICIPANTS,
    Edge,
    Graph,
    Vertex,
    is_deictic,
    merge_names,
    to_graph,
    with_parts_of_speech,
)
from sem2text.realizer.drs.logic import with_inequalities, with_operators
from sem2text.realizer.drs.roles import is_noun, is_predicate, is_rigid, subject_edge
from sem2text.realizer.settings import DrsPreparation
from sem2text.realizer.source import (
    LEXICAL,
    Link,
    Source,
    SourceNode,
    arrange,
    shape_of,
    stem_features,
)

# Classes of node, as model folders store them. A mute one is never said. A bearer has a name or
# a role, which is usually said in its place. A light one is said by a function word.
MUTE, BEARER, LIGHT, NAME, COUNTRY = "mute", "bearer", "light", "name", "name of country"

OPERATOR = "operator"
IMPLIED = " implied"  # ends the kind of a number that can go unsaid
_PARTS_OF_DATES = frozenset({*DATE_ROLES, "Decade", "ClockTime"})
VALUES = _PARTS_OF_DATES | {"number"}

NEGATION = "NOT"  # the predicate of a box that is negated, and no half of a universal

# Features that the checks read too: a clause's predicate, the role of who acts, and a noun that
# only a negation holds. Then traits of the whole DRS: it has a `?`, or is to be said as a question.
CLAUSE, ACTOR, SCOPED = "clause", "actor:", "scoped"
WH, ASKED = "trait:question", "trait:asked"

# Concepts that stand for pronouns and other function words more often than for their lemma.
_LIGHT_CONCEPTS = frozenset(
    {
        *("person.n.01", "male.n.02", "female.n.02", "entity.n.01", "location.n.01", "time.n.08"),
        *("quantity.n.01", "measure.n.02", "manner.n.01", "event.v.01", "proposition.n.01"),
    }
)
_ENDINGS = [
    ("y", re.compile("[^aeiou]y$")),
    ("sibilant", re.compile("([sxz]|[cs]h)$")),
    ("ee", re.compile("[eoiy]e$")),
    ("e", re.compile("e$")),
    ("vowel", re.compile("[aiou]$")),
    ("d", re.compile("[ln]d$")),
    ("short", re.compile("^([^aeiou]*|s?qu)[aeiou][bdgklmnprt]$")),
    ("closed", re.compile("[^aeiou][aeiou][bdglmnprt]$")),
]
_NUMERAL = re.compile(r"[-+]?[\d.,:/]*\d[Xx]?")

_REACH = 3  # nodes this close in the order are linked
_FAR = 8  # farther from either end counts as this far
_NEVER_A_BRANCH = 999
_Edges = defaultdict[Vertex, list[Edge]]
_SAID_INSTEAD = ("Name", "Role")


class _Word(NamedTuple):
    predicate: str
    stem: str
    word_class: str
    features: tuple[str, ...]
    verbatim: bool = False


def _function_word(predicate: str, word_class: str) -> _Word:
    return _Word(predicate, "", word_class, ("predicate:" + predicate, "class:" + word_class))


@lru_cache(maxsize=16384)
def _concept_words(concept: str, *, splits_verbs: bool) -> tuple[_Word, ...]:
    """A concept's words. A verb such as `give_up` has several, since others may come between."""
    if not concept:
        return (_function_word("referent", LIGHT),)
    if concept in _LIGHT_CONCEPTS:
        return (_function_word(concept, LIGHT),)
    lemma, sense = (*split_sense(concept), "")[:2]
    stem, part_of_speech = _spaced(lemma), sense[:1] or "untagged"
    head, *rest = stem.split(" ") if splits_verbs and part_of_speech == "v" else [stem]
    features = (
        f"{LEXICAL}concept:{concept}",
        f"{LEXICAL}lemma:{lemma}.{part_of_speech}",
        "class:" + part_of_speech,
        "sense:" + sense,
        *stem_features(head),
    )
    return _Word(concept, head, part_of_speech, features), *(
        _Word(concept, piece, "particle", ("class:particle", *stem_features(piece)))
        for piece in rest
    )


@lru_cache(maxsize=16384)
def _constant_word(role: str, text: str, *, of_country: bool) -> _Word:
    if is_deictic(role, text):
        is_person = text in PARTICIPANTS
        return (
            _function_word(text, LIGHT) if is_person else _function_word(f"{role} {text}", "sign")
        )
    stem = _spaced(text, "~")
    features = ("constant:" + role, "shape:" + shape_of(stem), *stem_features(stem))
    if _NUMERAL.fullmatch(stem) and not (role == "Name" and stem.startswith("0")):  # as in 007
        word_class = role if role in _PARTS_OF_DATES else "number"
        in_words = readings(stem).get("words", "")
        length = f"spelled:{min(len(re.findall('[a-z]+', in_words)), 4)}"
        return _Word(role, stem, word_class, (*features, "class:" + word_class, length))
    word_class = role if role in ("Unit", "DayOfWeek") else COUNTRY if of_country else NAME
    return _Word(role, stem, word_class, (*features, "class:" + word_class), role != "Unit")


@lru_cache(maxsize=16384)
def _paradigm(word_class: str, stem: str) -> str:
    """How a stem takes its endings: `try`, `bake`, `stop` and `fix` do so in four ways."""
    if word_class not in ("n", "v", "a"):
        return ""
    return next((f":{name}" for name, ending in _ENDINGS if ending.search(stem.lower())), "")


@lru_cache(maxsize=16384)
def _spaced(text: str, gaps: str = "_~") -> str:
    return " ".join(re.sub(f"[{gaps}]", " ", text).split()) or text.strip()


def to_source(drs: DRS, settings: DrsPreparation, traits: tuple[str, ...] = ()) -> Source:
    """Build a source that ignores the names of variables, and the order unless it is `stored`."""
    graph = to_graph(with_inequalities(drs) if settings.logic else drs)
    graph = merge_names(with_parts_of_speech(graph) if settings.logic else graph)
    graph = with_operators(graph) if settings.logic else graph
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

    subjects = {v: subject_edge(v, edges) for v, edges in outgoing.items() if edges}
    nodes, particles = [], []
    for vertex in graph.vertices:
        word, *rest = _words(vertex, outgoing[vertex], members[vertex], settings)
        features = _features(vertex, outgoing[vertex], incoming[vertex], tenses)
        if settings.logic:
            features += _logical_features(vertex, outgoing, incoming, members[vertex], subjects)
        if settings.wordnet:
            features += _wordnet_features(vertex, word)
        node = _node(vertex, word, features, outgoing[vertex])
        if settings.logic and _is_implied(node, incoming[vertex], outgoing, incoming):
            node = node._replace(kind=node.kind + IMPLIED)
        nodes.append(node)
        particles += [(vertex, k, piece) for k, piece in enumerate(rest)]
    ranks = [vertex.rank for vertex in graph.vertices]
    for vertex, k, piece in particles:
        links.append(Link(number[vertex], len(nodes), f"particle {min(k, 2)}", 9))
        nodes.append(_node(vertex, piece, [f"particle:{k}"], []))
        ranks.append(vertex.rank)
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    place = {old: new / len(ranks) for new, old in enumerate(order)}
    if settings.order == "stored":
        nodes, links = _with_stored_order(nodes, links, order)
    nodes = [node._replace(place=place[i]) for i, node in enumerate(nodes)]
    return arrange(nodes, links, 0, [*_traits(graph), *traits])


def with_traits(source: Source, traits: Sequence[str]) -> Source:
    nodes = [node._replace(features=[*node.features, *traits]) for node in source.nodes]
    return source._replace(nodes=nodes)


def as_question(source: Source) -> Source:
    """The source of a question. One with a `?` or a tag asks already."""
    has_tag = any(node.predicate == operators.TAG for node in source.nodes)
    return source if has_tag or WH in source.nodes[0].features else with_traits(source, [ASKED])


def _tense(outgoing: list[Edge]) -> list[str]:
    times = [edge.target for edge in outgoing if edge.label == "Time"]
    return sorted({p for t in times for p in t.properties if p.endswith(NOW)}) if times else []


def _box_links(
    graph: Graph,
    members: defaultdict[Vertex | None, list[Vertex]],
    number: dict[Vertex, int],
    tenses: dict[Vertex, list[str]],
    incoming: _Edges,
) -> Iterator[Link]:
    """Tie each box to the boxes in it, and to the referents that are likely to head it."""
    for box in graph.vertices:
        if not members[box]:
            continue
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
) -> tuple[_Word, ...]:
    if vertex.sort == "relation":
        stem = _spaced(vertex.name)
        return (_Word(vertex.name, stem, "relation", ("class:relation", *stem_features(stem))),)
    if vertex.sort == "constant":
        of_country = vertex.stands_for.startswith(("country.", "continent."))
        return (_constant_word(vertex.role, vertex.name, of_country=of_country),)
    if settings.logic and vertex.sort in ("box", OPERATOR) and vertex.name in operators.WORDS:
        return (_function_word(vertex.name, OPERATOR),)
    if vertex.name in (operators.THEN, operators.DISJUNCT) and settings.logic:
        return (_function_word(vertex.name, MUTE),)
    if vertex.sort == "box":
        return (_function_word(_operator(vertex, members), "box" if vertex.box else MUTE),)
    found = _concept_words(vertex.name, splits_verbs=not settings.translate)
    word = found[0]
    if not vertex.name and not vertex.properties:  # unexpressed, or said in another segment
        return (word._replace(word_class=MUTE),)
    for name in PARTICIPANTS:
        if f"EQU {name}" in vertex.properties and word.word_class == LIGHT:
            return (_function_word(name, LIGHT),)
    is_spoken_for = any(e.label in _SAID_INSTEAD for e in outgoing)
    if word.word_class != LIGHT and not is_spoken_for:
        return found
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
    features = [*_frame_features(frozenset([edge.label for edge in outgoing]))]
    features.append("box:" + (vertex.box.name if vertex.box else ""))
    features += ["tense:" + name for name in tenses[vertex]]
    if incoming:
        features += {"in:" + edge.label for edge in incoming}
        # Whose verb has which tense: the auxiliary is said before the verb is reached.
        features += {f"under:{name}" for e in incoming for name in tenses[e.source] or ["none"]}
    if vertex.properties:
        features += {"is:" + name for name in vertex.properties}
    if vertex.stands_for:
        features += ["borne:" + vertex.stands_for, "borne"]
    return features + ["presupposed"] * vertex.is_presupposed


@lru_cache(maxsize=4096)
def _frame_features(roles: frozenset[str]) -> tuple[str, ...]:
    return *("out:" + role for role in roles), "frame:" + " ".join(sorted(roles))


def _logical_features(
    vertex: Vertex,
    outgoing: _Edges,
    incoming: _Edges,
    members: list[Vertex],
    subjects: dict[Vertex, Edge | None],
) -> Iterator[str]:
    links = outgoing[vertex] + incoming[vertex]
    if is_predicate(vertex, links):
        yield CLAUSE
        subject = subjects.get(vertex)
        if subject and subject.label in (*ACTING_ROLES, "Stimulus"):
            yield ACTOR + subject.label
    if any(edge == subjects[edge.source] for edge in incoming[vertex]):
        yield "subject"
    box = vertex.box
    while box and box.name in operators.MODALS:
        box = box.box
    if box and box.name in operators.NEGATIONS:
        yield "negated"
        if is_noun(vertex) and not is_rigid(vertex, links):
            yield SCOPED
    if vertex.name in operators.WORDS:
        heads = (edge.source.name for edge in incoming[vertex] if edge.label == vertex.name)
        yield from {"binds:" + (name if name in _LIGHT_CONCEPTS else "word") for name in heads}
        yield from {"over:" + member.name for member in members if member.name in operators.WORDS}


def _wordnet_features(vertex: Vertex, word: _Word) -> list[str]:
    """These are no lexical features, so they stay when training hides the word."""
    concept = vertex.name if vertex.sort == "referent" else vertex.stands_for
    classes = _class_features(concept) if concept and word.word_class not in (MUTE, LIGHT) else ()
    has_adjective = word.word_class == COUNTRY and wordnet.nationality(word.stem)
    return [*classes, "has adjective"] if has_adjective else list(classes)


@lru_cache(maxsize=16384)
def _class_features(concept: str) -> tuple[str, ...]:
    return tuple("wordnet:" + name for name in wordnet.classes(concept))


def _is_implied(node: SourceNode, counted: list[Edge], outgoing: _Edges, incoming: _Edges) -> bool:
    """Whether a number can go unsaid, as in `an hour`, `Bo and Ada` and `both dogs`."""
    if node.word_class != "number":
        return False
    around = (e for edge in counted for e in outgoing[edge.source] + incoming[edge.source])
    labels = {edge.label for edge in around}
    return (
        node.stem == "1"
        or (node.stem in ("2", "3") and "Sub" in labels)
        or (node.stem == "2" and "SubOf" in labels)
    )


def _node(vertex: Vertex, word: _Word, features: list[str], outgoing: list[Edge]) -> SourceNode:
    kind = f"{word.word_class} {word.predicate}"
    if word.word_class == LIGHT:
        kind += "".join(sorted({" " + edge.label for edge in outgoing}))
    spans = vertex.spans if word.word_class != "particle" else ()
    span = (min(spans)[0], max(end for _, end in spans)) if spans else None
    paradigm = _paradigm(word.word_class, word.stem)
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
    traits += [WH] * any(v.name == "?" for v in graph.vertices)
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
