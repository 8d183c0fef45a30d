"""The shipped MRS model, on graphs as people write and edit them."""

from itertools import product

import pytest

import sem2text


@pytest.fixture(scope="module")
def model():
    return sem2text.load("mrs-en")


def noun(name, predicate, number="sg", quantifier="_the_q"):
    """Its predications and its handle constraint."""
    constant = f'CARG: "{predicate}"' if predicate.istitle() else ""
    if constant:
        predicate, quantifier = "named", "proper_q"
    rels = (
        f"[ {predicate} LBL: h{name}1 ARG0: x{name} [ x PERS: 3 NUM: {number} IND: + ] {constant} ]"
        f" [ {quantifier} LBL: h{name}2 ARG0: x{name} RSTR: h{name}3 ]"
    )
    return rels, f"h{name}3 qeq h{name}1"


OTTER, INGRID = noun(3, "_otter_n_1"), noun(4, "Ingrid")


def clause(verb="_follow_v_1", nouns=(OTTER, INGRID), event="TENSE: past", more="", **parts):
    roles = " ".join(f"ARG{i + 1}: x{i + 3}" for i in range(len(nouns)))
    rels, constraints = map(" ".join, zip(*nouns, strict=True))
    return (
        f"[ TOP: h0 INDEX: e2 [ e {event} ] RELS: < [ {verb} LBL: h1 ARG0: e2 {roles} ] {rels} "
        f"{more} > HCONS: < {parts.get('top', 'h0 qeq h1')} {constraints} > "
        f"ICONS: < {parts.get('icons', '')} > ]"
    )


def test_every_tense_and_aspect_of_a_question_and_a_statement(model):
    groups = {
        ("past", "-", "-"): "did follow",
        ("past", "+", "-"): "had followed",
        ("pres", "-", "+"): "is following",
        ("pres", "+", "+"): "has been following",
        ("fut", "+", "-"): "will have followed",
        ("fut", "+", "+"): "will have been following",
    }
    graphs, texts = [], []
    for (values, group), force in product(groups.items(), ("prop", "ques")):
        graphs.append(clause(event=f"SF: {force} TENSE: %s PERF: %s PROG: %s" % values))
        first, rest = group.split(" ", 1)
        statement = f"The otter {group.replace('did follow', 'followed')} Ingrid."
        texts.append(f"{first.title()} the otter {rest} Ingrid?" if force == "ques" else statement)
    results = model.generate(graphs)
    assert [result.text for result in results] == texts
    assert not any(result.warnings for result in results)


@pytest.mark.parametrize("properties", ["", "[ e TENSE: untensed ]", "[ e TENSE: fut ]"])
def test_the_three_forms_of_negation(model, properties):
    negation = f"[ neg LBL: h7 ARG0: e8 {properties} ARG1: h9 ]"
    (result,) = model.generate(
        [clause(event="TENSE: fut", more=negation, top="h0 qeq h7 h9 qeq h1")]
    )
    assert result.text.replace("won't", "will not") == "The otter will not follow Ingrid."


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (clause("_smite_v_1"), "The otter smote Ingrid."),
        (clause("_glorp_v_1"), "The otter glorped Ingrid."),
        (clause("_weave_v_1", icons="e2 topic x4"), "Ingrid was woven by the otter."),
        (clause("_rely_v_on"), "The otter relied on Ingrid."),
        (clause(nouns=[noun(3, "_louse_n_1", "pl"), INGRID]), "The lice followed Ingrid."),
        (
            clause(nouns=[noun(3, "_heiress_n_1", quantifier="existential_q"), INGRID]),
            "An heiress followed Ingrid.",
        ),
        (
            clause(
                more="[ _on_p_temp LBL: h1 ARG0: e5 ARG1: e2 ARG2: x6 ] "
                '[ dofw LBL: h7 ARG0: x6 [ x PERS: 3 NUM: sg ] CARG: "Wed" ]'
            ),
            "The otter followed Ingrid on Wednesday.",
        ),
    ],
)
def test_words(model, graph, text):
    (result,) = model.generate([graph])
    assert (result.text, result.warnings) == (text, ())


def test_paraphrases_by_voice_dative_and_fronting(model):
    dative = clause("_give_v_1", [OTTER, noun(4, "_pebble_n_1"), noun(5, "Ingrid")])
    place, constraint = noun(6, "_harbor_n_1")
    located = clause(
        more=f"[ _in_p_state LBL: h1 ARG0: e5 ARG1: e2 ARG2: x6 ] {place}",
        top=f"h0 qeq h1 {constraint}",
    )
    results = model.generate([clause(), dative, located, clause(icons="e2 topic x4")], nbest=8)
    plain, given, fronted, passive = ({text for text, _ in result.nbest} for result in results)
    assert plain == {"The otter followed Ingrid.", "Ingrid was followed by the otter."}
    assert given > {"The otter gave Ingrid the pebble.", "The otter gave the pebble to Ingrid."}
    assert any(text.startswith("In the harbor") for text in fronted)
    assert passive == {"Ingrid was followed by the otter."}


def test_what_cannot_be_said_gets_a_warning_and_less_confidence(model):
    graphs = [
        clause(),
        clause(event="TENSE: futur"),
        clause(nouns=[noun(3, "_otter_n_1", "pl", "_a_q"), INGRID]),
    ]
    sound, misspelt, contradictory = model.generate(graphs)
    assert "did you mean fut?" in misspelt.warnings[0]
    assert any("check `number`" in warning for warning in contradictory.warnings)
    assert 0 < contradictory.confidence < 0.5 < sound.confidence <= 1
    assert [bool(result.error) for result in model.generate(graphs, strict=True)] == [0, 1, 1]
