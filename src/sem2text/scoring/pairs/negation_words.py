"""How many negations an English text says."""

import re
from collections.abc import Collection

_NEGATIVE = re.compile(
    r"""n't\b | \b(?: not | cannot | never | no | nobody | none | nothing | nowhere | without
    | neither\b.*?\bnor | neither | nor | hardly | anything\ but
    | too\ \w+\ (?:for\ \w+\ )?to )\b""",
    re.VERBOSE,
)
_TAG_QUESTION = re.compile(r", \w+n't \w+\?")
_AFFIXED = re.compile(r"\b(?:un|in|im|il|ir|dis|non-?)(\w{3,})|\b(\w{3,})less\b")


def count_negations(text: str, lemmas: Collection[str]) -> int:
    """`unhappy` is one if the DRS has `happy`. What a lemma or name itself says is none."""
    text = _TAG_QUESTION.sub("", text.lower())
    for lemma in lemmas:
        if _NEGATIVE.search(lemma):
            text = re.sub(rf"\b{'[- ]'.join(map(re.escape, lemma.split()))}\b", "", text, count=1)
    affixed = sum(
        _has_stem(match[1] or match[2], lemmas) and not _has_stem(match[0], lemmas)
        for match in _AFFIXED.finditer(text)
    )
    return len(_NEGATIVE.findall(text)) + affixed


def _has_stem(word: str, lemmas: Collection[str]) -> bool:
    stems = (word.removesuffix(ending) for ending in ("", "s", "d", "ed", "ing"))
    return any(stem in lemmas for stem in stems)
