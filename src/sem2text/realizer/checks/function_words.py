"""Checks of what no node says: stray function words, the capital and the final stop."""

from collections import Counter
from collections.abc import Iterator

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Meaning, pieces
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import AUXILIARIES, VerbGroups

_BROUGHT = {
    "_be_v_there": "there",
    "_and_c": "both between and",
    "_or_c": "either whether",
    "_nor_c": "neither",
    "_but_c": "not only also",
    "_if_x_then": "then",
    "recip_pro": "each other one another",
    "more_comp": "than more",
    "comp": "than more",
    "comp_equal": "as as so",
    "superl": "most the",
    "interval": "from to between and",
    "plus": "and",
    "_but+also_c": "not only",
    "eventuality": "whether if",
    "interval_p_start": "between",
    "generic_entity": "which",
    "person": "one",
    "dofm": "the",
    "much-many_a": "much many",
}
_FREE = word_set("to of for that it")
_CLOSERS = frozenset("\"')]”’")
_STOPS = (".", "!", "?", "…")


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    yield from _stray(sentence, groups)
    meaning = sentence.meaning
    main = [group for root in meaning.roots if (group := groups.get(root))]
    if any(group.clause.tense not in (None, "untensed") or group.is_finite for group in main):
        yield from _ends(sentence)


def licences(meaning: Meaning) -> Counter[str]:
    words: list[str] = []
    for node in meaning.nodes:
        words += pieces(node.sense)
        words += _BROUGHT.get(node.predicate, "").split()
        if "+" in node.lemma:
            words += pieces(node.lemma)
        if (
            node.properties.get("SF") == "ques"
            or node.is_tensed
            and node.properties.get("SF") == "prop-or-ques"
        ):
            words += ("whether", "if")
        if node.predicate == "card":
            words.append("between")
        if node.is_verb and "ARG3" in node.arguments:
            words.append("on")
        if node.sense.startswith("comp"):
            words += ("than", "as")
    for clause in meaning.clauses.values():
        if clause.passive is not False and "ARG1" in clause.head.arguments:
            words.append("by")
        if clause.tense is None:
            words += ("whether", "if", "who", "whom", "which")
        if clause.tense != "untensed" and (
            clause.head not in meaning.roots or len(meaning.roots) > 2
        ):
            words += ("who", "whom", "which")
    return Counter(words)


def _stray(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    allowed = None
    for text, places in sentence.loose.items():
        if not text[-1:].isalpha() or text in ("s", "t"):
            continue
        if any(place + 1 in places for place in places):
            yield Fault("stray", f"{text!r} is doubled")
        if text in AUXILIARIES or text in _FREE:
            continue
        allowed = licences(sentence.meaning) if allowed is None else allowed
        if sum(not sentence.is_aside(place) for place in places) > allowed[text]:
            yield Fault("stray", f"nothing in the graph calls for {text!r}")


def _ends(sentence: Sentence) -> Iterator[Fault]:
    first = next((word for word in sentence.words if word.text[:1].isalnum()), None)
    if first and first.text[0].islower() and first.text.islower():
        yield Fault("capital", "the sentence starts without a capital")
    last = next((text for text in reversed(sentence.texts) if text not in _CLOSERS), "")
    asked = sum(
        node.properties.get("SF") != "prop"
        for node in sentence.meaning.nodes
        if node.is_verb or node.is_tensed or node.predicate == "unknown"
    )
    if len(sentence.loose.get("?", ())) > max(asked, 1):
        yield Fault("stop", "a question mark stands inside the sentence")
    if not last.endswith(_STOPS):
        yield Fault("stop", "the sentence ends without a stop")
    elif last != "?" and sentence.meaning.roots[0].innermost().properties.get("SF") == "ques":
        yield Fault("stop", "the question ends without a question mark")
