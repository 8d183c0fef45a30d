"""New pairs, made by rewriting verb groups and swapping in irregular words in an MRS and its text.

A treebank has few questions, futures and perfect progressives, which people ask for by editing.
"""

import random
from collections.abc import Callable, Iterable

from sem2text.data.rewrites.sentence import Sentence
from sem2text.data.rewrites.verb_groups import VerbGroup, find_groups, rewritten
from sem2text.lang.lexicon import PAST, PLURAL, standard_lexicon
from sem2text.parquet import Row

_MAX_WORDS = 22
_SHORT = 8  # words; the chance to be drawn falls beyond this, as longer texts mostly repeat
_MAIN_CLAUSE_WEIGHT = 2
_VERB_CHANCE, _NOUN_CHANCE = 0.3, 0.3
_TRIES_PER_PAIR = 5
_AUXILIARIES = ("be", "do", "have")


def rewritten_rows(
    rows: Iterable[Row], wanted: int, seed: int, is_new: Callable[[Row], bool]
) -> list[Row]:
    """As many examples as wanted that pass `is_new`, or fewer if the rows do not yield them."""
    templates, weights, seen = [], [], set()
    for row in rows if wanted else ():
        length = len(row["text"].split())
        if length <= _MAX_WORDS and row["text"] not in seen and row["text"][:1].isupper():
            seen.add(row["text"])
            sentence = Sentence.of(row)
            for group in find_groups(sentence):
                templates.append((row["id"], row["profile"], sentence, group))
                is_main = sentence.graph.top in (group.head, group.negation)
                weights.append(_MAIN_CLAUSE_WEIGHT**is_main * min(_SHORT / length, 1) ** 2)
    rng = random.Random(seed)
    verbs = _irregular(PAST)
    # Most unchanged plurals in the table are units and names.
    nouns = [noun for noun in _irregular(PLURAL) if standard_lexicon().spell(noun, PLURAL) != noun]
    made: list[Row] = []
    drawn = rng.choices(templates, weights, k=_TRIES_PER_PAIR * wanted) if templates else ()
    for number, profile, template, found in drawn:
        sentence, group = template, found
        if rng.random() < _VERB_CHANCE:
            sentence, group = _with_verb(sentence, group, rng.choice(verbs))
        sentence = rewritten(sentence, group, rng)
        if rng.random() < _NOUN_CHANCE:
            sentence = _with_noun(sentence, rng.choice(nouns), rng)
        row = sentence.to_row() | {"id": number, "profile": profile}
        if row["text"] not in seen and is_new(row):
            seen.add(row["text"])
            made.append(row)
            if len(made) == wanted:
                break
    return made


def _irregular(inflection: str) -> list[str]:
    """The lemmas whose inflection is no mere ending."""
    listed = (key.split() for key in standard_lexicon().table)
    return [
        lemma
        for lemma, own in listed
        if own == inflection and lemma not in _AUXILIARIES and len(lemma) > 2
        if not standard_lexicon().spell(lemma, own).removeprefix(lemma).endswith("ed")
    ]


def _with_verb(sentence: Sentence, group: VerbGroup, lemma: str) -> tuple[Sentence, VerbGroup]:
    """Replace a verb that has neither a particle nor a clause."""
    head, edges = group.head, sentence.graph.edges
    is_plain = sentence.graph.nodes[head].predicate.endswith("_v_1") and not any(
        edge.source == head and (edge.post == "H" or edge.role == "ARG3") for edge in edges
    )
    if not is_plain:
        return sentence, group
    verb = group.verb._replace(text=lemma)
    return sentence.with_node(head, predicate=f"_{lemma}_v_1"), group._replace(verb=verb)


def _with_noun(sentence: Sentence, lemma: str, rng: random.Random) -> Sentence:
    """Replace a plural noun."""
    nodes, words = sentence.graph.nodes, list(sentence.words)
    plurals = [
        (i, word.node)
        for i, word in enumerate(words)
        if word.node is not None and word.text.islower() and word.text.endswith("s")
        if nodes[word.node].predicate.endswith("_n_1")
        and ("NUM", "pl") in nodes[word.node].properties
        and [following.text for following in words[i + 1 : i + 2]] != ["'"]
    ]
    if not plurals:
        return sentence
    place, node = rng.choice(plurals)
    words[place] = words[place]._replace(text=standard_lexicon().spell(lemma, PLURAL))
    return sentence.with_node(node, predicate=f"_{lemma}_n_1")._replace(words=words)
