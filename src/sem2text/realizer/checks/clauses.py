"""Checks of the verb group: tense, aspect, voice, agreement, negation and questions."""

from collections.abc import Iterator

from sem2text.lang.lexicon import OF_VERBS, THIRD
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Predication
from sem2text.realizer.checks.sentence import NOT, Fault, Sentence
from sem2text.realizer.checks.verb_groups import PRESENT, Group, VerbGroups, mismatches

_TENSES = {"pres": "present", "past": "past", "fut": "future"}
_TAKES_NT = word_set(
    "do does did is are was were ai has have had will wo shall sha can ca could would should "
    "must might need dare ought"
)
# A verb may agree with what these count.
_QUANTITIES = word_set(
    "majority minority percent percentage number team group collection couple lot total variety "
    "series set range rest kind quarter dollar plenty fraction combination half"
)
_NEEDS_NT = word_set("wo ca sha ai")
# A `not` after these is in their scope: `must not` forbids.
_OUTSCOPES_NOT = word_set("must")
# And a `not` that is joined to these has them in its scope.
_UNDER_NOT = word_set("can could")


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for group in groups:
        yield from _marking(sentence, group)
        yield from _agreement(sentence, groups, group)
    for node in sentence.meaning.nodes:
        if node.predicate == "neg":
            yield from _negation(sentence, groups, node)
    yield from _auxiliaries(sentence, groups)
    yield from _question(sentence, groups)


def _marking(sentence: Sentence, group: Group) -> Iterator[Fault]:
    clause, head = group.clause, group.head
    name = head.predicate
    for check in mismatches(clause, group.readings[0]):
        if check != "tense":
            what = "passive" if check == "voice" else check
            if getattr(clause, what):
                yield Fault(check, f"the {what} of {name} is not said")
            else:
                yield Fault(check, f"{name} is said as a {what}, which the graph does not state")
        elif clause.force == "comm":
            yield Fault("imperative", f"{name} is not said as a command")
        elif clause.tense in _TENSES:
            yield Fault(check, f"the {_TENSES[clause.tense]} tense of {name} is not said")
        else:
            yield Fault(check, f"{name} has the wrong form or auxiliary")
    word, lemma = sentence.text_of(head), head.lemma
    is_open = not head.is_verb or head.tag or head.takes_verb or lemma in ("be", "have")
    if not is_open and word.startswith(lemma) and word != lemma and word.isalpha():
        if not sentence.inflections(lemma, word, OF_VERBS):
            yield Fault("inflection", f"{word!r} is no form of {name}")


def _agreement(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    head = group.head
    if head.is_modal or not group.is_finite or group.clause.force == "comm":
        return
    word = sentence.text_at(group.first)
    subject = groups.subject(group)
    if subject is None or head.properties.get("MOOD") == "subjunctive" or word == "ai":
        return
    person, number = subject.properties.get("PERS", "3"), subject.properties.get("NUM")
    if subject.predicate == "pron" and "PERS" not in subject.properties:
        return
    if subject.lemma in _QUANTITIES or (head.sense == "there" and subject.arguments):
        return
    if person == "2" or subject.predicate == "pron" and sentence.text_of(subject) == "they":
        number = "pl"
    if number not in ("sg", "pl") or (head.sense == "there" and word == "'s"):
        return
    forms = {reading.form for reading in group.readings}
    if word in ("was", "were"):
        agrees = (word == "was") == (number == "sg")
    elif word in ("am", "'m", "are", "'re"):
        agrees = (person, number) == ("1", "sg") if "m" in word else number == "pl"
    else:
        wrong = PRESENT if (person, number) == ("3", "sg") else THIRD
        agrees = forms != {wrong}
    if not agrees:
        yield Fault("agreement", f"{word!r} does not agree with {subject.predicate}")


def _negation(sentence: Sentence, groups: VerbGroups, negation: Predication) -> Iterator[Fault]:
    scope = list(negation.scope())
    group = next(filter(None, map(groups.get, scope)), None)
    name = (group.head if group else scope[-1]).predicate
    place = sentence.places.get(negation)
    if (
        place is not None
        and group
        and group.head.is_verb
        and sentence.texts[place] == "non"
        and (group.is_finite or group.clause.governor)
    ):
        yield Fault("negation", f"'non' cannot negate {name}")
    if place is None or sentence.texts[place] not in NOT:
        if place is None and not any(
            text.endswith(NOT) or text.startswith("non") for text in sentence.texts
        ):
            yield Fault("negation", f"the negation of {name} is not said")
        return
    is_shared = any(user.is_conjunction for _, user in scope[-1].users) or scope[-1].shares_label
    is_shared |= any(node.posts.get("ARG1") == "NEQ" for node in scope[:-1])
    if group is None or is_shared:
        return
    governor = group.clause.governor
    if group.head.is_modal and group.head.lemma in _OUTSCOPES_NOT:
        yield Fault("scope", f"'{group.head.lemma} not' puts the negation under {name}")
    elif governor and governor.is_modal and governor in sentence.places:
        is_joined = sentence.texts[place] == "n't" or not sentence.words[place].space
        if is_joined and governor.lemma in _UNDER_NOT:
            yield Fault("scope", f"the negation is said as if it were over {governor.predicate}")
        elif not sentence.places[governor] < place < group.place:
            yield Fault("negation", f"'not' does not stand before {name}")
    elif not _follows_auxiliary(sentence, groups, group, place):
        yield Fault("negation", f"'not' does not follow an auxiliary of {name}")


def _follows_auxiliary(sentence: Sentence, groups: VerbGroups, group: Group, place: int) -> bool:
    head = group.head
    if not group.is_finite:
        return place < group.place or head.lemma in ("be", "let") or group.clause.tense is None
    if group.auxiliaries or group.shared:
        return group.first < place < group.place or group.place < group.first < place
    if not head.is_modal and head.lemma not in ("be", "have", "need", "dare"):
        return False
    inner = groups.get(head.arguments["ARG1"].innermost()) if "ARG1" in head.arguments else None
    return group.place < place and (inner is None or place < inner.place or not head.is_modal)


def _auxiliaries(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for place, text in enumerate(sentence.texts):
        if text == "n't" and sentence.text_at(place - 1) not in _TAKES_NT:
            yield Fault("auxiliary", f'"n\'t" cannot follow {sentence.text_at(place - 1)!r}')
        elif (
            text == "not"
            and not sentence.words[place].space
            and sentence.text_at(place - 1) != "can"
            and sentence.text_at(place - 1).isalpha()
        ):
            yield Fault("auxiliary", f"'not' cannot be joined to {sentence.text_at(place - 1)!r}")
        elif text in _NEEDS_NT and sentence.text_at(place + 1) != "n't":
            node = sentence.nodes[place]
            if node is None or node.is_verb:
                yield Fault("auxiliary", f'{text!r} lacks its "n\'t"')
    for group in groups:
        has_do = all(reading.has_do for reading in group.readings)
        is_be = group.head.lemma == "be" or group.readings[0].depth > 1
        if has_do and is_be and group.clause.force != "comm" and group.clause.tense:
            yield Fault("auxiliary", f"'do' cannot support {group.head.predicate}")
    meaning = sentence.meaning
    if (
        not groups.unclaimed
        or meaning.has_ellipsis
        or not meaning.predicates.isdisjoint(("id", "eventuality"))
    ):
        return
    if any(not groups.get(head) and head.lemma != "colon" for head in meaning.clauses):
        return
    can_cleave = not meaning.knows_voice or any("focus" in node.marks for node in meaning.nodes)
    for place, text in groups.unclaimed.items():
        is_cleft = can_cleave and sentence.has_between(["it"], place - 2, place + 2)
        if (
            text != "to"
            and not sentence.is_aside(place)
            and not is_cleft
            and not groups.may_be_possessive(place)
        ):
            yield Fault("auxiliary", f"the auxiliary {text!r} belongs to no verb")


def is_inverted(sentence: Sentence, groups: VerbGroups, group: Group) -> bool:
    """Whether the subject follows the word that bears the tense."""
    if group.head.sense == "there":
        return (
            sentence.text_at(group.first + 1) == "there"
            or sentence.text_at(group.first + 2) == "there"
        )
    place = sentence.place_of(groups.subject(group))
    if place is None:
        return (
            "it" in sentence.loose
            and group.first < sentence.loose["it"][0] <= group.first + 2
            and (group.first < group.place or group.head.is_modal)
        )
    return group.first < place


def _question(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    meaning = sentence.meaning
    forces = {root.properties.get("SF") for root in meaning.roots}
    main = [group for root in meaning.roots if (group := groups.get(root))]
    if "ques" in forces:
        is_marked = "?" in sentence.loose or not {"which_q", "_which_q"}.isdisjoint(
            meaning.predicates
        )
        if main and not is_marked and not any(is_inverted(sentence, groups, g) for g in main):
            yield Fault("question", "the question is said as a statement")
    elif "prop-or-ques" not in forces and any(group.clause.tense for group in main):
        is_asked = (
            sentence.text_at(len(sentence.texts) - 1) == "?" and "id" not in meaning.predicates
        )
        if is_asked or any(
            g.first == 0
            and (g.auxiliaries or g.head.is_modal or g.head.lemma == "be")
            and g.is_finite
            and g.clause.force != "comm"
            and is_inverted(sentence, groups, g)
            for g in main
        ):
            yield Fault("question", "the statement is said as a question")
