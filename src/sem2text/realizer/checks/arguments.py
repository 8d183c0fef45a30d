"""Checks of what stands around a verb: subject, objects, particles, and relative clauses."""

from collections.abc import Iterator

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Predication, pieces
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import Group, VerbGroups

RELATIVE_PRONOUNS = word_set("who whom which that")
PARTICLES = word_set(
    "up out off down back away around along through together aside forward apart ahead behind home"
)
PREPOSITIONS = word_set(
    "about across after against among as at between by for from in into like of on onto over than "
    "to toward towards under upon with without"
)
# A sense's preposition may belong to a third argument that the graph leaves out, as in
# `_report_v_to`. With these verbs it goes with the second, or is a particle.
_ALWAYS_WITH = {
    sense: word_set(verbs)
    for sense, verbs in {
        "about": "boast bring care forget go hear inquire learn set think wonder worry",
        "after": "go look",
        "against": "decide vote",
        "as": "act function",
        "at": "aim arrive balk gape glance glare grin hint laugh look peek point scoff smile stare",
        "by": "abide pass stick",
        "for": "account aim allow apply call care go head hope long look plan run search shop "
        "stand vote wait watch wish work yearn",
        "from": "arise benefit date differ originate profit refrain result stem suffer",
        "in": "believe bring build call cash consist culminate deal engage fill fit get give "
        "indulge let lock major participate phase pull put rein result send specialize succeed "
        "take throw turn usher",
        "into": "break degenerate go look run",
        "like": "feel look seem sound",
        "of": "approve boast complain conceive consist die dispose dream hear know learn speak "
        "talk think",
        "on": "act bid build call capitalize carry check click comment count decide default dwell "
        "elaborate hinge insist plan put rely settle take turn wait weigh work",
        "on-upon": "depend",
        "over": "get gloss go hand look pass pore preside roll run take talk turn win",
        "to": "adhere agree allude amount appeal belong cater conform consent correspond listen "
        "look object pertain point react resort respond revert subscribe",
        "with": "clash coincide comply cooperate cope deal dispense experiment grapple interact "
        "interfere proceed quarrel side sympathize tamper",
    }.items()
}
_ALONE_WITH = {
    "in": word_set("cash cave check come drop fit join kick pour sink sleep weigh"),
    "on": word_set("carry catch come get go hold move press sign stay wear"),
    "over": word_set("come go spill stop take"),
}
_WH_QUANTIFIERS = word_set(
    "which_q _which_q free_relative_q free_relative_ever_q basic_free_relative_q"
)


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for group in groups:
        if group.head.is_verb:
            yield from _particles(sentence, group)
            yield from _order(sentence, groups, group)
            yield from _two_objects(sentence, group)
        yield from _expletive(sentence, groups, group)
        yield from _relative_clause(sentence, groups, group)
    for node in sentence.places:
        if node.word_class in ("v", "a", "n"):
            yield from _preposition(sentence, groups, node)


def _particles(sentence: Sentence, group: Group) -> Iterator[Fault]:
    head = group.head
    particle = next(iter(pieces(head.sense)), "")
    if particle in PARTICLES and particle not in sentence.text_of(head):
        if not any(particle in text for text in sentence.texts[group.place + 1 :]):
            yield Fault("particle", f"the particle of {head.predicate} is not said after it")


def _preposition(sentence: Sentence, groups: VerbGroups, node: Predication) -> Iterator[Fault]:
    selected = PREPOSITIONS.intersection(pieces(node.sense))
    if not selected:
        return
    if node.is_verb:
        argument = node.arguments.get("ARG3")
        is_needed = node.lemma in _ALWAYS_WITH.get(node.sense, ()) and "ARG2" in node.arguments
        is_needed |= node.lemma in _ALONE_WITH.get(node.sense, ())
        if argument and argument.is_nominal:
            # `to` and `for` may give way to a second object.
            places = [sentence.place_of(node.arguments.get(role)) for role in ("ARG3", "ARG2")]
            is_late = (
                None not in places
                and (places[1] or 0) > sentence.places[node]
                and (places[0] or 0) > max(places[1] or 0, sentence.places[node])
            )
            group = groups.get(node)
            is_active = group is not None and group.is_passive is False
            is_needed = (is_late and is_active) or selected.isdisjoint(("to", "for", "as"))
    else:
        argument = node.arguments.get("ARG1" if node.word_class == "n" else "ARG2")
        is_needed = argument is not None and argument.is_nominal and argument in sentence.places
        is_needed &= not any(user.predicate == "poss" for _, user in node.users)
        selected = PREPOSITIONS
    if is_needed and sentence.loose.keys().isdisjoint(
        [*selected, "upon", *["to"] * ("for" in selected)]
    ):
        yield Fault("preposition", f"the preposition of {node.predicate} is not said")


def is_movable(node: Predication, head: Predication, role: str) -> bool:
    """Whether an argument may stand elsewhere: it is fronted, asked for, or another's too."""
    if head.posts[role] != "NEQ" or node.is_focus:
        return True
    if node.quantifier and node.quantifier.predicate in _WH_QUANTIFIERS:
        return True
    return any(
        user is not head and (user.posts[role] != "EQ" or role == "MOD" or user.predicate == "poss")
        for role, user in node.users
    )


def _order(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    head, is_passive = group.head, group.is_passive
    if is_passive is None or head.sense == "there":
        return
    agent = head.arguments.get("ARG1")
    at = sentence.place_of(agent) if agent and agent.is_nominal else None
    name = head.predicate
    if is_passive and agent and at is not None:
        is_marked = sentence.has_between(["by"], group.place, at)
        if not is_marked and not ("by" in sentence.loose and is_movable(agent, head, "ARG1")):
            yield Fault("roles", f"the agent of the passive {name} does not follow 'by'")
    subject = groups.subject(group)
    place = sentence.place_of(subject)
    if head.is_modal:
        return
    if place is not None and place > group.place and group.is_finite:
        if not _can_invert(sentence, group):
            yield Fault("roles", f"the subject of {name} follows it")
            return
    for role in ("ARG2", "ARG3"):
        argument = head.arguments.get(role)
        if argument is None or not argument.is_nominal or argument is subject:
            continue
        at = sentence.place_of(argument, 0)
        if at is None or at > group.place or (is_passive and subject is None) or _is_tough(group):
            continue
        is_fronted = place is not None and at < place and not sentence.meaning.knows_voice
        is_compared = "than" in sentence.texts[at : group.place]
        is_compared |= "abstr_deg" in sentence.meaning.predicates
        if not is_fronted and not is_compared and not is_movable(argument, head, role):
            yield Fault("roles", f"an object of {name} stands before it")


def _two_objects(sentence: Sentence, group: Group) -> Iterator[Fault]:
    """The third argument comes first, as in `gave Kim a book`, or else has a preposition."""
    objects = [group.head.arguments.get(role) for role in ("ARG2", "ARG3")]
    second, third = (
        sentence.place_of(node) if node and node.is_nominal else None for node in objects
    )
    if second is None or third is None or min(second, third) < group.place:
        return
    if second < third and not sentence.has_between(PREPOSITIONS, second, third):
        yield Fault("roles", f"the objects of {group.head.predicate} are swapped")


def _is_tough(group: Group) -> bool:
    """Whether an object may be a higher subject, as in `Kim is easy to please.`"""
    governor = group.clause.governor
    is_bare = governor is None and not group.clause.earlier
    return not group.is_finite and (is_bare or not (governor and governor.is_verb))


def _can_invert(sentence: Sentence, group: Group) -> bool:
    """Whether the subject may follow, as in `Is Kim a doctor?` and `"No," said Kim.`"""
    head = group.head
    if head.lemma == "be" and not group.auxiliaries:
        return True
    complement = head.arguments.get("ARG2")
    if "focus" in head.marks or (complement and complement.is_focus):
        return True
    if group.first > group.place:
        return not sentence.meaning.knows_voice or complement is None or bool(group.is_passive)
    if complement is not None and complement.is_nominal and not group.is_passive:
        return not sentence.meaning.knows_voice and '"' in sentence.loose
    return group.first > 0 or complement is not None


def _expletive(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    head = group.head
    if head.predicate == "_be_v_there":
        if "there" not in sentence.texts and not group.shared:
            yield Fault("expletive", "the 'there' of _be_v_there is not said")
        return
    if not group.is_finite or group.clause.earlier or group.clause.tense is None:
        return
    if "it" in sentence.loose or group.clause.force == "comm" or group.is_passive is not False:
        return
    clause = head.arguments.get("ARG1")
    if clause is None:
        is_weather = sentence.meaning.graph.formalism == "mrs" and not head.node.unexpressed
        lacks_subject = is_weather and head.is_verb and not head.arguments
    else:
        inner = groups.get(clause.innermost())
        is_extraposed = inner is not None and inner.is_finite and inner.place > group.place
        before = zip(sentence.nodes[: group.place], sentence.texts, strict=False)
        is_first = not any(
            node and not node.is_operator or text == "there" for node, text in before
        )
        is_clause = not clause.is_nominal and not head.is_modal and head.posts["ARG1"] != "EQ"
        lacks_subject = is_clause and (is_first or (is_extraposed and "it" not in sentence.texts))
    if lacks_subject:
        yield Fault("expletive", f"{head.predicate} lacks the subject 'it'")


def antecedent(groups: VerbGroups, group: Group) -> Predication | None:
    """The noun that a clause modifies."""
    head = group.head
    for node in (head, *head.operators()):
        for role, argument in node.arguments.items():
            if argument.is_nominal and node.posts[role] == "EQ":
                return argument
    return None


def _relative_clause(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    if group.clause.tense in (None, "untensed") or not (noun := antecedent(groups, group)):
        return
    place = sentence.places.get(noun)
    if place is None or (noun.quantifier and noun.quantifier.predicate in _WH_QUANTIFIERS):
        return
    name = group.head.predicate
    if group.place < place:
        if group.head not in sentence.meaning.roots:
            yield Fault("relative", f"the clause of {name} stands before its noun")
    elif groups.subject(group) is noun:
        pronouns = [
            at for word in RELATIVE_PRONOUNS for at in sentence.loose.get(word, ())
            if place < at < group.place
        ]  # fmt: skip
        if not pronouns:
            yield Fault("relative", f"the clause of {name} lacks a relative pronoun")
        elif not _follows_its_noun(sentence, noun, max(pronouns)):
            yield Fault("relative", f"the clause of {name} follows another noun than its own")


def _follows_its_noun(sentence: Sentence, noun: Predication, pronoun: int) -> bool:
    before = (node for node in reversed(sentence.nodes[:pronoun]) if node and node.is_nominal)
    return sentence.meaning.is_within(next(before, noun), noun)
