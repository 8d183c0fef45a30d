"""Names, common nouns, pronouns, numbers and dates."""

import re
from decimal import Decimal

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.sentence import Concept, Constant, Item, Rank, Sentence, UnfitError
from sem2text.lang.english import MONTHS, WEEKDAYS

TIME = "time.n.08"
DATES = {"dofw": "DayOfWeek", "dofm": "DayOfMonth", "mofy": "MonthOfYear", "yofc": "YearOfCentury"}

# By their first three letters, which are all that the ERG's constants have.
_CALENDAR = {("mofy", month[:3].lower()): str(k) for k, month in enumerate(MONTHS, 1)}
_CALENDAR |= {("dofw", day[:3].lower()): day.lower() for day in WEEKDAYS}
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,6})?")
_AFTER_HOUR = re.compile(r"( o'clock|:[0-5][0-9]| thirty)?( ?[ap]\.?m\b)?", re.IGNORECASE)
_DATE_LINKS = ("of_p", "_of_p", "compound", "appos", "loc_nonsp", "_at_p_temp", "_on_p_temp")

PERSON, ENTITY = "person.n.01", "entity.n.01"
PARTICIPANTS = {"1": "speaker", "2": "hearer"}

_NAMES = ("named", "named_n", "holiday")
_GENDERS = {"m": "male.n.02", "f": "female.n.02", "n": ENTITY}
# Abstract nouns: the concept, and the role that holds the "?" of a question.
_ABSTRACT = {
    "person": (PERSON, "Name"),
    "thing": (ENTITY, "Name"),
    "generic_entity": (ENTITY, "Name"),
    "part_of": (ENTITY, "Name"),
    "place_n": ("location.n.01", "Name"),
    "time_n": (TIME, "EQU"),
    "reason": ("reason.n.01", "EQU"),
    "manner": ("manner.n.01", "EQU"),
}
# The PMB joins the compounds that WordNet lists, and those tend to start with a short word.
_LONGEST_JOINED = 6


def add_dates(sentence: Sentence) -> None:
    """Add each date as one time, with its parts as constants."""
    for item in sentence.waiting("basic_numbered_hour"):
        _add_clock_time(sentence, item)
    for item in sentence.waiting(*DATES):
        time = sentence.draft.concept(TIME, item.start)
        time.add(DATES[item.kind], Constant(_date_part(item), sentence.settle(item)))
        sentence.merge(item, time)
    for link in sentence.waiting(*_DATE_LINKS):
        times = {
            sentence.referents.get(link.arguments.get(role, link)) for role in ("ARG1", "ARG2")
        }
        parts = sorted(filter(None, times), key=lambda time: time.place)
        if len(parts) == 2 and not {*dict(parts[0].roles)} & {*dict(parts[1].roles)}:
            sentence.unite(*parts)


def _date_part(item: Item) -> str:
    if named := _CALENDAR.get((item.kind, item.constant.lower()[:3])):
        return named
    if not item.constant.isdecimal():
        raise UnfitError("an unusual number")
    return item.constant


def _add_clock_time(sentence: Sentence, item: Item) -> None:
    rest = _AFTER_HOUR.match(sentence.text, item.end)
    if not rest or not item.constant.isdecimal() or int(item.constant) > 12:
        raise UnfitError("an unusual number")
    minutes, half = (part.strip().lower() for part in rest.groups(""))
    # The PMB's times are on the 24-hour clock, and a bare small hour is usually in the afternoon.
    hour = int(item.constant) % 12
    hour += 12 * (half.startswith("p") if half else hour < 7)
    clock = f"{hour:02}" + (minutes if ":" in minutes else ":30" if minutes == "thirty" else ":00")
    time = sentence.draft.concept(TIME, item.start)
    time.add("ClockTime", Constant(clock, sentence.say(((item.start, rest.end()),))))
    for other in sentence.items:
        is_inside = item.start <= other.start and other.end <= rest.end()
        if (is_inside and other.kind != "loc_nonsp" and "RSTR" not in other.arguments) or (
            other.kind in ("plus_c", "minute_n") and not other.surface
        ):
            sentence.merge(other, time)


def add_numbers(sentence: Sentence) -> None:
    """Add numerals, amounts and ordinals. The nouns must have their referents."""
    for item in sentence.waiting("card", "times", "plus"):
        if any(user.kind in ("times", "plus") and role != "ARG1" for role, user in item.users):
            continue
        number = _number(sentence, item)
        if "ARG1" in item.arguments:
            _count(sentence, item, number)
        else:
            quantity = sentence.draft.concept("quantity.n.01", number.spans[0][0])
            sentence.merge(item, quantity.add("EQU", number))
    for item in sentence.waiting(*lexicon.AMOUNTS):
        is_asked = any(modifier.kind == "measure" for modifier in item.modifiers)
        if not item.argument("ARG1").is_entity or len(item.users) > is_asked:
            raise UnfitError("an unusual number")
        amount = "?" if is_asked else lexicon.AMOUNTS[item.predicate]
        _count(sentence, item, Constant(amount, sentence.settle(item)))
    for item in sentence.waiting("ord"):
        noun = sentence.referent(item.argument("ARG1"))
        noun.add("Order", Constant(item.constant, sentence.settle(item)))


def _number(sentence: Sentence, root: Item) -> Constant:
    """The value of a numeral such as `two hundred and five`."""
    parts = [root]
    for part in parts:
        if part.kind in ("times", "plus"):
            parts += [p for p in (part.argument("ARG2"), part.argument("ARG3")) if p not in parts]
    values: dict[Item, Decimal] = {}
    for part in reversed(parts):
        operands = [
            values[p] for role, p in part.arguments.items() if role > "ARG1" and p in values
        ]
        if part.kind == "card" and _NUMBER.fullmatch(digits := part.constant.replace(",", "")):
            values[part] = Decimal(digits)
        elif part.kind in ("times", "plus") and len(operands) == 2:
            first, second = operands
            values[part] = first * second if part.kind == "times" else first + second
        else:
            raise UnfitError("an unusual number")
    sentence.done.update(parts)
    span = (min(part.start for part in parts), max(part.end for part in parts))
    return Constant(f"{values[root].normalize():f}", sentence.say((span,)))


def _count(sentence: Sentence, item: Item, number: Constant) -> None:
    noun = item.argument("ARG1")
    counted = sentence.referent(noun)
    value: Constant | Concept = number
    for _, degree in item.users:
        if degree.lemma in lexicon.APPROXIMATORS and degree.kind != "p":
            value = sentence.introduce(degree, "quantity.n.01", Rank.BEFORE)
            exact = sentence.draft.concept("quantity.n.01", degree.start).add("EQU", number)
            value.add(lexicon.APPROXIMATORS[degree.lemma], exact)
    if noun.lemma in lexicon.UNITS:
        start = min(noun.start, number.spans[0][0]) if number.spans else noun.start
        counted = sentence.draft.concept("measure.n.02", start, Rank.BEFORE).add("Unit", counted)
        sentence.referents[noun] = counted
    sentence.merge(item, counted.add("Quantity", value))


def add_names(sentence: Sentence) -> None:
    """Add each name: its head with the capitalised modifiers that stand right before it."""
    nouns = list(sentence.waiting(*_NAMES, "n", "a"))
    ending_at = {noun.end: noun for noun in nouns}
    for head in reversed(nouns):
        if head in sentence.done or head.kind == "a" or not _is_in_name(head):
            continue
        parts = [head]
        while (word := ending_at.get(len(sentence.text[: parts[-1].start].rstrip(" .")))) and (
            _is_in_name(word) and word not in parts and _modifies(word, parts)
        ):
            parts.append(word)
        is_shortened = sentence.text.startswith(". ", head.end)
        span = (parts[-1].start, head.end + is_shortened)
        named = sentence.draft.concept(_named_concept(head), span[0])
        named.add("Name", Constant(sentence.text[slice(*span)], sentence.say((span,))))
        for part in parts:
            sentence.merge(part, named)


def _is_in_name(item: Item) -> bool:
    if item.surface.lower() in lexicon.TITLES:
        return False
    return item.surface[:1].isupper() and (item.kind in _NAMES or item.start > 0)


def _modifies(word: Item, parts: list[Item]) -> bool:
    links = [word, *(user for _, user in word.users if user.kind == "compound")]
    return any(link.arguments.get("ARG1") in parts for link in links)


def _named_concept(head: Item) -> str:
    """Guess from its context what a name names, which the ERG does not say."""
    for link in head.modifiers:
        if (title := link.arguments.get("ARG2", link).surface.lower()) in lexicon.TITLES:
            return lexicon.TITLES[title]
    if head.surface.lower() in lexicon.COMPANIES:
        return "company.n.01"
    if head.quantifier == "_the_q" or head.kind != "named" or head.surface.isupper():
        return "organization.n.01"
    if any(
        role == "ARG2" and user.lemma in ("in", "to", "from", "at") for role, user in head.users
    ):
        return "city.n.01"
    return "female.n.02" if head.properties.get("GEND") == "f" else "male.n.02"


def add_nouns(sentence: Sentence) -> None:
    for item in reversed(list(sentence.waiting("n", "season"))):
        if item not in sentence.done:
            _add_noun(sentence, item)
    for item in sentence.waiting(*_ABSTRACT):
        _add_abstract_noun(sentence, item)
    for item in sentence.waiting("_and_c", "implicit_conj"):
        is_listed = any(other.predicate == "_and_c" for other in item.arguments.values())
        if item.is_entity and (item.kind == "c" or is_listed):
            group = sentence.draft.concept(ENTITY, item.start, Rank.BEFORE)
            if item.kind == "c":
                group.spans = sentence.settle(item)
            sentence.merge(item, group)


def _add_noun(sentence: Sentence, item: Item) -> None:
    lemma = _noun_lemma(item)
    concept = sentence.introduce(
        item, lexicon.SPECIAL_CONCEPTS.get(item.predicate, f"{lemma}.n.01")
    )
    if lemma in lexicon.PEOPLE:
        person = sentence.draft.concept(PERSON, item.start, Rank.BEFORE)
        sentence.referents[item] = person.add("Role", concept)
    compounds = [link.argument("ARG2") for link in item.modifiers if link.kind == "compound"]
    for first in compounds:
        is_bare = first.kind == "n" and not first.modifiers and first not in sentence.done
        is_lexical = first.surface.lower() == first.lemma and len(first.lemma) <= _LONGEST_JOINED
        if is_bare and is_lexical and sentence.text[first.end : item.start] == " ":
            concept.name = f"{first.lemma}_{concept.name}"
            concept.spans = sentence.say(((first.start, item.end),))
            sentence.merge(first, sentence.referents[item])


def _noun_lemma(item: Item) -> str:
    lemma, word = (item.lemma or item.constant).lower().replace("+", "_"), item.surface.lower()
    if word in lexicon.TITLES:
        return word
    is_plural = item.properties.get("NUM") == "pl" and word[:1] == lemma[:1] and len(word) > 2
    if word.replace(" ", "_") != lemma and not is_plural and word not in ("$", "%"):
        raise UnfitError("a word is not spelled as its lemma")
    return lemma


def _add_abstract_noun(sentence: Sentence, item: Item) -> None:
    name, asked = _ABSTRACT[item.kind]
    words = [m for m in item.modifiers if m.spans == item.spans and m.kind in ("a", "p")]
    if item.kind in ("time_n", "place_n") and item.quantifier != "which_q":
        if not words:
            raise UnfitError("a word with no counterpart")
        concept = sentence.introduce(item, item.surface.lower().replace(" ", "_") + ".r.01")
        for word in words:
            sentence.merge(word, concept)
    elif item.quantifier == "which_q":
        sentence.introduce(item, name).add(asked, Constant("?", item.spans))
    elif item.kind in ("person", "thing") or item.quantifier.endswith("_dem"):
        sentence.introduce(item, name)
    else:  # its span is that of a number or an adjective, which has to account for the words
        sentence.merge(item, sentence.draft.concept(name, item.start))


def add_pronouns(sentence: Sentence) -> None:
    for item in sentence.waiting("pron"):
        person, kind = item.properties.get("PERS", ""), item.properties.get("PT")
        is_bound = kind == "refl" or any(user.kind == "poss" for _, user in item.users)
        name = _GENDERS.get(item.properties.get("GEND", ""), PERSON)
        if kind == "zero":
            hearer = sentence.draft.concept(PERSON, item.start, Rank.HEARER)
            sentence.merge(item, hearer.add("EQU", Constant("hearer")))
        elif person in PARTICIPANTS and is_bound:
            sentence.settle(item)  # it is a constant where it is used
        elif person in PARTICIPANTS:
            sentence.introduce(item, PERSON).add("EQU", Constant(PARTICIPANTS[person], item.spans))
        elif is_bound and (earlier := _antecedent(sentence, item, name)):
            sentence.settle(item)
            sentence.merge(item, earlier)
        elif kind == "refl":
            raise UnfitError("a word with no counterpart")
        else:
            earlier = _antecedent(sentence, item, name)
            concept = sentence.introduce(item, name)
            if earlier and item.surface in ("he", "she"):
                concept.add("EQU", earlier)


def _antecedent(sentence: Sentence, pronoun: Item, name: str) -> Concept | None:
    """The first subject that agrees with it."""
    for item in sentence.items:
        is_subject = any(role == "ARG1" and user.kind == "v" for role, user in item.users)
        if item.start < pronoun.start and is_subject and item in sentence.referents:
            concept = sentence.referents[item]
            is_plural = item.properties.get("NUM") == pronoun.properties.get("NUM") == "pl"
            if item.properties.get("PERS") == "3" and (concept.name == name or is_plural):
                return concept
    return None
