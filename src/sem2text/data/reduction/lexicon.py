"""How the PMB writes what the ERG's predicates say."""

from sem2text.lang.tokens import word_set


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: value for value, words in groups.items() for word in words.split()}


TENSES = {"past": "TPR", "pres": "EQU", "fut": "TSU"}
TENSE_VERBS = {"_would_v_modal": "TSU", "_going+to_v_qmodal": "TSU", "_used+to_v_qmodal": "TPR"}
OPERATORS = _by_word(
    {
        "NEGATION": "neg _never_a_1",
        "POSSIBILITY": "_can_v_modal _could_v_modal _may_v_modal _might_v_modal",
        "NECESSITY": "_must_v_modal _should_v_modal _ought_v_qmodal _have_v_qmodal "
        "_have_v_qmodal-2 _need_v_qmodal _had+better_v_qmodal",
    }
)
# What stands between the two clauses if the main one is first, and if it is last.
CONNECTIVES = {
    "_and_c": ("CONTINUATION", ""),
    "_but_c": ("CONTRAST", ""),
    "_yet_c": ("CONTRAST", ""),
    "_or_c": ("ALTERNATION", ""),
    "_so_x": ("RESULT", ""),
    "_because_x": ("EXPLANATION", "RESULT"),
    "_since_x_subord": ("EXPLANATION", "RESULT"),
    "_if_x_then": ("PRECONDITION", "CONSEQUENCE"),
    "_although_p_1": ("CONTRAST", "CONTRAST"),
    "_though_p_1": ("CONTRAST", "CONTRAST"),
}
CLAUSE_ROLES = _by_word({"Goal": "_in+order+to_x", "TIN": "_when_x_subord _while_x _while_p_1"})

# The roles of ARG1 and ARG2. Any other verb has Agent and Theme.
FRAMES = _by_word(
    {
        "Experiencer Stimulus": "like love hate enjoy see hear feel know understand remember "
        "forget believe fear miss prefer admire trust notice appreciate recognize dislike smell "
        "taste suffer doubt respect regret mind realize care",
        "Stimulus Experiencer": "surprise please interest annoy bore scare frighten worry bother "
        "impress amaze disappoint shock excite satisfy embarrass confuse",
        "Pivot Theme": "have want need own lack require contain include wish deserve possess",
        "Theme Co-Theme": "be resemble equal mean involve belong",
        "Patient Result": "become",
        "Theme Value": "cost weigh last total",
        "Theme Destination": "enter reach approach board",
        "Theme Source": "leave escape",
        "Agent Co-Agent": "meet marry join fight beat defeat",
        "Agent Result": "make build write create produce design invent found develop form",
        "Agent Recipient": "tell ask thank teach warn inform contact kiss",
        "Agent Patient": "eat drink kill break open close cut hit destroy wash clean burn fix "
        "repair change cook shoot hurt attack damage reduce cancel replace arrest fill paint",
    }
)
INTRANSITIVES = _by_word(
    {
        "Theme": "go come arrive fall rise live stay remain sit stand lie run move fly swim "
        "travel return appear disappear happen occur exist begin start end continue seem sound "
        "depart drop climb wait sink float roll",
        "Patient": "die grow break burn change increase decrease decline open close melt freeze "
        "improve crash",
    }
)
SPECIAL_CONCEPTS = {
    "_be_v_id": "be.v.02",
    "_be_v_there": "be.v.03",
    "_people_n_of": "person.n.01",
    "_mister_n_1": "mr.n.01",
}
# The role of an object that a preposition marks, where the predicate's sense names that.
SELECTED = _by_word(
    {
        "Source": "from",
        "Co-Agent": "with",
        "Topic": "about of on",
        "Recipient": "to",
        "Attribute": "as",
        "Goal": "for",
        "Location": "in at",
        "Destination": "into",
    }
)
PARTICLES = word_set("up down out off back away over in on around along through together apart")

# By predicate or, failing that, by lemma.
PREPOSITIONS = _by_word(
    {
        "Location": "in on at within among across around upon",
        "Time": "_in_p_temp _on_p_temp _at_p_temp during",
        "Destination": "to into onto toward towards",
        "Source": "from out+of off",
        "Start": "_from_p_time since",
        "Finish": "until till _by_p_temp",
        "Beneficiary": "for",
        "Co-Agent": "with against",
        "Instrument": "_by_p_means via",
        "Topic": "about",
        "Path": "through along over",
        "Attribute": "as",
        "Causer": "because+of due+to",
        "PartOf": "of",
        "APX": "like",
        "Manner": "unspec_manner by",
    }
)
# These give a place or a time of its own, which is compared with the object.
PLACES = _by_word(
    {
        "SZN": "under below beneath",
        "SZP": "above",
        "SXP": "behind",
        "SXN": "in+front+of",
        "STI": "inside",
        "STO": "outside",
        "APX": "near",
        "SXY": "beside next+to between",
    }
)
TIMES = {"before": "TPR", "after": "TSU"}
APPROXIMATORS = _by_word(
    {
        "APX": "about around approximately roughly some",
        "MOR": "over more+than",
        "LES": "under less+than almost nearly",
        "BOT": "at+least",
        "TOP": "at+most up+to",
    }
)
AMOUNTS = _by_word({"+": "much-many_a _several_a_1", "-": "little-few_a _a+few_a_1"})

PERIODS = word_set("second minute hour day week month year decade century")
UNITS = PERIODS | word_set(
    "dollar cent yen euro pound mark franc percent mile meter metre kilometer kilometre foot "
    "inch ton kilogram gram liter gallon acre degree"
)
TIME_NOUNS = PERIODS | word_set("morning afternoon evening night time weekend quarter date noon")
RELATIVES = word_set(
    "mother father parent son daughter brother sister wife husband uncle aunt cousin friend "
    "grandmother grandfather neighbor colleague boss partner enemy girlfriend boyfriend"
)
PEOPLE = RELATIVES | word_set(
    "teacher student doctor lawyer manager president chairman director officer official analyst "
    "investor trader programmer worker employee customer client driver writer author artist "
    "engineer secretary spokesman spokeswoman executive leader member owner buyer seller user "
    "player soldier farmer judge scientist economist consultant professor king queen minister "
    "nurse singer actor reporter editor dealer broker banker shareholder consumer developer "
    "hacker researcher expert visitor guest tourist passenger citizen candidate critic tenor"
)
BODY_PARTS = word_set(
    "arm leg hand foot head face eye ear nose mouth hair finger tooth shoulder knee neck heart "
    "back lip throat body"
)
FEELINGS = word_set(
    "happy sad afraid angry tired hungry thirsty glad sorry sure proud fond aware curious nervous "
    "jealous ashamed confident anxious"
)
SENTENCE_ADVERBS = word_set(
    "also too then maybe perhaps either still even just again always often sometimes already"
)
COLOURS = word_set("red blue green yellow black white brown gray grey pink purple orange")
TITLES = {"mr": "male.n.02", "mrs": "female.n.02", "ms": "female.n.02", "dr": "male.n.02"}
COMPANIES = word_set("inc corp co ltd plc group bank corporation company university")

DETERMINERS = word_set(
    "_the_q _a_q _this_q_dem _that_q_dem _these_q_dem _those_q_dem _some_q _some_q_indiv _any_q "
    "some_q udef_q proper_q pronoun_q number_q def_explicit_q def_implicit_q defdate_q "
    "idiom_q_i free_relative_q"
)
UNIVERSALS = word_set("every_q _every_q _each_q _all_q")
FINITE = word_set("am is are was were 'm 's 're do does did have has had 've 'd will 'll wo shall")
# Words that the PMB leaves to the generator too.
SILENT = FINITE | word_set(
    ", . ? ! ' be been being having a an the to that who whom which it there of by for with from "
    "at on in about as than into if whether"
)
