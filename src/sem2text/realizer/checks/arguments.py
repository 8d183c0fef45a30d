"""Checks of who does what: the places of subjects and objects, expletives, relative clauses."""

from collections.abc import Iterator

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.predications import Predication, pieces
from sem2text.realizer.checks.selected import PREPOSITIONS
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import Group, VerbGroups

_NO_DOUBLE_OBJECT = word_set(
    "announce attribute contribute describe distribute donate explain introduce mention propose "
    "recommend report return reveal say submit suggest transfer"
)
_SHORT_PHRASE = 2  # words that have the noun as their argument
RELATIVE_PRONOUNS = word_set("who whom which that")


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for group in groups:
        head = group.head
        has_roles = head.is_verb and not head.is_modal and head.sense != "there"
        if has_roles and group.is_passive is not None:
            yield from _agent(sentence, group)
            yield from _subject_and_objects(sentence, groups, group)
            yield from _two_objects(sentence, group)
            yield from _parted_object(sentence, group)
        yield from _expletive(sentence, groups, group)
        yield from _relative_clause(sentence, groups, group)


def _agent(sentence: Sentence, group: Group) -> Iterator[Fault]:
    agent = group.head.thing("ARG1") if group.is_passive else None
    place = sentence.place_of(agent)
    if agent is None or place is None or sentence.has_between(["by"], group.place, place):
        return
    # The subject of `tried to be` is not the agent of what follows, though both share it.
    is_controlled = group.clause.tense == "untensed" and not (agent.is_wh or agent.is_focus)
    is_moved = group.head.can_move("ARG1") and (not is_controlled or group.head.is_conjunct)
    if not (is_moved and "by" in sentence.loose):
        yield Fault("roles", f"the agent of {group.head.predicate} does not follow 'by'")


def _subject_and_objects(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    head, subject = group.head, groups.subject(group)
    start = sentence.place_of(subject)
    is_late = start is not None and start > group.place and group.is_finite
    if is_late and not _can_invert(sentence, group):
        yield Fault("roles", f"the subject of {head.predicate} follows it")
        return
    if (group.is_passive and subject is None) or _is_tough(group):
        return
    for role in ("ARG2", "ARG3"):
        place = sentence.place_of(head.thing(role), 0)
        if place is None or place > group.place or head.arguments[role] is subject:
            continue
        is_fronted = start is not None and place < start and not sentence.meaning.has_icons
        # As in `more time than we have` and `how much time we have`.
        has_degree = not {"than", "as"}.isdisjoint(sentence.texts[place : group.place])
        has_degree |= sentence.meaning.has("abstr_deg")
        if not (is_fronted or has_degree or head.can_move(role)):
            yield Fault("roles", f"an object of {head.predicate} stands before it")


def _can_invert(sentence: Sentence, group: Group) -> bool:
    """Whether the subject may follow, as in `Is Kim a doctor?` and `"No," said Kim.`"""
    head, has_icons = group.head, sentence.meaning.has_icons
    second = head.arguments.get("ARG2")
    if "focus" in head.marks or (second and second.is_focus):
        return True
    if head.lemma == "be" and not group.auxiliaries:
        return True
    if group.first > group.place:
        return not has_icons or second is None or bool(group.is_passive)
    if head.thing("ARG2") and not group.is_passive:
        return not has_icons and '"' in sentence.loose
    return group.first > 0 or second is not None


def _is_tough(group: Group) -> bool:
    """Whether an object may be a higher subject, as in `Kim is easy to please.`"""
    governor = group.clause.governor
    return not group.is_finite and not (governor and governor.is_verb)


def _two_objects(sentence: Sentence, group: Group) -> Iterator[Fault]:
    """The third argument comes first, as in `gave Kim a book`, or else has a preposition."""
    head = group.head
    if not head.thing("ARG3") or head.clause("ARG1"):
        return
    second, third = (sentence.place_of(head.thing(role)) for role in ("ARG2", "ARG3"))
    if second is None or third is None or min(second, third) < group.place:
        return
    if second < third:
        is_swapped = not sentence.has_between(PREPOSITIONS, second, third)
    else:
        if head.lemma in _NO_DOUBLE_OBJECT and not sentence.has_between(
            PREPOSITIONS, group.place, third
        ):
            yield Fault("roles", f"{head.predicate} takes no two objects without a preposition")
        is_swapped = sentence.text_at(third + 1) == "to" and not sentence.nodes[third + 1]
        is_swapped &= _is_in(sentence, sentence.node_after(third + 1), head.arguments["ARG2"])
    if is_swapped:
        yield Fault("roles", f"the objects of {head.predicate} are swapped")


def _parted_object(sentence: Sentence, group: Group) -> Iterator[Fault]:
    """Only a long object follows a prepositional phrase: not so in `ate in bed the apple`."""
    head, thing = group.head, group.head.thing("ARG2")
    end = sentence.places.get(thing) if thing and not PREPOSITIONS & {*pieces(head.sense)} else None
    if thing is None or end is None or len(thing.users) > _SHORT_PHRASE or thing.arguments:
        return
    is_plain = all(
        user is head or (user.word_class == "a" and not user.users) for _, user in thing.users
    )
    for role, user in head.users if is_plain and head.lemma != "be" else ():
        is_phrase = role == "ARG1" and user.word_class == "p" and user.thing("ARG2")
        if is_phrase and group.place < sentence.places.get(user, end) < end:
            yield Fault("order", f"{user.predicate} parts {head.predicate} from its object")


def _is_in(sentence: Sentence, node: Predication | None, phrase: Predication) -> bool:
    return node is not None and sentence.meaning.is_within(node, phrase)


def _expletive(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    head, clause = group.head, group.clause
    if head.predicate == "_be_v_there":
        if "there" not in sentence.texts and not clause.earlier:
            yield Fault("expletive", f"{head.predicate} lacks the subject 'there'")
        return
    needs_subject = clause.is_tensed and clause.force != "comm" and not clause.earlier
    if not needs_subject or head.thing("ARG1") or head.takes_verb or "it" in sentence.loose:
        return
    if group.is_finite and group.is_passive is False and _lacks_subject(sentence, groups, group):
        yield Fault("expletive", f"{head.predicate} lacks the subject 'it'")


def _lacks_subject(sentence: Sentence, groups: VerbGroups, group: Group) -> bool:
    head = group.head
    if not head.clause("ARG1"):
        # Only an MRS tells `It rains` from a clause whose subject is left out.
        is_mrs = sentence.meaning.graph.formalism == "mrs"
        return is_mrs and head.is_verb and not head.arguments and not head.node.unexpressed
    inner = groups.complement(head, "ARG1")
    if inner and inner.is_finite and inner.place > group.place and "it" not in sentence.texts:
        return True
    is_first = all(node is None or node.is_operator for node in sentence.nodes[: group.place])
    return is_first and "there" not in sentence.loose


def attachment(group: Group) -> tuple[Predication, Predication] | None:
    """The noun that a clause modifies, and the clause's outermost node."""
    for node in (group.head, *group.head.operators()):
        for role, argument in node.arguments.items():
            if argument.is_nominal and node.posts[role] == "EQ":
                return argument, node
    return None


def _relative_clause(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    if not group.clause.is_tensed or not (found := attachment(group)):
        return
    (noun, outermost), name = found, group.head.predicate
    place = sentence.places.get(noun)
    if place is None or noun.is_wh or group.head in sentence.meaning.roots:
        return
    if group.place < place:
        yield Fault("relative", f"the clause of {name} stands before its noun")
        return
    is_subject = groups.subject(group) is noun
    if is_subject and not sentence.has_between(RELATIVE_PRONOUNS, place, group.place):
        yield Fault("relative", f"the clause of {name} lacks a relative pronoun")
    elif not group.head.is_conjunct:
        between = (node for node in sentence.nodes[place + 1 : group.place] if node)
        others = [
            node for node in between if node.is_nominal and not _is_in(sentence, node, outermost)
        ]
        if others and not _is_in(sentence, others[-1], noun):
            yield Fault("relative", f"the clause of {name} follows another noun than its own")
