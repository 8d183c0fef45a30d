"""Stems in another language than English, whose concepts the PMB uses for all languages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from sem2text.realizer.drs.induction import Pair
from sem2text.realizer.drs.words import stem_features
from sem2text.realizer.forms import COPY, find_edit, literal_form
from sem2text.realizer.source import Source, SourceNode

_TRANSLATED = frozenset({"n", "v", "a", "r", "Unit", "DayOfWeek", "name of country"})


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
    """A concept that training never met keeps its English lemma."""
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
