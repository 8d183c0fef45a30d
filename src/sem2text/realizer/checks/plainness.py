"""A stricter test, for paraphrases: it passes only the commonest ways to say a graph.

The other checks pass whatever they cannot rule out. Here every function word needs a reason, and
every word must stand where it usually does.
"""

from collections.abc import Iterator

from sem2text.lang.lexicon import INFLECTIONS
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.arguments import PREPOSITIONS, antecedent, is_movable
from sem2text.realizer.checks.clauses import is_inverted
from sem2text.realizer.checks.meaning import Predication, pieces
from sem2text.realizer.checks.sentence import Sentence
from sem2text.realizer.checks.verb_groups import AUXILIARIES, Group, VerbGroups

_MARKED_BY_OF = word_set("of_p part_of poss nominalization generic_entity dofm")
_OPENERS = word_set("that who whom which whether if")
_CONJUNCTION_PARTS = word_set("both either neither between")


def is_plain(sentence: Sentence, groups: VerbGroups) -> bool:
    return (
        all(_is_spelled(sentence, node) for node in sentence.places)
        and all(_is_usual(sentence, groups, group) for group in groups)
        and all(_is_in_order(sentence, groups, node) for node in sentence.meaning.nodes)
        and _has_whole_phrases(sentence)
        and all(
            _has_reason(sentence, groups, place)
            for text, places in sentence.loose.items()
            for place in places
            if text[-1:].isalpha()
        )
    )


def _is_spelled(sentence: Sentence, node: Predication) -> bool:
    """Whether its word is no misspelling of its lemma or name. `%` for `percent` is none."""
    lemma = (node.node.constant or node.lemma).lower().replace("+", " ").replace("_", " ")
    word = sentence.text_of(node).replace("-", " ")
    lemma = lemma.replace("-", " ").strip()
    if not lemma.isalpha() or word == lemma or word[:2] != lemma[:2] or word in AUXILIARIES:
        return True
    if node.predicate == "named" or node.word_class in ("q", "p", "c"):
        is_plural = node.properties.get("NUM") == "pl"
        return not word.startswith(lemma) or word == "an" or is_plural
    if node.node.constant or node.takes_verb or node.tag:
        return True
    among = tuple(INFLECTIONS[:1] if node.word_class == "n" else INFLECTIONS[1:])
    return bool(sentence.inflections(lemma, word, among))


def _is_usual(sentence: Sentence, groups: VerbGroups, group: Group) -> bool:
    head, clause = group.head, group.clause
    is_main = any(node in sentence.meaning.roots for node in (head, *head.operators()))
    inverts = group.is_finite and is_inverted(sentence, groups, group)
    may_ask = clause.force in ("ques", "prop-or-ques") or clause.tense is None
    if inverts and not (is_main and may_ask) and "ARG2" not in _clausal_roles(head):
        return False
    if inverts and not group.auxiliaries and not (head.is_modal or head.lemma == "be"):
        return "ARG2" in _clausal_roles(head) and not may_ask
    if any(reading.has_do for reading in group.readings) and not inverts:
        return any(node.predicate == "neg" for node in head.operators())
    if group.first > group.place:
        return False
    # Only an adverb or the subject stands among the auxiliaries.
    subject = groups.subject(group)
    return bool(group.shared) or all(
        node is None
        or not node.is_nominal
        or not head.is_verb
        or (inverts and (subject is None or sentence.meaning.is_within(node, subject)))
        for node in sentence.nodes[group.first : group.place]
    )


def _clausal_roles(node: Predication) -> list[str]:
    return [role for role, argument in node.arguments.items() if not argument.is_nominal]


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
    if node.word_class in ("p", "x") and second:
        is_stranded = second.is_nominal and is_movable(second, node, "ARG2")
        is_late = node.lemma in ("ago", "away") or node.sense.startswith("comp")
        if not _ascend(place, right) and not is_stranded and not is_late:
            return False
    if node.word_class == "n":
        return _ascend(place, left) or any(user.predicate == "poss" for _, user in node.users)
    if first is None or left is None or node.is_tensed:
        return True
    if node.word_class == "p":
        if first.is_nominal:
            return left < place
        return not _splits_clause(sentence, groups, first, place, may_precede=False)
    if node.word_class == "a" and not first.is_nominal:
        return not _splits_clause(sentence, groups, first.innermost(), place, may_precede=True)
    if node.predicate in ("card", "ord", "much-many_a") or node.sense == "deg":
        return place < left or node.lemma == "enough"
    return True


def _ascend(*places: int | None) -> bool:
    known = [place for place in places if place is not None]
    return known == sorted(known)


def _has_usual_complements(
    sentence: Sentence, groups: VerbGroups, verb: Predication, place: int
) -> bool:
    for role, argument in verb.arguments.items():
        inner = groups.get(argument.innermost())
        at = sentence.place_of(argument.innermost())
        if role == "MOD" or at is None or verb.posts[role] == "EQ":
            continue
        if not argument.is_nominal:
            is_subject = role == "ARG1" and not verb.takes_verb and "ARG2" in verb.arguments
            if at < place and not is_subject and not argument.is_focus:
                return False
            is_bare = inner and inner.head.is_verb and inner.readings[0].form == "base"
            if is_bare and not verb.is_modal and verb.lemma not in _TAKES_BARE_VERB:
                return False
    return True


_TAKES_BARE_VERB = word_set("make let help see hear watch feel have need dare")


def _splits_clause(
    sentence: Sentence, groups: VerbGroups, head: Predication, place: int, *, may_precede: bool
) -> bool:
    """Whether a modifier parts a verb from its object or, unless it may, from its subject."""
    group = groups.get(head)
    if group is None:
        return False
    subject = groups.subject(group)
    start = sentence.place_of(subject)
    if start is not None and start < place < group.place and not may_precede:
        return True
    if group.first < place and start is not None and place < start:
        return True
    for role in ("ARG2", "ARG3"):
        argument = head.arguments.get(role)
        at = sentence.place_of(argument)
        if argument and argument.is_nominal and at is not None and group.place < place < at:
            return not sentence.has_between(PREPOSITIONS, place, at)
    return False


def _has_whole_phrases(sentence: Sentence) -> bool:
    """Whether each noun's phrase is in one piece, with its determiner at the front."""
    meaning = sentence.meaning
    said = [node for node in sentence.nodes if node]
    spans: dict[Predication, list[int]] = {}
    for rank, node in enumerate(said):
        for phrase in _phrases_around(sentence, node):
            spans.setdefault(phrase, []).append(rank)
    for phrase, ranks in spans.items():
        if ranks[-1] - ranks[0] >= len(ranks):
            return False
        if phrase.quantifier in sentence.places and phrase.quantifier:
            for rank in (
                ranks[: ranks.index(said.index(phrase.quantifier))]
                if meaning.is_within(phrase.quantifier, phrase)
                else ()
            ):
                if (
                    not meaning.is_within(said[rank], phrase.quantifier)
                    and said[rank].word_class != "x"
                ):
                    return False
    return True


def _phrases_around(sentence: Sentence, node: Predication) -> Iterator[Predication]:
    meaning = sentence.meaning
    position: int | None = node.position
    while position is not None:
        if meaning.nodes[position].is_nominal:
            yield meaning.nodes[position]
        position = meaning.parents[position]


def _has_reason(sentence: Sentence, groups: VerbGroups, place: int) -> bool:
    text, meaning = sentence.texts[place], sentence.meaning
    if text in AUXILIARIES and place not in groups.unclaimed:
        return True
    if text == sentence.text_at(place - 1) or not sentence.words[place].space and text[0].isalpha():
        return False
    following = next(filter(None, sentence.nodes[place:]), None)
    if text in _OPENERS:
        return _opens_clause(sentence, groups, place)
    if text == "it":
        places = [
            g.place
            for g in groups
            if "ARG1" in _clausal_roles(g.head) and not g.head.takes_verb or not g.head.arguments
        ]
        return len(sentence.loose["it"]) <= len(places) and not any(
            g.first > place and g.head in meaning.roots and groups.subject(g) for g in groups
        )
    if text in _CONJUNCTION_PARTS and following:
        return (
            any(
                node.is_conjunction
                and (first := node.arguments.get("ARG1")) is not None
                and meaning.is_within(following, first)
                for node in meaning.nodes
            )
            or text == "between"
        )
    if text in PREPOSITIONS and text not in ("than", "as"):
        count = sum(at in groups.unclaimed or text != "to" for at in sentence.loose[text])
        markers = [node for node in meaning.nodes if _selects(groups, node, text)]
        return count <= len(markers) and any(
            _marks(sentence, groups, node, place, following) for node in markers
        )
    return text not in AUXILIARIES and not sentence.is_aside(place)


def _opens_clause(sentence: Sentence, groups: VerbGroups, place: int) -> bool:
    """Whether a subordinate clause starts after the word, and is of the kind that it opens."""
    text, meaning = sentence.texts[place], sentence.meaning
    following = next(filter(None, sentence.nodes[place:]), None)
    if (
        following is None
        or sentence.text_at(place + 1) in _OPENERS
        and not sentence.nodes[place + 1]
    ):
        return False
    before = next(filter(None, reversed(sentence.nodes[:place])), None)
    for group in groups:
        if group.place < place or not (group.is_finite or group.clause.force == "ques"):
            continue
        noun, subject = antecedent(groups, group), groups.subject(group)
        start = sentence.place_of(subject)
        if noun is None and (start is not None and start < place or group.first < place):
            continue
        if noun is not None and text not in ("whether", "if"):
            is_next = (
                before is not None
                and meaning.is_within(before, noun)
                and not any(
                    group.first > other.place > place and subject is noun for other in groups
                )
            )
            if is_next and (subject is noun or start is None or start > place):
                return True
        elif noun is None and group.clause.governor and text in ("that", "whether", "if"):
            fits = (group.clause.force == "ques") == (
                text != "that"
            ) and group.clause.governor.word_class != "x"
            if fits and (
                subject is None
                or not group.is_finite
                or meaning.is_within(following, subject)
                or following.word_class in ("a", "p")
            ):
                return True
    return False


def _selects(groups: VerbGroups, node: Predication, preposition: str) -> bool:
    if preposition in pieces(node.sense) or preposition in pieces(node.lemma)[1:]:
        return True
    group = groups.get(node)
    if preposition == "by":
        return bool(group and group.is_passive and "ARG1" in node.arguments)
    if preposition == "of":
        return node.predicate in _MARKED_BY_OF or (
            node.word_class == "n" and "ARG1" in node.arguments
        )
    if preposition in ("to", "for") and node.is_verb and not node.sense.isalpha():
        third = node.arguments.get("ARG3")
        if third is not None and third.is_nominal:
            return preposition == ("for" if node.lemma in _FOR_SOMEONE else "to")
    return False


_FOR_SOMEONE = word_set("buy make build cook bake find get book order reserve")


def _marks(
    sentence: Sentence,
    groups: VerbGroups,
    node: Predication,
    place: int,
    following: Predication | None,
) -> bool:
    """Whether the preposition stands before an argument of the node, or is left behind by it."""
    text, at = sentence.texts[place], sentence.places.get(node, -1)
    if node.predicate == "nominalization":
        return False
    if text == "by" and "by" not in pieces(node.sense):
        roles = ["ARG1"]
    elif node.is_verb:
        roles = (
            ["ARG3"]
            if "ARG3" in node.arguments and node.arguments["ARG3"].is_nominal
            else ["ARG2", "ARG3"]
        )
    else:
        roles = ["ARG1"] if node.is_nominal else ["ARG2"]
    for role in roles:
        if argument := node.arguments.get(role):
            start = sentence.place_of(argument)
            if argument.is_nominal and start is not None and start < at < place:
                return not any(sentence.nodes[at + 1 : place]) or role == "ARG3"
            if following and at < place and sentence.meaning.is_within(following, argument):
                return (
                    argument.is_nominal
                    or not (inner := groups.get(argument.innermost()))
                    or not inner.is_finite
                )
    return (
        node.is_verb
        and text in ("in", "on", "over")
        and at < place
        and not any(each and each.is_verb for each in sentence.nodes[at + 1 : place])
    )
