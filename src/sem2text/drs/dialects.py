"""Operators that the meaning banks spell differently, under the one name that models see."""

from sem2text.drs.structure import DRS

USUAL_NAMES = {"NEGATION": "NOT", "POSSIBILITY": "POS", "NECESSITY": "NEC"}


def with_usual_names(drs: DRS) -> DRS:
    boxes = {
        label: box._replace(
            conditions=tuple(
                c._replace(name=USUAL_NAMES.get(c.name, c.name)) for c in box.conditions
            )
        )
        for label, box in drs.boxes.items()
    }
    return drs._replace(boxes=boxes)
