import random
from itertools import islice

import pytest

from sem2text.drs.arranging import canonical_orders, renumber, reorder, scramble
from sem2text.drs.checks import check
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.structure import DRS, Box, Condition, Referent, condition_id


def box_of(text):
    """One box, from conditions such as `Agent e1 x1; Pred x1 "otter.n.01" @b7`."""
    conditions = []
    for part in text.split(";"):
        words, _, pointer = part.partition("@")
        name, *arguments = words.split()
        conditions.append(Condition(pointer.strip() or "b1", name, tuple(arguments)))
    variables = dict.fromkeys(variable for c in conditions for variable in c.variables)
    referents = tuple(Referent(variable, "b1") for variable in variables)
    return DRS("b1", {"b1": Box(tuple(conditions))}, referents)


def conditions_of(drs):
    return [c for _, box in drs.walk() for c in box.conditions]


def canonical(drs):
    return renumber(reorder(drs, canonical_orders(drs)))


SWIM = 'Pred e1 "swim.v.01"; Pred t1 "now.a.01" @b9; '
SWIM_AT = 'Pred e1 "swim.v.01"; Time e1 t2; Pred t2 "time.n.08"; {} t2 "now"'


@pytest.mark.parametrize(
    ("gmb", "pmb"),
    [
        (SWIM + "Temp_included e1 t2; Equ t2 t1", SWIM_AT.format("EQU")),
        (SWIM + "Temp_included e1 t2; Temp_before t2 t1", SWIM_AT.format("TPR")),
        (SWIM + "Temp_included e1 t2; Temp_before t1 t2", SWIM_AT.format("TSU")),
        (SWIM + "Temp_includes e2 x1; Equ x1 t1; Temp_abut e1 e2", SWIM_AT.format("TPR")),
        (SWIM + "Temp_includes e2 x1; Equ x1 t1; Temp_overlap e1 e2", SWIM_AT.format("EQU")),
        (
            SWIM + "Temp_includes e3 x1; Equ x1 t1; Temp_overlap e1 e2; Temp_abut e2 e3",
            SWIM_AT.format("TPR"),
        ),
        (
            'Pred t1 "now.a.01"; Until e1 t1',
            'Pred t1 "time.n.08"; EQU t1 "now"; until e1 t1',
        ),
        (
            'Tymx x1 "+190705XX"; Txxd x1 "+XXXXXX09"',
            'Pred t1 "time.n.08"; YearOfCentury t1 "1907"; MonthOfYear t1 "5"; DayOfMonth t1 "9"',
        ),
        ('Txxx t1 "15:30"', 'Pred t1 "time.n.08"; ClockTime t1 "15:30"'),
        ('Named_TIM_DOW x1 "friday"', 'Pred t1 "time.n.08"; DayOfWeek t1 "friday"'),
        ('Named_PER_NAM x1 "ada" @b2', 'Pred x1 "person.n.01" @b2; Name x1 "ada" @b2'),
        ('Named_PER_NAM x1 "ada"; Pred x1 "female.n.02"', 'Name x1 "ada"; Pred x1 "female.n.02"'),
        (
            'Named_GEO_NAM x1 "bay"; Equ x1 x2; Named_GEO_NAM x2 "otter"',
            'Pred x1 "location.n.01"; Name x1 "otter~bay"',
        ),
        (
            (
                'Named_PER_GIV x2 "ada"; Named_PER_TIT x3 "dr."; Named_PER_FAM x1 "quill"; '
                "Equ x1 x2; Equ x1 x3"
            ),
            'Pred x1 "person.n.01"; Name x1 "dr.~ada~quill"',
        ),
        (  # Nothing but the stored order says which word is the first.
            (
                'Named_ORG_NAM x2 "red"; Named_ORG_NAM x3 "otter"; Named_ORG_NAM x1 "club"; '
                "Equ x1 x2; Equ x1 x3"
            ),
            'Pred x1 "organization.n.01"; Name x1 "red"; Name x1 "otter"; Name x1 "club"',
        ),
        (
            'Named_GPE_NAM x1 "peru"; Of x2 x1; Card x2 "3"',
            'Pred x1 "country.n.02"; Name x1 "peru"; Source x2 x1; Quantity x2 "3"',
        ),
        (
            'Pred x1 "thing.n.12"; Cause e1 x1; Co-Theme e1 x2; Through e1 x2; Of x2 x3; Equ x3 x4',
            (
                'Pred x1 "entity.n.01"; Causer e1 x1; Co-Theme e1 x2; through e1 x2; of x2 x3; '
                "EQU x3 x4"
            ),
        ),
        ("In x1 x2 @b2; In x1 x3; For e1 p1", "Of x1 x2 @b2; in x1 x3; Goal e1 p1"),
        ("Subset_of x1 x3; Subset_of x2 x3", 'Pred x3 "entity.n.01"; Sub x3 x1; Sub x3 x2'),
        (
            (
                'Pred s1 "wet.a.01"; Pred s1 "very.r.01"; Topic s1 x1; Pred e1 "chat.v.01"; '
                'Pred e1 "gladly.r.01"; Topic e1 x2; In e1 x3'
            ),
            (
                'Pred s1 "wet.a.01"; Degree s1 s2; Pred s2 "very.r.01"; AttributeOf s1 x1; '
                'Pred e1 "chat.v.01"; Manner e1 s3; Pred s3 "gladly.r.01"; Topic e1 x2; in e1 x3'
            ),
        ),
    ],
)
def test_xml_conditions(gmb, pmb):
    rewritten, _ = in_pmb_terms(box_of(gmb))
    check(rewritten)
    assert renumber(rewritten).boxes == renumber(box_of(pmb)).boxes


def test_tree_conditions():
    tree = """DRS( otter( X1 ) CARD( X1 CARD_NUMBER ) wet( S1 ) TOPIC( S1 X1 ) river( X2 )
        ON( X1 X2 ) talk( E1 ) AGENT( E1 X1 ) CO-AGENT( E1 X3 ) TOPIC( E1 X4 ) near( E1 X2 )
        ON( E1 X5 ) EQ( X3 X4 ) OR( DRS( SUBSET_OF( X3 X6 ) ) DRS( of( X3 X1 ) ) ) )"""
    rewritten, _ = in_pmb_terms(read_item(tree, "here").drs)
    assert " ".join(map(condition_id, conditions_of(rewritten))) == (
        'Pred(x1,"otter") Quantity(x1,"CARD_NUMBER") Pred(s1,"wet") AttributeOf(s1,x1) '
        'Pred(x2,"river") Of(x1,x2) Pred(e1,"talk") Agent(e1,x1) Co-Agent(e1,x3) Topic(e1,x4) '
        "near(e1,x2) Time(e1,x5) EQU(x3,x4) DIS(b2,b3) Sub(x6,x3) of(x3,x1)"
    )


def test_new_conditions_keep_the_pointer_and_spans_of_their_origin(gmb_zip):
    drs = next(iter(read_file(gmb_zip))).drs
    rewritten, origins = in_pmb_terms(drs)
    assert origins['Name(x1,"eli")'] == 'Named_PER_NAM(x1,"eli")'
    assert origins['MonthOfYear(t1,"5")'] == 'Tymx(t1,"+200205XX")'
    old = {(condition_id(c), c.pointer, c.spans) for c in conditions_of(drs)}
    for c in conditions_of(rewritten):
        origin = origins[condition_id(c)]
        if c.spans or origin == condition_id(c):
            assert (origin, c.pointer, c.spans) in old
    assert any(c.spans for c in conditions_of(rewritten) if c.name == "Name")


def assert_sound(drs):
    rewritten, origins = in_pmb_terms(drs)
    check(rewritten)
    assert set(origins.values()) <= set(map(condition_id, conditions_of(drs)))
    scrambled, _ = in_pmb_terms(scramble(drs, "seed")[0])
    assert canonical(scrambled) == canonical(rewritten)


def test_any_mix_of_conditions_is_valid_and_free_of_order():
    forms = (
        'Pred {} "now.a.01"', 'Pred {} "swim.v.01"', 'Pred {} "fast.r.01"', 'Pred {} "wet.a.01"',
        "Equ {} {}", "Equ {} {}", "Temp_before {} {}", "Temp_abut {} {}", "Temp_overlap {} {}",
        "Temp_includes {} {}", 'Named_PER_NAM {} "ada"', 'Named_PER_NAM {} "bo"', "Of {} {}",
        'Named_GPE_NAM {} "peru"', 'Tyxx {} "+1907XXXX"', "Subset_of {} {}", "Topic {} {}",
        'Equ "now" {}', 'Card "1"', "Named_ {} {}", "In {}", 'Txxx {} "unknown"',
    )  # fmt: skip
    rng = random.Random(1)
    for _ in range(200):
        parts = (
            form.format(*rng.choices(["x1", "x2", "x3", "e1", "t1"], k=2))
            + rng.choice(["", "", " @b2"])
            for form in rng.choices(forms, k=rng.randint(1, 12))
        )
        assert_sound(box_of(";".join([*parts, "On e1 x1"])))


def test_real_gmb_items(mirror):
    items = list(read_file(mirror / "gmb-sample/boxes.xml"))
    for item in items:
        names = {c.name for c in conditions_of(in_pmb_terms(item.drs)[0])}
        assert {"Time", "Name"} <= names
        assert not any(name.startswith(("Temp_", "Named_", "Equ", "Card")) for name in names)
    for item in [*items, *islice(read_file(mirror / "gmb-sentences/dev.input"), 40)]:
        assert_sound(item.drs)


@pytest.mark.parametrize("name", ["pmb-2.2.0/dev.txt", "pmb-4.0.0-sbn/dev.0"])
def test_a_pmb_drs_is_not_touched(mirror, name):
    for item in islice(read_file(mirror / name), 400):
        assert in_pmb_terms(item.drs) == (item.drs, {})
