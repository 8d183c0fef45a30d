"""What the meaning banks write differently, in the one way that models see."""

from functools import lru_cache

from sem2text.drs.gmb import names, relations, times
from sem2text.drs.gmb.draft import Draft
from sem2text.drs.structure import CONCEPT, DRS, constant_text, split_sense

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


def in_pmb_terms(drs: DRS) -> tuple[DRS, dict[str, str]]:
    """A GMB DRS as the PMB would write it, and by id which old condition each new one stands for.

    Any other DRS comes back as it is, with no ids.
    """
    if any(map(_is_boxer_name, {c.name for box in drs.boxes.values() for c in box.conditions})):
        draft = Draft(drs)
        times.rewrite_tense(draft)
        times.rewrite_dates(draft)
        names.rewrite_names(draft)
        relations.rewrite_xml_relations(draft)
        relations.rewrite_modifiers(draft)
        times.sort_times(draft)
    elif _lacks_senses(drs):
        draft = Draft(drs)
        relations.rewrite_tree_relations(draft)
    else:
        return drs, {}
    return draft.finish()


@lru_cache(maxsize=1024)
def _is_boxer_name(name: str) -> bool:
    """Whether the GMB's XML has it, and neither the trees nor the PMB."""
    return (
        name in relations.BOXER_NAMES
        or name in relations.PREPOSITIONS
        or name.startswith((names.PREFIX, "Temp_"))
        or bool(times.DATE_NAME.fullmatch(name))
    )


def _lacks_senses(drs: DRS) -> bool:
    conditions = (c for box in drs.boxes.values() for c in box.conditions if c.name == CONCEPT)
    return all(len(split_sense(constant_text(c.arguments[1]))) == 1 for c in conditions)
