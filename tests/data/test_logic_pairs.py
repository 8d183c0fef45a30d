import re
from functools import cache

import pytest

from sem2text.data.logic import logic_rows
from sem2text.data.logic.frames import Stock
from sem2text.drs.reading import read_item
from sem2text.drs.structure import CONCEPT, DRS, constant_text
from sem2text.lang.english import readings

PAST, NOW = "time.n.08 TPR now", "time.n.08 EQU now"
IVO, UNA = 'male.n.02 Name "Ivo"', 'female.n.02 Name "Una"'
GOLD = {
    "Ivo yawned.": f"{IVO} yawn.v.01 Agent -1 Time +1 {PAST}",
    "Una is swimming.": f"{UNA} {NOW} swim.v.01 Agent -2 Time -1",
    "Una is calm.": f"{UNA} {NOW} calm.a.01 AttributeOf -2 Time -1",
    "Ivo ate an oyster.": f"{IVO} eat.v.01 Agent -1 Time +1 Patient +2 {PAST} oyster.n.01",
    "Una ate plums.": f"{UNA} eat.v.01 Agent -1 Time +1 Patient +2 {PAST} plum.n.01",
    "Ivo hid a plum.": f"{IVO} hide.v.01 Agent -1 Time +1 Theme +2 {PAST} plum.n.01",
    "Una waved to a baker.": (
        f"{UNA} wave.v.01 Agent -1 Time +1 Recipient +2 {PAST} person.n.01 Role +1 baker.n.01"
    ),
    "A man yawned.": f"man.n.01 yawn.v.01 Agent -1 Time +1 {PAST}",
}
MARKS = {"NEGATION": "-", "POSSIBILITY": "can", "NECESSITY": "must"}


def rows(pairs):
    return [{"text": t, "drs": read_item(sbn, "test").drs.to_json()} for t, sbn in pairs.items()]


@cache
def made():
    found = logic_rows(rows(GOLD), 4000, 0, lambda row: True)
    return [(row["text"], DRS.from_json(row["drs"])) for row in found]


def shape(drs, label=None):
    """Each box with an N for a common noun, a V for a predicate, and then its operators."""
    conditions = drs.boxes[label or drs.top].conditions
    concepts = " ".join(c.arguments[1] for c in conditions if c.name == CONCEPT)
    noun = "N" * bool(re.search(r'"(oyster|plum|baker|man)\.', concepts))
    verb = "V" * bool(re.search(r"\.[va]\.", concepts))
    inner = (f"{MARKS.get(c.name, c.name)}({shape(drs, b)})" for c in conditions for b in c.boxes)
    return noun + verb + "".join(sorted(inner))


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        (r"Every (man|baker) (yawn|swim|swam)\w*\.", "-(N-(V))"),
        (r"Not every (man|baker) (yawn|swim|swam)\w*\.", "-(-(N-(V)))"),
        (r"No (man|baker) (yawn|swim|swam)\w*\.", "-(NV)"),
        (r"The (man|baker) (doesn't|didn't|won't) (yawn|swim)\.", "N-(V)"),
        (r"(Ivo|Una) (ate|eats) every \w+\.", "-(N-(V))"),
        (r"(Ivo|Una) \w+n't eat every \w+\.", "-(-(N-(V)))"),
        (r"(Ivo|Una) (ate|eats) no \w+\.", "-(NV)"),
        (r"(Ivo|Una) (ate|eats) an? \w+ or an? \w+\.", "V-(-(N)-(N))"),
        (r"(Ivo|Una) (doesn't|didn't) eat an? \w+ or an? \w+\.", "-(V-(-(N)-(N)))"),
        (r"(Ivo|Una) \w+ neither an? \w+ nor an? \w+\.", "-(V-(-(N)-(N)))"),
        (r"(Ivo|Una) (\w+n't have to|need not) (yawn|swim|be calm)\.", "-(must(V))"),
        (r"(Ivo|Una) (must|should)(n't| not) (yawn|swim|be calm)\.", "must(-(V))"),
        (r"(Ivo|Una) (may|might) not (yawn|swim|be calm)\.", "can(-(V))"),
        (r"(Ivo|Una) (can't|cannot|couldn't) (yawn|swim|be calm)\.", "-(can(V))"),
        (r"(Ivo|Una) (yawn|swam|swim)\w*, \w+n't s?he\?", "-(-(-(V))-(V))"),
        (
            r"If \w+ (yawns|swims|is calm), \w+ (will )?(yawns?|swims?|is calm|be calm)\.",
            "-(V-(V)) VCONSEQUENCE(V) CONDITION(VCONSEQUENCE(V))",
        ),
    ],
)
def test_a_wording_has_the_scope_that_it_says(text, shapes):
    found = {shape(drs) for said, drs in made() if re.fullmatch(text, said)}
    assert found
    assert found <= {*shapes.split()}


def test_every_variable_has_a_referent_and_every_value_is_said():
    bounds = {"LES": "(less|fewer) than", "MOR": "more than", "APX": "about", "TOP": "at most"}
    bounds["BOT"] = "at least"
    for text, drs in made():
        conditions = drs.conditions()
        assert {v for c in conditions for v in c.variables} == {r.variable for r in drs.referents}
        for name, words in bounds.items():
            assert any(c.name == name for c in conditions) == bool(re.search(words, text.lower()))
        for c in conditions:
            if c.name != CONCEPT and c.arguments and re.match(r'"\d', c.arguments[1]):
                value = constant_text(c.arguments[1])
                said = " ".join(text[start:end] for start, end in c.spans).lower()
                assert any(way.lower() in said for way in (value, *readings(value).values())), text


def test_articles_verbs_and_tags_agree():
    faults = (
        r"\b[Aa] [aeio]|\b[Aa]n [^aeiouAEIOU]|\b(eated|hided|swimmed)\b|\.\.|  "
        r"|^(Ivo|Una|He|She) (yawn|swim|eat|are|don't)\b|^(I|You) (yawns|swims|eats|is|doesn't)\b"
        r"|^Ivo.* she\?|^Una.* he\?|n't .*n't \w+\?|amn't"
    )
    assert [text for text, _ in made() if re.search(faults, text)] == []


def test_the_seed_decides_the_pairs():
    first, same, other = (logic_rows(rows(GOLD), 30, seed, bool) for seed in (1, 1, 2))
    assert first == same != other


def test_only_a_clause_that_its_drs_accounts_for_gives_a_frame():
    assert len(Stock(rows(GOLD)).frames) == len(GOLD)
    yawned = GOLD["Ivo yawned."]
    others = {"Ivo yawned again.": yawned, "Ivo gähnte.": yawned, "Una yawned.": yawned}
    others["Ivo yawned."] = f"{yawned} loudly.r.01"
    assert logic_rows(rows(others), 10, 0, bool) == []
