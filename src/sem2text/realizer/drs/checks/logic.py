"""Rules that each operator and value is said, with its scope, and that none is added."""

from collections.abc import Iterator

from sem2text.lang.lexicon import THIRD
from sem2text.lang.tokens import word_set
from sem2text.lang.values import is_number_word, says_value
from sem2text.realizer.checks import Fault
from sem2text.realizer.drs import operators as op
from sem2text.realizer.drs.checks.analysis import (
    NEGATIVES,
    NOT_WORDS,
    NOUNS,
    Meaning,
    Text,
)
from sem2text.realizer.drs.checks.questions import check_tag
from sem2text.realizer.drs.source import (
    IMPLIED,
    LIGHT,
    OPERATOR,
    SCOPED,
    VALUES,
)

# Without a node to call for them, these change what a sentence claims.
_ADDED = word_set(
    "never yet again anymore always every each everyone everybody everything or can ca could may "
    "might must should ought only almost nearly"
)


def check_operators(drs: Meaning, text: Text) -> Iterator[Fault]:
    for node, name in drs.operators.items():
        if name == op.TAG:
            yield from check_tag(drs, text)
        elif node not in text.places or text.texts[text.places[node]] not in op.WORDS[name]:
            yield Fault("polarity" if name in op.NEGATIONS else "scope", f"{name} is not said")
        elif name in op.NEGATIONS:
            yield from _negation(drs, text, node)
        elif not _stands_right(drs, text, node, name):
            yield Fault("scope", f"{text.texts[text.places[node]]!r} is said in the wrong place")


def _negation(drs: Meaning, text: Text, node: int) -> Iterator[Fault]:
    place = text.places[node]
    word, inside = text.texts[place], [i for i in text.places if drs.is_within(i, node)]
    for noun in inside:
        is_open = SCOPED in drs.nodes[noun].features or drs.operators.get(noun) == op.OR
        if is_open and _phrase_start(drs, text, noun) < place:
            yield Fault("scope", f"{drs.name(noun)} is said outside its negation")
    if word == "no":
        nouns = [i for i in text.places if drs.nodes[i].word_class in (*NOUNS, LIGHT, "a")]
        negated = text.next_of(nouns, place)
        if text.at(place + 1) != "one" and negated is not None and negated not in inside:
            yield Fault("scope", f"'no' negates {drs.name(negated)}, which the DRS does not")
    elif word in NOT_WORDS and any(i in drs.clauses for i in inside):
        before = [text.words[k].node for k in range(max(place - 2, 0), place)]
        if text.next_of(drs.clauses, place) not in inside and not {*before} & {*inside}:
            yield Fault("scope", f"{word!r} is said in the wrong clause")
    for inner in (i for i in inside if drs.operators.get(i) == op.OR):
        if (word == "neither") != (text.texts[text.places[inner]] == "nor"):
            yield Fault("polarity", "'neither' and 'nor' go together")
        later = text.next_of([i for i in inside if i in drs.clauses], text.places[inner])
        if word in NOT_WORDS and later is not None and _has_own_tense(drs, text, later):
            yield Fault("scope", f"{drs.name(later)} is said outside its negation")


def _has_own_tense(drs: Meaning, text: Text, verb: int) -> bool:
    """Whether a verb after `or` cannot share the auxiliary before it, nor thus its `not`."""
    place, stem = text.places[verb], drs.nodes[verb].stem
    is_third = text.texts[place] == drs.lexicon.spell(stem, THIRD)
    is_after_do = not {"do", "does", "did"}.isdisjoint(text.texts[:place])
    is_changed = drs.nodes[verb].word_class == "v" and text.texts[place] != stem
    return is_changed and text.at(place - 1) == "or" and (is_third or is_after_do)


def _phrase_start(drs: Meaning, text: Text, node: int) -> int:
    parts = [node, *(part for role, part in drs.roles[node] if role == "Sub")]
    return min(text.places[part] for part in parts if part in text.places)


def _stands_right(drs: Meaning, text: Text, node: int, name: str) -> bool:
    place, places = text.places[node], text.places
    word = text.texts[place]
    if name in (op.NOT_POS, op.NOT_NEC):
        negation = places.get(drs.box.get(node, 0), place)
        return negation <= place or word in ("can", "ca", "could", "need")
    if name in (op.POS_NOT, op.NEC_NOT):
        inner = (i for i, other in drs.operators.items() if other in op.NEGATIONS)
        held = [i for i in inner if drs.box.get(i) == node]
        return all(places.get(i, place) >= place or drs.operators[i] == op.NO for i in held)
    if name == op.IF:
        then = [i for i, box in drs.box.items() if (box, drs.nodes[i].predicate) == (node, op.THEN)]
        first = text.next_of(drs.clauses, place)
        return first is None or not any(drs.is_within(first, box) for box in then)
    if name == op.OR:
        return _parts_disjuncts(drs, text, node)
    head = drs.bound_by(node)
    if head is None or name not in (op.EVERY, *op.BOUNDS):
        return True
    if name in op.BOUNDS:
        return places.get(head, place + 1) in (place + 1, place + 2)
    return _determines(drs, text, place, head)


def _parts_disjuncts(drs: Meaning, text: Text, node: int) -> bool:
    """Whether `or` stands after one disjunct and before another."""
    place = text.places[node]
    if text.texts[place] == "nor" and "neither" not in text.texts[:place]:
        return False
    sides = [
        text.places[i] < place for role, i in drs.roles[node] if role == "Sub" and i in text.places
    ]
    for part in (i for i, box in drs.box.items() if box == node):
        own = {
            text.places[i] < place
            for i in drs.clauses
            if i in text.places and drs.is_within(i, part)
        }
        if len(own) > 1:
            return False
        sides += own
    return len(sides) < 2 or len(set(sides)) == 2


def _determines(drs: Meaning, text: Text, place: int, head: int) -> bool:
    """Whether `every` or `all` goes with its own noun, and with no other argument."""
    phrase, waiting = {head}, [head]
    while waiting:
        new = {other for _, other in drs.roles[waiting.pop()]} - phrase
        phrase |= new
        waiting += new
    phrase |= {
        i
        for i, roles in drs.roles.items()
        if i not in drs.clauses and any(j in phrase for _, j in roles)
    }
    nouns = [i for i in text.places if drs.nodes[i].word_class in NOUNS]
    if text.texts[place] not in ("every", "each", "all", "both", "any"):  # it is its own noun
        return head not in nouns
    following = text.next_of([*nouns, *drs.clauses], place)
    if following in phrase:
        return True
    # As in `they all left` and `the cups are all broken`.
    is_floated = text.texts[place] in ("each", "all", "both") and following not in nouns
    said = [text.places[i] for i in phrase if i in text.places and drs.nodes[i].stem]
    return (is_floated or not said) and all(at < place for at in said[:1])


def check_loose_words(drs: Meaning, text: Text) -> Iterator[Fault]:
    for place, word in enumerate(text.words):
        said, node = text.texts[place], drs.nodes[word.node or 0]
        if node.stem or node.word_class in (OPERATOR, "box"):
            continue
        if said in NEGATIVES:
            yield Fault("polarity", f"nothing in the DRS calls for {said!r}")
        elif said in _ADDED:
            yield Fault("stray", f"nothing in the DRS calls for {said!r}")
        elif word.node is None and said != "one" and is_number_word(said):
            yield Fault("value", f"nothing in the DRS calls for {said!r}")
        elif said.isalpha() and said != "had" and text.at(place + 1) == said:
            yield Fault("stray", f"{said!r} is doubled")


def check_values(drs: Meaning, text: Text) -> Iterator[Fault]:
    for i, node in enumerate(drs.nodes):
        if node.word_class not in VALUES:
            continue
        if i not in text.places:
            if not node.kind.endswith(IMPLIED):
                yield Fault("value", f"the value {node.stem} is not said")
            continue
        place = text.places[i]
        after = " ".join(text.texts[k] for k in (place + 1, place + 2) if k in text.loose)
        if not says_value(node.predicate, node.stem, text.texts[place], after):
            yield Fault("value", f"{text.texts[place]!r} does not say {node.stem}")
