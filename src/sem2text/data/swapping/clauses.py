"""The verb of a sentence that has only one, and the form in which it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from sem2text.data.swapping.pairs import Pair, lemma_of, part_of_speech
from sem2text.data.swapping.slots import PREPOSITIONS, Slot
from sem2text.data.words import Word, word_set
from sem2text.drs.structure import CONCEPT, Condition

PAST, PRESENT, FUTURE = "TPR", "EQU", "TSU"
BE = word_set("am is are was were 'm 're 's be been being")
DO = frozenset(("do", "does", "did"))
WILL = frozenset(("will", "wo", "'ll"))
HAVE = word_set("have has had 've 'd")
# They have no bearing on the time, as "yesterday", "already" and "never" have.
NEUTRAL = PREPOSITIONS - {"since", "until"} | word_set(
    "a an the this that these those some any no every each all i you he she it we they me him "
    "her us them my your his its our their not n't and who what which where how why there "
    "someone something somebody everyone everything everybody nobody nothing anyone anything "
    "anybody many much lot"
)


class Verb(NamedTuple):
    condition: Condition
    lemma: str  # without any particle
    word: Word
    form: str  # past, present (without -s), third, base, participle or ing


class Clause(NamedTuple):
    tense: Condition  # such as TPR(t1, "now")
    verb: Verb | None  # None if the predicate is `be` or an adjective
    auxiliaries: list[Word]
    is_neutral: bool  # it has no word that the DRS leaves out and that may bear on the time


def find_clause(pair: Pair) -> Clause | None:
    tenses = [c for c in pair.conditions if c.arguments[1:] == ('"now"',)]
    verbs = [
        c
        for c in pair.conditions
        if c.name == CONCEPT and part_of_speech(pair.concepts[c.arguments[0]]) == "v"
    ]
    operators = {c.name for c in pair.conditions if c.boxes}
    if len(tenses) != 1 or tenses[0].name not in (PAST, PRESENT, FUTURE):
        return None
    if len(verbs) > 1 or operators - {"NEGATION", "NOT"}:
        return None
    words = [word for word in pair.uncopied_words() if not _is_possessive(pair, word)]
    verb = None
    if verbs and lemma_of(pair.concepts[verbs[0].arguments[0]]) != "be":
        if not (verb := _verb(pair, verbs[0], words, tenses[0].name)):
            return None
        words = [word for word in words if word != verb.word]
    elif verbs and verbs[0] in pair.copies:  # the "be" of "will be" is a copy
        words = sorted({*words, *(w for w in pair.words if w.text in BE - {"'s"})}, key=_start)
    auxiliaries = [word for word in words if word.text in BE | DO | WILL | HAVE]
    is_neutral = all(word.text in NEUTRAL for word in words if word not in auxiliaries)
    return Clause(tenses[0], verb, auxiliaries, is_neutral)


def _start(word: Word) -> int:
    return word.start


def _is_possessive(pair: Pair, word: Word) -> bool:
    """After a noun, `'s` is taken for one. If it is `is`, the clause then has no verb to change."""
    pronouns = ("he", "she", "it", "that", "there")
    return word.text == "'s" and pair.before(word.start)[0].text not in pronouns


def _verb(pair: Pair, condition: Condition, uncopied: list[Word], tense: str) -> Verb | None:
    lemma = lemma_of(pair.concepts[condition.arguments[0]]).replace("~", "_").partition("_")[0]
    if condition in pair.copies:
        found = [word for word in pair.words if word.start == pair.copies[condition][0]]
    else:  # an irregular form is the one word that nothing else explains
        others = NEUTRAL | BE | DO | WILL | (HAVE - {"has", "had"} if lemma == "have" else HAVE)
        found = [word for word in uncopied if word.text not in others]
        initial = {"go": "gw", "eat": "ea"}.get(lemma, lemma[:1])
        found = found if all(word.text[0] in initial for word in found) else []
    if len(found) != 1 or "-" in found[0].text:
        return None
    earlier = {word.text for word in uncopied if word.start < found[0].start}
    if any(_is_possessive(pair, word) for word in pair.before(found[0].start)[:1]):
        return None
    form = _form(lemma, found[0].text, earlier, tense)
    return Verb(condition, lemma, found[0], form) if form else None


def _form(lemma: str, word: str, earlier: set[str], tense: str) -> str:
    if earlier & BE and word.endswith("ing") and word != lemma:
        return "ing"
    if earlier & (BE | HAVE):
        return "participle" if word != lemma or tense != FUTURE else ""
    if earlier & (DO | WILL):
        return "base" if word == lemma else ""
    if tense == PAST:
        return "past" if word != third_person(lemma) and not word.endswith("ing") else ""
    forms = {lemma: "present", third_person(lemma): "third"}
    return forms.get(word, "") if tense == PRESENT else ""


def third_person(lemma: str) -> str:
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou":
        return f"{lemma[:-1]}ies"
    is_hissing = lemma.endswith(("s", "x", "z", "ch", "sh", "go", "do"))
    return "has" if lemma == "have" else lemma + ("es" if is_hissing else "s")


def verb_slots(pair: Pair, clause: Clause) -> Iterator[Slot]:
    """Verbs trade places if they have the same roles, in the same order, and prepositions."""
    verb = clause.verb
    if verb is None or not clause.is_neutral:
        return
    variable = verb.condition.arguments[0]
    if verb.lemma != lemma_of(pair.concepts[variable]) or verb.lemma in ("have", "do", "bear"):
        return
    position = {name: k for k, name in enumerate(pair.concepts)}
    roles = [role for role in pair.roles[variable] if role.name != "Time"]
    roles.sort(key=lambda role: position.get(role.arguments[1], -1))
    frame = tuple((r.name, position.get(r.arguments[1], -1) < position[variable]) for r in roles)
    prepositions = tuple(
        (word.text, word.start == verb.word.end + 1)
        for word in pair.uncopied_words()
        if word.text in PREPOSITIONS
    )
    is_passive = verb.form == "participle" and any(word.text in BE for word in clause.auxiliaries)
    last = roles[-1:]
    company = frozenset((r.name, pair.concepts.get(r.arguments[1], "")) for r in last)
    kind = "verb", frame, prepositions, verb.form, is_passive
    yield Slot(kind, verb.condition, verb.word.start, verb.word.text, company)
