"""The logical operators of a DRS's graph, and the English words that keep their meaning."""

NOT, NO, NEVER, EVERY = "NOT", "NO", "NEVER", "EVERY"
IF, OR, TAG, OTHER = "IF", "OR", "TAG", "OTHER"
POS, NEC = "POS", "NEC"
TOO = "TOO"  # the PMB has `too tired to speak` as tired, and not able to speak
# A modal's words depend on where the negation stands: `cannot` and `may not`, `need` and `must`.
NOT_POS, POS_NOT, NOT_NEC, NEC_NOT = "NOT POS", "POS NOT", "NOT NEC", "NEC NOT"
LESS, MORE, AT_MOST, AT_LEAST, ABOUT = "LESS", "MORE", "AT MOST", "AT LEAST", "ABOUT"
# Boxes that only hold a part of an operator's scope.
THEN, DISJUNCT = "THEN", "DISJUNCT"

NEGATIONS = (NOT, NO, NEVER)
MODALS = (POS, NEC, NOT_POS, POS_NOT, NOT_NEC, NEC_NOT)
BOUNDS = (LESS, MORE, AT_MOST, AT_LEAST, ABOUT)

_NEGATIVES = "not, n't, no, nobody, nothing, none, nowhere, neither, nor, without, non"
_ABLE = "can, ca, could, able, possible"
_MAYBE = "may, might, possibly, maybe, perhaps"
_NEEDED = "have to, has to, had to, need to, needs to, needed to, need, necessary, necessarily"
_OBLIGED = "must, should, ought"
_PHRASES = {
    NOT: _NEGATIVES,
    NO: _NEGATIVES,
    NEVER: "never",
    EVERY: (
        "every, all, each, both, any, everyone, everybody, everything, everywhere, anyone, "
        "anybody, anything, always, whoever, whatever, whenever, wherever"
    ),
    IF: "if, whenever, provided, as long as",
    OR: "or, nor",
    TAG: "?",
    TOO: "too",
    OTHER: "other, another, else, others",
    POS: f"{_ABLE}, {_MAYBE}",
    NOT_POS: _ABLE,
    POS_NOT: _MAYBE,
    NEC: f"{_OBLIGED}, {_NEEDED}",
    NOT_NEC: _NEEDED,
    NEC_NOT: _OBLIGED,
    LESS: "fewer than, less than, under",
    MORE: "more than, over",
    AT_MOST: "at most, up to",
    AT_LEAST: "at least",
    ABOUT: "about, around, approximately, roughly",
}
WORDS = {operator: tuple(phrases.split(", ")) for operator, phrases in _PHRASES.items()}
