"""The judges of logic and values, on right and wrong sentences."""

import re
from decimal import Decimal

import pytest

from sem2text.scoring.pairs.formulas import (
    AND,
    EVERY,
    IF,
    NECESSARILY,
    NOT,
    OR,
    POSSIBLY,
    SOME,
    TAG,
    Entity,
    Event,
    apply,
)
from sem2text.scoring.pairs.parsing import means
from sem2text.scoring.pairs.values import says_amount, says_clock_time, says_date

ADA, BO = Entity("female.n.02", "Ada"), Entity("male.n.02", "Bo")
OTTER, CLAM, PERSON = Entity("otter.n.01"), Entity("clam.n.01"), Entity("person.n.01")


def texts_in(listing):
    return re.split(r"\||\n +", listing)


def dives(who):
    return Event("dive.v.01", ("Agent",), (who,))


def feeds(who, whom):
    return Event("feed.v.01", ("Agent", "Recipient"), (who, whom))


def has(what):
    return Event("have.v.01", ("Pivot", "Theme"), (ADA, what))


def is_wet(who):
    return Event("wet.a.01", ("AttributeOf",), (who,))


def sings(who):
    return Event("sing.v.02", ("Agent",), (who,))


def no(formula):
    return apply(NOT, formula)


# Each formula has texts that say it, and others that do not. Within a group, the texts of one
# formula are also wrong for all the others.
GROUPS = {
    "a quantified subject": [
        (
            dives(OTTER),
            """An otter dives.|The otters were diving.|Some otters dive.
            There is an otter that dives.|Otters dive.|One otter dived.""",
            "An otter never dives.|An otter dives again.|A clam dives.|An otter.|An otter dives?",
        ),
        (
            apply(EVERY, OTTER, dives(OTTER)),
            """Every otter dives.|All otters dive.|All of the otters dived.
            Each otter is diving.|The otters all dive.|The otters are all diving.
            Any otter dives.|Every single otter dives.|No otter doesn't dive.
            There is no otter that doesn't dive.|Each of the otters dives.
            The otters each dived.|The otters will all dive.|Each and every otter dives.""",
            "Most otters dive.|Almost every otter dives.|Every otter who dives.|Only otters dive.",
        ),
        (
            no(apply(EVERY, OTTER, dives(OTTER))),
            """Not every otter dives.|Not all otters dive.|An otter doesn't dive.
            Not all of the otters are diving.
            Some otters don't dive.|The otters don't all dive.|The otters aren't all diving.
            It is not true that every otter dives.|There is an otter that doesn't dive.
            It's not the case that all otters dive.|At least one otter does not dive.""",
            "The otter doesn't dive.|Not every otter doesn't dive.",
        ),
        (
            no(apply(SOME, OTTER, dives(OTTER))),
            """No otter dives.|No otters are diving.|None of the otters dived.
            Not one otter dives.|Not a single otter dived.|There are no otters that dive.
            There is no otter diving.|There isn't any otter that dives.
            It is not the case that an otter dives.""",
            "The otter doesn't dive.|No otter dives yet.",
        ),
    ],
    "everybody": [
        (
            apply(EVERY, PERSON, dives(PERSON)),
            "Everybody dives.|Everyone dived.|They all dive.",
            "",
        ),
        (no(apply(EVERY, PERSON, dives(PERSON))), "Not everyone dives.|Not all people dive.", ""),
        (no(apply(SOME, PERSON, dives(PERSON))), "Nobody dives.|No one dived.|No-one dives.", ""),
        (dives(PERSON), "Somebody dives.|They dive.", "He dives."),
    ],
    "an adjective": [
        (apply(EVERY, OTTER, is_wet(OTTER)), "Every otter is wet.|The otters are all wet.", ""),
        (no(apply(EVERY, OTTER, is_wet(OTTER))), "Not all otters are wet.", "An otter is wet."),
        (no(apply(SOME, OTTER, is_wet(OTTER))), "No otter is wet.|Otters aren't wet.", ""),
    ],
    "who does what": [
        (
            feeds(ADA, BO),
            "Ada feeds Bo.|Bo was fed by Ada.|Bo is being fed by Ada.|It was Ada who fed Bo.",
            "Ada feeds.|Ada and Bo feed.|She feeds him.|Ada feeds Ada.|Ada is fed to Bo.",
        ),
        (feeds(BO, ADA), "Bo has fed Ada.|Ada got fed by Bo.", ""),
    ],
    "who does what under a quantifier": [
        (
            apply(EVERY, OTTER, feeds(ADA, OTTER)),
            """Ada feeds every otter.|Ada fed all the otters.|Each otter is fed by Ada.
            The otters were all fed by Ada.""",
            "Ada feeds an otter.",
        ),
        (
            apply(EVERY, OTTER, feeds(OTTER, ADA)),
            "Every otter feeds Ada.|Ada is fed by every otter.|The otters all feed Ada.",
            "",
        ),
        (
            no(apply(EVERY, OTTER, feeds(ADA, OTTER))),
            """Ada doesn't feed every otter.|Not all otters are fed by Ada.
            Ada feeds not all otters.""",
            "",
        ),
        (
            no(apply(SOME, OTTER, feeds(ADA, OTTER))),
            """Ada feeds no otter.|Ada doesn't feed any otters.|No otter is fed by Ada.
            Ada feeds none of the otters.|Ada doesn't feed any of the otters.
            Ada didn't feed a single otter.""",
            "",
        ),
        (
            no(apply(SOME, OTTER, feeds(OTTER, ADA))),
            """No otter feeds Ada.|Ada isn't fed by any otter.|Ada is fed by no otter.
            Ada wasn't fed by an otter.""",
            "",
        ),
    ],
    "two nouns": [
        (
            no(apply(SOME, OTTER, feeds(OTTER, CLAM))),
            "No otter feeds a clam.|No clam is fed by an otter.",
            "No clam feeds an otter.",
        ),
    ],
    "two objects": [
        (
            apply(OR, has(OTTER), has(CLAM)),
            """Ada has an otter or a clam.|Ada has either a clam or an otter.
            Ada has an otter or clam.|Either Ada has an otter, or she has a clam.
            Ada either has an otter or has a clam.|Ada's got an otter or a clam.""",
            "Ada has an otter.|Ada has an otter of clam.",
        ),
        (
            no(apply(OR, has(OTTER), has(CLAM))),
            """Ada doesn't have an otter or a clam.|Ada has neither an otter nor a clam.
            Ada has no otter and no clam.|Ada has no otter or clam.
            Ada has no otter, nor a clam.|Ada doesn't have either an otter or a clam.
            Ada doesn't have an otter, nor a clam.
            Ada has no otter, and she doesn't have a clam either.
            Ada doesn't have an otter, nor does she have a clam.""",
            """Ada has no otter or no clam.|Ada doesn't have both an otter and a clam.
            Ada has an otter but no clam.|Ada has an otter nor a clam.""",
        ),
        (apply(AND, has(OTTER), has(CLAM)), "Ada has an otter and a clam.", ""),
    ],
    "two subjects": [
        (apply(OR, dives(ADA), dives(BO)), "Ada or Bo dives.|Ada dives or Bo does.", ""),
        (
            no(apply(OR, dives(ADA), dives(BO))),
            """Neither Ada nor Bo dives.|Ada doesn't dive, and neither does Bo.
            Ada and Bo don't dive.|Ada didn't dive, nor did Bo.
            Ada doesn't dive. Bo doesn't dive.|Ada won't dive and Bo won't either.
            Ada doesn't dive, Bo doesn't dive.""",
            "Ada doesn't dive or Bo dives.|Ada or Bo doesn't dive.|Ada dives, nor does Bo.",
        ),
    ],
    "two verbs": [
        (
            apply(OR, dives(ADA), sings(ADA)),
            "Ada dives or sings.|Ada will either sing or dive.",
            "",
        ),
        (
            no(apply(OR, dives(ADA), sings(ADA))),
            """Ada neither dives nor sings.|Ada doesn't dive or sing.
            Ada is neither diving nor singing.|Ada doesn't dive, nor does she sing.
            Ada does not dive and does not sing.""",
            "Ada doesn't dive or sings.|Ada doesn't dive or doesn't sing.",
        ),
    ],
    "two clauses": [
        (
            apply(OR, dives(ADA), sings(BO)),
            """Ada dives or Bo sings.|Either Bo sings, or else Ada dives.
            Bo sings unless Ada dives.|If Ada doesn't dive, Bo sings.""",
            "Ada dives. Bo sings.|Ada sings or Bo dives.|Ada dives, Bo sings.",
        ),
        (
            no(apply(OR, dives(ADA), sings(BO))),
            """Neither does Ada dive, nor does Bo sing.|Ada doesn't dive and Bo doesn't sing.
            Neither Ada dives nor Bo sings.""",
            "Ada doesn't dive or Bo sings.",
        ),
        (
            apply(IF, dives(ADA), sings(BO)),
            """If Ada dives, Bo will sing.|Bo will sing if Ada dives.
            If Ada dives, then Bo sings.|Bo sings provided that Ada dives.
            Should Ada dive, Bo will sing.|Ada dives only if Bo sings.
            Whenever Ada dives, Bo sings.
            Ada doesn't dive unless Bo sings.""",
            "Ada dives and Bo will sing.|Bo sings because Ada dives.|If Ada sings, Bo will dive.",
        ),
        (
            apply(IF, sings(BO), dives(ADA)),
            "If Bo sings, Ada dives.|Bo sings only if Ada dives.",
            "",
        ),
        (apply(IF, dives(ADA), no(sings(BO))), "If Ada dives, Bo won't sing.", ""),
    ],
    "a tag": [
        (
            apply(TAG, dives(ADA)),
            """Ada dives, doesn't she?|Ada dived, didn't she?|Ada is diving, is she not?
            Ada will dive, won't she?|Ada dives, right?|Ada's diving, isn't she?
            Ada doesn't dive, does she?""",
            """Ada dives or doesn't dive.|Ada doesn't dive, doesn't she?|Does Ada dive?
            Ada dives, doesn't he?|Ada dives, isn't she?|Ada dives, does she?""",
        ),
        (dives(ADA), "Ada dives.", ""),
    ],
    "a modal": [
        (
            apply(POSSIBLY, dives(ADA)),
            """Ada can dive.|Ada might dive.|Maybe Ada dived.|Ada is able to dive.
            Ada may have dived.|It is possible for Ada to dive.""",
            "Ada dives.",
        ),
        (
            no(apply(POSSIBLY, dives(ADA))),
            """Ada can't dive.|Ada cannot possibly dive.|Ada couldn't dive.
            Ada is unable to dive.|Ada wasn't able to dive.|Ada is not allowed to dive.
            It is impossible that Ada dives.|It's not possible for Ada to dive.
            Ada can't have dived.""",
            "Ada doesn't dive.|Ada can't dive yet.|Ada can never dive.",
        ),
        (
            apply(POSSIBLY, no(dives(ADA))),
            """Ada might not dive.|Perhaps Ada doesn't dive.|It is possible that Ada won't dive.
            Ada is allowed not to dive.|Ada might not have dived.|Ada possibly doesn't dive.
            It is possible for Ada not to dive.|It may be that Ada doesn't dive.""",
            "",
        ),
        (
            apply(NECESSARILY, dives(ADA)),
            """Ada must dive.|Ada had to dive.|Ada needs to dive.|Ada should dive.
            Ada's got to dive.|It is necessary for Ada to dive.|Ada is supposed to dive.""",
            "",
        ),
        (
            no(apply(NECESSARILY, dives(ADA))),
            """Ada need not dive.|Ada needn't dive.|Ada doesn't have to dive.
            Ada didn't need to dive.|Ada is not required to dive.|Ada doesn't necessarily dive.
            Ada needn't have dived.|It isn't necessary for Ada to dive.|Ada won't have to dive.
            There is no need for Ada to dive.""",
            "Ada won't dive.",
        ),
        (
            apply(NECESSARILY, no(dives(ADA))),
            """Ada must not dive.|Ada mustn't dive.|Ada shouldn't dive.|Ada ought not to dive.
            Ada had better not dive.|Ada has to not dive.|Ada is required not to dive.
            Ada shouldn't have dived.|It is necessary that Ada not dive.
            Ada isn't supposed to dive.""",
            "",
        ),
    ],
    "other": [
        (
            feeds(ADA, OTTER._replace(is_other=True)),
            """Ada feeds another otter.|Ada fed the other otters.|Ada feeds a different otter.
            Other otters are fed by Ada.""",
            """Ada doesn't feed another otter.|Ada feeds other otters not.
            Another Ada feeds an otter.""",
        ),
        (feeds(ADA, OTTER), "Ada feeds the otter.", ""),
    ],
}


DUALS = [
    (no(apply(POSSIBLY, dives(ADA))), apply(NECESSARILY, no(dives(ADA)))),
    (no(apply(NECESSARILY, dives(ADA))), apply(POSSIBLY, no(dives(ADA)))),
]


@pytest.mark.parametrize("group", GROUPS)
def test_a_formula_is_said_by_its_own_texts_only(group):
    mistakes = []
    for formula, right, wrong in GROUPS[group]:
        same = next((pair for pair in DUALS if formula in pair), [formula])
        others = [texts for other, texts, _ in GROUPS[group] if other not in same]
        for texts, is_right in ((right, True), ("|".join([wrong, *others]), False)):
            mistakes += [
                f"{formula} {'rejects' if is_right else 'accepts'} {text!r}"
                for text in texts_in(texts)
                if means(formula, text) != is_right
            ]
    assert not mistakes, "\n".join(mistakes)


def test_a_modal_may_be_said_by_its_dual():
    assert all(means(formula, "Ada can't dive.") for formula in DUALS[0])
    assert all(means(formula, "Ada need not dive.") for formula in DUALS[1])


def test_may_not_has_both_scopes():
    possible = apply(POSSIBLY, dives(ADA))
    assert means(no(possible), "Ada may not dive.")
    assert means(apply(POSSIBLY, no(dives(ADA))), "Ada may not dive.")
    assert not means(possible, "Ada may not dive.")


AMOUNTS = {
    "EQU": "twenty clams|20 clams|exactly twenty clams|$20",
    "LES": "fewer than 20 clams|less than twenty clams|under 20 clams|just below $20",
    "MOR": "more than 20 clams|over twenty clams|well above $20|upwards of twenty clams",
    "APX": """about 20 clams|some twenty clams|twenty or so clams|20 clams or so
        close to 20 clams|roughly $20|an estimated 20 clams|twenty-odd clams
        twenty clams, more or less""",
    "": """almost 20 clams|at least 20 clams|20 or more clams|no more than 20 clams
        about 200 clams|fewer than twenty-one clams|clams|20 or 30 clams|at most twenty clams
        not 20 clams""",
}


@pytest.mark.parametrize("comparison", ["EQU", "LES", "MOR", "APX"])
def test_an_amount_keeps_its_bound(comparison):
    accepted = [
        text
        for texts in AMOUNTS.values()
        for text in texts_in(texts)
        if says_amount(Decimal(20), comparison, f"Ada has {text}.")
    ]
    assert accepted == texts_in(AMOUNTS[comparison])


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (
            "3.5",
            """3.5 hours|three and a half hours|three hours and a half|three point five hours
            3 and a half hours|3.50 hours|three-and-a-half hours""",
            "three hours|35 hours|half an hour|3.05 hours|three to five hours|about 3.5 hours",
        ),
        ("1.5", "an hour and a half|one and a half hours", "an hour|half an hour"),
        ("0.5", "half an hour|0.5 hours|a half hour", "five hours|an hour and a half"),
        ("2.25", "two and a quarter hours|2 and a quarter hours", "two point five hours"),
        ("0.25", "a quarter of an hour|zero point two five hours", "25 hours"),
        ("0.75", "three quarters of an hour", "three hours"),
        ("7.05", "seven point zero five hours|seven point oh five hours", "7.5 hours"),
        ("2.75", "two point seventy-five hours|two and three quarter hours", "2.7 hours"),
    ],
)
def test_a_decimal_keeps_its_value(value, right, wrong):
    texts = texts_in(f"{right}|{wrong}")
    accepted = [t for t in texts if says_amount(Decimal(value), "EQU", f"Ada dived for {t}.")]
    assert accepted == texts_in(right)


@pytest.mark.parametrize(
    ("year", "right", "wrong"),
    [
        (
            1938,
            """25 October 1938|October 25, 1938|the twenty-fifth of October, 1938
            Oct. 25th, 1938|October the 25th in nineteen thirty-eight
            the 25th day of October 1938""",
            "the fifth of October 1938|25 October|October 1938|25 November 1938|25 October 1983",
        ),
        (None, "October twenty-fifth|25 Oct.", "October 20th|25 October 1938|the 25th"),
    ],
)
def test_a_date_keeps_each_field(year, right, wrong):
    texts = texts_in(f"{right}|{wrong}")
    assert [t for t in texts if says_date(25, 10, year, f"Ada dived on {t}.")] == texts_in(right)


def test_a_year_may_stand_apart_from_its_day():
    assert says_date(25, 10, 1938, "In 1938, Ada dived on 25 October.")


def test_a_clock_time_keeps_its_value():
    right = ["15:45", "3:45 p.m.", "a quarter to four", "three forty-five in the afternoon"]
    wrong = ["3:45 a.m.", "a quarter past four", "three", "4:45", "3:45 in the morning"]
    assert [t for t in right + wrong if says_clock_time(15, 45, f"Ada dived at {t}.")] == right
