"""The edits that people make to an ERG graph. Each gives None where it does not apply."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sem2text.mrs.graph import Edge, Graph, Icon, Node
from sem2text.parquet import Row
from sem2text.scoring.pairs import Pair, Side
from sem2text.scoring.pairs.clauses import TENSES, arguments_of, clause_of, lemma_of, says
from sem2text.scoring.pairs.negation import ADDED
from sem2text.scoring.pairs.spelling import plurals_of
from sem2text.scoring.pairs.tense import TENSE

MOST_NODES = 14
MOST_PAIRS = 120  # of each kind

_UNTENSED = (("MOOD", "indicative"), ("PERF", "-"), ("PROG", "-"), ("SF", "prop"))
_UNTENSED_NEGATION = (*_UNTENSED, ("TENSE", "untensed"))
_IRREGULAR_VERBS = {
    ("ARG1",): "creep fall flee fly kneel sing sleep speak swim weep",
    ("ARG1", "ARG2"): "bite catch choose draw forget forgive hide seek steal sting strike throw",
}
_IRREGULAR_NOUNS = "calf child foot goose knife leaf mouse ox thief tooth wolf woman"
_NO_PASSIVE = re.compile("be|become|cost|equal|fall|get|have|lack|mean|remain|rise|total|weigh")


def mrs_pairs(examples: Sequence[Row]) -> Iterator[tuple[Row, Pair]]:
    """Pairs for a fixed sample of the short graphs, from the graphs alone.

    An edit is left out if English would not show it, as in the past of `they put`.
    """
    rows = [row for row in examples if row["graph"]]
    random.Random("pairs").shuffle(rows)
    counts: Counter[str] = Counter()
    for row in rows:
        graph = Graph.from_json(row["graph"])
        if len(graph.nodes) > MOST_NODES or not (before := side_of(graph)):
            continue
        for kind, edit in EDITS.items():
            rng = random.Random(f"{kind} {row['id']}")
            edited = edit(graph, rng) if counts[kind] < MOST_PAIRS else None
            if edited and (after := side_of(edited)) and after.wanted != before.wanted:
                counts[kind] += 1
                yield row, Pair(kind, before, after)


def side_of(graph: Graph) -> Side | None:
    clause = clause_of(graph)
    return clause and Side(graph, str(clause), partial(says, clause))


def _changed(graph: Graph, place: int | None, predicate: str = "", **values: str) -> Graph:
    nodes = list(graph.nodes)
    assert place is not None
    properties = tuple(sorted((dict(nodes[place].properties) | values).items()))
    nodes[place] = nodes[place]._replace(
        predicate=predicate or nodes[place].predicate, properties=properties
    )
    return graph._replace(nodes=tuple(nodes))


def _verb(graph: Graph) -> Node:
    assert graph.index is not None
    return graph.nodes[graph.index]


def _with_verb_values(graph: Graph, **values: str) -> Graph:
    """In the treebanks, a negation has the properties of its verb."""
    for place in (graph.index, graph.top):
        graph = _changed(graph, place, **values)
    return graph


def _another(name: str, values: Sequence[str], graph: Graph, rng: random.Random) -> Graph:
    old = dict(_verb(graph).properties).get(name, "-")
    return _with_verb_values(graph, **{name: rng.choice([v for v in values if v != old])})


def _negated(
    properties: tuple[tuple[str, str], ...] | None, graph: Graph, _: random.Random
) -> Graph | None:
    """Add a `neg` with these properties, or else with the verb's."""
    if graph.top is None or graph.top != graph.index:
        return None
    node = Node("neg", "neg", "e", _verb(graph).properties if properties is None else properties)
    edge = Edge(len(graph.nodes), graph.top, "ARG1", "H")
    return graph._replace(nodes=(*graph.nodes, node), edges=(*graph.edges, edge), top=edge.source)


def _nouns(graph: Graph) -> Iterator[tuple[int, bool]]:
    """The verb's count nouns, each with whether its determiner also suits the other number."""
    for role, place in arguments_of(graph, graph.index).items():
        node = graph.nodes[place]
        noun, is_count = lemma_of(node, "n"), ("IND", "+") in node.properties
        if role in ("ARG1", "ARG2") and noun and is_count and noun not in plurals_of(noun):
            heads = {graph.nodes[e.source].predicate for e in graph.edges if e.target == place}
            is_counted = heads & {"card", "appos", "much-many_a", "little-few_a", "_be_v_id"}
            yield place, bool(heads & {"_the_q", "def_explicit_q"}) and not is_counted


def _other_number(graph: Graph, rng: random.Random) -> Graph | None:
    if not (places := [place for place, is_free in _nouns(graph) if is_free]):
        return None
    place = rng.choice(places)
    return _changed(graph, place, NUM="sg" if _is_plural(graph.nodes[place]) else "pl")


def _is_plural(node: Node) -> bool:
    return ("NUM", "pl") in node.properties


def _irregular_noun(graph: Graph, rng: random.Random) -> Graph | None:
    places = [
        place
        for place, is_free in _nouns(graph)
        if (is_free or _is_plural(graph.nodes[place]))
        and not (graph.nodes[place].unexpressed or arguments_of(graph, place))
    ]
    predicate = f"_{rng.choice(_IRREGULAR_NOUNS.split())}_n_1"
    return _changed(graph, rng.choice(places), predicate, NUM="pl") if places else None


def _irregular_verb(graph: Graph, rng: random.Random) -> Graph | None:
    """Swap the verb, and put it in the past or the perfect, where it is irregular."""
    roles, verb = arguments_of(graph, graph.index), _verb(graph)
    verbs = _IRREGULAR_VERBS.get(tuple(sorted(roles)))
    if not verbs or verb.unexpressed or any(graph.nodes[i].type != "x" for i in roles.values()):
        return None
    graph = _changed(graph, graph.index, f"_{rng.choice(verbs.split())}_v_1")
    return _with_verb_values(graph, PROG="-", **rng.choice([{"TENSE": "past"}, {"PERF": "+"}]))


def _is_active_transitive(graph: Graph) -> bool:
    clause = clause_of(graph)
    if not clause or clause.is_passive or _NO_PASSIVE.fullmatch(clause.verb):
        return False
    return all(argument and argument.subject for argument in (clause.first, clause.second))


def _swapped(graph: Graph, _: random.Random) -> Graph | None:
    roles = {"ARG1": "ARG2", "ARG2": "ARG1"}
    edges = (
        edge._replace(role=roles.get(edge.role, edge.role)) if edge.source == graph.index else edge
        for edge in graph.edges
    )
    return graph._replace(edges=tuple(edges)) if _is_active_transitive(graph) else None


def _passive(graph: Graph, _: random.Random) -> Graph | None:
    if graph.icons is None or graph.index is None or not _is_active_transitive(graph):
        return None
    topic = Icon(graph.index, arguments_of(graph, graph.index)["ARG2"], "topic")
    return graph._replace(icons=(*graph.icons, topic))


def _several(graph: Graph, rng: random.Random) -> Graph:
    """Two to four changes of the verb group, as in `won't have been seen`."""
    kinds = [TENSE, "perfect", "progressive", "question", "passive", ADDED]
    for kind in rng.sample(kinds, rng.randint(2, 4)):
        graph = EDITS[kind](graph, rng) or graph
    return graph


EDITS: dict[str, Callable[[Graph, random.Random], Graph | None]] = {
    TENSE: partial(_another, "TENSE", TENSES),
    "perfect": partial(_another, "PERF", ("+", "-")),
    "progressive": partial(_another, "PROG", ("+", "-")),
    "question": partial(_another, "SF", ("prop", "ques")),
    ADDED: partial(_negated, None),
    "untensed negation": partial(_negated, _UNTENSED_NEGATION),
    "bare negation": partial(_negated, ()),
    "noun number": _other_number,
    "swapped arguments": _swapped,
    "passive": _passive,
    "irregular verb": _irregular_verb,
    "irregular noun": _irregular_noun,
    "several edits": _several,
}
