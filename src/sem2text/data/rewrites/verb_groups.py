"""Finds a finite verb group in an English sentence, and writes it again with other properties."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from sem2text.data.rewrites.sentence import NEGATION, Sentence, Word
from sem2text.lang.english import Agreement, finite_form
from sem2text.lang.lexicon import GERUND, PARTICIPLE, PAST, THIRD, standard_lexicon
from sem2text.mrs.predicates import parts_of

TENSES = ("past", "pres", "fut")
_NOT_INFLECTED = ("modal", "qmodal")
_OF_A_GROUP = ("do", "does", "did", "not", "n't", "to")
_NO_PROGRESSIVE = ("there", "prd", "itcleft", "nv", "do")  # senses of `be`


class Properties(NamedTuple):
    tense: str
    perfect: bool
    progressive: bool
    negated: bool
    asks: bool = False  # whether the first verb goes before the subject
    contracts: bool = False


class VerbGroup(NamedTuple):
    """The words `start:end` of a sentence: auxiliaries, `not`, adverbs and the main verb."""

    head: int  # a verb, or what a copula introduces
    negation: int | None
    subject: int
    verb: Word  # the main verb's lemma, with its node unless it is a copula
    is_passive: bool
    agreement: Agreement
    adverbs: tuple[Word, ...]
    properties: Properties
    start: int
    end: int

    def words(self) -> tuple[list[Word], list[Word]]:
        """The words that go before the subject, and those that follow it."""
        tense, perfect, progressive, negated, asks, contracts = self.properties
        chain = [("will", "")] * (tense == "fut") + [("have", PARTICIPLE)] * perfect
        chain += [("be", GERUND)] * progressive + [("be", PARTICIPLE)] * self.is_passive
        has_auxiliary = bool(chain) or self.verb.text == "be"
        if not has_auxiliary and (negated or asks):
            chain, has_auxiliary = [("do", "")], True
        lemmas = [*(lemma for lemma, _ in chain), self.verb.text]
        verbs = [Word(self._finite(lemmas[0]))] + [
            Word(standard_lexicon().spell(lemma, form) if form else lemma)
            for lemma, (_, form) in zip(lemmas[1:], chain, strict=True)
        ]
        verbs[-1] = verbs[-1]._replace(node=self.verb.node)
        if not has_auxiliary:
            return [], [*self.adverbs, *verbs]
        first, rest = verbs[:1], [*self.adverbs, *verbs[1:]]
        if negated and contracts and first[0].text != "am":
            host = first[0]._replace(text="wo") if first[0].text == "will" else first[0]
            first = [host, Word("n't", self.negation, space=False)]
        elif negated:
            rest.insert(0, Word("not", self.negation))
        return (first, rest) if asks else ([], first + rest)

    def _finite(self, lemma: str) -> str:
        tense = self.properties.tense
        if lemma == "be":
            return finite_form(lemma, self.agreement, is_past=tense == "past")
        is_third = tense == "pres" and self.agreement == "third singular"
        form = PAST if tense == "past" else THIRD if is_third else ""
        return standard_lexicon().spell(lemma, form) if form else lemma


def find_groups(sentence: Sentence) -> Iterator[VerbGroup]:
    """The groups that `words` gives back exactly, which rules out all odd ones."""
    graph = sentence.graph
    for head, node in enumerate(graph.nodes):
        values = dict(node.properties)
        lemma, kind, sense, is_unknown = parts_of(node.predicate)
        is_finite = values.get("TENSE") in TENSES and values.get("MOOD") == "indicative"
        if not (is_finite and not is_unknown and kind in ("v", "a", "p")):
            continue
        above = [graph.nodes[e.source] for e in graph.edges if e.target == head]
        if sense in _NOT_INFLECTED or any(n.predicate.endswith("_c") for n in above):
            continue
        if group := _group(sentence, head, Word(lemma, head) if kind == "v" else Word("be")):
            yield group


def _group(sentence: Sentence, head: int, verb: Word) -> VerbGroup | None:
    graph, words, values = sentence.graph, sentence.words, sentence.properties(head)
    negations = [e.source for e in graph.edges if e.target == head]
    negation = next((i for i in negations if graph.nodes[i].predicate == NEGATION), None)
    topics = [i.target for i in graph.icons or () if (i.source, i.relation) == (head, "topic")]
    subject = topics[0] if topics else _subject(sentence, head)
    place = sentence.place(head)
    if place is None or subject is None or not (agreement := _agreement(sentence, subject)):
        return None

    def is_adverb(word: Word) -> bool:
        return word.node is not None and graph.nodes[word.node].predicate.count("_a_") == 1

    end = place + 1
    if verb.node is None:  # the copula's group ends before the predicate's phrase
        end = place
        while end and words[end - 1].node not in (None, negation):
            end -= 1
    for contracts in (False, True):
        properties = Properties(
            values["TENSE"],
            values.get("PERF") == "+",
            values.get("PROG") == "+",
            negation is not None,
            contracts=contracts,
        )
        group = VerbGroup(
            head, negation, subject, verb, bool(topics), agreement, (), properties, 0, end
        )
        for count in range(2):
            start = end - len(group.words()[1]) - count
            found = group._replace(adverbs=tuple(filter(is_adverb, words[start:end])), start=start)
            if start > 0 and found.words()[1] == words[start:end]:
                before = words[max(start - 2, 0) : start]
                return None if any(word.text in _OF_A_GROUP for word in before) else found
    return None


def _subject(sentence: Sentence, head: int) -> int | None:
    """The first argument, or that of the clause under a verb such as `seem`."""
    edge = sentence.argument(head, "ARG1")
    if edge and edge.post == "H":
        edge = sentence.argument(edge.target, "ARG1")
        place, verb = sentence.place(edge and edge.target), sentence.place(head)
        if place is None or verb is None or place > verb:
            return None
    return edge.target if edge and edge.post != "H" else None


def _agreement(sentence: Sentence, subject: int) -> Agreement | None:
    values = sentence.properties(subject)
    if values.get("NUM") == "pl" or values.get("PERS") == "2":
        return "plural"
    if values.get("NUM") != "sg":
        return None
    return "first singular" if values.get("PERS") == "1" else "third singular"


def rewritten(sentence: Sentence, group: VerbGroup, rng: random.Random) -> Sentence:
    """Draw the group's tense and aspect. A main clause may also be negated, or asked."""
    graph, words, old = sentence.graph, sentence.words, group.properties
    is_main = graph.top in (group.head, group.negation) and graph.top is not None
    sense = parts_of(graph.nodes[group.head].predicate).sense
    is_state = group.verb.text == "be" and (sense in _NO_PROGRESSIVE or rng.random() < 0.6)
    new = Properties(
        rng.choice(TENSES) if rng.random() < 0.6 else old.tense,
        rng.random() < 0.45,
        rng.random() < 0.45 and not is_state,
        old.negated or (is_main and not group.adverbs and rng.random() < 0.3),
        is_main and _can_ask(sentence, group) and rng.random() < 0.45,
        rng.random() < 0.35,
    )
    if new.negated and not old.negated:
        sentence, group = sentence.negated(group.head), group._replace(negation=len(graph.nodes))
    values = {"TENSE": new.tense, "PERF": "-+"[new.perfect], "PROG": "-+"[new.progressive]}
    for node in {group.head, group.negation} - {None}:
        assert node is not None
        sentence = sentence.with_properties(node, **values, **({"SF": "ques"} if new.asks else {}))
    before, after = group._replace(properties=new).words()
    rest = [*words[group.end : -1], Word("?", space=False)] if new.asks else words[group.end :]
    return sentence._replace(words=[*before, *words[: group.start], *after, *rest])


def _can_ask(sentence: Sentence, group: VerbGroup) -> bool:
    """Whether it is a plain statement that opens with its subject."""
    opening = sentence.words[: group.start]
    subject = sentence.phrase(group.subject, [group.head])
    is_there = [word.text for word in opening] == ["there"]
    return (
        sentence.properties(group.head).get("SF") == "prop"
        and sentence.words[-1] == Word(".", space=False)
        and not any(word.text in ('"', ";", ":") for word in sentence.words)
        and (is_there or any(word.node == group.subject for word in opening))
        and all(w.node in subject if w.node is not None else w.text.isalpha() for w in opening)
    )
