"""Arguments, possessives, compounds, degrees and prepositions as the PMB's roles."""

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.events import DEGREES, RELATIONS, clause_start, is_finite
from sem2text.data.reduction.nouns import PARTICIPANTS, TIME
from sem2text.data.reduction.sentence import Concept, Constant, Item, Rank, Sentence, UnfitError

_KINDS_WITH_ROLES = ("v", "a", "x", "n", "part_of", "c", "implicit_conj")


def _value_of(sentence: Sentence, item: Item) -> Concept | Constant:
    """A node's referent, or a constant for `my` and `myself`, which have none."""
    if item.kind == "pron" and item not in sentence.referents:
        return Constant(PARTICIPANTS[item.properties["PERS"]], item.spans)
    return sentence.referent(item)


def add_arguments(sentence: Sentence) -> None:
    for item in sentence.items:
        concept = sentence.referents.get(item)
        if concept is None or item.kind not in _KINDS_WITH_ROLES:
            continue
        for name, argument in item.arguments.items():
            if name == "MOD" or sentence.referents.get(argument.head) is concept:
                continue
            if name == "ARG1" and concept.name.endswith(".r.01"):
                is_degree = item.kind == "x" or argument.kind == "a"
                sentence.referent(argument).add("Degree" if is_degree else "Manner", concept)
            elif item.embeds(name) and is_finite(argument):
                _add_proposition(sentence, item, argument)
            elif item.embeds(name) and argument.kind == "p" and argument not in sentence.referents:
                argument.arguments["ARG1"] = item  # "put it on the table": where the putting ends
            elif item.lemma in lexicon.COLOURS and item.kind == "a" and not item.tense:
                sentence.referent(argument).add("Colour", concept)
            else:
                concept.add(_role(item, name), _value_of(sentence, argument))


def _role(item: Item, name: str) -> str:
    if item.kind in ("c", "implicit_conj"):
        return "Sub"
    if item.kind in ("n", "part_of"):
        return "Of" if item.kind == "n" else "SubOf"
    if item.kind != "v":
        is_feeling = item.lemma in lexicon.FEELINGS
        roles = ("Experiencer", "Stimulus") if is_feeling else ("AttributeOf", "Theme")
        return roles[name != "ARG1"]
    subject, direct = lexicon.FRAMES.get(item.lemma, "Agent Theme").split()
    present = {*item.arguments, *item.unexpressed}
    has_object = "ARG2" in present and not item.embeds("ARG2")
    if name == "ARG1":
        return subject if has_object else lexicon.INTRANSITIVES.get(item.lemma, subject)
    if item.embeds(name):
        return "Result" if item.arguments[name].kind == "a" else "Theme"
    selected = lexicon.SELECTED.get(item.sense.partition("-")[0])
    if name != "ARG2":
        return selected or ("Theme" if direct == "Recipient" else "Recipient")
    if item.sense in ("with", "from", "about") and "ARG3" not in present:
        return selected or direct
    return "Patient" if item.sense == "cause" and direct == "Theme" else direct


def _add_proposition(sentence: Sentence, item: Item, clause: Item) -> None:
    start = clause_start(clause, item)
    if start <= item.start:
        raise UnfitError("a clause comes before the verb that embeds it")
    box = sentence.draft.operator("ATTRIBUTION", (start, Rank.CLAUSE, 0))
    sentence.referents[item].add("Proposition", box)


def add_links(sentence: Sentence) -> None:
    """Add the roles for the abstract predicates between two nouns."""
    for item in sentence.waiting("poss", "compound", "appos"):
        head, other = item.argument("ARG1"), item.argument("ARG2")
        concept, value = sentence.referent(head), _value_of(sentence, other)
        sentence.done.add(item)
        if value is concept:
            continue
        if item.kind == "appos":
            concept.add("EQU", value)
        elif item.kind == "compound":
            concept.add("Title" if other.surface.lower() in lexicon.TITLES else "Theme", value)
        elif head.lemma in lexicon.RELATIVES:
            role = next((v for name, v in concept.roles if name == "Role"), concept)
            (role if isinstance(role, Concept) else concept).add("Of", value)
        else:
            concept.add("PartOf" if head.lemma in lexicon.BODY_PARTS else "User", value)


def add_degrees(sentence: Sentence) -> None:
    for item in sentence.waiting(*DEGREES):
        quality = item.argument("ARG1")
        word = DEGREES[item.predicate]
        if quality.lemma == "same":
            continue
        if quality.kind != "a" or item.modifiers:
            raise UnfitError("a word with no counterpart")
        if item.spans == quality.spans:
            degree = sentence.draft.concept(f"{word}.r.01", item.start, Rank.AFTER)
            sentence.merge(item, degree)
        elif item.surface.lower() == word:
            degree = sentence.introduce(item, f"{word}.r.01", Rank.BEFORE)
        else:
            raise UnfitError("a word with no counterpart")
        sentence.referent(quality).add("Degree", degree)
        if "ARG2" in item.arguments:
            degree.add("Theme", _value_of(sentence, quality.argument("ARG1")))
            degree.add("Co-Theme", _value_of(sentence, item.arguments["ARG2"]))
    for item in sentence.waiting("comp", "comp_equal"):  # "different from", "the same as"
        sentence.done.add(item)
        if "ARG2" in item.arguments:
            other = _value_of(sentence, item.arguments["ARG2"])
            sentence.referent(item.argument("ARG1")).add("Co-Theme", other)
    for item in sentence.waiting("measure"):
        quality, amount = item.argument("ARG1"), item.argument("ARG2")
        sentence.done.add(item)
        if amount.kind != "abstr_deg":
            sentence.referent(quality).add("Value", _value_of(sentence, amount))
        elif (how := sentence.settle(amount)) and quality.predicate not in lexicon.AMOUNTS:
            sentence.referent(quality).add("Value", Constant("?", how))


def add_prepositions(sentence: Sentence) -> None:
    for item in sentence.waiting(*RELATIONS):
        if item.inner:
            continue
        subject = item.argument("ARG1")
        if item in sentence.referents:  # the predicate of its clause
            host = sentence.referents[item].add("Theme", _value_of(sentence, subject))
        else:
            host = sentence.referent(subject)
        sentence.done.add(item)
        if item.kind == "p":
            sentence.say(item.spans)
        if "ARG2" not in item.arguments:
            _add_adverb(sentence, item, host)
        elif (value := _value_of(sentence, item.arguments["ARG2"])) is not host:
            time = sentence.times.get(item if item in sentence.referents else subject.head)
            _add_phrase(sentence, item, host, value, time)


def _add_adverb(sentence: Sentence, item: Item, host: Concept) -> None:
    """Add a preposition without an object, as in "go home" and "prices are up"."""
    if item.surface.lower() != item.lemma or not item.lemma.isalpha():
        raise UnfitError("a word with no counterpart")
    adverb = sentence.draft.concept(f"{item.lemma}.r.01", item.start, spans=item.spans)
    host.add("Destination" if item.sense == "dir" or item.lemma == "home" else "Manner", adverb)


def _add_phrase(
    sentence: Sentence, item: Item, host: Concept, value: Concept | Constant, time: Concept | None
) -> None:
    noun = item.arguments["ARG2"]
    is_date = isinstance(value, Concept) and value.name == TIME
    is_time = is_date or noun.lemma in lexicon.TIME_NOUNS or noun.kind in ("time_n", "season")
    if item.lemma in lexicon.PLACES and not is_time:
        place = sentence.draft.concept("location.n.01", item.start, spans=item.spans)
        host.add("Location", place.add(lexicon.PLACES[item.lemma], value))
    elif item.lemma in lexicon.TIMES:
        period = sentence.draft.concept(TIME, item.start, spans=item.spans)
        host.add("Time", period.add(lexicon.TIMES[item.lemma], value))
    elif item.lemma == "ago" and time and isinstance(value, Concept):
        time.add("TAB", value.add("TAB", Constant("now", item.spans)))
    else:
        role = _preposition_role(item, noun, is_time)
        is_qualified = any(modifier.kind == "a" for modifier in noun.modifiers)  # "early 1985"
        if role == "Time" and time and is_date and not is_qualified and isinstance(value, Concept):
            if noun.quantifier == "which_q":
                time.place = value.place
            sentence.unite(time, value)  # the PMB puts a clause's date on the referent of its tense
        else:
            host.add(role, value)


def _preposition_role(item: Item, noun: Item, is_time: bool) -> str:
    if item.kind == "loc_nonsp":
        return "Time" if is_time else "Location"
    if noun.kind == "reason":
        return "Causer"
    table = lexicon.PREPOSITIONS
    role = table.get(item.predicate) or table.get(item.lemma or item.kind.removesuffix("_p"))
    if role is None or (is_time and item.lemma in ("around", "within", "over", "through")):
        raise UnfitError("a preposition with no role")
    if is_time:
        temporal = {"Location": "Time", "Source": "Start", "Destination": "Finish"}
        return "Duration" if item.lemma == "for" else temporal.get(role, role)
    is_person = noun.kind in ("pron", "named", "person") or noun.lemma in lexicon.PEOPLE
    for_things = {"with": "Instrument", "for": "Goal"}
    return role if is_person else for_things.get(item.lemma, role)
