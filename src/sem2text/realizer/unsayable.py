"""What a graph holds that a realizer cannot say, told from the model's own vocabulary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from operator import eq
from typing import Any

from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.predicates import QUANTITIES, parts_of
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import Vocabulary

MAX_WARNINGS = 20  # for one graph
_LONGEST_NAME = 60

# The parts of speech in DELPH-IN's predicates that take new words.
_OPEN_CLASSES = frozenset("nvajrsu")
_EVENT_PROPERTIES = frozenset({"MOOD", "PERF", "PROG", "SF", "TENSE"})
_NOUN_PROPERTIES = frozenset({"GEND", "NUM", "PERS"})
# What people write for a name that is not spelled like it.
_SYNONYMS = {
    "not": "neg", "negation": "neg", "pronoun": "pron", "name": "named", "cardinal": "card",
    "possessive": "poss", "_an_q": "_a_q", "future": "fut", "present": "pres", "plural": "pl",
    "singular": "sg", "question": "ques", "interrogative": "ques", "imperative": "comm",
    "command": "comm", "declarative": "prop", "statement": "prop", "true": "+", "yes": "+",
    "false": "-", "no": "-", "first": "1", "second": "2", "third": "3", "masculine": "m",
    "masc": "m", "male": "m", "feminine": "f", "fem": "f", "female": "f", "neuter": "n",
    "neut": "n", "passive": "topic", "NUMBER": "NUM", "PERSON": "PERS", "GENDER": "GEND",
    "PROGRESSIVE": "PROG", "PERFECT": "PERF", "FORCE": "SF", "SUBJ": "ARG1", "OBJ": "ARG2",
}  # fmt: skip
_DRS_FEATURES = {"role": "out:", "condition": "is:", "operator": "box:"}  # how they start
# The number that each English determiner rules out.
_EXCLUDED_NUMBER = {
    **dict.fromkeys(("_a_q", "_another_q", "_each_q", "_every_q"), "pl"),
    **dict.fromkeys(("_that_q_dem", "_this_q_dem"), "pl"),
    **dict.fromkeys(("_both_q", "_these_q_dem", "_those_q_dem"), "sg"),
}


class Unsayable:
    """Call it with a graph as the model sees it, for a warning on each part that would be lost."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        features: defaultdict[str, set[str]] = defaultdict(set)
        self._values: dict[str, set[str]] = {}
        for feature in vocabulary.features[: vocabulary.first_lexical]:
            group, colon, rest = feature.partition(":")
            name, equals, value = feature.partition("=")
            if colon and "=" not in group:
                features[group].add(rest)
            elif equals:
                self._values.setdefault(name, set()).add(value)
        links = [label[1:].partition("+")[0].partition("/") for label in vocabulary.labels]
        self._roles = {role for role, slash, _ in links if slash}
        self._roles |= {entry.partition(":")[0] for entry in features["unexpressed"]}
        self._posts = {post for _, slash, post in links if slash}
        self._relations = {relation.rstrip("?") for relation in features["marks"]}
        self._predicates = {*vocabulary.predicates, *features["quantifier"]} - {""}
        # Nodes with a constant have their predicate as their class, and each class has a duty.
        # `unknown` is both the class of unknown words and the predicate of fragments.
        self._carriers = (self._predicates & vocabulary.duties.keys()) - {"unknown"}
        self._vocabulary = vocabulary
        self._of_word = lru_cache(maxsize=8192)(self._word_warning)
        self._of_properties = lru_cache(maxsize=1024)(self._property_warnings)

    def __reduce__(self) -> tuple[Any, ...]:
        return Unsayable, (self._vocabulary,)  # its caches do not pickle

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        """The predicates of each lemma, the shortest first. Only a doubtful one needs these."""
        words = defaultdict(list)
        for predicate in sorted(self._predicates, key=lambda name: (len(name), name)):
            words[_parts(predicate)[0]].append(predicate)
        return words

    @cached_property
    def _closed(self) -> dict[str, list[str]]:
        """Likewise, those of each closed class."""
        closed = defaultdict(list)
        for predicate in sorted(self._predicates, key=lambda name: (len(name), name)):
            if (word_class := _parts(predicate)[1]) not in _OPEN_CLASSES:
                closed[word_class].append(predicate)
        return closed

    def __call__(self, graph: Graph) -> list[str]:
        found: dict[str, None] = {}
        for warning in self._warnings(graph):
            found[warning] = None
            if len(found) == MAX_WARNINGS:
                break
        return list(found)

    def _warnings(self, graph: Graph) -> Iterator[str]:
        read: set[str] | None = None
        for node in graph.nodes:
            if warning := self._of_word(node.predicate, bool((node.constant or "").strip())):
                # A rare quantifier may be one that no model is meant to say.
                read = read or {kept.predicate for kept in to_source(graph).nodes}
                if node.predicate in read:
                    yield warning
            if node.properties:
                yield from self._of_properties(node.type, node.properties)
            for entry in node.unexpressed:
                if (role := entry.partition(":")[0]) not in self._roles:
                    yield _unknown("role", role, self._roles, node)
        for source, _, role, post in graph.edges:
            if role not in self._roles and role != "RSTR":
                yield _unknown("role", role, self._roles, graph.nodes[source])
            elif post and post not in self._posts and role != "RSTR":
                yield _unknown("kind of link", post, self._posts - {""}, graph.nodes[source])
        for source, _, relation in graph.icons or ():
            if relation not in self._relations:
                yield _unknown("ICONS relation", relation, self._relations, graph.nodes[source])
        yield from _contradictions(graph)

    def _word_warning(self, predicate: str, has_constant: bool) -> str | None:
        name, (lemma, word_class) = _shown(predicate), _parts(predicate)
        is_word = predicate.startswith("_")
        if is_word and not lemma:
            return f"{name} has no lemma, so nothing to say"
        if predicate in self._carriers:
            return None if has_constant or is_word else f"{name} has no CARG, so nothing to say"
        if has_constant and (predicate in self._predicates or word_class in _OPEN_CLASSES):
            return f"{name} takes no CARG: the constant may be said in its place"
        if predicate in self._predicates or word_class in _OPEN_CLASSES:
            return None
        nearest = self._nearest_predicate(predicate)
        if not is_word:
            effect = "only its CARG is said" if has_constant else "it is ignored"
            return f"unknown predicate {name}: {effect}{_suggestion(nearest)}"
        # A new preposition or conjunction is copied like any new word, and so is a new sense.
        is_new_sense = any(_parts(known)[1] == word_class for known in self._words.get(lemma, ()))
        is_new_word = word_class in self._closed and word_class not in ("q", "modal", "")
        if is_new_sense or (is_new_word and not nearest):
            return None
        return f"unknown predicate {name}: it is copied as it is spelled{_suggestion(nearest)}"

    def _nearest_predicate(self, predicate: str) -> str | None:
        if len(predicate) > _LONGEST_NAME:
            return None
        lemma, word_class = _parts(predicate)
        for guess in (_SYNONYMS.get(predicate), f"_{predicate}", predicate[1:]):
            if guess in self._predicates:
                return guess
        if word_class and predicate.startswith("_"):
            lemmas = {_parts(known)[0]: known for known in self._closed.get(word_class, [])[::-1]}
            return lemmas.get(_one_slip_from(lemma, lemmas) or "")
        if not predicate.startswith("_") and _parts(f"_{predicate}")[1] in _OPEN_CLASSES:
            return f"_{predicate}"
        if _SYNONYMS.get(lemma) in self._predicates:
            return _SYNONYMS[lemma]
        abstract = [known for known in self._closed.get("", ()) if not known.startswith("_")]
        words = self._words.get(lemma.partition("_")[0], [])
        return _one_slip_from(lemma, abstract) or next(iter(words), _nearest(lemma, abstract))

    def _property_warnings(
        self, node_type: str, properties: tuple[tuple[str, str], ...]
    ) -> tuple[str, ...]:
        misplaced = {"x": _EVENT_PROPERTIES, "e": _NOUN_PROPERTIES}.get(node_type, frozenset())
        warnings = []
        for name, value in islice(properties, MAX_WARNINGS):
            if name not in self._values:
                warnings.append(_unknown("property", name, self._values))
            elif value not in self._values[name]:
                known = sorted(self._values[name])
                hint = _suggestion(_nearest(value, known)) or f"; it knows {', '.join(known)}"
                warnings.append(f"unknown value {_shown(value)} of {name}: it is ignored{hint}")
            elif name in misplaced:
                warnings.append(f"{name} is no property of a variable of type {node_type}")
        return tuple(warnings)


def _contradictions(graph: Graph) -> Iterator[str]:
    nodes = graph.nodes
    for source, target, role, _ in graph.edges:
        number = _EXCLUDED_NUMBER.get(nodes[source].predicate) if role == "RSTR" else None
        if number and ("NUM", number) in nodes[target].properties:
            noun = nodes[target].predicate
            # `another three days` and `every cat and dog` are English.
            is_counted = any(
                edge.target == target and nodes[edge.source].predicate in QUANTITIES
                for edge in graph.edges
            )
            if _parts(noun)[1] == "n" and not is_counted:
                yield f"{nodes[source].predicate} contradicts NUM {number} on {_shown(noun)}"


def _parts(predicate: str) -> tuple[str, str]:
    """The lemma and the part of speech, with modals apart. An abstract predicate has no such."""
    lemma, word_class, sense, is_unknown = parts_of(predicate)
    if is_unknown or not predicate.startswith("_"):
        return predicate, "u" * is_unknown
    return lemma, "modal" if sense == "modal" else word_class


class UnsayableInDrs:
    """The same for the source of a DRS: its roles, comparisons with `now`, and operators."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        features = vocabulary.features[: vocabulary.first_lexical]
        self._features = frozenset(vocabulary.features)
        self._known = {what: _drs_names(features, what) for what in _DRS_FEATURES}

    def __call__(self, source: Source) -> list[str]:
        features = set().union(*[node.features for node in source.nodes]) - self._features
        found = (
            _unknown(what, name, known)
            for what, known in self._known.items()
            for name in sorted(_drs_names(features, what) - known)
        )
        return list(islice(found, MAX_WARNINGS))


def _drs_names(features: Iterable[str], what: str) -> set[str]:
    start = _DRS_FEATURES[what]
    return {feature.removeprefix(start) for feature in features if feature.startswith(start)}


def _unknown(what: str, name: str, known: Iterable[str], node: Node | None = None) -> str:
    place = f" of {_shown(node.predicate)}" if node else ""
    hint = _suggestion(_nearest(name, known))
    return f"unknown {what} {_shown(name)}{place}: the model cannot say it{hint}"


def _nearest(name: str, known: Iterable[str]) -> str | None:
    names = sorted(known)
    if _SYNONYMS.get(name) in names:
        return _SYNONYMS[name]
    if len(name) > _LONGEST_NAME:
        return None
    return _one_slip_from(name, names) or next(iter(get_close_matches(name, names, 1)), None)


def _one_slip_from(name: str, known: Iterable[str]) -> str | None:
    """A name that differs by two swapped letters, or else by a later one added, lost or wrong."""
    if len(name) < 3:
        return None
    slips = []
    for other in known:
        if abs(len(other) - len(name)) <= 1:
            start = sum(takewhile(bool, map(eq, name, other)))
            ours, theirs = name[start:], other[start:]
            if ours[1::-1] + ours[2:] == theirs:
                return other
            if start and (ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]):
                slips.append(other)
    return slips[0] if slips else None


def _suggestion(name: str | None) -> str:
    return f"; did you mean {name}?" if name else ""


def _shown(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}..."
