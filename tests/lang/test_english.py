import random

import pytest

from sem2text.lang.english import readings
from sem2text.realizer.forms import Form


@pytest.mark.parametrize(
    ("constant", "reading", "text"),
    [
        ("3", "words", "three"),
        ("03", "month", "March"),
        ("03", "digits", "3"),
        ("12", "ordinal", "twelfth"),
        ("40", "ordinal", "fortieth"),
        ("22", "ordinal", "twenty-second"),
        ("111", "ordinal digits", "111th"),
        ("101", "ordinal digits", "101st"),
        ("2000", "grouped", "2,000"),
        ("100", "words with a", "a hundred"),
        ("2500000", "scaled", "2.5 million"),
        ("15:00", "short clock and half", "3 p.m."),
        ("00:05", "clock and half", "12:05 a.m."),
        ("12:00", "short clock and half", "12 p.m."),
        ("09:00", "o'clock", "nine o'clock"),
        ("15:30", "past or to", "half past three"),
        ("12:45", "past or to", "a quarter to one"),
        ("07:05", "clock words", "seven oh five"),
        ("196X", "decade", "1960s"),
    ],
)
def test_a_reading(constant, reading, text):
    assert Form(reading=reading).spell(constant) == text


@pytest.mark.parametrize(
    ("constant", "reading"),
    [
        ("13", "month"),
        ("15:30", "o'clock"),
        ("2500001", "scaled"),
        ("1234560000000000", "scaled"),
        ("12345670000", "scaled"),
        ("1000001000000", "scaled"),
        ("186X", "short decade"),
        ("200X", "short decade"),
        ("3.5", "words"),
        ("25:00", "clock"),
        ("9" * 5000, "words"),
    ],
)
def test_a_reading_that_would_lose_the_value_leaves_the_constant(constant, reading):
    assert Form(reading=reading).spell(constant) == constant


def test_no_two_numbers_or_times_are_read_alike():
    rng = random.Random(0)
    numbers = {*range(1200), *(rng.randrange(10**k) * 10**z for k in range(1, 8) for z in range(8))}
    for name in ("words", "ordinal", "grouped", "scaled"):
        texts = [readings(str(n))[name] for n in numbers if name in readings(str(n))]
        assert len(texts) == len(set(texts)) > 10
    times = [f"{hour}:{minute:02}" for hour in range(12) for minute in range(1, 60)]
    for name in ("past or to", "clock words"):
        assert len({readings(time)[name] for time in times}) == len(times)
    assert readings("1020304")["words"] == "one million twenty thousand three hundred four"
