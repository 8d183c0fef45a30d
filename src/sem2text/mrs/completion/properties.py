"""The properties that the ERG 2025 gives nouns, events, negations and attributive modifiers."""

from sem2text.mrs.completion.draft import Draft, Properties

# Values that leave everything open, of which the treebank has only `PROG bool`.
_OPEN = frozenset({
    ("GEND", "gender"), ("IND", "bool"), ("MOOD", "mood"), ("NUM", "number"), ("PERF", "bool"),
    ("PERS", "pers"), ("PERS", "person"), ("PT", "notpro"), ("PT", "pt"), ("SF", "sf"),
    ("SF", "sforce"), ("TENSE", "tense"),
})  # fmt: skip
_PLAIN = {"MOOD": "indicative", "PERF": "-", "PROG": "-", "SF": "prop", "TENSE": "untensed"}
_EVENTS = frozenset({"a", "compound", "modal", "neg", "p", "poss", "v"})
_UNTIMED = frozenset({"c", "subord", "unknown"})
_NAMES = frozenset({"basic_numbered_hour", "dofm", "dofw", "mofy", "named", "named_n", "yofc"})
_COUNTING = frozenset({"_a_q", "_another_q", "_each_q", "_every_q"})
_ASKING = frozenset({"_which_q", "which_q"})
# The treebank's `can't` and its like have an untensed negation.
_CONTRACTED = frozenset({"_can_v_modal", "_could_v_modal", "_should_v_modal", "_would_v_modal"})

_MODIFIED = frozenset({"c", "n", "named", "named_n", "nominalization"})
# What can modify an adjective that stays before its noun, unless it has a complement.
_DEGREES = frozenset({"a", "comp", "comp_equal", "more_comp", "superl", "x"})
# These have `PROG -` beside a noun by rights: quantities, and adverbs that follow it.
_NOT_ATTRIBUTIVE = frozenset({
    "a+couple", "a+couple+of", "a+few", "abroad", "again", "ago", "ahead", "alike", "aloft",
    "alone", "also", "apiece", "aside", "available", "away", "each", "else", "etc", "galore",
    "here", "however", "or+so", "outstanding", "several", "some", "there", "too", "yet",
})  # fmt: skip


def complete_properties(draft: Draft) -> None:
    """Bare graphs stay bare: a model guesses their properties better than a rule."""
    combinations = {node.properties for node in draft.graph.nodes}
    pairs = {pair for combination in combinations for pair in combination}
    if not pairs:
        return
    if not _OPEN.isdisjoint(pairs):
        for i, properties in enumerate(draft.properties):
            draft.replace_properties(i, dict(p for p in properties.items() if p not in _OPEN))
    names = {name for name, _ in pairs - _OPEN}
    is_abridged = _is_abridged(draft)
    _complete_nouns(draft, is_abridged)
    if "TENSE" not in names:
        return
    if "neg" in draft.categories:
        _share_with_negations(draft, is_abridged)
    if is_abridged:
        # Without any `SF`, a model can tell better than a rule which clause does the asking.
        asks = "SF" not in names and any(node.predicate in _ASKING for node in draft.nodes)
        _fill_events(draft, {k: v for k, v in _PLAIN.items() if k != "SF" or not asks})
    _settle_clauses(draft)
    _lower_perfects(draft)
    if is_abridged or ("PROG", "bool") not in pairs:
        _mark_attributives(draft, is_abridged)


def _is_finite(properties: Properties) -> bool:
    return properties.get("TENSE", "untensed") != "untensed"


def _is_abridged(draft: Draft) -> bool:
    """Whether defaults are left out. The grammar leaves out some too, but never these."""
    for properties in draft.properties:
        if "TENSE" in properties:
            if "MOOD" not in properties or "SF" not in properties:
                return True
            if ("PROG" in properties) != ("PERF" in properties):
                return True
        elif "NUM" in properties and "PERS" not in properties:
            return True
    top = draft.graph.top
    return (
        top is not None
        and draft.categories[top] == "v"
        and "ARG1" in draft.outgoing[top]
        and "TENSE" in draft.properties[top]
        and not any("PROG" in properties for properties in draft.properties)
    )


def _complete_nouns(draft: Draft, is_abridged: bool) -> None:
    for i, category in enumerate(draft.categories):
        properties = draft.properties[i]
        if category == "n":
            if is_abridged and properties.get("NUM") == "pl":
                draft.fill(i, IND="+")
            elif is_abridged and draft.quantifier(i) in _COUNTING:
                draft.fill(i, IND="+", NUM="sg")
        elif category in _NAMES:
            if is_abridged and "NUM" in properties:
                draft.fill(i, IND="+")
            elif category == "named" and not properties:
                draft.fill(i, IND="+", NUM="sg", PERS="3")
        elif category == "pron" and properties and (is_abridged or "PT" not in properties):
            draft.fill(i, PERS="3", PT="std")
            is_personal = properties.get("GEND") != "n" and properties.get("PT") != "zero"
            if is_personal and "poss" not in draft.heads(i, "ARG2"):
                draft.fill(i, IND="+")
        if is_abridged and "NUM" in draft.properties[i]:
            draft.fill(i, PERS="3")


def _share_with_negations(draft: Draft, is_abridged: bool) -> None:
    """A negation has the properties of what it negates, whichever of the two was given them."""
    for i, category in enumerate(draft.categories):
        negated = draft.argument(i, "ARG1") if category == "neg" else None
        if negated is None:
            continue
        own = draft.properties[i]
        if not _is_finite(own) and (clause := _clause_under(draft, negated)) is not None:
            _share(draft, negated, clause)
        other = draft.properties[negated]
        if other.get("SF") == "comm":
            continue  # see `_settle_clauses`
        if _is_finite(other) and not _is_finite(own):
            if "TENSE" not in own or draft.nodes[negated].predicate not in _CONTRACTED:
                _share(draft, i, negated)
        elif _is_finite(own) and not _is_finite(other):
            # The grammar itself leaves a perfect untensed, and a copula without aspect.
            if other.get("PERF") == "-" or (is_abridged and other.get("PERF") != "+"):
                _share(draft, i, negated)
        elif not own and draft.categories[negated] == "v" and other.get("PROG") == "-":
            draft.replace_properties(i, {**other, "SF": "prop"})


def _clause_under(draft: Draft, position: int) -> int | None:
    """The finite clause of an untensed adjective or adverb, as in `not evident that it works`."""
    edge = draft.outgoing[position].get("ARG1")
    if draft.categories[position] != "a" or _is_finite(draft.properties[position]) or not edge:
        return None
    return edge.target if edge.post == "H" and _is_finite(draft.properties[edge.target]) else None


def _share(draft: Draft, negation: int, negated: int) -> None:
    """Give both the values that either has, preferring those that are no defaults."""
    own, other = draft.properties[negation], draft.properties[negated]
    marked = {name: value for name, value in own.items() if value != _PLAIN.get(name)}
    marked |= {name: value for name, value in other.items() if value != _PLAIN.get(name)}
    for position in (negation, negated):
        draft.replace_properties(position, {**own, **other, **marked})
        if draft.nodes[position].type in ("i", "u"):
            draft.nodes[position] = draft.nodes[position]._replace(type="e")


def _fill_events(draft: Draft, defaults: Properties) -> None:
    omits_untensed = all(properties.get("TENSE") != "untensed" for properties in draft.properties)
    for i, category in enumerate(draft.categories):
        node, properties = draft.nodes[i], draft.properties[i]
        is_event = node.type == "e" if node.type else category in _EVENTS
        if not is_event and "TENSE" not in properties:
            continue
        is_untimed = not omits_untensed and "SF" in properties and category != "v"
        if "TENSE" not in properties and (is_untimed or _stays_open(draft, i)):
            draft.fill(i, SF="prop")
        elif not _is_finite(properties) and _lacks_aspect(draft, i):
            draft.fill(i, **{k: v for k, v in defaults.items() if k not in ("PERF", "PROG")})
            if "PROG" in properties:
                draft.fill(i, PERF="-")
        else:
            subject = draft.argument(i, "ARG1")
            is_unsaid = subject is not None and draft.properties[subject].get("PT") == "zero"
            if is_unsaid and _is_finite(properties) and i == draft.graph.top:
                draft.fill(i, SF="comm")
            draft.fill(i, **defaults)


def _stays_open(draft: Draft, position: int) -> bool:
    """Whether the grammar gives this event no tense: it joins clauses, or has one in its scope."""
    if draft.categories[position] in ("modal", "neg", "v"):
        return False
    arguments = draft.outgoing[position].values()
    if draft.categories[position] == "card":
        return not arguments  # a factor, as in `two million`
    return draft.categories[position] in _UNTIMED or any(
        edge.post in ("H", "HEQ") and _is_finite(draft.properties[edge.target])
        for edge in arguments
    )


def _lacks_aspect(draft: Draft, position: int) -> bool:
    """As an ellipsis does, and the verb of `a letter written in ink`."""
    patient = draft.outgoing[position].get("ARG2")
    if draft.categories[position] != "v" or not patient:
        return draft.categories[position].startswith("ellipsis")
    if draft.graph.icons is None:
        return patient.post == "EQ" and "ARG1" not in draft.outgoing[position]
    return patient.post == "EQ" and draft.is_passive(position)


def _settle_clauses(draft: Draft) -> None:
    """Choose the plainest value where a finite clause leaves its tense, aspect or force open."""
    for i, properties in enumerate(draft.properties):
        if not _is_finite(properties):
            continue
        if properties.get("PROG") == "bool":
            draft.assign(i, PROG="-")
        negations = [e.source for e in draft.incoming[i] if draft.categories[e.source] == "neg"]
        if properties.get("SF") == "comm":
            for negation in negations:
                draft.replace_properties(negation, {})
                draft.nodes[negation] = draft.nodes[negation]._replace(type="i")
        elif draft.graph.top in (i, *negations):
            # Further down, these values mark a subjunctive or a clause without `that`.
            is_vague = properties["TENSE"] == "tensed" and _is_full_clause(draft, i)
            for position in (i, *negations):
                if properties.get("SF") == "prop-or-ques":
                    draft.assign(position, SF="prop")
                if is_vague:
                    draft.assign(position, TENSE="pres")


def _lower_perfects(draft: Draft) -> None:
    """A modal's perfect is said by its verb, as in `must have swum`."""
    for i, node in enumerate(draft.nodes):
        if node.predicate.endswith("_v_modal") and draft.properties[i].get("PERF") == "+":
            verb = draft.argument(i, "ARG1")
            if verb is not None and draft.properties[verb].get("PERF") == "-":
                draft.assign(verb, PERF="+")


def _is_full_clause(draft: Draft, position: int) -> bool:
    """Modals are `tensed` in the treebank, and so are clipped sentences and `name: value`."""
    if draft.categories[position] not in ("a", "p", "v"):
        return False
    subject = draft.argument(position, "ARG2" if draft.is_passive(position) else "ARG1")
    return (
        subject is not None
        and "TENSE" not in draft.properties[subject]
        and draft.properties[subject].get("PT") != "zero"
        and draft.nodes[position].predicate != "_colon_v_id"
    )


def _mark_attributives(draft: Draft, is_abridged: bool) -> None:
    """Give `PROG bool` to modifiers that stand before their noun. `PROG -` puts them after it."""
    for i, category in enumerate(draft.categories):
        if category in ("a", "v") or (category == "ord" and is_abridged):
            is_unmarked = draft.properties[i].get("PROG", "-" if is_abridged else "") == "-"
            if is_unmarked and _is_attributive(draft, i):
                draft.assign(i, PROG="bool")
                draft.fill(i, PERF="-")


def _is_attributive(draft: Draft, position: int) -> bool:
    properties, arguments = draft.properties[position], draft.outgoing[position]
    if _is_finite(properties) or position == draft.graph.top:
        return False
    edge = arguments.get("ARG2" if draft.categories[position] == "v" else "ARG1")
    if edge is None or len(arguments) > 1 or edge.post not in ("EQ", ""):
        return False
    if draft.categories[edge.target] not in _MODIFIED or draft.nodes[edge.target].type == "e":
        return False
    if draft.categories[position] == "v" and not draft.is_passive(position):
        return False
    if draft.nodes[position].predicate[1:].partition("_")[0] in _NOT_ATTRIBUTIVE:
        return False
    return all(_keeps_in_front(draft, other.source) for other in draft.incoming[position])


def _keeps_in_front(draft: Draft, modifier: int) -> bool:
    category = draft.categories[modifier]
    if category == "c":
        return modifier != draft.graph.top and not draft.incoming[modifier]
    return category == "compound" or (
        category in _DEGREES and "ARG2" not in draft.outgoing[modifier]
    )
