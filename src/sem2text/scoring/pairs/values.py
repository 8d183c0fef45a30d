"""Bounds on an amount, decimals, dates and clock times: each must keep its value in the text."""

import random
import re
from decimal import Decimal
from functools import partial

from sem2text.drs.structure import (
    DRS,
    Condition,
    Referent,
    concept,
    constant,
    constant_text,
    gives_constant,
    unused_terms,
)
from sem2text.scoring.pairs import Pair, Side, concepts_of, conditions_of
from sem2text.scoring.pairs.formulas import Event
from sem2text.scoring.pairs.negation import count_negations
from sem2text.scoring.pairs.numbers import MONTHS, in_digits, time_pattern
from sem2text.scoring.pairs.operators import side_of
from sem2text.scoring.pairs.spelling import PAST
from sem2text.scoring.pairs.tense import PRESENT
from sem2text.scoring.pairs.writing import PMB_4, PMB_5, drs_of

DECIMAL, DATE, CLOCK_TIME = "decimal", "date", "clock time"
BOUNDS = {"less than": "LES", "more than": "MOR", "about": "APX"}
AMOUNT_EDITS, TIME_EDITS = (*BOUNDS, DECIMAL), (DATE, CLOCK_TIME)

_BOUND_WORDS = {  # before the number; `almost` and `at least` say something else
    "LES": "(?:less|fewer|younger|shorter) than|under|below",
    "MOR": "(?:more|greater|older|longer) than|over|above|upwards of|in excess of",
    "APX": "about|around|approximately|roughly|some|circa|more or less|close to|estimated",
    "": "almost|nearly|at least|at most|up to",
}


def says_amount(value: Decimal, comparison: str, text: str) -> bool:
    """Whether the text has this number and no other, with the bound that the comparison gives."""
    words = in_digits(text)
    said = [n for n in re.finditer(r"(?<= )\d+(?:\.\d+)?(?= )", words) if n[0] != "1"]  # `that one`
    if [Decimal(number[0]) for number in said] != [value] or count_negations(text, ()):
        return False
    before, after = words[: said[0].start()], words[said[0].end() :]
    found = {
        name
        for name, bound in _BOUND_WORDS.items()
        if re.search(rf" (?:{bound}) (?:an? |[$£€] )?$", before)
    }
    if re.match(r"(?: \S+)?(?: ,)? (?:or so|odd|more or less) ", after):
        found.add("APX")
    elif re.match(r"(?: \S+)? or (?:more|less|fewer) ", after):
        found.add("")
    return found == {comparison} - {"EQU"}


def says_date(day: int, month: int, year: int | None, text: str) -> bool:
    """Whether the text has the date, with the day beside its month, and no other number."""
    name = MONTHS[month - 1].lower()
    name = rf"(?:{name}|{name[:3]}(?: \.)?)"
    patterns = [f" (?:{day} (?:(?:day )?of )?{name}|{name} (?:the )?{day}) "]
    if year:
        century, rest = divmod(year, 100)
        patterns += [f" (?:{year}|{century} (?:oh )?{rest}) "]
    return _are_only_numbers(patterns, text)


def says_clock_time(hour: int, minute: int, text: str) -> bool:
    wrong_half = "afternoon|evening" if hour < 12 else "morning"
    return not re.search(wrong_half, text) and _are_only_numbers([time_pattern(hour, minute)], text)


def _are_only_numbers(patterns: list[str], text: str) -> bool:
    rest = in_digits(text)
    for pattern in patterns:
        rest, found = re.subn(pattern, " ", rest, count=1)
        if not found:
            return False
    return not re.search(r"\d|\b(?:half|quarter)\b", rest)


def exact_amount(drs: DRS) -> Condition | None:
    """The condition with the DRS's only number, if that is an amount above 1, and has no bound."""
    conditions = conditions_of(drs)
    numbers = [
        c
        for c in conditions
        if gives_constant(c)
        if re.search(r"\d", in_digits(re.sub(r"\.[nvar]\.\d+$", "", constant_text(c.arguments[1]))))
    ]
    if len(drs.boxes) > 1 or len(numbers) != 1:
        return None
    (amount,) = numbers
    variable, value = amount.arguments[0], constant_text(amount.arguments[1])
    is_amount = amount.name == "Quantity" or (
        amount.name == "EQU" and concepts_of(drs).get(variable) == ("quantity", "n")
    )
    is_free = not any(
        c != amount and variable in c.arguments and (c.name.isupper() or c.name.startswith("Sub"))
        for c in conditions
    )
    return amount if is_amount and is_free and value.isdecimal() and int(value) > 1 else None


def amount_pair(kind: str, drs: DRS, amount: Condition, rng: random.Random) -> Pair:
    """Bound the amount, or make it a decimal, in any of the ways in which the PMB writes one."""
    old = Decimal(constant_text(amount.arguments[1]))
    if kind == DECIMAL:
        digits = rng.choice(["5", "5", "5", "25", "75", "05", str(rng.randint(1, 9))])
        new, comparison = Decimal(f"{rng.choice([rng.randrange(13), old])}.{digits}"), "EQU"
    else:
        new, comparison = rng.choice([old, Decimal(10 * rng.randint(1, 30))]), BOUNDS[kind]
    # The links from the counted thing or its quantity to the number, with a quantity between two.
    names = [comparison, *["EQU"] * (kind != DECIMAL and rng.random() < 0.5)]
    if comparison == "MOR" and re.fullmatch("24|200+", str(new)):
        names = ["MOR", "EQU"]  # `MOR 200` alone is `hundreds`
    if amount.name == "Quantity":
        names = ["Quantity", *names * (kind != DECIMAL or rng.random() < 0.5)]
    unused = unused_terms("x", {referent.variable for referent in drs.referents})
    added = [next(unused) for _ in names[1:]]
    terms = [amount.arguments[0], *added, constant(str(new))]
    links = [Condition(amount.pointer, n, (terms[k], terms[k + 1])) for k, n in enumerate(names)]
    links += [concept(amount.pointer, variable, '"quantity.n.01"') for variable in added]
    edited = drs.with_conditions(
        lambda _, box: (c for old in box.conditions for c in (links if old == amount else [old]))
    )._replace(referents=(*drs.referents, *(Referent(v, amount.pointer) for v in added)))
    return Pair(
        kind,
        Side(drs, f"exactly {old}", partial(says_amount, old, "EQU")),
        Side(edited, f"{kind} {new}", partial(says_amount, new, comparison)),
    )


def time_pair(kind: str, clause: Event, rng: random.Random) -> Pair | None:
    """Give a past or future event a date or a clock time."""
    if not clause.is_verb or clause.tense == PRESENT or re.search(r"\d", in_digits(str(clause))):
        return None
    if kind == DATE:
        day, month = rng.randint(1, 30), rng.choice([1, *range(3, 13)])
        start = 1850 if clause.tense == PAST else 2030
        year = rng.choice([None, *rng.sample(range(start, start + 170), 2)])
        fields = rng.sample([("DayOfMonth", str(day)), ("MonthOfYear", str(month))], 2)
        fields += [("YearOfCentury", str(year))] if year else []
        accepts = partial(says_date, day, month, year)
    else:
        hour, minute = rng.randrange(24), rng.choice([0, 15, 30, 45, *rng.sample(range(60), 4)])
        fields = [("ClockTime", f"{hour:02}:{minute:02}")]
        accepts = partial(says_clock_time, hour, minute)
    drs = drs_of(clause._replace(time=tuple(fields)), rng.choice([PMB_4, PMB_5]))
    after = Side(drs, ", ".join(map(" ".join, fields)), accepts)
    return Pair(kind, side_of(clause), after, is_rewritten=True)
