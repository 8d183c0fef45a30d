"""The formulas that an English text can mean, given the words of a few simple clauses.

Scope follows word order, except where English has it otherwise, as in `cannot` and `need not`.
Tense and agreement are not read. A text with any other word, even `never`, has no reading.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from sem2text.scoring.pairs.formulas import (
    AND,
    EVERY,
    IF,
    NECESSARILY,
    NOR,
    NOT,
    OR,
    POSSIBLY,
    SOME,
    TAG,
    Compound,
    Entity,
    Event,
    Formula,
    apply,
    events_of,
    map_leaves,
    normal_form,
)
from sem2text.scoring.pairs.rewording import BE, plain, wordings
from sem2text.scoring.pairs.spelling import (
    BASE,
    GERUND,
    PARTICIPLE,
    PAST,
    THIRD,
    forms_of,
    plurals_of,
)

_MOST_WORDS, _MOST_CONJUNCTIONS = 40, 3  # the readings multiply with each

# What may come next in a verb group. `_PASSIVE` also stands for an adjective.
_PASSIVE = "passive"
_FINITE = frozenset({BASE, THIRD, PAST})
_INFINITIVE, _PERFECT = frozenset({BASE, NOT}), frozenset({PARTICIPLE, NOT})
_AFTER_BE = frozenset({GERUND, _PASSIVE, NOT})
_HAVE = "have|has|had|'s|'d"
_TENSED = f"{BE}|{_HAVE}|do|does|did|will|would"
_OVER, _UNDER = "over", "under"  # where a modal stands to a negation that follows it
_AUXILIARIES = (  # the words, their operators, their scope, and what they select
    (BE, (), _OVER, _AFTER_BE),
    ("gets?|got|gotten", (), _OVER, frozenset({_PASSIVE})),
    (_HAVE, (), _OVER, _PERFECT),
    ("do|does|did|will|shall|would|'d|going to|used to", (), _OVER, _INFINITIVE),
    ("can|could|may", (POSSIBLY,), _UNDER, _INFINITIVE),
    ("may|might|(?:able|allowed|permitted) to", (POSSIBLY,), _OVER, _INFINITIVE),
    ("unable to", (NOT, POSSIBLY), _OVER, _INFINITIVE),
    ("need", (NECESSARILY,), _UNDER, _INFINITIVE),
    ("must|should|(?:had|'d) better", (NECESSARILY,), _OVER, _INFINITIVE),
    (
        "(?:have|has|had|got|needs?|needed|ought|required|obliged) to",
        (NECESSARILY,),
        _OVER,
        _INFINITIVE,
    ),
)
_ADVERBS = {
    "not": (NOT,),
    "possibly|perhaps|maybe": (POSSIBLY,),
    "necessarily": (NECESSARILY,),
}
_OPENINGS = {
    "possibly|perhaps|maybe|it (?:(?:is|was|'s) possible|(?:may|might|could) be) that": (POSSIBLY,),
    "it (?:is|was|'s) (?:not |im)possible that": (NOT, POSSIBLY),
    "it (?:is|was|'s) necessary that": (NECESSARILY,),
    "it (?:is|was|'s) (?:not |un)necessary that": (NOT, NECESSARILY),
    "it (?:is|was|'s) not (?:true|the case) that": (NOT,),
}

_DEFINITE = "the|this|that|these|those|my|your|his|her|its|our|their"
_OF_THE = f"(?: (?:of )?(?:{_DEFINITE}))?"
_EVERY = f"every(?: single)?|(?:all|each|every one){_OF_THE}"
_DETERMINERS = {  # the operators of each, outermost first
    f"(?:an?|a single|one|some|{_DEFINITE})?": (),
    f"an?|a single|one|some{_OF_THE}": (SOME,),
    _EVERY: (EVERY,),
    f"not (?:{_EVERY})": (NOT, EVERY),
    f"no|not (?:a|an|one)(?: single)?|none{_OF_THE}": (NOT, SOME),
}
_PREPOSITION = (
    "(?:about|across|after|against|along|around|at|down|for|from|in|into|of|off|on|onto|out of"
    "|over|through|to|towards?|up|with) "
)
_PRONOUNS = {  # as subject and as object
    "speaker": ("i|we", "me|us"),
    "hearer": ("you", "you"),
    "male": ("he", "him"),
    "female": ("she", "her"),
    "person": ("they", "them"),
    "entity": ("it|this|that|they|these|those", "it|this|that|them|these|those"),
}
_ANY_PRONOUN = ("he|she|it|they", "him|her|it|them")
_SUBJECT = Entity("")  # in a verb phrase, until its subject is known

_Read = Callable[[str], Iterator[Formula]]


def means(formula: Formula, text: str) -> bool:
    """Whether a reading of the text has the truth conditions of the formula."""
    readings = (r for wording in wordings(text) for r in _Parser(formula, wording).readings())
    return normal_form(formula) in map(normal_form, readings)


def _splits(text: str) -> Iterator[tuple[str, str]]:
    return ((text[: gap.start()], text[gap.end() :]) for gap in re.finditer(" ", text))


def _without_floating(split: tuple[str, str]) -> tuple[str, str]:
    """From `the otters do not all` and `dive` to `not all the otters` and `do dive`."""
    floating = re.fullmatch(rf"(.+?)(?: ({_TENSED})( not)?)? (?:all|each)", split[0])
    if not floating:
        return split
    noun, auxiliary, negation = floating.groups("")
    noun = "people" if noun == "they" else noun
    return f"{negation} all {noun}".lstrip(), f"{auxiliary} {split[1]}".lstrip()


def _after(pattern: str, text: str) -> Iterator[str]:
    """The rest of the text, for each way in which it opens with these words."""
    return (rest for start, rest in _splits(text) if re.fullmatch(pattern, start))


def _under(operators: tuple[str, ...], formula: Formula, noun: Entity = _SUBJECT) -> Formula:
    for operator in reversed(operators):
        if operator in (SOME, EVERY):
            formula = apply(operator, noun, formula)
        elif operator == NOT or formula[0] != operator:  # `cannot possibly` has one modal
            formula = apply(operator, formula)
    return formula


def _coordinations(text: str, read: _Read) -> Iterator[Formula]:
    for word in re.finditer(" (or|nor|and|but) ", text):
        operator = AND if word[1] == "but" else word[1]
        opening = {OR: "either ", NOR: "neither ", AND: "both "}[operator]
        left = text[: word.start()].removeprefix(opening)
        for parts in product(read(left), read(text[word.end() :])):
            is_neither = operator == NOR and text.startswith(opening)
            yield apply(NOT, apply(OR, *parts)) if is_neither else apply(operator, *parts)


def _with_entity(formula: Formula, old: Entity, new: Entity) -> Formula:
    def change(event: Event) -> Event:
        return event._replace(arguments=tuple(new if e == old else e for e in event.arguments))

    return map_leaves(formula, change)


def _pronouns(entity: Entity) -> tuple[str, str]:
    return _PRONOUNS.get(entity.participant or entity.lemma, _ANY_PRONOUN)


def _heads(entity: Entity) -> str:
    """The spellings of a name or noun, between bars."""
    if entity.name or entity.participant:
        return re.escape(plain(entity.name))
    nouns = {"entity": ["thing"], "male": ["man"], "female": ["woman"]}
    *start, last = nouns.get(entity.lemma) or plain(entity.lemma).split()
    return "|".join(re.escape(" ".join([*start, word])) for word in (last, *plurals_of(last)))


class _Parser:
    def __init__(self, formula: Formula, text: str) -> None:
        events = list(events_of(formula))
        self._events = {event.concept: event for event in events}.values()
        self._entities = {e._replace(is_other=False) for event in events for e in event.arguments}
        self._text = text

    def readings(self) -> Iterator[Formula]:
        conjunctions = re.findall(r"\b(?:or|nor|and|but|if|unless)\b", self._text)
        if len(self._text.split()) <= _MOST_WORDS and len(conjunctions) <= _MOST_CONJUNCTIONS:
            yield from self._tag_questions() if "?" in self._text else self._sentences(self._text)

    def _tag_questions(self) -> Iterator[Formula]:
        """A tag repeats its clause's subject and first auxiliary, with the other polarity."""
        tag = re.fullmatch(
            rf"(.+?) (?:right|({_TENSED}) (?:not (\w+)|(\w+)(?: not)?)) ?\?", self._text
        )
        if not tag:
            return
        for clause in self._clauses(tag[1]):
            is_negative = isinstance(clause, Compound) and clause.operator == NOT
            event = next(events_of(clause))
            is_opposed = is_negative != (" not" in self._text[tag.end(1) :])
            if clause in (event, apply(NOT, event)) and (
                not tag[2] or (is_opposed and _fits(event, *tag.groups("")))
            ):
                yield apply(TAG, event)

    def _sentences(self, text: str) -> Iterator[Formula]:
        yield from self._clauses(text)
        yield from _coordinations(text, self._sentences)
        for opening, operators in _OPENINGS.items():
            for rest in _after(opening, text):
                yield from (_under(operators, formula) for formula in self._sentences(rest))
        for left, right in _splits(text):
            for condition, result in ((left, right.removeprefix("then ")), (right, left)):
                word, _, rest = condition.partition(" ")
                if operator := {"if": IF, "unless": OR}.get(word):
                    parts = product(self._clauses(rest), self._clauses(result))
                    yield from (Compound(operator, both) for both in parts)
            yield from self._continuations(left, right)

    def _continuations(self, left: str, right: str) -> Iterator[Formula]:
        """Two clauses, the second inverted or cut short: `nor does Bo sing`, `or Bo does`."""
        if second := re.fullmatch(r"(?:and )?(?:nor|neither) (\w+ (.+))", right):
            is_inverted = left.startswith("neither ")
            for first in self._inverted(left[8:]) if is_inverted else self._clauses(left):
                others = [*self._inverted(second[1]), *self._with_subject(first, second[2])]
                yield from (apply(AND, first, other) for other in others if other[0] == NOT)
        if second := re.fullmatch(rf"(and|or) (.+) (?:{_TENSED})( not)?", right):
            for first in self._clauses(left):
                if (first[0] == NOT) == bool(second[3]):
                    others = [*self._with_subject(first, second[2])]
                    yield from (apply(second[1], first, other) for other in others)

    def _inverted(self, text: str) -> Iterator[Formula]:
        """The negative clause that follows `neither` or `nor`."""
        auxiliary, _, text = text.partition(" ")
        for subject, rest in _splits(text):
            yield from self._clauses(f"{subject} {auxiliary} not {rest}")

    def _with_subject(self, clause: Formula, subject: str) -> Iterator[Formula]:
        old = next(events_of(clause)).arguments[0]
        for new in self._noun_phrases(False, subject):
            if isinstance(new, Entity):
                yield _with_entity(clause, old, new)

    def _clauses(self, text: str) -> Iterator[Formula]:
        for left, right in map(_without_floating, _splits(text)):
            for subject in self._noun_phrases(False, left):
                for phrase in self._verb_phrases(_FINITE, right):
                    clause = map_leaves(subject, partial(_with_entity, phrase, _SUBJECT))
                    yield clause
                    is_bare = isinstance(subject, Entity) and re.fullmatch(_heads(subject), left)
                    if is_bare and phrase[0] == NOT:  # `dogs do not fly` says that none does
                        yield apply(EVERY, subject, clause)

    def _verb_phrases(self, forms: frozenset[str], text: str) -> Iterator[Formula]:
        yield from _coordinations(text, partial(self._verb_phrases, forms))
        for adverb, operators in _ADVERBS.items():
            if adverb != "not" or NOT in forms:
                for rest in _after(adverb, text):
                    yield from (_under(operators, f) for f in self._verb_phrases(forms, rest))
        for words, own, scope, selected in _AUXILIARIES:
            for rest in _after(words, text):
                for inner in self._verb_phrases(selected, rest):
                    if scope == _UNDER and isinstance(inner, Compound) and inner.operator == NOT:
                        yield _under((NOT, *own), inner.parts[0])
                    else:
                        yield _under(own, inner)
        for event in self._events:
            yield from self._predicates(event, forms, text)

    def _predicates(self, event: Event, forms: frozenset[str], text: str) -> Iterator[Formula]:
        head, _, particle = plain(event.lemma).partition(" ")
        word, _, rest = text.partition(" ")
        if particle:
            rest, found = re.subn(rf"^{re.escape(particle)}\b ?| {re.escape(particle)}$", "", rest)
            if found != 1:
                return
        if event.is_verb:
            own = forms_of(head).get(word, frozenset())
            has_got = (head, word) == ("have", "got") and PARTICIPLE in forms
            is_active = bool(own & forms) or has_got
            is_passive = PARTICIPLE in own and _PASSIVE in forms
        else:
            is_active, is_passive = word == head and _PASSIVE in forms, False
        if len(event.roles) == 1:
            if not rest and (is_active or (is_passive and event.roles != ("Agent",))):
                yield event._replace(arguments=(_SUBJECT,))
            return
        if is_passive and rest.startswith("by "):
            for agent in self._noun_phrases(True, rest[3:]):
                yield map_leaves(agent, lambda e: event._replace(arguments=(e, _SUBJECT)))
        elif is_active:
            for other in self._noun_phrases(True, rest if event.is_verb else _by_as_at(rest)):
                yield map_leaves(other, lambda e: event._replace(arguments=(_SUBJECT, e)))

    def _noun_phrases(self, is_object: bool, text: str) -> Iterator[Formula]:
        read = partial(self._noun_phrases, is_object)
        yield from _coordinations(text, read)
        for rest in _after("no", text):
            yield from (apply(NOT, f) for f in _coordinations(rest, read) if f[0] in (OR, NOR))
        if is_object:
            text = re.sub(f"^{_PREPOSITION}", "", text)
        for entity in self._entities:
            heads = _heads(entity)
            is_mentioned = re.search(rf"\b(?:{heads})\b", self._text)
            is_pronoun = is_mentioned or not (entity.name or entity.is_noun)
            if is_pronoun and re.fullmatch(_pronouns(entity)[is_object], text):
                yield entity
            phrase = re.fullmatch(rf"(?:(.+?) )??(other |different )?(?:{heads})", text)
            if not (heads and phrase):
                continue
            said, determiner = entity._replace(is_other=bool(phrase[2])), phrase[1] or ""
            if entity.name:
                yield from [said] * (determiner in ("", "the"))
                continue
            if re.fullmatch(f"any{_OF_THE}", determiner):
                yield apply(SOME if is_object else EVERY, said, said)
            for pattern, operators in _DETERMINERS.items():
                if re.fullmatch(pattern, determiner):
                    yield _under(operators, said, said)


def _by_as_at(text: str) -> str:
    """After an adjective, `by` is a preposition like any other: `surprised by`."""
    return re.sub("^by ", "at ", text)


def _fits(event: Event, clause: str, auxiliary: str, *pronouns: str) -> bool:
    """Whether a tag suits its clause. The subject may be that of a passive."""
    pronoun = "".join(pronouns)
    subject = event.arguments[-1 if event.is_verb and " by " in clause else 0]
    verb = plain(event.lemma).split()[0]
    said = next(
        word
        for word in clause.split()[1:]
        if word in (*forms_of(verb), "got") or re.fullmatch(_TENSED, word)
    )
    allowed = {"'s": {"is", "has"}, "'d": {"had", "would"}, "am": {"am", "are"}}.get(said, {said})
    if event.is_verb and (forms := forms_of(verb).get(said)):
        by_form = {BASE: "do", THIRD: "does", PAST: "did"}
        allowed = {by_form.get(form, "") for form in forms} | (allowed if verb == "have" else set())
    return auxiliary in allowed and bool(re.fullmatch(_pronouns(subject)[0], pronoun))
