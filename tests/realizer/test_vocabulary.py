from sem2text.mrs.graph import Graph, Node
from sem2text.realizer.forms import COPY, Form, Step
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.settings import Preparation
from sem2text.realizer.vocabulary import CONTENT, EXPECTED, SILENT, Counts

PAST = Form(suffix="ed")


def source_of(predicate, constant=None):
    return to_source(Graph("dmrs", (Node("1", predicate, constant=constant),), (), 0))


def learn(sightings):
    counts = Counts()
    for source, form in sightings:
        counts.add(source, [] if form is None else [Step(1, form)])
    return counts.vocabulary(Preparation(), {})


def forms_for(vocabulary, source):
    allowed = vocabulary.allowed_forms[vocabulary.encode(source).nodes[1, 3]]
    return {form for form, is_allowed in zip(vocabulary.forms, allowed, strict=True) if is_allowed}


def test_regular_forms_reach_new_words_and_irregular_ones_stay_with_theirs():
    regular = [(source_of(f"_{verb}_v_1"), PAST) for verb in ("walk", "talk", "jump")]
    vocabulary = learn([*regular, (source_of("_go_v_1"), Form("went"))])
    assert forms_for(vocabulary, source_of("_blick_v_1")) == {COPY, PAST}
    assert forms_for(vocabulary, source_of("_go_v_away")) == {COPY, PAST, Form("went")}
    assert forms_for(vocabulary, source_of("_blick_z_1")) == {COPY}


def test_no_form_takes_letters_from_a_new_name():
    vocabulary = learn((source_of("named", name), Form(cut=1)) for name in ("Abe", "Bob", "Cyd"))
    assert forms_for(vocabulary, source_of("named", "Zebulon")) == {COPY}


def test_duties_follow_how_often_a_kind_is_said():
    neg, compound, thing = map(source_of, ("neg", "compound", "thing"))
    said = Form("not")
    vocabulary = learn([(neg, said), (compound, None), (thing, said)] * 99 + [(thing, None)] * 30)
    duties = [vocabulary.duty(source.nodes[1]) for source in (neg, compound, thing)]
    assert duties == [CONTENT, SILENT, EXPECTED]
    assert vocabulary.duty(source_of("_blick_n_1").nodes[1]) == CONTENT


def test_a_placeholder_is_never_spelled_as_a_formula_of_the_training_data():
    formula, name = source_of("named", "<math/>"), source_of("named", "Chi")
    vocabulary = learn([(formula, Form("x")), (name, Form("x"))] * 5)
    assert forms_for(vocabulary, formula) == {COPY}
    assert forms_for(vocabulary, name) == {COPY, Form("x")}
