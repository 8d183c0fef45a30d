"""A concrete quantifier for each noun that has none, or an abstract one of the SEM-I."""

from sem2text.mrs.completion.draft import Draft
from sem2text.mrs.predicates import QUANTITIES

_BARE = "udef_q"
# What the treebank gives nouns that are not words of the lexicon.
_USUAL = {
    **dict.fromkeys(("named", "dofw", "mofy", "yofc"), "proper_q"),
    **dict.fromkeys(("nominalization", "holiday", "season"), _BARE),
    "pron": "pronoun_q",
}
_UNQUANTIFIED = frozenset({"fw_seq", "quoted"})  # as parts of a quotation
# These join their quantifier in one word, such as `everyone` or `where`.
_FUSED = frozenset({"person", "thing", "place_n", "time_n"})

# Each has a determiner for a singular count noun, for a plural, and for a mass noun.
_EVERY = ("_every_q", "_all_q", "_all_q")
_THAT = ("_that_q_dem", "_those_q_dem", "_that_q_dem")
_SAID = {
    "universal_q": _EVERY,
    "every_q": _EVERY,
    "demon_near_q": ("_this_q_dem", "_these_q_dem", "_this_q_dem"),
    "demon_far_q": _THAT,
    "demonstrative_q": _THAT,
    "num_or_demon_q": _THAT,
    "both_all_q": ("_all_q",) * 3,
    "any_q": ("_any_q",) * 3,
    "no_q": ("_no_q",) * 3,
    "some_q": ("_some_q",) * 3,
    "some-any_q": ("_some_q",) * 3,
    "which_q": ("_which_q",) * 3,
}
_DEFINITE = frozenset(
    {"basic_def_explicit_q", "def_q", "def_or_proper_q", "def_poss_q", "impl_or_the_q"}
)
_INDEFINITE = frozenset({
    "a_or_freerel_q", "a_or_no_q", "def_udef_a_q", "def_udef_some_a_no_q", "exist_or_univ_q",
    "existential_q", "explicit_noagr_nodef_q", "explicit_nodef_q", "indef_or_num_q", "nodef_q",
    "nondef_explicit_q", "udef_a_q",
})  # fmt: skip
# These say no more than a missing quantifier does.
_OPEN = frozenset({
    "", "abstr_def_or_udef_q", "abstract_q", "both_all_udef_q", "def_or_udef_or_demon_q",
    "def_or_udef_q", "def_poss_or_barepl_or_prop_q", "explicit_or_proper_q", "explicit_q",
    "explicit_quant_agr_q", "explicit_quant_noagr_q", "explicit_quant_or_udef_noagr_q",
    "impl_or_expl_or_pron_q", "impl_or_expl_or_prop_q", "impl_or_expl_q", "impl_or_proper_q",
    "implicit_q", "meas_np_or_proper_q", "non_freerel_q", "non_pronoun_q", "num_or_proper_q",
    "num_q", "quant", "udef_or_number_q", "udef_or_proper_q",
})  # fmt: skip
_UNSPECIFIC = _DEFINITE | _INDEFINITE | _OPEN
_ABSTRACT = _UNSPECIFIC | _SAID.keys()


def complete_quantifiers(draft: Draft) -> None:
    chosen = {}
    for noun, category in enumerate(draft.categories):
        is_noun = category == "n" or category in _USUAL or category in _FUSED
        if is_noun or (draft.nodes[noun].type == "x" and category not in _UNQUANTIFIED):
            given = draft.quantifier(noun)
            if given in _ABSTRACT and (given or _needs_quantifier(draft, noun)):
                chosen[noun] = _concrete(draft, noun, given)
    for noun, predicate in chosen.items():
        draft.quantify(noun, predicate)


def _needs_quantifier(draft: Draft, noun: int) -> bool:
    """Not so a conjunct that shares one, as in `the founder and chairman`."""
    if draft.categories[noun] == "q" or draft.nodes[noun].predicate.endswith("_q"):
        return False  # some notations give a quantifier its noun's type
    return draft.nodes[noun].type in ("x", "i", "u", "") and not any(
        draft.categories[edge.source] == "c" and edge.source in draft.quantifiers
        for edge in draft.incoming[noun]
    )


def _concrete(draft: Draft, noun: int, given: str) -> str:
    category, properties = draft.categories[noun], draft.properties[noun]
    if category in _FUSED:
        fused = {"universal_q": "every_q", "no_q": "_no_q", "any_q": "_any_q"}
        return "_some_q" if given in _UNSPECIFIC else fused.get(given, given)
    is_plural, is_mass = properties.get("NUM") == "pl", properties.get("IND") == "-"
    modifiers = draft.heads(noun, "ARG1")
    is_counted = not QUANTITIES.isdisjoint(modifiers)
    if given == "which_q" and category != "n":
        return given  # as in `how` and `why`
    if given in _SAID:
        is_plural = is_plural or (is_counted and "NUM" not in properties)
        return _SAID[given][1 if is_plural else 2 if is_mass else 0]
    if category in _USUAL:
        return _USUAL[category]
    if "poss" in modifiers:
        return "def_explicit_q"
    governors = draft.heads(noun, "ARG2")
    if "compound" in governors:
        return _BARE
    if given in _DEFINITE or _is_singled_out(draft, noun):
        return "_the_q"
    if is_plural or is_mass or is_counted or category != "n" or _may_be_mass(draft, noun):
        return _BARE
    if given in _INDEFINITE or "_be_v_there" in modifiers or "_be_v_id" in governors:
        return "_a_q"
    return "_the_q"  # which suits a noun of any kind and number


def _may_be_mass(draft: Draft, noun: int) -> bool:
    """The grammar leaves `IND` off such a noun, which shows if other nouns have it."""
    own = draft.properties[noun]
    is_open = "IND" not in own and "NUM" in own and "PERS" in own
    return is_open and any("IND" in properties for properties in draft.properties)


def _is_singled_out(draft: Draft, noun: int) -> bool:
    """Whether it has an ordinal or a superlative."""
    return any(
        draft.categories[edge.source] == "ord" or "superl" in draft.heads(edge.source, "ARG1")
        for edge in draft.incoming[noun]
        if edge.role == "ARG1" and edge.post != "NEQ"
    )
