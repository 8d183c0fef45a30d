"""Numbers, amounts, dates and clock times."""

import re
from decimal import Decimal

from sem2text.data.reducing import lexicon
from sem2text.data.reducing.draft import BEFORE, Concept, Constant
from sem2text.data.reducing.sentence import Item, Sentence, UnfitError

TIME = "time.n.08"
DATES = {"dofw": "DayOfWeek", "dofm": "DayOfMonth", "mofy": "MonthOfYear", "yofc": "YearOfCentury"}

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,6})?")
_AFTER_HOUR = re.compile(r"( o'clock|:[0-5][0-9]| thirty)?( ?[ap]\.?m\b)?", re.IGNORECASE)
_DATE_LINKS = ("of_p", "_of_p", "compound", "appos", "loc_nonsp", "_at_p_temp", "_on_p_temp")


def add_dates(sentence: Sentence) -> None:
    """The parts of a date are constants of one time."""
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
    name = item.constant.lower()[:3]
    if item.kind == "mofy" and name in _MONTHS:
        return str(_MONTHS.index(name) + 1)
    if item.kind == "dofw" and (days := [day for day in _DAYS if day[:3] == name]):
        return days[0]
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
    """Called when the nouns have their referents."""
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
            value = sentence.introduce(degree, "quantity.n.01", BEFORE)
            exact = sentence.draft.concept("quantity.n.01", degree.start).add("EQU", number)
            value.add(lexicon.APPROXIMATORS[degree.lemma], exact)
    if noun.lemma in lexicon.UNITS:
        start = min(noun.start, number.spans[0][0]) if number.spans else noun.start
        counted = sentence.draft.concept("measure.n.02", start, BEFORE).add("Unit", counted)
        sentence.referents[noun] = counted
    sentence.merge(item, counted.add("Quantity", value))
