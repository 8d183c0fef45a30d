import pytest

from sem2text.data.swaps import swapped_rows
from sem2text.drs.reading import read_item
from sem2text.drs.structure import DRS

HE, YOU = "male.n.02", "person.n.01 EQU hearer"


def row(text, sbn):
    return {"profile": "p", "text": text, "drs": read_item(sbn, "test").drs.to_json()}


def swap(rows, seed=0):
    """Each new text with its DRS."""
    known = {r["text"] for r in rows}
    made = swapped_rows(rows, 300, seed, lambda r: r["text"] not in known)
    return {r["text"]: r["drs"] for r in made}


def acts(subject, verb, tense="TPR", noun=""):
    theme = " Theme +2" if noun else ""
    return f"{subject} {verb}.v.01 Agent -1 Time +1{theme} time.n.08 {tense} now {noun}"


def is_(subject, tense, negation=""):
    return f"{subject} {negation} time.n.08 {tense} now calm.a.01 AttributeOf -2 Time -1"


def does_not(subject, tense):
    return f"{subject} NEGATION -1 time.n.08 {tense} now sing.v.01 Agent -2 Time -1"


TENSES = [row(f"She {v} calm.", is_("female.n.02", t)) for v, t in (("is", "EQU"), ("was", "TPR"))]
TENSES.append(row("She will be calm.", is_("female.n.02", "TSU")))


def test_a_noun_brings_its_article_and_keeps_its_number():
    made = swap(
        [
            row("He peeled a pear.", acts(HE, "peel", noun="pear.n.01")),
            row("You peeled an orange.", acts(YOU, "peel", noun="orange.n.01")),
            row("She peeled onions.", acts("female.n.02", "peel", noun="onion.n.01")),
        ]
    )
    expected = [
        row("He peeled an orange.", acts(HE, "peel", noun="orange.n.01")),
        row("You peeled a pear.", acts(YOU, "peel", noun="pear.n.01")),
    ]
    assert made == {r["text"]: r["drs"] for r in expected}


def test_a_name_is_swapped_only_for_one_of_its_class():
    people = [("male.n.02", "Ivo", "sing"), ("male.n.02", "Kurt Alm", "jump")]
    people.append(("female.n.02", "Ada", "wave"))
    rows = [row(f"{n} {v}s.", f'{c} Name "{n}" {v}.v.01 Agent -1') for c, n, v in people]
    made = swap(rows)
    assert made.keys() == {"Ivo jumps.", "Kurt Alm sings."}
    assert made["Kurt Alm sings."] == row("", f'{HE} Name "Kurt Alm" sing.v.01 Agent -1')["drs"]


def test_a_number_keeps_its_spelling_and_one_is_never_swapped():
    counted = [("one fig", "fig", 1), ("two pears", "pear", 2), ("six plums", "plum", 6)]
    counted.append(("7 limes", "lime", 7))
    rows = [
        row(f"He has {words}.", acts(HE, "have", "EQU", f"{noun}.n.01 Quantity {number}"))
        for words, noun, number in counted
    ]
    made = swap(rows)
    assert made.keys() == {"He has six pears.", "He has two plums."}
    assert (
        made["He has two plums."] == row("", acts(HE, "have", "EQU", "plum.n.01 Quantity 2"))["drs"]
    )


def test_a_verb_comes_in_the_form_that_the_corpus_gives_it():
    rows = [
        row("He stole the pear.", acts(HE, "steal", noun="pear.n.01")),
        row("You dropped a pear.", acts(YOU, "drop", noun="pear.n.01")),
    ]
    made = swap(rows)
    assert made.keys() == {"He dropped the pear.", "You stole a pear."}
    assert made["You stole a pear."] == row("", acts(YOU, "steal", noun="pear.n.01"))["drs"]


@pytest.mark.parametrize(
    ("text", "sbn", "others"),
    [
        ("You're calm.", is_(YOU, "EQU"), {"TPR": "You were calm.", "TSU": "You will be calm."}),
        ("You'll be calm.", is_(YOU, "TSU"), {"TPR": "You were calm.", "EQU": "You are calm."}),
        (
            "He wasn't calm.",
            is_(HE, "TPR", "NEGATION -1"),
            {"EQU": "He isn't calm.", "TSU": "He won't be calm."},
        ),
        (
            "I wasn't calm.",
            is_("person.n.01 EQU speaker", "TPR", "NEGATION -1"),
            {"TSU": "I won't be calm."},
        ),
        ("Was he calm?", is_(HE, "TPR"), {"EQU": "Is he calm?"}),
        (
            "He didn't sing.",
            does_not(HE, "TPR"),
            {"EQU": "He doesn't sing.", "TSU": "He won't sing."},
        ),
        ("He sang.", acts(HE, "sing"), {"TSU": "He will sing."}),
        ("He sang yesterday.", acts(HE, "sing"), {}),
        ("He has sung.", acts(HE, "sing"), {}),
        ("Don't sing.", does_not(YOU, "EQU"), {}),
    ],
)
def test_tense(text, sbn, others):
    tense = sbn.split(" now")[0][-3:]
    expected = {
        new: row("", sbn.replace(f"{tense} now", f"{t} now"))["drs"] for t, new in others.items()
    }
    assert swap([*TENSES, row(text, sbn)]) == expected


def test_spans_follow_their_words():
    def aligned(name, article, noun):
        text = f"{name} peeled {article} {noun} slowly."
        lines = [
            (f'{HE} Name "{name}"', name),
            ("peel.v.01 Agent -1 Theme +1 Manner +2", "peeled"),
            (f"{noun}.n.01", noun),
            ("slowly.r.01", "slowly"),
        ]
        sbn = [f"{c} % {w} [{text.index(w)}-{text.index(w) + len(w)}]" for c, w in lines]
        return row(text, "\n".join(sbn))

    rows = [aligned("Ivo", "an", "orange"), aligned("Kurt Alm", "a", "fig")]
    expected = [aligned("Ivo", "a", "fig"), aligned("Kurt Alm", "an", "orange")]
    made = swap([*rows, *TENSES])
    assert made == {r["text"]: r["drs"] for r in expected}
    assert all(DRS.from_json(drs).referents[0].spans for drs in made.values())


def test_only_names_are_swapped_in_another_language():
    rows = [
        row(f"{name} mag den {noun}.", acts(f'{HE} Name "{name}"', "like", "EQU", f"{noun}.n.01"))
        for name, noun in (("Ivo", "film"), ("Kurt", "park"))
    ]
    assert swap(rows).keys() == {"Kurt mag den film.", "Ivo mag den park."}


def test_the_seed_decides_the_draw():
    rows = [row(f"{n} sings.", f'{HE} Name "{n}" sing.v.01 Agent -1') for n in ("Al", "Bo", "Cy")]
    first, again, other = (swapped_rows(rows, 20, seed, lambda _: True) for seed in (1, 1, 2))
    assert len(first) == 20
    assert first == again != other
