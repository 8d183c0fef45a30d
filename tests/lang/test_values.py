import random

import pytest

from sem2text.lang.english import readings
from sem2text.lang.values import is_number_word, says_value

# Each line is a role, a value, and phrases. What follows `+` comes after the constant's own words.
RIGHT = """
    Quantity 1: a; an+hour; One; once; a single; 1+.; one+second
    Quantity 2: twice; both; two+dozen eggs; two+quarters; a couple; two+five-star hotels
    Quantity 0: no; zero
    Quantity 05: 5; five; 05; fifth; $5; five+and a dog; five+to ten
    Quantity 24: two dozen; two+dozen
    Quantity 6: half a dozen
    Quantity 100: a hundred; hundred; one hundred+and two hundred; one hundred+and a dog
    Quantity 1205: twelve hundred and five; 1,205; one thousand two hundred five
    Quantity 200000: two hundred+thousand; 200+thousand
    Quantity 500000: half a million
    Quantity 2500000: 2.5 million; two and a half million; two point five million
    Quantity 2.5e+06: 2.5 million; 2.5e+06
    EQU 3.5: 3.5; 3.50; three and a half; three point five; three+hours and a half; 3 1/2; 3+.5
    EQU 1.5: an+hour and a half; one and a half
    EQU 0.5: half; half+an hour; a half; .5; 1/2
    Quantity 3/4: 3/4; three-fourths; three quarters+of a mile; 0.75
    EQU -5: -5; minus five
    Value 1-0: 1-0; one to nothing; 1+to 0; one nil
    Value 2-2: two all
    YearOfCentury 1905: 1905; nineteen oh five; 1905+two men; nineteen hundred and five
    YearOfCentury 1984: nineteen eighty-four
    YearOfCentury '196X': the 1960s; sixties; '60s; 1960's; 1960+s; nineteen sixties
    Decade 1860: 1860s
    MonthOfYear 09: September; Sept.; sep+5; 9+/11
    DayOfMonth 25: the 25th; twenty-fifth; 25+, 1990; twenty+fifth; 25+May; 25+/12
    DayOfWeek monday: Monday; Mondays; Mon.
    ClockTime 10:50: ten to eleven; ten fifty; 10.50; ten+minutes to 11; 10:50+in the morning
    ClockTime 15:30: half past three; 3:30 p.m.; 15:30; three thirty+in the afternoon
    ClockTime 14:00: 2 p.m.; 2pm; two o'clock; 2+PM
    ClockTime 09:00: nine+to five; 9+a.m.
    ClockTime 12:00: noon; 12 noon; twelve; 12 p.m.
    ClockTime 24:00: midnight; 12 a.m.
    ClockTime 0:05: five past midnight; 12:05 a.m.; 0:05
    ClockTime 25:00: 25:00
    Quantity +: many
"""
WRONG = """
    Quantity 3.5: three; 35; 3; three five; 3.5+million
    Quantity 1.5: three hundred and-point-five; one; half
    Quantity 200: two hundred+thousand; two hundred+and five; two hundred+hundred; 200+,000; two
    Quantity 3: March; three+and a half; three+hours and a half; 3+.5; -3; three+point one; ; dogs
    Quantity 1: a+hundred; twice
    Quantity 20: twenty+-one; ten ten; two zero
    Quantity 3/4: three; four thirds; 3/0
    EQU -5: 5; five
    Value 1-0: 0-1; one; 10
    YearOfCentury 1960: 1960s; 1960+s; sixty; 1960th
    YearOfCentury 186X: sixties; 60s; 1860; 1960s
    MonthOfYear 3: May; three; 3; Ma
    DayOfMonth 25: fifth; the 5th; twenty
    DayOfMonth 1: a; once
    DayOfWeek monday: Sunday; day
    ClockTime 10:50: eleven; ten; ten past eleven; 10:50+p.m.; ten to ten
    ClockTime 10:00: ten+past; ten+past three; ten+to eleven; ten+thirty; ten+in the evening
    ClockTime 21:30: 09:30; 9:30 a.m.; nine; half past ten
    ClockTime 12:00: midnight; 12 a.m.
    ClockTime 25:00: 25; one
"""


def cases(table):
    for line in table.strip().splitlines():
        constant, phrases = line.split(": ")
        for phrase in phrases.split("; "):
            is_value = phrase == constant.split()[1]
            yield *constant.split(), *((phrase, "") if is_value else phrase.partition("+")[::2])


@pytest.mark.parametrize("case", list(cases(RIGHT)), ids=" ".join)
def test_words_that_say_the_value(case):
    assert says_value(*case)


@pytest.mark.parametrize("case", list(cases(WRONG)), ids=" ".join)
def test_words_that_do_not(case):
    assert not says_value(*case)


def number(rng):
    digits = rng.randrange(1, 16)
    zeros = rng.randrange(digits)
    return str(rng.randrange(10 ** (digits - zeros)) * 10**zeros)


VALUES = {
    "Quantity": number,
    "EQU": lambda rng: f"{rng.choice(['', '-'])}{rng.randrange(1, 99)}.{rng.randrange(1, 10)}",
    "DayOfMonth": lambda rng: f"{rng.randrange(1, 32):02}",
    "Decade": lambda rng: f"{rng.randrange(170, 203)}X",
    "ClockTime": lambda rng: f"{rng.randrange(12):02}:{rng.choice([0, rng.randrange(60)]):02}",
}


@pytest.mark.parametrize("role", VALUES)
def test_each_reading_says_its_own_value_and_no_other(role):
    rng = random.Random(0)
    for _ in range(400):
        value, other = VALUES[role](rng), VALUES[role](rng)
        for name, words in {"copy": value, **readings(value)}.items():
            assert says_value(role, value, words, "dogs.") == (name != "month"), (value, words)
            assert value == other or not says_value(role, other, words), (other, words)


def test_every_time_and_month():
    for minutes in range(0, 24 * 60, 7):
        time, later, other_half = (
            f"{m // 60 % 24}:{m % 60:02}" for m in (minutes, minutes + 1, minutes + 720)
        )
        for name, words in readings(time).items():
            assert says_value("ClockTime", time, words)
            assert not says_value("ClockTime", later, words)
            assert says_value("ClockTime", other_half, words) == ("and half" not in name)
    for month in range(1, 13):
        words = readings(str(month))["month"]
        assert [m for m in range(1, 13) if says_value("MonthOfYear", f"{m:02}", words)] == [month]


def test_any_words_get_an_answer():
    rng = random.Random(0)
    parts = "a and half of point oh one twenty hundred million dozen thirds fifth 0 3 1.5 1,2 / : "
    parts = (parts + "- minus to past noon pm s th all sixties o'clock ² ٣ the 1/0 9:99").split()
    for _ in range(3000):
        words, after = (" ".join(rng.choices(parts, k=rng.randrange(6))) for _ in range(2))
        role = rng.choice([*VALUES, "YearOfCentury", "MonthOfYear", "DayOfWeek"])
        value = rng.choice([*parts, "1-0", "196X", "10:50", "1e999999999"])
        assert says_value(role, value, words, after) in (True, False)
    assert says_value("Quantity", "9" * 5000, "9" * 5000)
    assert not says_value("Quantity", "9", "nine " * 5000, "9" * 5000)


def test_number_words():
    assert all(map(is_number_word, ["Three", "twenty-first", "2.5", "25th", "dozen", "sixties"]))
    assert not any(map(is_number_word, ["a", "and", "parties", "seconds", "tent", "", "-"]))
