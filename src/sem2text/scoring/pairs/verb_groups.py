"""The tense of the finite verb groups in an English text, such as `has not been eaten`."""

import re
from collections.abc import Collection

from sem2text.scoring.pairs.verb_forms import BASE, GERUND, PARTICIPLE, PAST, THIRD, forms_of

PRESENT, FUTURE = "present", "future"  # with PAST, the tenses

_SPELT_OUT = {
    r"\bwon't": "will not",
    r"\bshan't|\bshall\b": "will",
    r"\bcan't|\bcannot\b": "can not",
    r"\bain't": "is not",
    r"n't\b": " not",
    r"'ll\b": " will",
    r"'m\b|'re\b": " are",
    r"'ve\b": " have",
    r"'d\b": " had",
    r"(?<=[a-z])-(?=[a-z])": "",
    r", (?:is|are|was|were|do|does|did|has|have|will)(?: not)? \w+\?": ".",  # a tag question
}
_MODAL = re.compile("can|could|may|might|must|should|would")  # none of them shows a tense
_SELECTS = {"be": {GERUND, PARTICIPLE}, "have": {PARTICIPLE}, "do": {BASE}}
_LOOSELY_SELECTS = {"get": {PARTICIPLE}, "go": {GERUND}}  # got fired, went fishing
_AFTER_AUXILIARY = frozenset({"be", "been", "had", "going_to"})
_DETERMINER = re.compile("an?|the|my|your|his|its|our|their")
_BETWEEN = re.compile(
    r"not|never|just|already|still|also|always|ever|all|both|often|even|now|once|only|\w+ly"
)
_NEW_CLAUSE = re.compile(r"[.;:!?]|who|which|whose|because|when|while|if|but|until|since")
_NO_POSSESSIVE = re.compile(r"he|she|it|t?here|that|wh\w+|how|\w+(?:thing|body|one)")
_AFTER_VERB = re.compile(r"an?|the|been|going_to|my|your|his|her|our|in|at|on|very|so|too|no")

_Reading = tuple[int, str, frozenset[str]]  # a word's place, its verb and its possible forms


def tenses_of(text: str, verb: str, predicates: Collection[str] = ()) -> list[set[str]]:
    """For each well-formed finite group that the verb heads, the tenses that it can have.

    The perfect is past, as in the PMB. `predicates` are words that no possessive stands before.
    """
    text = re.sub(
        rf"\b(?:going|about|gonna)(?: to)? (?=(?:{re.escape(verb)}|be|get)\b)", "going_to ", text
    )
    if verb == "have":
        text = re.sub(r"(has|have|'ve|'s)(n't| not)? got\b", r"\1\2", text)
    words = _words(text, {*predicates, *forms_of(verb)})
    groups = (
        _tenses(words, (place, verb, forms))
        for place in range(len(words))
        if (forms := _forms(words[place], verb)) and _can_head(words, place)
    )
    return [tenses for tenses in groups if tenses]


def _words(text: str, predicates: Collection[str]) -> list[str]:
    text = re.sub(r"\b(Mrs?|Ms|Dr|St|[A-Za-z])\.(?=\s*\w)", r"\1", text)
    for pattern, replacement in _SPELT_OUT.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    words = re.findall(r"\d[\d.,:]*\d|'s\b|\w+|[^\w\s]", text.lower())
    return [
        "of" if word == "'s" and _is_possessive(words, place, predicates) else word
        for place, word in enumerate(words)
    ]


def _is_possessive(words: list[str], place: int, predicates: Collection[str]) -> bool:
    following = "".join(words[place + 1 : place + 2])
    return not (
        _NO_POSSESSIVE.fullmatch(words[place - 1])
        or following in predicates
        or _AFTER_VERB.fullmatch(following)
        or _BETWEEN.fullmatch(following)
    )


def _can_head(words: list[str], place: int) -> bool:
    """Not a noun, as in `a wrap`, nor an auxiliary, as in `has had` and `is going to be`."""
    following = (word for word in words[place + 1 :] if not _BETWEEN.fullmatch(word))
    is_auxiliary = _is_auxiliary(words[place]) and next(following, "") in _AFTER_AUXILIARY
    return not (is_auxiliary or (place and _DETERMINER.fullmatch(words[place - 1])))


def _forms(word: str, verb: str) -> frozenset[str]:
    if word == "'s" and verb in ("be", "have"):
        return frozenset({THIRD})
    return forms_of(verb).get(word, frozenset())


def _tenses(words: list[str], head: _Reading) -> set[str]:
    """Follow the auxiliaries leftwards, from the head to the finite one."""
    tenses: set[str] = set()
    waiting = [(head, "")]
    while waiting:
        (place, verb, forms), marked = waiting.pop()
        found = _auxiliary(words, place, forms)
        if found is None:
            own = _finite(words, place, forms)
            tenses |= {marked} if marked and PRESENT in own else own
        elif words[found] == "will":
            tenses |= {FUTURE} if BASE in forms else set()
        elif words[found] == "going_to":
            waiting += [((found, "go", frozenset({GERUND})), FUTURE)] if BASE in forms else []
        elif words[found - 1 : found + 1] == ["used", "to"]:
            tenses |= {PAST} if BASE in forms else set()
        else:
            waiting += [
                ((found, auxiliary, theirs), PAST if auxiliary == "have" else marked)
                for auxiliary, selected in (_SELECTS | _LOOSELY_SELECTS).items()
                if (theirs := _forms(words[found], auxiliary)) and forms & selected
                if (auxiliary, verb) not in (("do", "be"), ("be", "be")) or words[place] == "being"
            ]
    return tenses


def _auxiliary(words: list[str], place: int, forms: frozenset[str]) -> int | None:
    """Words other than adverbs may come between only if the verb must have an auxiliary."""
    is_question = "?" in words[place:] and "." not in words[place : words.index("?", place)]
    is_joined = words[place - 1] in ("and", "or") and THIRD not in forms
    may_be_far = is_question or is_joined or not forms & {BASE, THIRD, PAST}
    is_near = True
    for before in reversed(range(place)):
        word = words[before]
        is_loose = any(_forms(word, v) and forms & s for v, s in _LOOSELY_SELECTS.items())
        if is_near and (word == "to" or is_loose):
            return before
        if _is_auxiliary(word):
            governs = is_near or word == "will" or forms & {BASE, GERUND, PARTICIPLE}
            return before if governs else None
        is_near = is_near and bool(_BETWEEN.fullmatch(word))
        is_conjunction = word == "that" and before > 2  # not the subject of `did that hurt?`
        if _NEW_CLAUSE.fullmatch(word) or is_conjunction or not (is_near or may_be_far):
            break
    return None


def _is_auxiliary(word: str) -> bool:
    is_modal = word in ("will", "going_to") or _MODAL.fullmatch(word)
    return bool(is_modal or any(_forms(word, verb) for verb in _SELECTS))


def _finite(words: list[str], place: int, forms: frozenset[str]) -> set[str]:
    subject = words[place - 1] if place else ""
    is_plain_present = BASE in forms and words[place] != "be" and subject not in ("he", "she", "it")
    return ({PAST} & forms) | ({PRESENT} if THIRD in forms or is_plain_present else set())
