"""A long DRS as pieces of about a sentence, each of which can be said alone."""

from sem2text.drs.documents.carrying import Carrier
from sem2text.drs.documents.discourse import Discourse
from sem2text.drs.documents.grouping import group_segments
from sem2text.drs.documents.pieces import Cutter, unconnected_parts
from sem2text.drs.structure import DRS

WHOLE_CONDITIONS = 70  # a larger DRS is cut into its segments


def split_drs(drs: DRS, max_conditions: int) -> list[DRS]:
    """The pieces in the order of the discourse, or the DRS itself if it is short or cannot be cut.

    Conditions keep their ids, and only a discourse relation that was cut is lost. The conditions
    that carry a referent into a piece come on top of `max_conditions`. Of these, only a pronoun's
    concept can have an id that the DRS lacks.
    """
    if count_conditions(drs) <= max_conditions:
        return [drs]
    discourse, carrier = Discourse(drs), Carrier(drs)
    groups = group_segments(discourse, max_conditions)
    parts = [
        unconnected_parts(piece) if count_conditions(piece) > max_conditions else [piece]
        for piece in map(Cutter(discourse, next(carrier.new_labels)).cut_out, groups)
    ]
    borrowed = {variable for own in parts for part in own for variable in carrier.borrowed(part)}
    parts = [[carrier.without_idle_times(part, borrowed) for part in own] for own in parts]
    pieces = []
    for group, own in zip(groups, parts, strict=True):
        before = [] if group.follows is None else parts[group.follows]
        pronouns = carrier.pronouns_after(before[0]) if len(before) == len(own) == 1 else {}
        pieces += [carrier.complete(part, pronouns) for part in own if count_conditions(part)]
    return pieces if len(pieces) > 1 else [drs]


def count_conditions(drs: DRS) -> int:
    return sum(len(box.conditions) for box in drs.boxes.values())
