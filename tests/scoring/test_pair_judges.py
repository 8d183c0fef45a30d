from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sem2text.scoring.pairs.names import says_name
from sem2text.scoring.pairs.negation import count_negations
from sem2text.scoring.pairs.numbers import says_month, says_number, says_time, says_year
from sem2text.scoring.pairs.tense import tenses_of


@pytest.mark.parametrize(
    ("verb", "tenses", "texts"),
    [
        ("eat", "past", ["Ada ate.", "Ada's never been eaten.", "Has the otter eaten?"]),
        ("eat", "past", ["I wasn't eating.", "I used to eat.", "It got eaten.", "I'd eaten."]),
        ("eat", "present", ["Ada eats.", "It is being eaten.", "What do otters eat?", "I eat."]),
        ("eat", "future", ["I'll eat.", "Won't the otter eat?", "I'm not going to eat."]),
        ("eat", "future", ["It will have been eaten.", "I will sit and eat."]),
        ("eat", "", ["I eated.", "I will ate.", "I didn't ate.", "It is eat.", "He eat."]),
        ("eat", "", ["I eating.", "I want to eat.", "I can eat.", "Will Ada eats?", "I has ate."]),
        ("stop", "", ["It stoped.", "The stop."]),
        ("overtake", "past", ["The otter that is wet overtook me."]),
        ("put", "past present", ["I put it there."]),
        ("put", "past", ["She put it there."]),
        ("go", "present", ["I'm going to town."]),
        ("have", "past", ["I have had a clam.", "I didn't have a clam."]),
        ("have", "present", ["I've got a clam.", "Does it have a clam?"]),
        ("be", "past", ["Ada's otter was wet.", "It has been wet.", "It was wet, wasn't it?"]),
        ("be", "future", ["It is going to be wet.", "Will it be wet?"]),
        ("be", "", ["It will wet.", "It will is wet.", "It be wet.", "It did be wet."]),
    ],
)
def test_the_tense_of_a_verb_group(verb, tenses, texts):
    for text in texts:
        assert set().union(*tenses_of(text, verb)) == set(tenses.split()), text


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ada is happy, isn't she?", 0),
        ("Ada knows a notable notary.", 0),
        ("Ada is no longer unkind.", 0),
        ("Nobody is happy.", 1),
        ("Ada is unhappy.", 1),
        ("Neither Ada nor Bo is happy.", 1),
        ("Ada isn't never happy.", 2),
    ],
)
def test_negations_are_counted(text, count):
    assert count_negations(text, {"happy", "unkind", "no longer"}) == count


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        ("27", ["27 eggs", "Twenty-seven."], ["270", "2 7", "27th", "twenty", "127", "27.5"]),
        ("2", ["twice", "Both", "two, three"], ["two thousand", "2:30", "twenty-two", "second"]),
        ("1205", ["$1,205.", "one thousand two hundred and five"], ["12,05", "twelve five"]),
        ("2500000", ["2.5 million", "two million five hundred thousand"], ["2,500,00"]),
        ("3.07", ["3.07", "three point zero seven"], ["3.7", "3. 07", "3,07"]),
        ("24", ["two dozen"], ["a dozen"]),
    ],
)
def test_readings_of_an_amount(value, right, wrong):
    assert [text for text in right + wrong if says_number(text, Decimal(value))] == right


@given(st.integers(0, 10**12))
def test_digits_say_their_own_number_only(value):
    for text in (f"It has {value}.", f"It has {value:,}."):
        assert says_number(text, Decimal(value))
        assert not says_number(text, Decimal(value + 1))


def test_readings_of_dates_and_times():
    def said(says, texts, *value, **options):
        return [says(text, *value, **options) for text in texts.split("|")]

    right_and_wrong = [True, True, False, False]
    assert said(says_year, "in 1905|nineteen oh five|1,905|nineteen five", 1905) == right_and_wrong
    assert said(says_month, "in March|Mar. 3|they march|in May", 3) == right_and_wrong
    days = "22nd|twenty-second|22th|second"
    assert said(says_number, days, Decimal(22), may_be_ordinal=True) == right_and_wrong
    assert said(says_time, "at three|15:00|3 a.m.|half past three", 15, 0) == right_and_wrong
    assert said(says_time, "3:45 p.m.|a quarter to four|3:45 am|3:15", 15, 45) == right_and_wrong


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("McZoé", ["McZoé's otter", "I saw McZoé."], ["Mczoé", "McZoe", "McZoés", "Al-McZoé"]),
        ("O'Bo van Dal", ["O'Bo van Dal ran."], ["O' Bo van Dal", "O'Bo Van Dal", "O'Bo Dal"]),
        ("new~zorn", ["in New Zorn"], ["in new zorn", "New~Zorn"]),
    ],
)
def test_a_name_must_be_intact(name, right, wrong):
    assert [text for text in right + wrong if says_name(text, name)] == right
