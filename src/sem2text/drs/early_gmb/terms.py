"""What the rewritings of GMB 1.0.0 share."""

from sem2text.drs.draft import Draft
from sem2text.drs.structure import CONCEPT, Condition, constant, constant_text, part_of_speech

YES = constant("+")
SPEECH_TIME = constant("now.a.01")
TENSE = "Temp_included"
COMPOUND = "Compound"


def speech_times(draft: Draft) -> set[str]:
    return {variable for variable, own in draft.concepts().items() if SPEECH_TIME in own}


def kind_of(c: Condition) -> str:
    """A concept's part of speech, and nothing for any other condition."""
    return part_of_speech(constant_text(c.arguments[1])) if c.name == CONCEPT else ""
