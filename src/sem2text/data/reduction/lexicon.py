"""How the PMB writes what the ERG's predicates say."""

from sem2text.lang.tokens import word_set


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: value for value, words in groups.items() for word in words.split()}


TENSES = {"past": "TPR", "pres": "EQU", "fut": "TSU"}
OPERATORS = _by_word(
    {
        "NEGATION": "neg",
        "POSSIBILITY": "_can_v_modal _could_v_modal _may_v_modal _might_v_modal",
        "NECESSITY": "_must_v_modal _should_v_modal _ought_v_qmodal _have_v_qmodal "
        "_have_v_qmodal-2 _need_v_qmodal",
    }
)
UNIVERSALS = word_set("every_q _every_q _each_q _all_q")
LOGIC = word_set(
    "not n't cannot no never neither nor none nobody nothing nowhere without every each all "
    "everyone everybody everything everywhere or if unless can could may might must should ought"
)
# The box of the later clause: if that is the subordinate one, and if it is the main one.
CONNECTIVES = {
    "_but_c": ("CONTRAST", "CONTRAST"),
    "_so_x": ("RESULT", "EXPLANATION"),
    "_because_x": ("EXPLANATION", "RESULT"),
    "_if_x_then": ("PRECONDITION", "CONSEQUENCE"),
}
DEGREES = {"more_comp": "more", "superl": "most", "comp_equal": "as", "_more_x_comp": "more"}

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
# By predicate. An abstract noun's concept has no words but those of a pronoun.
CONCEPTS = _by_word(
    {
        "be.v.02": "_be_v_id _be_v_nv _be_v_itcleft",
        "be.v.03": "_be_v_there",
        "person.n.01": "_people_n_of person",
        "entity.n.01": "thing generic_entity part_of elliptical_n",
        "event.v.01": "ellipsis ellipsis_ref ellipsis_expl generic_verb",
        "location.n.01": "place_n",
        "time.n.08": "time_n",
        "reason.n.01": "reason",
        "manner.n.01": "manner",
        "dollar.n.01": "_dollar_n_1",
        "percent.n.01": "_percent_n_1 _percent_n_of",
    }
)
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

# By predicate or, failing that, by lemma. Any other preposition is a relation of its own.
LINKS = _by_word(
    {
        "Location": "in on at loc_nonsp",
        "Time": "_in_p_temp _on_p_temp _at_p_temp during temp temp_loc_x",
        "Destination": "to into",
        "Source": "from",
        "Start": "_from_p_time since interval_p_start",
        "Finish": "until interval_p_end",
        "Beneficiary": "for",
        "Co-Agent": "with",
        "Instrument": "_by_p_means",
        "Topic": "about",
        "Path": "through",
        "Attribute": "as",
        "PartOf": "of of_p",
        "Manner": "unspec_manner subord",
        "Goal": "_in+order+to_x",
        "User": "poss",
        "EQU": "appos id",
        "Value": "measure",
        "Aside": "parenthetical colon",  # no role of the PMB, so that only it brings on brackets
    }
)
FOR_TIMES = {
    "Location": "Time", "Source": "Start", "Destination": "Finish", "Beneficiary": "Duration",
}  # fmt: skip
FOR_THINGS = {"Co-Agent": "Instrument", "Beneficiary": "Goal"}
# These give a place or a time of its own, which is compared with the object.
PLACES = {"under": "SZN", "above": "SZP", "behind": "SXP", "near": "APX", "between": "SY2"}
TIMES = {"before": "TPR", "after": "TSU", "ago": "TAB"}
APPROXIMATORS = {"about": "APX", "around": "APX", "more than": "MOR", "over": "MOR"}
APPROXIMATORS |= {"less than": "LES", "at least": "BOT", "up to": "TOP"}
AMOUNTS = {"many": "+", "much": "+", "few": "-", "a few": "-"}
DATES = {"dofw": "DayOfWeek", "dofm": "DayOfMonth", "mofy": "MonthOfYear", "yofc": "YearOfCentury"}

# Other nouns for people are roles that a person has.
NO_ROLES = word_set("person people man woman child boy girl baby")
TITLES = {"mr": "male.n.02", "mrs": "female.n.02", "ms": "female.n.02", "dr": "male.n.02"}
TITLES |= dict.fromkeys(("rep", "sen", "gov", "prof", "gen", "president"), "person.n.01")
COMPANIES = word_set("inc corp co ltd plc group bank corporation company")
FEELINGS = word_set("happy sad afraid angry tired hungry glad sorry sure proud aware confident")
FINITE = word_set("am is are was were 'm 's 're do does did have has had 've 'd will 'll wo shall")
# Words that the PMB leaves to the generator too.
SILENT = FINITE | word_set(
    "be been being having a an the this that these those some any to who whom whose which it there "
    "of by for with from at on in as than and & whether when where"
)
