"""The judges' own spelling of English verbs and nouns."""

import re
from functools import cache

BASE, THIRD, PAST, PARTICIPLE, GERUND = "base", "third", "past", "participle", "gerund"

# Base, past and participle; a last form stands for those left out. `+` is the regular form.
_TABLE = """
    arise arose arisen, awake awoke awoken, bear bore born/borne, beat beat beaten, begin began
    begun, bend bent, bet bet/+, bid bid/bade bid/bidden, bind bound, bite bit bitten, bleed bled,
    blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt/+,
    burst, buy bought, cast, catch caught, choose chose chosen, cling clung, come came come, cost,
    creep crept, cut, deal dealt, dig dug, dive dove/+ +, do did done, draw drew drawn, dream
    dreamt/+, drink drank drunk, drive drove driven, dwell dwelt/+, eat ate eaten, fall fell
    fallen, feed fed, feel felt, fight fought, find found, fit fit/+, flee fled, fling flung, fly
    flew flown, forbid forbade forbidden, forsake forsook forsaken, freeze froze frozen, get got
    got/gotten, give gave given, go went gone, grind ground, grow grew grown, hang hung/+, have had,
    hear heard, hide hid hidden, hit, hold held, hurt, keep kept, kneel knelt/+, knit knit/+, know
    knew known, lay laid, lead led, lean leant/+, leap leapt/+, learn learnt/+, leave left, lend
    lent, let, lie lay/+ lain/+, light lit/+, lose lost, make made, mean meant, meet met, mow +
    mown/+, pay paid, plead pled/+, prove + proven/+, put, quit, read, rid, ride rode ridden, ring
    rang rung, rise rose risen, run ran run, saw + sawn/+, say said, see saw seen, seek sought, sell
    sold, send sent, set, sew + sewn/+, shake shook shaken, shave + shaven/+, shear + shorn/+, shed,
    shine shone/+, shoot shot, show + shown/+, shrink shrank shrunk, shut, sing sang sung, sink sank
    sunk, sit sat, slay slew slain, sleep slept, slide slid, sling slung, slit, smell smelt/+,
    sneak snuck/+, sow + sown/+, speak spoke spoken, speed sped/+, spell spelt/+, spend spent, spill
    spilt/+, spin spun, spit spat/spit, split, spoil spoilt/+, spread, spring sprang sprung, stand
    stood, steal stole stolen, stick stuck, sting stung, stink stank stunk, stride strode stridden,
    strike struck struck/stricken, string strung, strive strove/+ striven/+, swear swore sworn,
    sweat sweat/+, sweep swept, swell + swollen/+, swim swam swum, swing swung, take took taken,
    teach taught, tear tore torn, tell told, think thought, throw threw thrown, thrust, tread trod
    trodden, wake woke woken, wear wore worn, weave wove woven, wed wed/+, weep wept, wet wet/+, win
    won, wind wound/+, wring wrung, write wrote written
"""
_IRREGULAR = {
    forms[0]: (forms[min(1, len(forms) - 1)], forms[-1])
    for forms in map(str.split, _TABLE.split(","))
}
_PREFIXES = "baby be broad fore for inter mis misunder off out over re un under up with"
_REGULAR_COMPOUNDS = frozenset({"behave", "misbehave", "relay"})
_BE = {
    "be": BASE,
    **dict.fromkeys(("am", "is", "are"), THIRD),  # finite and present, as a third person is
    **dict.fromkeys(("was", "were"), PAST),
    "been": PARTICIPLE,
    "being": GERUND,
}

_PLURAL_TABLE = """
    cactus cacti/+, calf calves, child children, criterion criteria, dwarf dwarves/+, foot feet,
    goose geese, half halves, hoof hooves/+, index indices/+, knife knives, leaf leaves, life lives,
    loaf loaves, louse lice, medium media/+, mouse mice, ox oxen, person people/+, phenomenon
    phenomena, scarf scarves/+, shelf shelves, thief thieves, tooth teeth, wife wives, wolf wolves
"""
_PLURALS = dict(map(str.split, _PLURAL_TABLE.split(",")))
_UNCHANGED = re.compile(r"(?:air|space)?craft|cattle|data|deer|fish|people|police|sheep|.*[^isu]s")


@cache
def forms_of(verb: str) -> dict[str, frozenset[str]]:
    """Each correct spelling, with the forms that it can be. `goed` and `stoped` are none."""
    if verb == "be":
        return {word: frozenset({form}) for word, form in _BE.items()}
    past, participle = _past_forms(verb)
    spellings = {
        BASE: [verb],
        THIRD: [_third_person(verb)],
        PAST: past,
        PARTICIPLE: participle,
        GERUND: _with_ending(verb, "ing"),
    }
    return {
        word: frozenset(form for form in spellings if word in spellings[form])
        for words in spellings.values()
        for word in words
    }


def _past_forms(verb: str) -> list[list[str]]:
    regular = _with_ending(verb, "ed")
    for prefix in ["", *_PREFIXES.split()]:
        root = verb.removeprefix(prefix)
        if root in _IRREGULAR and verb not in _REGULAR_COMPOUNDS:
            return [
                [
                    word
                    for form in forms.split("/")
                    for word in (regular if form == "+" else [prefix + form])
                ]
                for forms in _IRREGULAR[root]
            ]
    return [regular, regular]


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("([sxz]|[cs]h|[^o]o)$", verb) else "s")


def _with_ending(verb: str, ending: str) -> list[str]:
    if verb.endswith("e"):
        if ending == "ed":
            return [verb + "d"]
        if verb.endswith("ie"):
            return [verb[:-2] + "ying"]
        return [verb + ending if verb[-2:-1] in "eoy" else verb[:-1] + ending]
    if ending == "ed" and re.search("[^aeiou]y$", verb):
        return [verb[:-1] + "ied"]
    if verb.endswith("ic"):
        return [f"{verb}k{ending}"]
    if verb.endswith(("ial", "uel")):
        return [verb + ending, f"{verb}l{ending}"]
    if not re.search("([^aeiou]|qu)[aeiou][^aeiouwxy]$", verb):
        return [verb + ending]
    if re.search("[aeiouy].*(en|(?:ff|[^f])(?<!det)er)$", verb):  # opened, but preferred
        return [verb + ending]
    # In other long verbs the stress decides, and the spelling does not show it.
    doubled = [verb + verb[-1] + ending]
    return doubled if len(re.findall("[aeiouy]+", verb)) == 1 else [*doubled, verb + ending]


def plurals_of(noun: str) -> list[str]:
    """Each correct plural. That of `sheep` or `series` is the noun itself."""
    if _UNCHANGED.fullmatch(noun):
        return [noun]
    if noun.endswith("man") and noun not in ("german", "human", "roman", "shaman"):
        return [noun[:-2] + "en"]
    if noun.endswith("sis"):
        return [noun[:-2] + "es"]
    regular = [_third_person(noun), *([noun + "s"] if noun.endswith("o") else [])]
    forms = _PLURALS.get(noun, "+").split("/")
    return [word for form in forms for word in (regular if form == "+" else [form])]


def derived_from(word: str) -> list[str]:
    """The spellings of the word with -er, -est and -ly, whatever its part of speech."""
    stems = [past.removesuffix("ed") for past in _with_ending(word, "ed")]
    adverb = re.sub("(?<=[^aeiou])y$", "i", re.sub("(?<=[^aeiou])le$|(?<=l)l$", "", word))
    adverb += "ally" if word.endswith("ic") else "ly"
    return [adverb, *(stem + ending for stem in stems for ending in ("er", "est"))]
