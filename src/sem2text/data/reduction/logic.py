"""Refuses a sentence whose DRS loses or moves a negation, quantifier, modal or number."""

import re

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.sentence import WORD, Box, Item, Sentence, UnfitError
from sem2text.drs.structure import CONCEPT, DRS, constant_text, is_constant
from sem2text.lang.values import says_value

_SIGN = re.compile(r"(?<![\w.%)])[-.][0-9]")  # an item's span leaves these marks out
_TAG = re.compile(r", [\w']+ (?:I|you|he|she|it|we|they|there)(?: not)?\?")
_ANY = re.compile("any(?:one|body|thing|where)?")


def check_logic(sentence: Sentence, drs: DRS) -> None:
    _check_words(sentence, drs)
    for item in sentence.items:
        _check_scope(sentence, item)
    if _TAG.search(sentence.text):  # its tag would be a claim
        raise UnfitError("a doubtful scope")
    if _SIGN.search(sentence.text) or not _keeps_values(sentence.text, drs):
        raise UnfitError("a number with another value")


def _check_words(sentence: Sentence, drs: DRS) -> None:
    """Each word of logic must be a box's, unless it is part of a name or is the month of May."""
    fit = [c for c in drs.conditions() if c.boxes or c.name in ("Name", "MonthOfYear")]
    spans = [span for condition in fit for span in condition.spans]
    words = [
        word.span() for word in WORD.finditer(sentence.text) if word[0].lower() in lexicon.LOGIC
    ]
    # A box that is left with no concept is not in the DRS.
    words += [span for box in sentence.boxes for span in box.spans]
    is_lost = any(not any(a <= start and end <= b for a, b in spans) for start, end in words)
    if is_lost or any(item.predicate == "_would_v_modal" for item in sentence.items):
        raise UnfitError("a word of logic with no box")


def _keeps_values(text: str, drs: DRS) -> bool:
    return all(
        says_value(c.name, constant_text(c.arguments[1]), text[start:end], text[end:])
        for c in drs.conditions()
        if c.name not in (CONCEPT, "Name") and c.arguments and is_constant(c.arguments[1])
        for start, end in c.spans
    )


def _check_scope(sentence: Sentence, item: Item) -> None:
    """The boxes follow the word order, which must not contradict the graph."""
    outer = item.opens if item.predicate in lexicon.OPERATORS else item.concept and item.box
    for clause in (item.arguments[role] for role in item.scopal):
        for part in clause.chain() if outer else ():
            inner = part.opens.parent if part.opens else part.concept and part.concept.owner.box
            if inner and outer not in _around(inner):
                raise UnfitError("a doubtful scope")
    if _is_doubtful(sentence, item):
        raise UnfitError("a doubtful scope")


def _is_doubtful(sentence: Sentence, item: Item) -> bool:
    if item.predicate == "_if_x_then":  # the rest of its box is taken for its other half
        return bool(item.parent and item.box is item.parent.box)
    if item.predicate == "neg":  # `all is not lost` has two readings
        boxes = _around(item.opens)
        return any(i.opens in boxes for i in sentence.items if i.predicate in lexicon.UNIVERSALS)
    if item.kind.endswith("q") and _ANY.fullmatch(item.word):  # where it may mean `every`
        boxes = _around(sentence.host(item).owner.box)
        return all(box.name != "NEGATION" for box in boxes) and not sentence.text.endswith("?")
    return False


def _around(box: Box | None) -> list[Box]:
    return [box, *_around(box.parent)] if box else []
