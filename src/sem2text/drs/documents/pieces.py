"""The boxes of a group of segments, as a DRS that has no referents yet."""

from collections import defaultdict
from collections.abc import Iterator

from sem2text.drs.documents.discourse import Discourse, is_relation
from sem2text.drs.documents.grouping import Group, Sets, has_tense
from sem2text.drs.structure import DRS, Box, Condition, is_constant


def cut_out(discourse: Discourse, groups: list[Group], new_top: str) -> Iterator[DRS]:
    boxes = discourse.drs.boxes
    place = {label: k for k, label in enumerate(discourse.labels)}
    segments = {segment for box in boxes.values() for segment in box.segments}
    # A box may have thousands of relations, so a piece finds its own by their last argument.
    relations = defaultdict(list)
    for label, box in boxes.items():
        for k, c in enumerate(box.conditions):
            if is_relation(c):
                relations[max(c.arguments + c.boxes, key=place.__getitem__)].append((label, k))
    for group in groups:
        own = {label for segment in group.segments for label in discourse.boxes[segment]}
        present = own | group.frames
        kept, parts, roots = defaultdict(list), defaultdict(list), []
        for label in sorted(present, key=place.__getitem__):
            if label in own:
                kept[label] += [
                    k for k, c in enumerate(boxes[label].conditions) if not is_relation(c)
                ]
            for holder, k in relations[label]:
                if present.issuperset(boxes[holder].conditions[k].arguments):
                    kept[holder].append(k)
            if discourse.parents.get(label) not in present:
                roots.append(label)
            elif label in segments:
                parts[discourse.parents[label]].append(label)
        piece = {}
        for label in sorted(present, key=place.__getitem__):
            conditions = (boxes[label].conditions[k] for k in sorted(kept[label]))
            piece[label] = Box(tuple(conditions), tuple(parts[label]))
        if len(roots) > 1:
            yield DRS(new_top, {new_top: Box((), tuple(roots)), **piece}, ())
        else:
            yield DRS(roots[0], piece, ())


def unconnected_parts(piece: DRS) -> list[DRS]:
    """The sentences that share the top box and nothing else. What has no tense is one more part."""
    top = piece.boxes[piece.top]
    held = [[row for label in c.boxes for row in piece.walk(label)] for c in top.conditions]
    sets = Sets()
    contents: list[list[Condition]] = []
    for k, (condition, boxes) in enumerate(zip(top.conditions, held, strict=True)):
        contents.append([condition, *(c for _, box in boxes for c in box.conditions)])
        terms = [term for c in contents[k] for term in c.arguments if not is_constant(term)]
        for term in terms + [label for label, _ in boxes]:
            sets.join(str(k), term)
    tensed = {sets.find(str(k)) for k, own in enumerate(contents) if has_tense(own)}
    if top.segments or len(tensed) < 2:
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
