"""Checks of what no node says: stray function words, the capital and the final stop."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Meaning
from sem2text.realizer.checks.predications import Predication, pieces
from sem2text.realizer.checks.selected import PARTICLES, PREPOSITIONS
from sem2text.realizer.checks.sentence import Fault, Sentence, Word
from sem2text.realizer.checks.verb_groups import VerbGroups

# So many constructions bring these that a graph cannot rule them out.
_ANYWHERE = word_set("to of for that it")
# The words that change a meaning or break a sentence if nothing calls for them.
_COUNTED = (PARTICLES | PREPOSITIONS) - _ANYWHERE | word_set(
    "a an the there not n't and or both either neither each other one another more most "
    "who whom which whose what where when whether if time thing body ever "
    "he she they him them"
)
_BROUGHT = {
    "_and_c": "both between and",
    "_but_c": "not",
    "_but+also_c": "not",
    "_nor_c": "neither",
    "_or_c": "either whether",
    "card": "between",
    "comp": "than more",
    "comp_equal": "as as",
    "dofm": "the",
    "eventuality": "whether if who which",
    "generic_entity": "which",
    "interval": "from between and",
    "more_comp": "than more",
    "person": "one",
    "plus": "and",
    "recip_pro": "each other one another",
    "superl": "most the",
}
_RELATIVE = ("who", "whom", "which")
_INTERROGATIVE = ("whether", "if")
_CLOSERS = frozenset("\"')]”’")
_STOPS = (".", "!", "?", "…", ":")


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    yield from _stray(sentence)
    if any(group.clause.is_tensed or group.is_finite for group in groups.main()):
        yield from _ends(sentence)


def _stray(sentence: Sentence) -> Iterator[Fault]:
    allowed = None
    for text, places in sentence.loose.items():
        if text.isalpha() and any(place + 1 in places for place in places[:-1]):
            yield Fault("stray", f"{text!r} is doubled")
        if text in _ANYWHERE:
            is_stray = any(_follows_article(sentence, place) for place in places)
        elif text in _COUNTED:
            allowed = _licences(sentence.meaning) if allowed is None else allowed
            free = (sentence.is_aside(place) or sentence.is_hyphenated(place) for place in places)
            count = len(places) - sum(free)
            # Each conjunct may repeat the word, as in `by Kim or by Sandy`.
            may_repeat = any(node.is_conjunction for node in sentence.places)
            is_stray = count > allowed[text] and not (allowed[text] and may_repeat)
        else:
            is_stray = False
        if is_stray:
            yield Fault("stray", f"nothing in the graph calls for {text!r}")


def _follows_article(sentence: Sentence, place: int) -> bool:
    before = sentence.nodes[place - 1] if place else None
    is_article = before is not None and before.predicate in ("_the_q", "_a_q")
    return is_article and not sentence.is_hyphenated(place)


def _licences(meaning: Meaning) -> Counter[str]:
    """How often each function word may be said."""
    words = [word for node in meaning.nodes for word in _brought_by(node)]
    has_one_clause = len(meaning.roots) <= 2 and not meaning.may_be_cleft
    for clause in meaning.clauses.values():
        if clause.passive is not False and "ARG1" in clause.head.arguments:
            words.append("by")
        if clause.tense is None:
            words += (*_RELATIVE, *_INTERROGATIVE)
        if clause.tense != "untensed" and not (has_one_clause and clause.head in meaning.roots):
            words += _RELATIVE
    return Counter([*words, *["upon"] * words.count("on")])


def _brought_by(node: Predication) -> Iterator[str]:
    yield from pieces(node.sense)
    yield from _BROUGHT.get(node.predicate, "").split()
    if "+" in node.lemma:
        yield from pieces(node.lemma)
    if node.sense.startswith("comp"):
        yield from ("than", "as")
    # As in `spend time on` and `cut back on`, whose senses do not name it.
    if node.is_verb and ("ARG3" in node.arguments or node.sense in PARTICLES):
        yield "on"
    force = node.properties.get("SF")
    if force == "ques" or (force == "prop-or-ques" and node.is_tensed):
        yield from _INTERROGATIVE


def ends(words: Sequence[Word], *, starts_with_name: bool, asks: bool) -> Iterator[Fault]:
    """The faults of a sentence's capital and final stop, in either formalism."""
    first = next((word.text for word in words if word.text[:1].isalnum()), "")
    if first[:1].islower() and first.islower() and not starts_with_name:
        yield Fault("capital", "the sentence starts without a capital")
    last = next((word.text for word in reversed(words) if word.text not in _CLOSERS), "")
    if not last.endswith(_STOPS):
        yield Fault("stop", "the sentence ends without a stop")
    elif last != "?" and asks:
        yield Fault("stop", "the question ends without a question mark")


def _ends(sentence: Sentence) -> Iterator[Fault]:
    meaning = sentence.meaning
    place = next((i for i, word in enumerate(sentence.words) if word.text[:1].isalnum()), 0)
    node = sentence.nodes[place]
    yield from ends(
        sentence.words,
        starts_with_name=node is not None and node.predicate in ("named", "quoted"),
        asks=next(iter(meaning.roots)).innermost().properties.get("SF") == "ques",
    )
    marks = len(sentence.loose.get("?", ()))
    if marks > 1 and marks > sum(map(_may_ask, meaning.nodes)):
        yield Fault("stop", "a question mark stands inside the sentence")


def _may_ask(node: Predication) -> bool:
    is_clause = node.is_verb or node.is_tensed or node.predicate == "unknown"
    return is_clause and node.properties.get("SF") != "prop"
