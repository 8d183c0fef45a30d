"""Checks of the particles and prepositions that a predicate's sense names."""

from collections.abc import Iterator

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.predications import Predication, pieces
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import Group, VerbGroups

PARTICLES = word_set(
    "up out off down back away around along through together aside forward apart ahead behind home"
)
PREPOSITIONS = word_set(
    "about across after against among as at between by for from in into like of on onto over than "
    "to toward towards under upon with without"
)
# These may give way to a second object.
_OF_DATIVES = word_set("to for as")
_NAMING = word_set("word name term")  # as in `the word data`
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
# With these it is a particle, even without an object.
_ALONE_WITH = {
    "in": word_set("cash cave check come drop fit join kick pour sink sleep weigh"),
    "on": word_set("carry catch come get go hold move press sign stay wear"),
    "over": word_set("come go spill stop take"),
}


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for node, place in sentence.places.items():
        named = pieces(node.sense)
        if not named or node.word_class not in ("v", "a", "n"):
            continue
        if node.is_verb and named[0] in PARTICLES and not _has_particle(sentence, place, named[0]):
            yield Fault("particle", f"the particle of {node.predicate} is not said after it")
        if wanted := _prepositions(sentence, groups, node):
            if "for" in wanted:  # as in `pay attention to`
                wanted |= {"to"}
            # An infinitive's `to` is no preposition.
            said = {text for text in sentence.loose if text != "to"} | {*groups.unclaimed.values()}
            if said.isdisjoint({*wanted, "upon"}):
                yield Fault("preposition", f"the preposition of {node.predicate} is not said")


def _has_particle(sentence: Sentence, place: int, particle: str) -> bool:
    return any(particle in text for text in sentence.texts[place:]) or sentence.is_hyphenated(place)


def _prepositions(sentence: Sentence, groups: VerbGroups, node: Predication) -> frozenset[str]:
    """The prepositions of which the node needs one, if it needs any."""
    named = PREPOSITIONS.intersection(pieces(node.sense))
    if not named:
        return named
    if node.is_verb:
        group = groups.get(node)
        return named if group and _needs_preposition(sentence, group, named) else frozenset()
    # The sense of a noun or adjective names only its commonest preposition.
    argument = node.thing("ARG1" if node.word_class == "n" else "ARG2")
    is_needed = argument in sentence.places and not node.is_used_by("poss")
    return PREPOSITIONS if is_needed and node.lemma not in _NAMING else frozenset()


def _needs_preposition(sentence: Sentence, group: Group, named: frozenset[str]) -> bool:
    verb = group.head
    if not verb.thing("ARG3"):
        is_selected = verb.lemma in _ALWAYS_WITH.get(verb.sense, ()) and bool(verb.thing("ARG2"))
        return is_selected or verb.lemma in _ALONE_WITH.get(verb.sense, ())
    if named.isdisjoint(_OF_DATIVES):
        return True
    second, third = (sentence.place_of(verb.thing(role)) for role in ("ARG2", "ARG3"))
    is_last = second is not None and third is not None and group.place < second < third
    return is_last and group.is_passive is False
