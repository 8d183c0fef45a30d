"""An MRS, DMRS or EDS graph as the realizer's source."""

import re
from collections import Counter
from functools import lru_cache

from sem2text.lang.markup import CURLY_QUOTES, GML_MARK
from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.views import ABSTRACT_QUANTIFIERS
from sem2text.realizer.source import (
    LEXICAL,
    PLURAL_NAME,
    Link,
    Source,
    SourceNode,
    arrange,
    shape_of,
    stem_features,
)

# These are never said, so they stay only as a feature of their noun.
_SILENT_QUANTIFIERS = frozenset(
    {"udef_q", "proper_q", "pronoun_q", "number_q", "def_explicit_q", "def_implicit_q", "idiom_q_i"}
) | frozenset(ABSTRACT_QUANTIFIERS.values())
_IMPLIED = "implied"  # the 2 that `both` brings with it
_OPEN_CLASSES = frozenset("nva")
_NAMES = frozenset({"named", "named_n", "dofw", "mofy", "season"})
_UNKNOWN_SUFFIX = "_u_unknown"
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+|([a-z]+://|www\.)[!-~]+")
_STEM_GAP = re.compile(r"[\s_]+|(?<=[^\W_])\+(?=[^\W_])")


def to_source(graph: Graph) -> Source:
    features = _relation_features(graph)
    has_properties = any(node.properties for node in graph.nodes)
    # Some DMRS and EDS formats drop types along with properties, and the index always.
    has_types = has_properties or graph.formalism == "mrs"
    if graph.formalism == "mrs" and graph.index is not None:
        features[graph.index].append("index")

    degree = Counter(end for edge in graph.edges for end in edge[:2])
    kept = [
        i
        for i, node in enumerate(graph.nodes)
        if node.predicate not in _SILENT_QUANTIFIERS or degree[i] > 1 or i == graph.top
    ]
    position = {old: new for new, old in enumerate(kept)}
    links = [
        link._replace(source=position[link.source], target=position[link.target])
        for link in _links(graph)
        if link.source in position and link.target in position
    ]
    for link in links:
        features[kept[link.source]].append("out:" + link.label)
        features[kept[link.target]].append("in:" + link.label)
    traits = [f"view:{graph.formalism} icons={graph.icons is not None} props={has_properties}"]
    nodes = [_source_node(graph.nodes[i], features[i], has_types) for i in kept]
    return arrange(nodes, links, None if graph.top is None else position[graph.top], traits)


def _relation_features(graph: Graph) -> list[list[str]]:
    features: list[list[str]] = [[] for _ in graph.nodes]
    for edge in graph.edges:
        if edge.role == "RSTR":
            features[edge.target].append("quantifier:" + graph.nodes[edge.source].predicate)
    for edge in graph.edges:
        is_number = graph.nodes[edge.source].predicate == "card"
        if is_number and "quantifier:_both_q" in features[edge.target]:
            features[edge.source].append(_IMPLIED)
    for source, target, relation in graph.icons or ():
        features[source].append(f"marks:{relation}{'?' if target is None else ''}")
        if target is not None:
            features[target].append("marked:" + relation)
    if graph.top is not None:
        features[graph.top].append("top")
    return features


def _links(graph: Graph) -> list[Link]:
    """The edges, with ICONS folded into their labels, or else as links of their own."""
    marks: dict[tuple[int, int], str] = {}
    for source, target, relation in sorted(graph.icons or (), key=lambda icon: icon.relation):
        if target is not None and target != source:
            marks[source, target] = relation
    links = []
    for source, target, role, post in graph.edges:
        mark = marks.get((source, target)) or marks.get((target, source))
        label = f"{role}/{post}" + (f"+{mark}" if mark else "")
        # A modifier shares its head's label. Any other predicate is outside its argument.
        links.append(Link(source, target, label, 1 if post == "EQ" or role == "RSTR" else 3))
    joined = {frozenset(edge[:2]) for edge in graph.edges}
    return links + [
        Link(*ends, relation, 9, 9) for ends, relation in marks.items() if {*ends} not in joined
    ]


def _source_node(node: Node, features: list[str], has_types: bool) -> SourceNode:
    stem, word_class, verbatim, word_features = _word(node.predicate, node.constant)
    features += word_features
    features += [f"{name}={value}" for name, value in node.properties]
    features += ["unexpressed:" + role for role in node.unexpressed]
    features.append("properties:" + " ".join(map("=".join, node.properties)))
    if has_types:
        features.append("type:" + node.type)
    kind = word_class if verbatim else node.predicate
    if _IMPLIED in features:
        kind += " implied"
    elif not stem:
        # The subject of an imperative is a pronoun with PT zero.
        kind += " " + dict(node.properties).get("PT", "")
    is_plural_name = word_class in _NAMES and "NUM=pl" in features and not stem.endswith("s")
    source = SourceNode(
        node.id, node.predicate, features, stem, word_class, kind, verbatim, node.span
    )
    return source._replace(paradigm=PLURAL_NAME) if is_plural_name else source


@lru_cache(maxsize=8192)
def _word(predicate: str, constant: str | None) -> tuple[str, str, bool, tuple[str, ...]]:
    """A node's stem, its class, whether it is verbatim, and the features of its word."""
    if constant:
        stem, word_class = _stem(constant), predicate
        features = ["predicate:" + predicate, "shape:" + shape_of(constant)]
    elif predicate.endswith(_UNKNOWN_SUFFIX):
        word, slash, tag = predicate[1:].removesuffix(_UNKNOWN_SUFFIX).rpartition("/")
        stem, word_class = _stem(word if slash else tag), "unknown"
        features = ["unknown", "tag:" + tag, "shape:" + shape_of(stem)]
    elif predicate.startswith("_"):
        lemma, _, sense = predicate[1:].partition("_")
        stem, word_class = _stem(lemma), "_" + sense.partition("_")[0]
        prefix = LEXICAL if word_class[1:] in _OPEN_CLASSES else ""
        features = [f"{prefix}predicate:{predicate}", "class:" + word_class, "sense:" + sense]
        features += [
            "particle:" + piece for piece in re.split("[-_]", sense)[1:] if piece.isalpha()
        ]
    else:
        return "", "abstract", False, ("abstract", "predicate:" + predicate)
    features += stem_features(stem)
    return stem, word_class, bool(constant) or word_class == "unknown", tuple(features)


def _stem(stored: str) -> str:
    """Spell `World_War_II` as `World War II`, `in+front+of` as `in front of`, `re-` as `re`."""
    if _ADDRESS.fullmatch(stored):
        return stored
    stem = _STEM_GAP.sub(" ", GML_MARK.sub("", stored)).strip().translate(CURLY_QUOTES)
    return stem.rstrip("-") or stem or " ".join(stored.split())
