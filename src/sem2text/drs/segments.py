"""A long DRS as pieces of about a sentence, each of which can be said alone."""

from collections import defaultdict

from sem2text.drs.discourse import (
    Discourse,
    DisjointSets,
    Group,
    group_segments,
    has_stops,
    has_tense,
    is_relation,
)
from sem2text.drs.mentions import Completer
from sem2text.drs.structure import (
    DRS,
    Box,
    Condition,
    is_constant,
)

WHOLE_CONDITIONS = 70  # a larger DRS is cut into its segments

# What these hold is all that they say. CONSEQUENCE, say, also makes its own box a condition.
_SELF_CONTAINED = frozenset(
    {"NOT", "NEGATION", "POS", "POSSIBILITY", "NEC", "NECESSITY", "IMP", "DIS", "DUP", "PRP"}
)


class _Cutter:
    """Cuts out the boxes of a group of segments, as a DRS that has no referents yet."""

    def __init__(self, discourse: Discourse, new_top: str) -> None:
        self._discourse, self._new_top = discourse, new_top
        self._boxes = discourse.drs.boxes
        self._place = {label: k for k, label in enumerate(discourse.labels)}
        self._listed = {segment for box in self._boxes.values() for segment in box.segments}
        # A box may have thousands of relations, so a piece finds its own by their last box.
        self._relations: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for label, box in self._boxes.items():
            for k, c in enumerate(box.conditions):
                if is_relation(c):
                    last = max(c.arguments + c.boxes, key=self._place.__getitem__)
                    self._relations[last].append((label, k))

    def cut_out(self, group: Group) -> DRS:
        own = {label for segment in group.segments for label in self._discourse.boxes[segment]}
        labels = sorted(own | group.frames, key=self._place.__getitem__)
        conditions = self._conditions(own, set(labels))
        segments = defaultdict(list)
        root_of: dict[str, str] = {}
        for label in labels:
            parent = self._discourse.parents.get(label, "")
            root_of[label] = root_of.get(parent, label)
            if label in self._listed:
                segments[parent].append(label)
        boxes = {label: Box(conditions[label], tuple(segments[label])) for label in labels}
        roots = tuple(dict.fromkeys(root_of[segment] for segment in group.segments))
        if len(roots) == 1:
            return DRS(roots[0], boxes, ())
        return DRS(self._new_top, {self._new_top: Box((), roots), **boxes}, ())

    def _conditions(self, own: set[str], present: set[str]) -> dict[str, tuple[Condition, ...]]:
        """Those of its own boxes, and the relations whose boxes are all present."""
        kept: dict[str, list[int]] = {label: [] for label in present}
        for label in own:
            numbered = enumerate(self._boxes[label].conditions)
            kept[label] += [k for k, c in numbered if not is_relation(c)]
        for label in present:
            for holder, k in self._relations[label]:
                if present.issuperset((holder, *self._boxes[holder].conditions[k].arguments)):
                    kept[holder].append(k)
        return {
            label: tuple(self._boxes[label].conditions[k] for k in sorted(numbers))
            for label, numbers in kept.items()
        }


def _unconnected_parts(piece: DRS) -> list[DRS]:
    """The sentences that share the top box and nothing else. What has no tense is one more part."""
    top = piece.boxes[piece.top]
    is_referred_to = any(piece.top in c.arguments for c in piece.conditions())
    relates_whole_box = any(c.boxes and c.name not in _SELF_CONTAINED for c in top.conditions)
    if top.segments or relates_whole_box or is_referred_to:
        return [piece]
    held = [[row for label in c.boxes for row in piece.walk(label)] for c in top.conditions]
    sets = DisjointSets()
    contents: list[list[Condition]] = []
    for k, (condition, boxes) in enumerate(zip(top.conditions, held, strict=True)):
        contents.append([condition, *(c for _, box in boxes for c in box.conditions)])
        terms = [term for c in contents[k] for term in c.arguments if not is_constant(term)]
        for term in terms + [label for label, _ in boxes]:
            sets.join(str(k), term)
    tensed = {sets.find(str(k)) for k, own in enumerate(contents) if has_tense(own)}
    tensed &= {
        sets.find(str(k)) for k, own in enumerate(contents) if any(c.name == "Time" for c in own)
    }
    if len(tensed) < 2:
        return [piece]
    parts = defaultdict(list)
    for k in range(len(contents)):
        name = sets.find(str(k))
        parts[name if name in tensed else ""].append(k)
    return [
        piece._replace(
            boxes={
                piece.top: Box(tuple(top.conditions[k] for k in part)),
                **{label: box for k in part for label, box in held[k]},
            }
        )
        for part in parts.values()
    ]


def split_drs(drs: DRS, max_conditions: int) -> list[DRS]:
    """The planned sentences of a long DRS or of a list of sentences. Any other stays whole."""
    is_whole = count_conditions(drs) <= max_conditions and not has_stops(drs)
    return [drs] if is_whole else plan_sentences(drs, max_conditions)


def plan_sentences(drs: DRS, max_conditions: int = WHOLE_CONDITIONS) -> list[DRS]:
    """The pieces in the order of the discourse, or the DRS itself if it cannot be cut.

    Conditions keep their ids, and only a discourse relation that was cut is lost. The conditions
    that carry a referent into a piece come on top of `max_conditions`. Of these, only a pronoun's
    concept can have an id that the DRS lacks.
    """
    if len(drs.boxes) == 1 and count_conditions(drs) <= max_conditions:
        return [drs]
    discourse, completer = Discourse(drs), Completer(drs)
    groups = group_segments(discourse, max_conditions)
    parts = [
        _unconnected_parts(piece) if count_conditions(piece) > max_conditions else [piece]
        for piece in map(_Cutter(discourse, next(completer.new_labels)).cut_out, groups)
    ]
    external = {variable for own in parts for part in own for variable in completer.external(part)}
    parts = [[completer.without_unused_times(part, external) for part in own] for own in parts]
    pieces = []
    for group, own in zip(groups, parts, strict=True):
        before = [] if group.follows is None else parts[group.follows]
        pronouns = completer.pronouns_after(before[0]) if len(before) == len(own) == 1 else {}
        pieces += [completer.complete(part, pronouns) for part in own if count_conditions(part)]
    return pieces if len(pieces) > 1 else [drs]


def count_conditions(drs: DRS) -> int:
    return sum(len(box.conditions) for box in drs.boxes.values())
