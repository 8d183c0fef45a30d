"""Spells English inflections: by a table of irregular forms, and by rule for all other words.

`irregular_forms.tsv` is built from the English Resource Grammar's (MIT licence) by the target
`lexicon`. It lists a word only where the rules here would not give its spellings.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from sem2text.io import StrPath, atomic, read_lines
from sem2text.lang.english import regular_form
from sem2text.lang.tokens import word_set

PLURAL = "plural"
THIRD, PAST, PARTICIPLE, GERUND = OF_VERBS = ("third", "past", "participle", "gerund")
COMPARATIVE, SUPERLATIVE, ADVERB = OF_ADJECTIVES = ("comparative", "superlative", "adverb")
INFLECTIONS = (PLURAL, *OF_VERBS, *OF_ADJECTIVES)

TABLE = Path(__file__).with_name("irregular_forms.tsv")

ENDINGS = {
    PLURAL: "s", THIRD: "s", PAST: "ed", PARTICIPLE: "ed", GERUND: "ing", COMPARATIVE: "er",
    SUPERLATIVE: "est",
}  # fmt: skip
_ERG_RULES = {
    "N_PL-IRREG_OLR": PLURAL, "N_PL-IRREG-NOAFF_OLR": PLURAL, "V_3S-FIN_OLR": THIRD,
    "V_PST_OLR": PAST, "V_PSP_OLR": PARTICIPLE, "V_PAS_ODLR": PARTICIPLE, "V_PRP_OLR": GERUND,
}  # fmt: skip
# What the ERG lacks or has otherwise: each a lemma, and then its spellings of these inflections.
_ADDITIONS = {
    OF_ADJECTIVES: """
        good better best well, well better best well, bad worse worst badly,
        far further/farther furthest/farthest far, little less least little, many more most many,
        much more most much, true truer truest truly, shy shyer shyest shyly,
        sly slyer slyest slyly, dry drier driest dryly, wry wryer wryest wryly,
        gay gayer gayest gaily
    """,
    (ADVERB,): "due duly, eerie eerily, undue unduly, whole wholly, public publicly",
    OF_VERBS: "be is was/were been being, repel repels repelled repelled repelling",
    (PAST, PARTICIPLE): """
        beat beat beaten/beat, bestride bestrode bestridden, bid bid/bade bid/bidden,
        forbear forbore forborne, forsake forsook forsaken, lay laid laid,
        overlay overlaid overlaid, rend rent rent,
        shoe shod shod, skid skidded skidded, smite smote smitten, stink stank stunk,
        strike struck struck/stricken, tread trod trodden/trod, underlie underlay underlain
    """,
    (PLURAL,): """
        alga algae, asylum asylums, bacterium bacteria, datum data, forum forums/fora, gas gases,
        penny pennies/pence, quorum quorums, swine swine, vertex vertices,
        volcano volcanoes/volcanos
    """,
}
_USUALLY_REGULAR = word_set(
    "alight bless burn dive drag dream lean leap learn plead shave smell spell spoil thrive wreak"
)
_WITHOUT_LY = re.compile(
    r"fast|long|big|small|old|young|tall|straight|soon|often|[a-z]+(?:ly|wards?|wise)"
)
_TAKES_ER = re.compile(r"[a-z]*(?:y|[^aeiou]le|ow|er)|quiet|stupid|common|polite|handsome|cruel")
_VERB_PREFIX = re.compile(
    "(?!relay$)(cross|fore?|gain|mis|out|over|p?re|trouble|under|un|with)(.+)"
)
_NOUN_HEAD = re.compile(
    r"(?!(?:hu|sha|talis|ger|ro|otto|cai|dober)man$)(.+?)(man|child|knife|wife|wolf|shelf|tooth)"
)
_VERB_HEAD = re.compile(
    "(?!.*(?:osit|isit|nsit|ssee)$)(.{4,}?)(read|set|feed|write|see|cast|ride|hold|shoot|sit|throw)"
)
_COMPOUNDS = {PLURAL: [_NOUN_HEAD]} | {form: [_VERB_PREFIX, _VERB_HEAD] for form in OF_VERBS}
# Endings that are stressed, and so double their last letter, in a verb of several syllables.
_STRESSED = re.compile(
    r"(?!.*(?:[ae]ll?op|alog|yak|[lv][io]mit|comfit|debut)$)"
    r".*(?:[^aeiou][aeiou][bdgkpvz]|pel|xcel|rebel|tr?ol|enrol|nul|fil|orral|cur|[fm]it|[bc]ut|run|gram"
    r"|.{4}set)"
)
# The head of `chief of staff` and of `sign up` is not the last word.
_NOUN_TAIL = re.compile(r"[ -](?:of|in|at)[ -].*|-by$|$", re.DOTALL)
_OTHER_TAIL = re.compile(r"[ -](?:to|up|down|in|out|on|off)$|$")


class Lexicon:
    def __init__(self, table: Mapping[str, Sequence[str]]) -> None:
        """`table` has spellings, the usual one first, under keys such as `bite participle`."""
        self.table = table

    def spell(self, lemma: str, inflection: str) -> str:
        return self.spellings(lemma, inflection)[0]

    @lru_cache(maxsize=32768)  # noqa: B019 (a process has few lexicons, and keeps them)
    def spellings(self, lemma: str, inflection: str) -> list[str]:
        """The right spellings, the usual one first. The lemma keeps its capitals."""
        tail = (_NOUN_TAIL if inflection == PLURAL else _OTHER_TAIL).search(lemma)
        end = tail.start() if tail else len(lemma)
        start = max(lemma.rfind(gap, 0, end) for gap in " -") + 1
        before, head, after = lemma[:start], lemma[start:end], lemma[end:]
        if not head[-1:].isalnum():
            return [lemma]
        lower = head.lower()
        found = self._listed(lower, inflection)
        is_degree = inflection in (COMPARATIVE, SUPERLATIVE)
        if is_degree and (before or after or not (found or _takes_er(lower))):
            return [f"{'more' if inflection == COMPARATIVE else 'most'} {lemma}"]
        if len(head) > 1 and head.isupper() and inflection == PLURAL:
            return [f"{before}{head}s{after}"]
        words = found or [_by_rule(lower, inflection)]
        return [before + _with_capitals_of(head, word) + after for word in words]

    def inflections_of(self, lemma: str, word: str, among: Iterable[str]) -> list[str]:
        """Which of these inflections of the lemma the word is, letter case aside."""
        lemma, word = lemma.lower(), word.lower()
        return [inflection for inflection in among if word in self.spellings(lemma, inflection)]

    def preferring(self, texts: Iterable[str]) -> "Lexicon":
        """The lexicon with each word's spellings in the order of their frequency in the texts."""
        counts = Counter(word for text in texts for word in re.findall(r"\w+", text.lower()))

        def ranked(key: str) -> Sequence[str]:
            words = self.table[key]
            # The counts of `drug` and `bit` say nothing of their use as verbs.
            is_strong = key.endswith((PAST, PARTICIPLE)) and any(w[-2:] != "ed" for w in words)
            return words if is_strong else sorted(words, key=lambda word: -counts[word])

        return Lexicon({key: ranked(key) for key in self.table})

    def _listed(self, lemma: str, inflection: str) -> Sequence[str]:
        """The word's own entry, or that of the word that it is made from."""
        if own := self.table.get(f"{lemma} {inflection}"):
            return own
        for pattern in _COMPOUNDS.get(inflection, ()):
            if parts := pattern.fullmatch(lemma):
                return [parts[1] + word for word in self.table.get(f"{parts[2]} {inflection}", ())]
        return ()


@cache
def standard_lexicon() -> Lexicon:
    """The lexicon that new models start from, and that serves those which hold none."""
    rows = (line.split() for line in read_lines(TABLE))
    table = {f"{lemma} {inflection}": words for lemma, inflection, *words in rows}
    for inflections, entries in _ADDITIONS.items():
        for lemma, *words in map(str.split, entries.split(",")):
            table |= {f"{lemma} {i}": w.split("/") for i, w in zip(inflections, words, strict=True)}
    return Lexicon(table)


def write_table(irregs: StrPath, output: StrPath) -> None:
    """Make the table from the ERG's `irregs.tab`, whose lines are a form, a rule and a lemma."""
    listed: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for word, rule, lemma in (row for line in read_lines(irregs) if len(row := line.split()) == 3):
        is_word = re.fullmatch("[a-z]{2,} [a-z]+", f"{lemma} {word}")
        if is_word and rule in _ERG_RULES and word not in listed[lemma, _ERG_RULES[rule]]:
            listed[lemma, _ERG_RULES[rule]].append(word)
    lines = []
    for (lemma, inflection), words in sorted(listed.items()):
        regular = _by_rule(lemma, inflection)
        if words != [regular] or _VERB_PREFIX.fullmatch(lemma):
            pasts = listed.get((lemma, PAST), ()) if inflection == PARTICIPLE else ()
            words.sort(key=lambda word: (word == regular, word in pasts))
            if lemma in _USUALLY_REGULAR:
                words.sort(key=regular.__ne__)
            lines.append("\t".join([lemma, inflection, *words]) + "\n")
    with atomic(output) as draft:
        draft.write_text("".join(lines), encoding="utf-8")


def _by_rule(lemma: str, inflection: str) -> str:
    if inflection == ADVERB:
        return _adverb(lemma)
    if inflection == PLURAL and re.search(".[sx]is$", lemma):
        return lemma[:-2] + "es"
    if inflection == PLURAL and re.search("[^aiosu]s$", lemma) and lemma != "lens":
        return lemma  # as `scissors` is
    if inflection == THIRD and re.search("(?:[^aeiou]go|[dt]o|cho)$", lemma):
        return lemma + "es"
    if ENDINGS[inflection] == "s" and re.search("(?:stoma|epo|monar|syn|te)ch$", lemma):
        return lemma + "s"
    if inflection in (PAST, PARTICIPLE, GERUND):
        if re.search("[aeiou]c$", lemma):
            return f"{lemma}k{ENDINGS[inflection]}"
        if _STRESSED.fullmatch(lemma):
            return lemma + lemma[-1] + ENDINGS[inflection]
    if inflection == GERUND and lemma.endswith(("oe", "ye", "singe")):
        return lemma + "ing"
    return regular_form(lemma, ENDINGS[inflection])


def _adverb(adjective: str) -> str:
    if _WITHOUT_LY.fullmatch(adjective):
        return adjective
    if adjective.endswith("ic"):
        return adjective + "ally"
    return re.sub("(?<=[^aeiou])le$|(?<=l)l$", "", re.sub("(?<=[^aeiou])y$", "i", adjective)) + "ly"


def _takes_er(adjective: str) -> bool:
    syllables = len(re.findall("[aeiouy]+", re.sub("(?<=[^aeiou])(?<![^aeiou]l)e$", "", adjective)))
    most = 2 + adjective.startswith("un") if _TAKES_ER.fullmatch(adjective) else 1
    return syllables <= most


def _with_capitals_of(lemma: str, word: str) -> str:
    if lemma.islower():
        return word
    shared = len(os.path.commonprefix([lemma.lower(), word]))  # noqa: RUF071
    return lemma[:shared] + word[shared:]
