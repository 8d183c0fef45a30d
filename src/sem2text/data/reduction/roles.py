"""Arguments, modifiers, prepositions and the abstract links between nouns as the PMB's roles."""

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.concepts import PERSON, QUANTITY, TIME, is_title
from sem2text.data.reduction.sentence import Concept, Item, Sentence
from sem2text.lang import wordnet


def add_roles(sentence: Sentence) -> None:
    for item in sentence.items:
        subject, concept = item.arguments.get("ARG1"), item.concept
        if concept and concept.name == "be.v.03" and item.kind != "v" and subject:
            _add_link(sentence, item, concept.add("Theme", sentence.host(subject)))
        elif item.predicate in lexicon.DEGREES and subject:
            _add_degree(sentence, item, subject)
        elif concept:
            _add_arguments(sentence, item, concept)
        elif item.predicate == "_which_q":
            sentence.host(item).add("Name", "?", sentence.say(item.spans))
        elif not subject:
            continue
        elif item.kind == "ord" and item.constant:
            sentence.host(subject).add(
                "Order", item.constant.rstrip("stndrh") or item.word, sentence.say(item.spans)
            )
        elif item.word in lexicon.AMOUNTS and item.kind.endswith("a"):
            amount = lexicon.AMOUNTS[item.word]
            sentence.host(subject).add("Quantity", amount, sentence.say(item.spans))
        elif item.joiner() not in ("and", "or") and not is_connective(item):
            # In "put it on the table", the phrase says where the putting ends.
            verbs = [u for u in item.users if u.kind == "v" and u.concept and item.kind == "p"]
            _add_link(sentence, item, sentence.host(verbs[0] if verbs else subject))


def is_finite(clause: Item) -> bool:
    return any(item.tense for item in clause.chain())


def is_connective(item: Item) -> bool:
    """Whether it joins two clauses by a discourse relation."""
    is_known = item.predicate in lexicon.CONNECTIVES or item.kind == "implicit_conj"
    clauses = [item.arguments.get(role) for role in ("ARG1", "ARG2")]
    return (is_known or item.joiner() == "and") and all(c and is_finite(c) for c in clauses)


def _add_arguments(sentence: Sentence, item: Item, concept: Concept) -> None:
    is_modifier = ".r." in concept.name or concept.name == QUANTITY
    for name, argument in item.arguments.items():
        if name == ("ARG1" if "ARG1" in item.arguments else "MOD") and is_modifier:
            _modify(item, concept, sentence.host(argument))
        elif name != "MOD" and not (name in item.scopal and is_finite(argument)):
            for value in argument.heads():
                if value is not concept and item.joiner() == "or":
                    value.add("EQU", concept)
                elif value is not concept and item.kind not in ("times", "plus"):
                    concept.add(_role(item, name, argument), value)
    for word in item.sense.split("-"):  # the preposition of `turn into`
        if word in lexicon.SELECTED and (start := sentence.text.find(f" {word} ", item.end)) > 0:
            sentence.say(((start + 1, start + 1 + len(word)),))


def _modify(item: Item, concept: Concept, host: Concept) -> None:
    if host is concept:
        return
    numerals = [u.concept for u in host.owner.users if u.concept and u.concept.name == QUANTITY]
    if item.word in lexicon.APPROXIMATORS and host.name != QUANTITY and numerals:
        host = numerals[0]
    if concept.name == QUANTITY:
        host.add("Quantity", concept)
    elif host.name == QUANTITY and item.word in lexicon.APPROXIMATORS:
        # The numeral's referent becomes the rough amount, and this one the exact number.
        concept.name, concept.roles, host.roles = QUANTITY, host.roles, []
        concept.spans, host.spans = host.spans, concept.spans
        concept.place, host.place = host.place, concept.place
        host.add(lexicon.APPROXIMATORS[item.word], concept)
    else:
        host.add("Degree" if item.kind == "x" or ".a." in host.name else "Manner", concept)


def _role(item: Item, name: str, argument: Item) -> str:
    if item.joiner():
        return "Sub"
    if item.is_entity:
        return "SubOf" if item.kind == "part_of" else "Of" if is_title(item) else "PartOf"
    if item.kind != "v":
        is_feeling = item.lemma in lexicon.FEELINGS
        roles = ("Experiencer", "Stimulus") if is_feeling else ("AttributeOf", "Theme")
        return roles[name != "ARG1"]
    subject, direct = lexicon.FRAMES.get(item.lemma, "Agent Theme").split()
    if name == "ARG1" and name not in item.scopal:
        has_object = "ARG2" in item.arguments and "ARG2" not in item.scopal
        return subject if has_object else lexicon.INTRANSITIVES.get(item.lemma, subject)
    if name in item.scopal:
        return "Result" if argument.kind == "a" else "Topic" if name > "ARG2" else direct
    selected = lexicon.SELECTED.get(item.sense.partition("-")[0])
    if name != "ARG2":
        return selected or ("Theme" if direct == "Recipient" else "Recipient")
    if item.sense in ("with", "from", "about") and "ARG3" not in item.arguments:
        return selected or direct
    return "Patient" if item.sense == "cause" and direct == "Theme" else direct


def _add_degree(sentence: Sentence, item: Item, quality: Item) -> None:
    degree = host = sentence.host(quality)
    word = lexicon.DEGREES[item.predicate]
    is_ending = item.spans == quality.spans
    if item.word == word != quality.word or (is_ending and not host.name.startswith(item.word)):
        degree = item.concept or sentence.add(f"{word}.r.01", item, () if is_ending else item.spans)
        host.add("Degree", degree)
    item.concept = degree
    if "ARG2" in item.arguments:
        if degree is not host and "ARG1" in quality.arguments:
            degree.add("Theme", sentence.host(quality.arguments["ARG1"]))
        for value in item.arguments["ARG2"].heads():
            degree.add("Co-Theme", value)


def _add_link(sentence: Sentence, item: Item, host: Concept) -> None:
    """Add a preposition, a conjunction or an abstract link, from its host to its object."""
    values = item.arguments["ARG2"].heads() if "ARG2" in item.arguments else []
    values = [value for value in values if value is not host]
    if not values:
        return
    value, noun = values[0], values[0].owner
    spans = sentence.say(item.spans) if item.lemma else ()
    role = lexicon.LINKS.get(item.predicate) or lexicon.LINKS.get(item.lemma, "")
    is_time = value.name == TIME or "file:noun.time" in wordnet.classes(value.name)
    if item.lemma in lexicon.TIMES:
        if item.lemma == "ago":
            value.add("TAB", "now", spans)
        host.add("Time", sentence.add(TIME, item, spans).add(lexicon.TIMES[item.lemma], value))
    elif item.lemma in lexicon.PLACES and not is_time:
        place = sentence.add("location.n.01", item, spans)
        host.add("Location", place.add(lexicon.PLACES[item.lemma], value))
    elif item.lemma == "when":
        value.add("TIN", host)
    elif spans and item.word.islower() and (not role or item.sense == "subord"):
        host.add(item.word.replace(" ", "_").replace("%", ""), value, spans)
    else:
        if item.kind == "compound" and is_title(noun) and host.owner.kind == "named":
            role = "Role" if noun.surface.islower() else "Title"
        elif role in ("User", "PartOf") and is_title(host.owner):
            role = "Of"
        elif is_time:
            role = "Time" if item.kind == "compound" else lexicon.FOR_TIMES.get(role, role)
        elif item.kind == "loc_nonsp" and noun.lemma in ("percent", "dollar", "cent", "point"):
            role = "Extent"
        elif value.name != PERSON and noun.kind not in ("pron", "named"):
            role = lexicon.FOR_THINGS.get(role, role)
        for value in values:
            host.add(role or "Theme", value)
