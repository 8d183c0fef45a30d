"""Checks of the particles and prepositions that a predicate's sense names."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sem2text.io import StrPath, atomic, read_lines
from sem2text.lang.tokens import word_set
from sem2text.mrs.predicates import parts_of, read_sem_i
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
# The verbs whose preposition may belong to an argument that the graph leaves out, as in
# `_report_v_to`, from the SEM-I of the ERG (MIT licence).
TABLE = Path(__file__).with_name("optional_prepositions.txt")
# Even so, with these it goes with the second argument, or is a particle.
_ALWAYS_WITH = word_set(
    "think/about worry/about aim/at search/for engage/in know/of learn/of call/on count/on rely/on "
    "settle/on take/on appeal/to listen/to respond/to revert/to"
)
_ALSO_TRANSITIVE = word_set("allay flee slash")
# With these it is a particle, even without an object.
_ALONE_WITH = {
    "in": word_set("cash cave check come drop fit join kick pour sink sleep weigh"),
    "on": word_set("carry catch come get go hold move press sign stay wear"),
    "over": word_set("come go spill stop take"),
}


def write_table(erg: StrPath, output: StrPath) -> None:
    """List the verbs that name a preposition, and have a third argument in the grammar's SEM-I."""
    verbs = [
        f"{predicate}\n"
        for predicate, frames in sorted(read_sem_i(Path(erg))[0].items())
        if (parts := parts_of(predicate)).part_of_speech == "v"
        and PREPOSITIONS.intersection(pieces(parts.sense))
        and any(role == "ARG3" for frame in frames for role, _ in frame)
    ]
    with atomic(output) as draft:
        draft.write_text("".join(verbs), encoding="utf-8", newline="\n")


@cache
def _optional() -> frozenset[str]:
    return frozenset(read_lines(TABLE))


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for node, place in sentence.places.items():
        named = pieces(node.sense)
        if not named or node.word_class not in ("v", "a", "n"):
            continue
        if node.is_verb and named[0] in PARTICLES and not _has_particle(sentence, place, named[0]):
            yield Fault("particle", f"the particle of {node.predicate} is not said after it")
        elif node.is_verb and named[0] in PARTICLES and _splits_pronoun(sentence, node, named):
            yield Fault("particle", f"the particle of {node.predicate} stands before its pronoun")
        if wanted := _prepositions(sentence, groups, node):
            if "for" in wanted:  # as in `pay attention to`
                wanted |= {"to"}
            if wanted & {"onto", "upon"}:
                wanted |= {"on"}
            # An infinitive's `to` is no preposition.
            said = {text for text in sentence.loose if text != "to"} | {*groups.unclaimed.values()}
            if said.isdisjoint({*wanted, "upon"}):
                yield Fault("preposition", f"the preposition of {node.predicate} is not said")


def _has_particle(sentence: Sentence, place: int, particle: str) -> bool:
    """Whether it follows the verb. After a comma it is another word, as in `rose, up 2%`."""
    later = range(place, len(sentence.texts))
    is_said = any(particle in sentence.texts[i] and sentence.text_at(i - 1) != "," for i in later)
    return is_said or sentence.is_hyphenated(place)


def _splits_pronoun(sentence: Sentence, verb: Predication, named: tuple[str, ...]) -> bool:
    """As in `looked up them`. `down` and its like may be prepositions."""
    thing, place = verb.thing("ARG2"), sentence.places[verb]
    return (
        named in (("up",), ("out",), ("away",), ("back",))
        and thing is not None
        and thing.predicate == "pron"
        and sentence.text_at(place + 1) == named[0]
        and sentence.places.get(thing) == place + 2
    )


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
        is_fixed = verb.predicate not in _optional() and verb.lemma not in _ALSO_TRANSITIVE
        is_selected = is_fixed or f"{verb.lemma}/{verb.sense}" in _ALWAYS_WITH
        return (is_selected and bool(verb.thing("ARG2"))) or verb.lemma in _ALONE_WITH.get(
            verb.sense, ()
        )
    if named.isdisjoint(_OF_DATIVES):
        return True
    second, third = (sentence.place_of(verb.thing(role)) for role in ("ARG2", "ARG3"))
    is_last = second is not None and third is not None and group.place < second < third
    return is_last and group.is_passive is False
