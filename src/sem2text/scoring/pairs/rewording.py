"""Rewording a text, with its meaning kept, into the few constructions that the parser reads."""

import re
from collections.abc import Mapping

BE = "am|is|are|was|were|be|been|being|'s"
_SPELT_OUT = {
    r"\bwon't|\bshan't": "will not",
    r"\bcan't|\bcannot\b": "can not",
    r"n't\b": " not",
    r"'ll\b": " will",
    r"'m\b": " am",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"('[sd])\b": r" \1",
    r"[.;] (?:and |but )?(?=\w)": " and ",
    r"[-_~,.!]": " ",
    r"\b(?:no one|noone|nobody)\b": "no person",
    r"\bnothing\b": "no thing",
    r"\b(every|some|any)(?:one|body)\b": r"\1 person",
    r"\b(every|some|any)thing\b": r"\1 thing",
    r"\banother\b": "an other",
}
_PARAPHRASES = {
    r" (?:at all|either)$": "",
    r"\bor else\b": "or",
    r"\beach and every\b": "every",
    r"\bat least one\b": "some",
    r"\b(?:whenever|as long as|provided(?: that)?)\b|^should\b": "if",
    r"^(.+) only if ": r"if \1 ",
    rf"^it (?:{BE}) (.+?) who ": r"\1 ",
    rf"^there (?:{BE}) no need for (.+?) to ": r"\1 need not ",
    rf"^there (?:{BE}) not (?:an?|any) ": "there is no ",
    rf"^there (?:{BE}) (.+?) (?:that|who|which) ": r"\1 ",
    rf"^there (?:{BE}) (\w+ .+?) (\w+ing)\b": r"\1 is \2",
    r"\b(able|allowed|permitted|required|obliged|ought) not to\b": r"\1 to not",
    rf"(?:{BE}) (not )?supposed to\b": r"should \1",
    r"(possible|necessary) for (.+?) (not )?to ": r"\1 that \2 \3",
    r"(possible|necessary) that (.+?) not ": r"\1 that \2 does not ",
}


def plain(text: str) -> str:
    """In lower case, without contractions, and with no mark but `?`."""
    return _rewritten(text.lower(), _SPELT_OUT)


def wordings(text: str) -> set[str]:
    """The plain text, its paraphrase, and both with `and` for a comma, which may join clauses."""
    texts = {plain(text), plain(text.replace(", ", " and "))}
    return texts | {_rewritten(text, _PARAPHRASES) for text in texts}


def _rewritten(text: str, rules: Mapping[str, str]) -> str:
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())
