"""Graphs and DRSs as lines of English words, which a pretrained tokenizer cuts into few pieces."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sem2text.drs.arranging import canonical_orders, reorder
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    constant_text,
    is_constant,
    is_variable,
    split_sense,
)
from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.linearize import as_in_paper, linearize, to_penman, unknown_word
from sem2text.mrs.views import StoredGraph, with_positions

# Most nodes of an MRS have these, so they go without saying.
_USUAL = frozenset({"3", "+", "-", "sg", "prop", "indicative", "std"})
_ASPECTS = frozenset({("PERF", "+"), ("PROG", "+")})
_ROLE_WORDS = {"RSTR-H-of": "det", "RSTR-of": "det"}

# Short English words for the parts of a DRS, mostly one piece each for a tokenizer.
_TENSES = {"TPR": "past", "EQU": "present", "TSU": "future"}
_TIME = '"time.n.08"'
_PERSON = '"person.n.01"'
_PRONOUNS = {'"male.n.02"': "he", '"female.n.02"': "she"}

_CONSTANTS = {"speaker": "I", "hearer": "you", "+": "plus", "-": "minus", "?": "what"}
_NAMES = {
    **dict.fromkeys(("NEGATION", "NOT"), "not"),
    **dict.fromkeys(("POSSIBILITY", "POS"), "can"),
    **dict.fromkeys(("NECESSITY", "NEC"), "must"),
    "CONTINUATION": "and",
    "CONTRAST": "but",
    "ATTRIBUTION": "that",
    "CONDITION": "If",
    "CONSEQUENCE": "then",
    "ALTERNATION": "or",
    "EXPLANATION": "because",
    "Agent": "by",
    "Co-Agent": "with",
    "Co-Theme": "as",
    "Experiencer": "experience",
    "Beneficiary": "for",
    "Destination": "to",
    "Source": "from",
    "Location": "at",
    "Topic": "about",
    "Time": "when",
    "Pivot": "subject",
    "Causer": "cause",
    "Bearer": "bear",
    "AttributeOf": "describes",
    "PartOf": "part",
    "Part": "includes",
    "SubOf": "among",
    "Sub": "including",
    "YearOfCentury": "year",
    "MonthOfYear": "month",
    "DayOfMonth": "day",
    "DayOfWeek": "day",
    "ClockTime": "clock",
    "EQU": "=",
    "NEQ": "other",
    "APX": "near",
    "TPR": "before",
    "TSU": "after",
    "TAB": "until",
    "TIN": "during",
    "MOR": "over",
    "LES": "under",
    "SZN": "below",
    "SZP": "above",
    "STI": "inside",
    "SXY": "beside",
}
_CLOSE = ")"
_DEICTIC = {("EQU", '"speaker"'): "I", ("EQU", '"hearer"'): "you", ("Sub", '"speaker"'): "we"}
_MODIFIERS = 3  # the most phrases that stand between a role and its noun
_UNNAMED = "it"


def mrs_line(graph: Graph | StoredGraph, order: str = "scrambled") -> str:
    """The BiLSTM's linearization in short words: `(chase past 1 (dog det the) 2 (cat pl))`."""
    graph, positions = with_positions(graph)
    stored = positions if order == "stored" else None
    tokens = linearize(to_penman(as_in_paper(graph, stored), keep_order=stored is not None)).tokens
    parts: list[str] = []
    for token in tokens:
        if token.node is None and token.label == ")" and parts[-2:-1] == ["("]:
            parts[-2:] = parts[-1:]  # a leaf of one word needs no brackets
        elif token.node is None:
            parts.append(_role(token.label))
        elif parts[-1] == "(":
            parts += [_word(token.node), *_properties(token.node)]
        else:
            parts += ["same", _word(token.node)]
    return " ".join(parts).replace("( ", "(").replace(" )", ")")


def drs_line(drs: DRS, order: str) -> str:
    """The DRS as one short line of English words. Training time grows with its length."""
    if order == "stored":
        return _in_word_order(_phrases_of(drs))
    return _with_every_role(_phrases_of(reorder(drs, canonical_orders(drs))))


def _role(label: str) -> str:
    return _ROLE_WORDS.get(label) or re.sub("^ARG(?=.)|-NEQ", "", label).replace("-", " ").lower()


def _word(node: Node) -> str:
    if node.constant is not None:
        return node.constant if node.predicate == "named" else f"{node.predicate} {node.constant}"
    if word := unknown_word(node):
        return word
    if not node.predicate.startswith("_"):
        return node.predicate.replace("_", " ")
    lemma, *rest = node.predicate[1:].split("_")
    particles = [sense for sense in rest[1:] if not sense.isdigit()]
    return " ".join([lemma.replace("+", " "), *particles])


def _properties(node: Node) -> list[str]:
    return [
        name.lower() if (name, value) in _ASPECTS else value.lower()
        for name, value in node.properties
        if (name, value) in _ASPECTS or value.lower() not in _USUAL
    ]


def _name_word(name: str) -> str:
    """The word for a role, a comparison or an operator."""
    return _NAMES.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _constant_word(term: str) -> str:
    text = constant_text(term)
    return _CONSTANTS.get(text) or text.replace("~", " ")


def _concept_word(term: str) -> str:
    return _PRONOUNS.get(term) or split_sense(constant_text(term))[0].replace("_", " ")


@dataclass
class Phrase:
    """What a box says of one referent, or one of its operators."""

    words: list[str]
    variable: str = ""  # an operator has none
    mention: str = ""  # what other phrases call the referent; empty if this box does not name it
    links: list[tuple[str, str]] = field(default_factory=list)  # roles, and their other referents
    is_tense: bool = False


def _phrases_of(drs: DRS) -> list[Phrase]:
    """The phrases in the order of their concepts. `_CLOSE` ends a box, unless nothing follows."""
    phrases: list[Phrase] = []
    waiting: list[Phrase | str] = [drs.top]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Phrase):
            phrases.append(item)
        else:
            waiting += reversed(list(_contents(drs, item)))
    while phrases and phrases[-1] == Phrase([_CLOSE]):
        phrases.pop()
    return phrases


def _contents(drs: DRS, label: str) -> Iterator[Phrase | str]:
    """A box's phrases, with the label of each inner box in its place."""
    box = drs.boxes[label]
    numbers = {segment: str(k) for k, segment in enumerate(box.segments, 1)}
    for segment, number in numbers.items():
        yield from (Phrase([f"{number}:"]), segment, Phrase([_CLOSE]))
    about: dict[str, list[Condition]] = {}
    place: dict[str, int] = {}
    for i, condition in enumerate(box.conditions):
        if variable := _subject(condition):
            about.setdefault(variable, []).append(condition)
            if condition.name == CONCEPT:
                place.setdefault(variable, i)
    for i, condition in enumerate(box.conditions):
        if variable := _subject(condition):
            if place.setdefault(variable, i) == i:
                yield _phrase(variable, about[variable])
        else:
            yield _operator(condition, numbers)
            for inner in condition.boxes:
                yield from (inner, Phrase([_CLOSE]))


def _subject(condition: Condition) -> str:
    first = condition.arguments[0] if condition.arguments and not condition.boxes else ""
    return first if first and is_variable(first) else ""


def _operator(condition: Condition, segments: dict[str, str]) -> Phrase:
    """The phrase of an operator, or of a relation whose first argument is a constant or a box."""
    phrase = Phrase([_name_word(condition.name)])
    for term in condition.arguments:
        if is_constant(term):
            phrase.words.append(_constant_word(term))
        elif term in segments:
            phrase.words.append(segments[term])
        elif is_variable(term):
            phrase.links.append(("EQU", term))
    return phrase


def _phrase(variable: str, conditions: list[Condition]) -> Phrase:
    facts = [(c.name, term) for c in conditions for term in c.arguments[1:]]
    concepts = [term for name, term in facts if name == CONCEPT and is_constant(term)]
    phrase = Phrase([_concept_word(term) for term in concepts], variable)
    phrase.mention = " ".join(phrase.words)
    is_plain = True  # until a word replaces the concept
    for name, term in facts:
        if is_variable(term):
            phrase.links.append((name, term))
        elif name == CONCEPT or not is_constant(term):
            continue
        elif is_plain and concepts == [_TIME] and term == '"now"' and name in _TENSES:
            phrase.words[0] = phrase.mention = _TENSES[name]
            phrase.is_tense, is_plain = True, False
        elif is_plain and concepts == [_PERSON] and (name, term) in _DEICTIC:
            phrase.words[0] = phrase.mention = _DEICTIC[name, term]
            is_plain = False
        elif name == "Name" and term != '"?"':
            if is_plain and len(concepts) == 1 and concepts[0] in _PRONOUNS:
                phrase.words[0], is_plain = _constant_word(term), False
            else:
                phrase.words.append(_constant_word(term))
        else:
            phrase.words += [_name_word(name), _constant_word(term)]
    return phrase


def _in_word_order(phrases: list[Phrase]) -> str:
    """The line for the stored order, as in `Tom give past recipient Mary old book user he`.

    A referent's first role stands before it, like a preposition. Any other follows its head.
    """
    mentions = _first_mentions(phrases)
    heads: dict[int, tuple[int, str]] = {}  # for a phrase, its first role's head, and that role
    after: list[list[str]] = [[] for _ in phrases]
    for i, phrase in enumerate(phrases):
        for role, variable in phrase.links:
            j = mentions.get(variable)
            if j is None:
                after[i] += [_name_word(role), _UNNAMED]
                continue
            # Where a tense or an adjective stands shows what it belongs to.
            if phrases[j].is_tense and (role == "Time" or (role == "EQU" and phrase.is_tense)):
                continue
            if role == "AttributeOf" and (0 < j - i <= _MODIFIERS or j not in heads):
                continue
            if role != "EQU" and j not in heads:
                heads[j] = i, role
            else:
                after[i] += [_name_word(role), phrases[j].mention]
    before: list[list[str]] = [[] for _ in phrases]
    for j, (i, role) in sorted(heads.items(), reverse=True):
        if role != ("Agent" if j < i else "Theme"):  # these go without saying
            before[_start(phrases, j, heads)].append(_name_word(role))
    words = []
    for i, phrase in enumerate(phrases):
        if phrase.variable and not phrase.mention:
            first = mentions.get(phrase.variable)
            before[i].append(_UNNAMED if first is None else phrases[first].mention)
        words += [*before[i], *phrase.words, *after[i]]
    return " ".join(words)


def _start(phrases: list[Phrase], noun: int, heads: dict[int, tuple[int, str]]) -> int:
    """Where the modifiers begin that stand before a noun."""
    start = noun
    while start > max(noun - _MODIFIERS, 0) and start - 1 != heads[noun][0]:
        inside = {phrase.variable for phrase in phrases[start : noun + 1]}
        if start - 1 in heads:
            modifies = start <= heads[start - 1][0] <= noun
        else:
            links = phrases[start - 1].links
            modifies = any(role == "AttributeOf" and term in inside for role, term in links)
        if not modifies:
            break
        start -= 1
    return start


def _with_every_role(phrases: list[Phrase]) -> str:
    """The line for any order: `Tom he, give by Tom theme book, book`. Namesakes are numbered."""
    mentions = _first_mentions(phrases)
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}

    def name(variable: str) -> str:
        if variable not in names:
            word = phrases[mentions[variable]].words[0] if variable in mentions else _UNNAMED
            counts[word] += 1
            names[variable] = word if counts[word] == 1 else f"{word} #{counts[word]}"
        return names[variable]

    parts = []
    for phrase in phrases:
        words = [name(phrase.variable)] if phrase.variable else []
        if phrase.mention and phrase.mention != phrase.words[0] and not words[0].islower():
            words.append(phrase.mention)  # the gender of a name
        is_first = bool(phrase.mention) and phrases[mentions[phrase.variable]] is phrase
        words += phrase.words[is_first:]
        words += [word for role, term in phrase.links for word in (_name_word(role), name(term))]
        parts.append(" ".join(words))
    return ", ".join(parts)


def _first_mentions(phrases: list[Phrase]) -> dict[str, int]:
    """For each referent, the first phrase that names it."""
    return {p.variable: i for i, p in reversed(list(enumerate(phrases))) if p.mention}
