"""A stricter test, for paraphrases: every word must be usual, and stand where it usually does.

The other checks pass whatever they cannot rule out. This one passes only what it can vouch for.
"""

import re

from sem2text.lang.lexicon import INFLECTIONS, PLURAL
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.predications import Predication
from sem2text.realizer.checks.readings import AUXILIARIES, BASE
from sem2text.realizer.checks.reasons import has_reason
from sem2text.realizer.checks.selected import PREPOSITIONS
from sem2text.realizer.checks.sentence import Sentence
from sem2text.realizer.checks.verb_groups import Group, VerbGroups

_TAKES_BARE_VERB = word_set("make let help see hear watch feel need dare")
_FOLLOWS_OBJECT = word_set("ago away enough")
_QUANTIFIED_PRONOUN = re.compile("(?:some|any|every|no) ?(?:one|body|thing|where|time)")
_NOT_PLURAL = tuple(inflection for inflection in INFLECTIONS if inflection != PLURAL)


def is_plain(sentence: Sentence, groups: VerbGroups) -> bool:
    loose = (places for text, places in sentence.loose.items() if text[-1:].isalpha())
    return (
        all(_is_well_said(sentence, node) for node in sentence.meaning.nodes)
        and all(_is_usual_group(sentence, groups, group) for group in groups)
        and all(_is_in_order(sentence, groups, node) for node in sentence.meaning.nodes)
        and all(has_reason(sentence, groups, place) for places in loose for place in places)
        and _has_whole_phrases(sentence)
    )


def _is_well_said(sentence: Sentence, node: Predication) -> bool:
    """Whether it has its usual word. `%` for `percent` passes, and a misspelling does not."""
    word = sentence.text_of(node).replace("-", " ")
    if node.predicate == "poss":
        owner = node.arguments.get("ARG2")
        if word == "whose":
            return owner is not None and (owner.is_wh or any(r == "MOD" for r, _ in owner.users))
        return bool(word) or "of" in sentence.loose or (owner and owner.predicate) == "pron"
    if node.predicate in ("comp_equal", "neg"):
        return word in ("as", "not", "n't") or node.posts.get("ARG1") == "EQ"
    if node.predicate == "time_n":
        return word != "ever"
    lemma = (node.node.constant or node.lemma).lower()
    if not lemma.isalpha() or word == lemma or word[:2] != lemma[:2] or word in AUXILIARIES:
        return True
    if node.word_class == "q":
        return word == "an" or _QUANTIFIED_PRONOUN.fullmatch(word) is not None
    if node.predicate == "named":
        return not word.startswith(lemma) or node.properties.get("NUM") == "pl"
    if node.word_class not in ("n", "v", "a") or node.takes_verb or node.is_unknown:
        return True
    among = (PLURAL,) if node.word_class == "n" else _NOT_PLURAL
    return bool(sentence.lexicon.inflections_of(lemma, word, among))


def _is_usual_group(sentence: Sentence, groups: VerbGroups, group: Group) -> bool:
    head, clause = group.head, group.clause
    if group.first > group.place or (group.is_passive and not _has_usual_passive(groups, group)):
        return False
    inverts = group.is_finite and groups.is_inverted(group)
    if inverts:
        may_ask = clause.force in ("ques", "prop-or-ques") or clause.tense is None
        if not (group.auxiliaries or head.is_modal or head.lemma == "be"):
            return head.clause("ARG2") is not None and not may_ask  # as in `said Kim`
        if not may_ask or head not in sentence.meaning.roots:
            return False
    elif any(reading.has_do for reading in group.readings):
        return any(node.predicate == "neg" for node in head.operators())
    if group.shared or not head.is_verb:
        return True
    # Only an adverb, or the subject of a question, stands among the auxiliaries.
    subject = groups.subject(group)
    nouns = (node for node in sentence.nodes[group.first : group.place] if node and node.is_nominal)
    return all(
        inverts and (subject is None or sentence.meaning.is_within(noun, subject)) for noun in nouns
    )


def _has_usual_passive(groups: VerbGroups, group: Group) -> bool:
    """`has been being seen` is too clumsy, and `was promised to go` has lost its goer."""
    head, reading = group.head, group.readings[0]
    if head.lemma == "be" or (
        reading.progressive and (reading.length > 2 or not reading.is_finite)
    ):
        return False
    inner, agent = groups.complement(head, "ARG3"), head.thing("ARG1")
    return not (inner and agent and not inner.is_finite and groups.subject(inner) is agent)


def _is_in_order(sentence: Sentence, groups: VerbGroups, node: Predication) -> bool:
    first, second = node.arguments.get("ARG1"), node.arguments.get("ARG2")
    left, right = sentence.place_of(first), sentence.place_of(second)
    place = sentence.places.get(node)
    if node.predicate == "compound":
        return _ascend(right, left)
    if node.predicate == "poss":
        return _ascend(right, place, left) or (place is None and "of" in sentence.loose)
    if node.is_conjunction or node.predicate in ("appos", "of_p"):
        return _ascend(left, place, right)
    if place is None:
        return True
    if node.is_verb:
        return _has_usual_complements(sentence, groups, node, place)
    if node.word_class == "n":
        return _ascend(place, left) or node.is_used_by("poss")
    if node.word_class in ("p", "x") and second and not _ascend(place, right):
        is_stranded = second.is_nominal and node.can_move("ARG2") and not node.is_conjunct
        if not (is_stranded or node.lemma in _FOLLOWS_OBJECT or node.sense.startswith("comp")):
            return False
    if first is None or left is None or node.is_tensed:
        return True
    if node.word_class == "p" and first.is_nominal:
        return left < place
    if node.word_class in ("a", "p") and not first.is_nominal:
        return not _splits_clause(sentence, groups, node, first.innermost())
    if (
        node.predicate in ("card", "ord", "much-many_a", "more_comp", "superl")
        or node.sense == "deg"
    ):
        return place <= left or node.lemma in _FOLLOWS_OBJECT
    return True


def _ascend(*places: int | None) -> bool:
    known = [place for place in places if place is not None]
    return known == sorted(known)


def _has_usual_complements(
    sentence: Sentence, groups: VerbGroups, verb: Predication, place: int
) -> bool:
    thing = verb.thing("ARG1" if verb.sense == "there" else "ARG2")
    at_thing = sentence.place_of(thing)
    if verb.sense == "there":
        return _ascend(place, at_thing) or verb.can_move("ARG1")
    for role in ("ARG1", "ARG2", "ARG3"):
        clause = verb.clause(role)
        at = sentence.place_of(clause and clause.innermost())
        if clause is None or at is None:
            continue
        is_subject = role == "ARG1" and not verb.takes_verb and "ARG2" in verb.arguments
        if at < place and not is_subject and not clause.is_focus:
            return False
        if role == "ARG3" and not _ascend(at_thing, at):
            return False
        inner = groups.complement(verb, role)
        is_bare = inner is not None and inner.readings[0].form == BASE
        # `need` is a modal only as it stands, and without `do`.
        own = groups.get(verb)
        is_inflected = own and (own.auxiliaries or sentence.text_of(verb) != verb.lemma)
        if is_bare and verb.lemma in ("need", "dare") and is_inflected:
            return False
        if is_bare and not (
            verb.is_modal or verb.lemma in _TAKES_BARE_VERB or verb.sense == "cause"
        ):
            return False
    return True


def _splits_clause(
    sentence: Sentence, groups: VerbGroups, modifier: Predication, head: Predication
) -> bool:
    """Whether a modifier stands where a verb's subject or object should."""
    group, place = groups.get(head), sentence.places[modifier]
    if group is None:
        return False
    start = sentence.place_of(groups.subject(group))
    if start is not None and group.first < place < start:
        return True
    # An adverb may stand before a verb that has no auxiliary, and else after the first.
    end = group.first if modifier.word_class == "a" else group.place
    is_free = modifier.word_class == "a" and (not group.auxiliaries or modifier.is_operator)
    if start is not None and start < place < end and not is_free:
        return True
    for role in ("ARG2", "ARG3"):
        at = sentence.place_of(head.thing(role))
        if at is not None and group.place < place < at:
            return not sentence.has_between(PREPOSITIONS, place, at)
    return False


def _has_whole_phrases(sentence: Sentence) -> bool:
    """Whether each noun phrase is in one piece, with its determiner at the front."""
    meaning = sentence.meaning
    members: dict[Predication, list[tuple[int, Predication]]] = {}
    for rank, node in enumerate(filter(None, sentence.nodes)):
        for phrase in meaning.phrases_around(node):
            if phrase.is_nominal:
                members.setdefault(phrase, []).append((rank, node))
    for noun, ranked in members.items():
        if ranked[-1][0] - ranked[0][0] >= len(ranked):
            return False
        nodes, determiner = [node for _, node in ranked], noun.quantifier
        if determiner and determiner in nodes:
            before = nodes[: nodes.index(determiner)]
            if not all(n.word_class == "x" or meaning.is_within(n, determiner) for n in before):
                return False
    return True
