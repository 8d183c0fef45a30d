"""A DRS as one short line of English words. Training time grows with its length."""

from collections import Counter

from sem2text.baselines.pretrained.drs_phrases import Phrase, phrases_of
from sem2text.baselines.pretrained.drs_words import name_word
from sem2text.drs.arranging import canonical_orders, reorder
from sem2text.drs.structure import DRS

_MODIFIERS = 3  # the most phrases that stand between a role and its noun
_UNNAMED = "it"


def drs_line(drs: DRS, order: str) -> str:
    if order == "stored":
        return _in_word_order(phrases_of(drs))
    return _with_every_role(phrases_of(reorder(drs, canonical_orders(drs))))


def _in_word_order(phrases: list[Phrase]) -> str:
    """`Tom give past recipient Mary old book user he`.

    A referent's first role stands before it, like a preposition. Any other follows its head.
    """
    homes = _homes(phrases)
    heads: dict[int, tuple[int, str]] = {}  # for a phrase, its first role's head, and that role
    after: list[list[str]] = [[] for _ in phrases]
    for i, phrase in enumerate(phrases):
        for role, variable in phrase.links:
            j = homes.get(variable)
            if j is None:
                after[i] += [name_word(role), _UNNAMED]
                continue
            # Where a tense or an adjective stands shows what it belongs to.
            if phrases[j].is_tense and (role == "Time" or (role == "EQU" and phrase.is_tense)):
                continue
            if role == "AttributeOf" and (0 < j - i <= _MODIFIERS or j not in heads):
                continue
            if role != "EQU" and j not in heads:
                heads[j] = i, role
            else:
                after[i] += [name_word(role), phrases[j].mention]
    before: list[list[str]] = [[] for _ in phrases]
    for j, (i, role) in sorted(heads.items(), reverse=True):
        if role != ("Agent" if j < i else "Theme"):  # these go without saying
            before[_start(phrases, j, heads)].append(name_word(role))
    words = []
    for i, phrase in enumerate(phrases):
        if phrase.variable and not phrase.mention:
            home = homes.get(phrase.variable)
            before[i].append(_UNNAMED if home is None else phrases[home].mention)
        words += [*before[i], *phrase.words, *after[i]]
    return " ".join(words)


def _start(phrases: list[Phrase], noun: int, heads: dict[int, tuple[int, str]]) -> int:
    """Where the modifiers begin that stand before a noun."""
    start = noun
    while start > max(noun - _MODIFIERS, 0) and start - 1 != heads[noun][0]:
        inside = {phrase.variable for phrase in phrases[start : noun + 1]}
        if start - 1 in heads:
            modifies = start <= heads[start - 1][0] <= noun
        else:
            links = phrases[start - 1].links
            modifies = any(role == "AttributeOf" and term in inside for role, term in links)
        if not modifies:
            break
        start -= 1
    return start


def _with_every_role(phrases: list[Phrase]) -> str:
    """`Tom he, give by Tom when past theme book, book, past`. Namesakes are numbered."""
    homes = _homes(phrases)
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}

    def name(variable: str) -> str:
        if variable not in names:
            word = phrases[homes[variable]].words[0] if variable in homes else _UNNAMED
            counts[word] += 1
            names[variable] = word if counts[word] == 1 else f"{word} #{counts[word]}"
        return names[variable]

    parts = []
    for phrase in phrases:
        words = [name(phrase.variable)] if phrase.variable else []
        if phrase.mention and phrase.mention != phrase.words[0] and not words[0].islower():
            words.append(phrase.mention)  # the gender of a name
        is_home = bool(phrase.mention) and phrases[homes[phrase.variable]] is phrase
        words += phrase.words[is_home:]
        words += [word for role, term in phrase.links for word in (name_word(role), name(term))]
        parts.append(" ".join(words))
    return ", ".join(parts)


def _homes(phrases: list[Phrase]) -> dict[str, int]:
    """For each referent, the first phrase that names it."""
    return {p.variable: i for i, p in reversed(list(enumerate(phrases))) if p.mention}
