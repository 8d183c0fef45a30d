"""Rules for statements, questions and tags."""

from collections.abc import Iterator

from sem2text.lang.lexicon import PLURAL
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks import Fault
from sem2text.realizer.checks.function_words import ends
from sem2text.realizer.drs import operators as op
from sem2text.realizer.drs.checks.analysis import (
    BE,
    NEGATIVES,
    NOT_WORDS,
    NOUNS,
    PERSONAL,
    Meaning,
    Text,
)
from sem2text.realizer.drs.source import (
    ASKED,
    WH,
)

_GENDERS = {"borne:male.n.02": "he", "borne:female.n.02": "she"}
_ANIMATE = frozenset({"wordnet:file:noun.person", "wordnet:file:noun.animal"})
_THINGS = word_set("this that something everything nothing")
_PEOPLE = word_set("someone somebody everyone everybody nobody")
_TAG_WORDS = 4  # at most, between the comma and the question mark


def check_mood(drs: Meaning, text: Text) -> Iterator[Fault]:
    traits = drs.nodes[0].features
    is_asked = ASKED in traits or op.TAG in drs.operators.values()
    if drs.clauses:
        yield from ends(text.whole, starts_with_name=False, asks=is_asked)
    if not is_asked and WH not in traits and "?" in text.texts:
        yield Fault("question", "the statement is said as a question")
    opener = drs.nodes[next((word.node or 0 for word in text.whole), 0)]
    has_subject_first = text.at(0) in PERSONAL | {"the", "a"} or opener.word_class in NOUNS
    if ASKED in traits and len(drs.clauses) == 1 and has_subject_first:
        yield Fault("question", "the question is said as a statement")


def check_tag(drs: Meaning, text: Text) -> Iterator[Fault]:
    """A tag repeats the auxiliary with a pronoun, and has the other polarity."""
    words = text.tag[:-1]
    is_shaped = text.tag[-1:] == ["?"] and 1 < len(words) < _TAG_WORDS
    if not (is_shaped and PERSONAL.intersection(words[1:])):
        yield Fault("question", "the tag question is not said")
        return
    if any(word in NOT_WORDS for word in words) == any(word in NEGATIVES for word in text.texts):
        yield Fault("polarity", "the tag has the polarity of its statement")
    short = {"wo": "will", "'ll": "will", "ca": "can", "'re": "are", "'m": "are", "am": "are"}
    said = {short.get(word, word) for word in text.texts}
    said |= {"is", "has"} if "'s" in said else set()
    is_do = words[0] in ("do", "does", "did") and said.isdisjoint(BE | {"will", "can"})
    if not is_do and short.get(words[0], words[0]) not in said:
        yield Fault("auxiliary", f"the tag has {words[0]!r}, and its statement has not")
    pronoun = next(word for word in words[1:] if word in PERSONAL)
    if pronoun not in _pronouns_for_subject(drs, text):
        yield Fault("tag", f"the tag has {pronoun!r}, which is not the subject")
    elif is_do and words[0] != _form_of_do(drs, pronoun):
        yield Fault("agreement", f"the tag has {words[0]!r} for {_form_of_do(drs, pronoun)!r}")


def _pronouns_for_subject(drs: Meaning, text: Text) -> frozenset[str]:
    if text.at(0) in PERSONAL:
        return frozenset(text.texts[:1])
    if text.at(0) in _THINGS and text.words[0].node in drs.having("subject"):
        return word_set("it")
    if text.at(0) in _PEOPLE:
        return word_set("he she they")
    first = min(drs.having("subject"), key=lambda i: text.places.get(i, len(text.texts)), default=0)
    if first not in text.places:
        return PERSONAL
    node = drs.nodes[first]
    if genders := frozenset(_GENDERS[feature] for feature in node.features if feature in _GENDERS):
        return genders
    if node.word_class != "n" or drs.lexicon.spell(node.stem, PLURAL) == node.stem:
        return PERSONAL - {"i", "you"}
    is_plural = text.texts[text.places[first]] != node.stem.lower()
    is_animate = not _ANIMATE.isdisjoint(node.features) or "borne" in node.features
    return word_set("they" if is_plural else "he she it they" if is_animate else "it")


def _form_of_do(drs: Meaning, pronoun: str) -> str:
    if drs.having("tense:TPR now"):
        return "did"
    return "does" if pronoun in ("he", "she", "it") else "do"
