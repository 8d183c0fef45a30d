"""Short English words for the parts of a DRS, mostly one piece each for a tokenizer."""

import re

from sem2text.drs.structure import constant_text, split_sense

TENSES = {"TPR": "past", "EQU": "present", "TSU": "future"}
TIME = '"time.n.08"'
PERSON = '"person.n.01"'
PRONOUNS = {'"male.n.02"': "he", '"female.n.02"': "she"}

_CONSTANTS = {"speaker": "I", "hearer": "you", "+": "plus", "-": "minus", "?": "what"}
_NAMES = {
    **dict.fromkeys(("NEGATION", "NOT"), "not"),
    **dict.fromkeys(("POSSIBILITY", "POS"), "can"),
    **dict.fromkeys(("NECESSITY", "NEC"), "must"),
    "CONTINUATION": "and",
    "CONTRAST": "but",
    "ATTRIBUTION": "that",
    "CONDITION": "If",
    "CONSEQUENCE": "then",
    "ALTERNATION": "or",
    "EXPLANATION": "because",
    "Agent": "by",
    "Co-Agent": "with",
    "Co-Theme": "as",
    "Experiencer": "experience",
    "Beneficiary": "for",
    "Destination": "to",
    "Source": "from",
    "Location": "at",
    "Topic": "about",
    "Time": "when",
    "Pivot": "subject",
    "Causer": "cause",
    "Bearer": "bear",
    "AttributeOf": "describes",
    "PartOf": "part",
    "Part": "includes",
    "SubOf": "among",
    "Sub": "including",
    "YearOfCentury": "year",
    "MonthOfYear": "month",
    "DayOfMonth": "day",
    "DayOfWeek": "day",
    "ClockTime": "clock",
    "EQU": "=",
    "NEQ": "other",
    "APX": "near",
    "TPR": "before",
    "TSU": "after",
    "TAB": "until",
    "TIN": "during",
    "MOR": "over",
    "LES": "under",
    "SZN": "below",
    "SZP": "above",
    "STI": "inside",
    "SXY": "beside",
}


def name_word(name: str) -> str:
    """For a role, a comparison or an operator."""
    return _NAMES.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def constant_word(term: str) -> str:
    text = constant_text(term)
    return _CONSTANTS.get(text) or text.replace("~", " ")


def concept_word(term: str) -> str:
    return PRONOUNS.get(term) or split_sense(constant_text(term))[0].replace("_", " ")
