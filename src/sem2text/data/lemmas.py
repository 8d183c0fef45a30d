"""The word that a predication stands for, to look for in its text."""

import re

_GAP = re.compile(r"[\s_+]+")


def lemma_of(predicate: str, constant: str | None) -> str:
    """In lower case. It is empty for an abstract predicate."""
    word = constant or (predicate.split("_")[1] if predicate.startswith("_") else "")
    if predicate.endswith("_u_unknown"):
        word = word.rpartition("/")[0] or word
    return _GAP.sub(" ", word).strip(" -").lower()
