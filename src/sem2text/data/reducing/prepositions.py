"""Prepositions as the PMB's roles."""

from sem2text.data.reducing import lexicon
from sem2text.data.reducing.draft import Concept, Constant
from sem2text.data.reducing.events import RELATIONS
from sem2text.data.reducing.numbers import TIME
from sem2text.data.reducing.roles import value_of
from sem2text.data.reducing.sentence import Item, Sentence, UnfitError


def add_prepositions(sentence: Sentence) -> None:
    for item in sentence.waiting(*RELATIONS):
        if item.inner:
            continue
        subject = item.argument("ARG1")
        if item in sentence.referents:  # the predicate of its clause
            host = sentence.referents[item].add("Theme", value_of(sentence, subject))
        else:
            host = sentence.referent(subject)
        sentence.done.add(item)
        if item.kind == "p":
            sentence.say(item.spans)
        if "ARG2" not in item.arguments:
            _add_adverb(sentence, item, host)
        elif (value := value_of(sentence, item.arguments["ARG2"])) is not host:
            time = sentence.times.get(item if item in sentence.referents else subject.head)
            _add_phrase(sentence, item, host, value, time)


def _add_adverb(sentence: Sentence, item: Item, host: Concept) -> None:
    """As in "go home" and "prices are up"."""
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
        role = _role(item, noun, is_time)
        is_qualified = any(modifier.kind == "a" for modifier in noun.modifiers)  # "early 1985"
        if role == "Time" and time and is_date and not is_qualified and isinstance(value, Concept):
            if noun.quantifier == "which_q":
                time.place = value.place
            sentence.unite(time, value)  # the PMB puts a clause's date on the referent of its tense
        else:
            host.add(role, value)


def _role(item: Item, noun: Item, is_time: bool) -> str:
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
