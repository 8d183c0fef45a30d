"""What the meaning banks write differently, in the one way that models see."""

from functools import lru_cache

from sem2text.drs import gmb_terms
from sem2text.drs.gmb_terms import Draft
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
        gmb_terms.rewrite_tense(draft)
        gmb_terms.rewrite_dates(draft)
        gmb_terms.rewrite_names(draft)
        gmb_terms.rewrite_xml_relations(draft)
        gmb_terms.rewrite_modifiers(draft)
        gmb_terms.sort_times(draft)
    elif _lacks_senses(drs):
        draft = Draft(drs)
        gmb_terms.rewrite_tree_relations(draft)
    else:
        return drs, {}
    return draft.finish()


@lru_cache(maxsize=1024)
def _is_boxer_name(name: str) -> bool:
    """Whether the GMB's XML has it, and neither the trees nor the PMB."""
    return (
        name in gmb_terms.BOXER_NAMES
        or name in gmb_terms.PREPOSITIONS
        or name.startswith((gmb_terms.PREFIX, "Temp_"))
        or bool(gmb_terms.DATE_NAME.fullmatch(name))
    )


def _lacks_senses(drs: DRS) -> bool:
    conditions = (c for box in drs.boxes.values() for c in box.conditions if c.name == CONCEPT)
    return all(len(split_sense(constant_text(c.arguments[1]))) == 1 for c in conditions)
