"""The sample grammar's words, with the predicates that the ERG gives them."""

from typing import Literal, NamedTuple

Agreement = Literal["first singular", "third singular", "plural"]


class Noun(NamedTuple):
    singular: str
    plural: str
    sense: str = "1"


class Verb(NamedTuple):
    base: str
    third_singular: str
    past: str
    participle: str
    gerund: str


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    agreement: Agreement
    properties: str


def _nouns(words: str, sense: str = "1") -> list[Noun]:
    return [Noun(word, f"{word}s", sense) for word in words.split()]


def _verbs(words: str) -> list[Verb]:
    stems = {word: word.removesuffix("e") for word in words.split()}
    return [Verb(w, f"{w}s", f"{stem}ed", f"{stem}ed", f"{stem}ing") for w, stem in stems.items()]


BEINGS = [
    *_nouns("artist cat doctor dog engineer farmer neighbor"),
    *_nouns("pilot student teacher visitor", "of"),
    Noun("child", "children"),
    Noun("woman", "women"),
]
THINGS = [
    *_nouns("apple car key"),
    *_nouns("book letter picture", "of"),
    Noun("box", "boxes", "of"),
]
PLACES = [
    *_nouns("garden kitchen park station"),
    *_nouns("house village", "of"),
    Noun("city", "cities"),
]

INTRANSITIVE_VERBS = [
    *_verbs("arrive dance laugh smile wait work"),
    Verb("sing", "sings", "sang", "sung", "singing"),
    Verb("sleep", "sleeps", "slept", "slept", "sleeping"),
]
VERBS_ON_BEINGS = [
    *_verbs("admire chase follow help visit"),
    Verb("see", "sees", "saw", "seen", "seeing"),
]
VERBS_ON_THINGS = [
    Verb("buy", "buys", "bought", "bought", "buying"),
    Verb("carry", "carries", "carried", "carried", "carrying"),
    Verb("find", "finds", "found", "found", "finding"),
    Verb("hide", "hides", "hid", "hidden", "hiding"),
    Verb("sell", "sells", "sold", "sold", "selling"),
    Verb("take", "takes", "took", "taken", "taking"),
]

ADJECTIVES = ["large", "new", "old", "quiet", "red", "small", "tall"]
ADVERBS = {"loudly": "_loud_a_1", "quickly": "_quick_a_1", "slowly": "_slow_a_1"}
PREPOSITIONS = {"behind": "_behind_p_state", "in": "_in_p_state", "near": "_near_p_state"}
SINGULAR_DETERMINERS = {"the": "_the_q", "a": "_a_q", "every": "_every_q", "this": "_this_q_dem"}
PLURAL_DETERMINERS = {"the": "_the_q", "some": "_some_q", "these": "_these_q_dem"}
NUMBERS = {"two": "2", "three": "3", "four": "4", "five": "5", "12": "12", "40": "40"}

PRONOUNS = [
    Pronoun("I", "me", "my", "first singular", "PERS: 1 NUM: sg IND: + PT: std"),
    Pronoun("we", "us", "our", "plural", "PERS: 1 NUM: pl IND: + PT: std"),
    Pronoun("you", "you", "your", "plural", "PERS: 2 IND: + PT: std"),
    Pronoun("he", "him", "his", "third singular", "PERS: 3 NUM: sg GEND: m IND: + PT: std"),
    Pronoun("she", "her", "her", "third singular", "PERS: 3 NUM: sg GEND: f IND: + PT: std"),
    Pronoun("they", "them", "their", "plural", "PERS: 3 NUM: pl IND: + PT: std"),
]

# Names are made of syllables, so that dev and test hold some that training never saw.
NAME_OPENINGS = ["Al", "Bel", "Cor", "Dar", "El", "Fen", "Hal", "Jor", "Kel", "Mar", "Nor", "Tam"]
NAME_MIDDLES = ["", "a", "d", "i", "v"]
NAME_ENDINGS = ["an", "ek", "en", "ia", "in", "o", "ra", "y"]

AUXILIARIES: dict[tuple[str, str], dict[Agreement, str]] = {
    ("be", "pres"): {"first singular": "am", "third singular": "is", "plural": "are"},
    ("be", "past"): {"first singular": "was", "third singular": "was", "plural": "were"},
    ("do", "pres"): {"first singular": "do", "third singular": "does", "plural": "do"},
    ("do", "past"): {"first singular": "did", "third singular": "did", "plural": "did"},
    ("have", "pres"): {"first singular": "have", "third singular": "has", "plural": "have"},
    ("have", "past"): {"first singular": "had", "third singular": "had", "plural": "had"},
}
