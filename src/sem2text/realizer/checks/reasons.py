"""Finds a reason for a function word at the very place where it stands."""

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.arguments import RELATIVE_PRONOUNS, attachment
from sem2text.realizer.checks.predications import Predication, pieces
from sem2text.realizer.checks.readings import AUXILIARIES
from sem2text.realizer.checks.selected import PARTICLES, PREPOSITIONS
from sem2text.realizer.checks.sentence import Sentence
from sem2text.realizer.checks.verb_groups import Group, VerbGroups

_OPENERS = RELATIVE_PRONOUNS | {"whether", "if"}
_MARKED_BY_OF = word_set("of_p part_of poss generic_entity dofm")
_FOR_SOMEONE = word_set("buy make build cook bake find get book order reserve")
_ALSO_PARTICLES = word_set("in on over about by")
# The count of stray words is test enough for these.
_BOUND = PARTICLES | word_set("there than as more most each other another between and the")


def has_reason(sentence: Sentence, groups: VerbGroups, place: int) -> bool:
    text, following = sentence.texts[place], sentence.node_after(place)
    if text in AUXILIARIES and place not in groups.unclaimed:
        return True
    if text == sentence.text_at(place - 1) or sentence.is_aside(place):
        return False
    if text in _BOUND:
        return True
    if text in _OPENERS:
        is_doubled = sentence.text_at(place + 1) in _OPENERS and not sentence.nodes[place + 1]
        return not is_doubled and any(_opens(sentence, groups, group, place) for group in groups)
    if text == "it":
        return any(groups.expletive(group) == place for group in groups)
    if text in ("both", "either", "neither"):
        conjuncts = (n.arguments.get("ARG1") for n in sentence.places if n.is_conjunction)
        return any(_starts(sentence, following, conjunct) for conjunct in conjuncts)
    if text in PREPOSITIONS:
        count = sum(text != "to" or at in groups.unclaimed for at in sentence.loose[text])
        heads = [node for node in sentence.meaning.nodes if _selects(groups, node, text)]
        return count <= len(heads) and any(_marks(sentence, groups, n, place) for n in heads)
    return False


def _starts(sentence: Sentence, node: Predication | None, phrase: Predication | None) -> bool:
    return bool(node and phrase and sentence.meaning.is_within(node, phrase))


def _opens(sentence: Sentence, groups: VerbGroups, group: Group, place: int) -> bool:
    """Whether the group's clause starts after the word, and is of the kind that the word opens."""
    text, following = sentence.texts[place], sentence.node_after(place)
    is_question, subject = group.clause.force == "ques", groups.subject(group)
    if following is None or group.first < place or not (group.is_finite or is_question):
        return False
    start = sentence.place_of(subject)
    if found := attachment(group):
        before = next(filter(None, reversed(sentence.nodes[:place])), None)
        if text not in RELATIVE_PRONOUNS or not _starts(sentence, before, found[0]):
            return False
        if subject is found[0]:
            return not any(place < other.place < group.first for other in groups)
        return start is None or start > place
    governor = group.clause.governor
    if governor is None or governor.word_class == "x" or (start is not None and start < place):
        return False
    fits = text in ("whether", "if") if is_question else text == "that"
    has_subject = subject is None or not group.is_finite or _starts(sentence, following, subject)
    return fits and (has_subject or following.word_class in ("a", "p"))


def _selects(groups: VerbGroups, node: Predication, preposition: str) -> bool:
    if preposition in (*pieces(node.sense), *pieces(node.lemma)[1:]):
        return True
    if preposition == "by":
        group = groups.get(node)
        return bool(group and group.is_passive and "ARG1" in node.arguments)
    if preposition == "of":
        return node.predicate in _MARKED_BY_OF or bool(node.word_class == "n" and node.arguments)
    is_dative = node.is_verb and not node.sense.isalpha() and node.thing("ARG3") is not None
    return is_dative and preposition == ("for" if node.lemma in _FOR_SOMEONE else "to")


def _marks(sentence: Sentence, groups: VerbGroups, head: Predication, place: int) -> bool:
    """Whether the preposition stands before an argument of the head, or is left behind by it."""
    text, at = sentence.texts[place], sentence.places.get(head, -1)
    if place < at:
        return False
    between = list(filter(None, sentence.nodes[at + 1 : place]))
    if head.is_nominal or (text == "by" and "by" not in pieces(head.sense)):
        roles = ["ARG1"]
    else:
        roles = ["ARG3"] if head.thing("ARG3") else ["ARG2", "ARG3"]
    for role in filter(head.arguments.__contains__, roles):
        argument = head.arguments[role]
        start = sentence.place_of(argument)
        if argument.is_nominal and start is not None and start < at:
            return not between or role == "ARG3"
        if _starts(sentence, sentence.node_after(place), argument):
            inner = groups.complement(head, role)
            return not (inner and inner.is_finite)
    is_particle = head.is_verb and text in _ALSO_PARTICLES and text in pieces(head.sense)
    return is_particle and not any(node.is_verb for node in between)
