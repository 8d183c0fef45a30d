"""What a vertex of a DRS's graph is to English: a noun, a clause's predicate, or its subject."""

from collections.abc import Sequence

from sem2text.drs.discourse import ACTING_ROLES, SUBJECT_ROLES
from sem2text.drs.structure import part_of_speech, split_sense
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.readings import FEELINGS
from sem2text.realizer.drs.graph import NOW, TIME, Edge, Vertex

# The subject of these is what causes the feeling.
_OF_STIMULI = (FEELINGS - {"forgive"}) | word_set(
    "affect anger appall attract bewilder bother bug comfort delight devastate disconcert dismay "
    "displease enrage exasperate flatter horrify hurt impress infuriate insult move offend "
    "outrage overwhelm perplex sadden scare sicken spook stun terrify tickle torment touch vex"
)
# In the active voice, the subject has the first of these roles that the predicate has.
_SUBJECT_ROLES = (*SUBJECT_ROLES, "Stimulus")
_POSSESSORS = frozenset({"ANA", "Bearer", "Creator", "Owner", "User"})
_PERSONAL = ("male.n.02", "female.n.02")


def is_noun(vertex: Vertex) -> bool:
    """Whether it is a thing, and no event, state or time."""
    concept = vertex.stands_for or vertex.name
    if not vertex.is_referent or concept == TIME:
        return False
    return part_of_speech(concept) == "n" or bool(vertex.stands_for) or "(x" in vertex.id


def is_predicate(vertex: Vertex, links: Sequence[Edge]) -> bool:
    """Whether it heads a clause: a verb, or what has a tense."""
    if vertex.sort != "referent" or vertex.name == TIME:
        return False
    times = (e.target for e in links if e.source is vertex and e.label == "Time")
    is_tensed = any(name.endswith(NOW) for time in times for name in time.properties)
    return is_tensed or part_of_speech(vertex.name) == "v" or "(e" in vertex.id


def is_rigid(vertex: Vertex, links: Sequence[Edge]) -> bool:
    """Whether it is a name, a pronoun or a definite description, which no operator binds."""
    if vertex.name == TIME:
        return False
    is_participant = any(name.endswith(("speaker", "hearer")) for name in vertex.properties)
    is_known = is_participant or vertex.role == "Name" or vertex.name in _PERSONAL
    has_anchor = any(
        e.source is vertex
        and (e.label in _POSSESSORS or e.target.name in ("speaker", "hearer", "?"))
        for e in links
    )
    return is_known or has_anchor or vertex.is_presupposed


def subject_edge(predicate: Vertex, links: Sequence[Edge]) -> Edge | None:
    """The role whose filler is the subject in the active voice, if only one can be."""
    ranking: Sequence[str] = _SUBJECT_ROLES
    if part_of_speech(predicate.name) == "v" and split_sense(predicate.name)[0] in _OF_STIMULI:
        ranking = (*ACTING_ROLES[:2], "Stimulus", *ranking)
    own = [edge for edge in links if edge.source is predicate and edge.label in ranking]
    best = min(own, key=lambda edge: ranking.index(edge.label), default=None)
    return best if best and sum(edge.label == best.label for edge in own) == 1 else None
