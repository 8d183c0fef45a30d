"""Which words of a text say which nodes of its DRS: first the copies of stems, then the rest.

Words that look nothing like their node are aligned by their co-occurrence with it. That is IBM
model 1, trained by EM, with three changes. A node says one word at most. A node's class also weighs
the word's shape, which helps where both are rare. And roles, tenses and classes compete for the
words too: what they win is a function word, and goes to the root.
"""

import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sem2text.drs.structure import DRS
from sem2text.generation import Span
from sem2text.lang.english import readings
from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.alignment import TOKEN, Claims, is_claimed, overlaps
from sem2text.realizer.drs.operators import WORDS
from sem2text.realizer.drs.source import BEARER, COUNTRY, MUTE, NAME, NEGATION, OPERATOR, to_source
from sem2text.realizer.forms import (
    COPY,
    NATIONALITY,
    NATIONALS,
    Form,
    find_edit,
    joinings,
    literal_form,
)
from sem2text.realizer.inflection import open_inflections
from sem2text.realizer.settings import DrsPreparation
from sem2text.realizer.source import Source, SourceNode, stem_features

# With these, even a short stem is surely the word's. Other endings need a long one.
_INFLECTIONS = frozenset({"s", "es", "ies", "d", "ed", "ied", "ing", "er", "est", "ier", "iest"})
_NEGATIVES = ("not", "n't", "never", "no", "nobody", "nothing", "none", "nowhere", "neither", "nor")
_LONG_STEM = 4
_LONGEST_ENDING = 6

_WORD = re.compile(rf"(?:[a-z]\.){{2,}}|{TOKEN.pattern}", TOKEN.flags)  # `U.S.` is one
_ROUNDS = 8
_BALANCING_ROUNDS = 3
_MIN_POSTERIOR = 0.35
_FUNCTION_WORD_RATE, _SPOKEN_RATE = 0.6, 0.85
_CONTEXT_WEIGHT = 0.05
_DISTANCE_PENALTY = 3.0
_LIKENESS_WEIGHT = 2.0
_CONTEXTS = ("in:", "tense:", "class:", "is:", "trait:")
# The classes that need stems of their own in another language: the PMB's concepts are English.
_TRANSLATED = frozenset({"n", "v", "a", "r", "Unit", "DayOfWeek", COUNTRY})


def copied_words(drs: DRS, text: str) -> list[Span]:
    """Where the text says a lemma, regularly inflected, or a name or a number."""
    nodes = to_source(drs, DrsPreparation()).nodes
    claims = sorted(claim_copies(nodes, text).items())
    return [
        Span(*span, nodes[i].id, nodes[i].predicate) for span, (i, _) in claims if nodes[i].stem
    ]


def claim_copies(nodes: Sequence[SourceNode], text: str, lexicon: Lexicon | None = None) -> Claims:
    """Give nodes the words that copy their stems: the smallest edits first, then the nearest."""
    tokens = [token.span() for token in TOKEN.finditer(text)]
    starts: dict[str, list[int]] = {}
    for number, (start, _) in enumerate(tokens):
        starts.setdefault(text[start].lower(), []).append(number)
    matches = []
    for i, node in enumerate(nodes):
        for preference, base in enumerate(_bases(node, lexicon)):
            spelled = base.spell(node.stem).lower()
            for first in starts.get(spelled[:1], ()):
                start = tokens[first][0]
                for _, end in tokens[first : first + len(spelled)]:
                    if end - start > len(spelled) + _LONGEST_ENDING:
                        break
                    if form := _match(node, base, spelled, text[start:end]):
                        strays = node.span is not None and not overlaps(node.span, (start, end))
                        edit = form.cut + len(form.suffix)
                        distance = abs(node.place - start / len(text))
                        rank = strays, node.word_class == BEARER, edit, -len(spelled), preference
                        matches.append((rank, distance, start, end, i, form))
    claims: Claims = {}
    said = set()
    for *_, start, end, i, form in sorted(matches, key=lambda match: match[:-1]):
        if i not in said and not is_claimed((start, end), claims):
            claims[start, end] = i, form
            said.add(i)
    return claims


def _bases(node: SourceNode, lexicon: Lexicon | None) -> Iterator[Form]:
    if node.stem:
        yield from joinings(node.stem)
        yield from (Form(reading=name) for name in readings(node.stem))
        if "has adjective" in node.features:
            yield from (Form(reading=NATIONALITY), Form(reading=NATIONALS))
        if lexicon and node.word_class in ("n", "v"):  # `fought` is no edit of `fight`
            words = (lexicon.spell(node.stem, each) for each in open_inflections(node.word_class))
            yield from (literal_form(word) for word in words if not word.startswith(node.stem[:-1]))
    elif node.word_class == OPERATOR:
        yield from map(literal_form, WORDS[node.predicate])
    elif node.predicate == NEGATION:
        yield from map(literal_form, _NEGATIVES)


def _match(node: SourceNode, base: Form, spelled: str, word: str) -> Form | None:
    if word.lower() == spelled:
        return base
    is_fixed = node.word_class == NAME or base.reading or base.literal
    if is_fixed or not (word[-1].isalpha() and spelled[-1].isalpha()):
        return None
    form = find_edit(base, node.stem, word)
    if form is None or not word[len(spelled) - form.cut :].isalpha():
        return None
    if form.suffix in _INFLECTIONS and (not form.cut or spelled[-form.cut :] in ("e", "y")):
        return form if len(spelled) > 2 or form.suffix in ("ing", "es") else None
    is_near = form.cut <= (2 if node.word_class == COUNTRY else 1) and len(form.suffix) <= 3
    return form if is_near and len(spelled) - form.cut >= _LONG_STEM else None


class Pair(NamedTuple):
    source: Source
    text: str
    claims: Claims


def claim_by_cooccurrence(pairs: Sequence[Pair], *, is_english: bool = True) -> None:
    """Add to each pair's claims the words that co-occurrence aligns with a node."""
    table = _Candidates()
    for number, pair in enumerate(pairs):
        table.add(number, pair)
    if not table.tokens:
        return
    token, slot = np.array(table.token), np.array(table.slot)
    posterior = _estimate(table, token, slot)
    likely = np.flatnonzero(
        (posterior > _MIN_POSTERIOR) & (slot > 0) & ~_is_chance(table, posterior, slot)
    )
    said = set()
    for k in likely[np.argsort(-posterior[likely], kind="stable")].tolist():
        number, span = table.tokens[token[k]]
        source, text, claims = pairs[number]
        node = source.nodes[table.nodes[slot[k]]]
        # A corpus may say `pencil` as `one`, or by a synonym. A generator should keep to its input.
        strays = is_english and node.word_class == "n" and node.stem[:1] != text[span[0]].lower()
        if span not in claims and slot[k] not in said and not strays:
            said.add(slot[k])
            claims[span] = table.nodes[slot[k]], literal_form(text[slice(*span)])


class _Candidates:
    """A row for each free word with each node or context that might account for it."""

    def __init__(self) -> None:
        self.tokens: list[tuple[int, tuple[int, int]]] = []  # the pair, and the word's span
        self.nodes = [0]  # by slot; slot 0 is for all contexts
        self.token, self.slot, self.prior = array("i"), array("i"), array("f")
        self.cause, self.word, self.group, self.shape = (array("i") for _ in range(4))
        self._ids: defaultdict[str, int] = defaultdict(count(1).__next__)

    def add(self, number: int, pair: Pair) -> None:
        nodes, text, ids = pair.source.nodes, pair.text, self._ids
        said = {i for i, _ in pair.claims.values()}
        free = [i for i in range(1, len(nodes)) if i not in said and _may_speak(nodes[i])]
        first_slot = len(self.nodes)
        self.nodes += free
        # A free node's own context would compete with it for its word.
        settled = [nodes[i] for i in said] + [n for n in nodes[1:] if not _may_speak(n)]
        contexts = {f for node in settled for f in node.features if f.startswith(_CONTEXTS)}
        contexts |= {"class:" + nodes[i].word_class for i in free if nodes[i].word_class == "n"}
        causes = [ids[name] for name in ("root", *sorted(contexts))]
        for span in _free_words(pair):
            word = text[slice(*span)]
            rows = [(0, cause, 0, _CONTEXT_WEIGHT) for cause in causes]
            for slot, i in enumerate(free, first_slot):
                node = nodes[i]
                if node.span is None or overlaps(node.span, span):
                    key = f"{node.word_class} {node.stem.lower() or node.predicate}"
                    group = ids[node.word_class] if node.stem else 0
                    prior = _prior(node, word.lower(), span[0] / len(text))
                    rows.append((slot, ids[key], group, prior))
            shape = f"{word[0].isupper() and span[0] > 0} {min(len(word), 5)}"
            slots, own_causes, groups, priors = zip(*rows, strict=True)
            self.slot.extend(slots)
            self.cause.extend(own_causes)
            self.group.extend(groups)
            self.prior.extend(priors)
            self.token.extend([len(self.tokens)] * len(rows))
            self.word.extend([ids[word.lower()]] * len(rows))
            self.shape.extend([ids[shape]] * len(rows))
            self.tokens.append((number, span))


def _may_speak(node: SourceNode) -> bool:
    return node.word_class not in (MUTE, BEARER, OPERATOR)


def _free_words(pair: Pair) -> Iterator[tuple[int, int]]:
    for token in _WORD.finditer(pair.text):
        is_word = any(map(str.isalnum, token[0])) or token[0] in "$%€£&"
        if is_word and not is_claimed(token.span(), pair.claims):
            yield token.span()


def _prior(node: SourceNode, word: str, place: float) -> float:
    stem = node.stem.lower()
    likeness = (stem[:1] == word[0]) + len({*pairwise(stem)} & {*pairwise(word)}) / 2
    nearness = 4.0 if node.span else math.exp(-_DISTANCE_PENALTY * abs(node.place - place))
    return nearness * (1 + _LIKENESS_WEIGHT * likeness)


def _estimate(
    table: _Candidates, token: NDArray[np.int32], slot: NDArray[np.int32]
) -> NDArray[np.float64]:
    prior = np.array(table.prior, np.float64)
    cause, group, shape = np.array(table.cause), np.array(table.group), np.array(table.shape)
    words, shapes = _joint(cause, np.array(table.word)), _joint(group, shape)
    posterior = _balanced(prior, token, slot)
    for _ in range(_ROUNDS):
        lift = _share(posterior, shapes, group) / _share(posterior, shape, np.zeros_like(shape))
        weights = prior * _share(posterior, words, cause) * np.where(group > 0, lift, 1)
        posterior = _balanced(weights, token, slot)
    return posterior


def _share(
    posterior: NDArray[np.float64], part: NDArray[np.integer], whole: NDArray[np.integer]
) -> NDArray[np.float64]:
    """For each row, the smoothed weight of its part over that of its whole."""
    of_part, of_whole = np.bincount(part, posterior)[part], np.bincount(whole, posterior)[whole]
    return np.asarray((of_part + 1e-4) / (of_whole + 1))


def _is_chance(
    table: _Candidates, posterior: NDArray[np.float64], slot: NDArray[np.int32]
) -> NDArray[np.bool_]:
    """The rows where a node that is often silent has picked up a stray function word."""
    word, cause = np.array(table.word), np.array(table.cause)
    to_root = np.bincount(word, posterior * (slot == 0))[word] / np.bincount(word, posterior)[word]
    rows_in_slot = np.bincount(slot)[slot]
    spoken = np.bincount(cause, posterior)[cause] / np.bincount(cause, 1 / rows_in_slot)[cause]
    return np.asarray((to_root > _FUNCTION_WORD_RATE) & (spoken < _SPOKEN_RATE))


def _joint(causes: NDArray[np.int32], outcomes: NDArray[np.int32]) -> NDArray[np.intp]:
    """A number for each distinct pair."""
    return np.unique(causes.astype(np.int64) << 32 | outcomes, return_inverse=True)[1]


def _balanced(
    weights: NDArray[np.float64], token: NDArray[np.int32], slot: NDArray[np.int32]
) -> NDArray[np.float64]:
    """Normalize, so that each word's shares add up to one, and each node's to about one at most."""
    for _ in range(_BALANCING_ROUNDS):
        weights = weights / np.bincount(token, weights)[token]
        excess = np.bincount(slot, weights).clip(min=1)
        excess[0] = 1
        weights = weights / excess[slot]
    return weights / np.bincount(token, weights)[token]


def learn_stems(pairs: Iterable[Pair]) -> dict[str, str]:
    """The commonest word for each concept, and for each lemma, which serves its other senses."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, text, claims in pairs:
        for (start, end), (i, _) in claims.items():
            for key in _keys(source.nodes[i]):
                votes[key][text[start:end].lower()] += 1
    return {
        key: min(seen, key=lambda word: (-seen[word], len(word), word))
        for key, seen in sorted(votes.items())
    }


def translated(source: Source, stems: Mapping[str, str]) -> Source:
    """The source with its learned stems. A concept that training never met stays English."""
    return source._replace(nodes=[_with_stem(node, stems) for node in source.nodes])


def translated_pair(pair: Pair, stems: Mapping[str, str]) -> Pair:
    source, claims = translated(pair.source, stems), dict(pair.claims)
    for (start, end), (i, _) in pair.claims.items():
        node, word = source.nodes[i], pair.text[start:end]
        if _keys(node):
            claims[start, end] = i, find_edit(COPY, node.stem, word) or literal_form(word)
    return Pair(source, pair.text, claims)


def _keys(node: SourceNode) -> list[str]:
    if node.word_class not in _TRANSLATED:
        return []
    return [f"{node.predicate} {node.stem.lower()}", f"{node.word_class} {node.stem.lower()}"]


def _with_stem(node: SourceNode, stems: Mapping[str, str]) -> SourceNode:
    stem = next((stems[key] for key in _keys(node) if key in stems), None)
    if stem is None:
        return node
    english = stem_features(node.stem)
    features = [feature for feature in node.features if feature not in english]
    return node._replace(
        stem=stem, paradigm="", features=[*features, *stem_features(stem), "translated"]
    )
