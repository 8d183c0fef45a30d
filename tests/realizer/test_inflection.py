"""What no step can do: make a non-word, inflect a name, or glue two words."""

import pytest

from sem2text.lang.lexicon import standard_lexicon
from sem2text.mrs.graph import Graph, Node
from sem2text.realizer.forms import CAPITAL, COPY, LOWER, Form, Step
from sem2text.realizer.inflection import respelled, with_inflections
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.rendering import render
from sem2text.realizer.settings import Preparation
from sem2text.realizer.source import SourceNode
from sem2text.realizer.vocabulary import Counts, Vocabulary

LEXICON = standard_lexicon()
ROOT = SourceNode("", "", [])


def node(stem, word_class, *features, predicate=None):
    return SourceNode(stem, predicate or stem, list(features), stem, word_class)


def source_of(predicate, constant=None, **properties):
    only = Node("1", predicate, "", tuple(properties.items()), constant)
    return to_source(Graph("dmrs", (only,), (), 0))


@pytest.mark.parametrize(
    ("verb", "auxiliary", "form", "inflection"),
    [
        (node("walk", "_v", "TENSE=past"), "", Form(suffix="ed"), "past"),
        (node("walk", "_v", "TENSE=past", "PERF=+"), "had", Form(suffix="ed"), "participle"),
        (node("walk", "_v", "TENSE=past", "marks:topic"), "", Form(suffix="ed"), "participle"),
        (node("walk", "v", "tense:TPR now"), "", Form(suffix="ed"), "past"),
        (node("walk", "v", "tense:TPR now"), "was", Form(suffix="ed"), "participle"),
        (node("go", "_v", "TENSE=past"), "", Form("went"), "past"),
        (node("put", "_v", "TENSE=past"), "", COPY, "past"),
        (node("put", "_v", "TENSE=past"), "did", COPY, ""),
        (node("sheep", "_n", "NUM=pl"), "", COPY, "plural"),
        (node("sheep", "_n", "NUM=sg"), "", COPY, ""),
        (node("Ray", "named", "NUM=sg"), "", Form(suffix="s"), ""),
    ],
)
def test_training_learns_which_inflection_a_word_is(verb, auxiliary, form, inflection):
    steps = [Step(0, Form(auxiliary or ",")), Step(1, form)]
    found = with_inflections([ROOT, verb], steps, LEXICON)
    assert found[1].form.inflection == inflection
    assert render([ROOT, verb], found, {}, LEXICON) == render([ROOT, verb], steps, {}, LEXICON)


@pytest.mark.parametrize(
    ("word", "auxiliary", "form", "text"),
    [
        (node("smite", "v", "tense:TPR now"), "he", Form(suffix="d"), "he smote"),
        (node("smite", "v", "tense:TPR now"), "was", Form(suffix="d"), "was smitten"),
        (node("swim", "_v", "TENSE=past"), "he", Form(cut=2, suffix="am"), "he swam"),
        (node("grey", "_a"), "is", Form(cut=2, suffix="ay"), "is gray"),
        (node("nod", "_v"), "is", Form(suffix="ing"), "is nodding"),
        (node("loaf", "n"), "two", Form(suffix="s"), "two loaves"),
        (node("weave", "_v", "TENSE=past"), "he", Form(suffix="d"), "he wove"),
        (node("draw", "_v", "TENSE=past"), "he", Form(suffix="n"), "he drew"),
    ],
)
def test_a_model_of_edits_is_respelled(word, auxiliary, form, text):
    steps = respelled([ROOT, word], [Step(0, Form(auxiliary)), Step(1, form)], LEXICON)
    assert render([ROOT, word], steps, {}, LEXICON)[0] == text


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ("will+n't", "Won't"),
        ("can+n't", "Can't"),
        ("wo go", "Will go"),
        ("may+n't", "May not"),
        ("must+not", "Must not"),
        ("can+not", "Cannot"),
        ("the+where", "The where"),
        ("otters+'re", "Otters are"),
        ("we+'re", "We're"),
        ("3+4", "3 4"),
        ("3+to", "3 to"),
        ("3+rd", "3rd"),
    ],
)
def test_words_join_only_as_english_joins_them(pieces, text):
    steps = [
        Step(0, Form(piece), space=not place)
        for word in pieces.split()
        for place, piece in enumerate(word.split("+"))
    ]
    steps[0] = steps[0]._replace(case=CAPITAL)
    assert render([ROOT], steps, {}, LEXICON)[0] == text


@pytest.mark.parametrize(
    ("word", "inflection", "text"),
    [
        (node("Goodman", "named"), "plural", "Goodmans"),
        (node("Murphy", "named"), "plural", "Murphys"),
        (node("Lynch", "named"), "plural", "Lynches"),
        (node("must", "_v", predicate="_must_v_modal"), "past", "must"),
    ],
)
def test_names_and_modals_are_not_in_the_lexicon(word, inflection, text):
    assert render([ROOT, word], [Step(1, Form(inflection=inflection))], {}, LEXICON)[0] == text


def test_a_name_keeps_its_capital():
    nodes = [ROOT, node("De", "named"), node("Witt", "named")]
    steps = [Step(1, COPY, LOWER), Step(2, COPY, LOWER)]
    assert render(nodes, steps, {}, LEXICON)[0] == "de Witt"


def test_a_prefix_joins_a_word_of_the_graph_only():
    nodes = [ROOT, node("re", "_a", predicate="_re-_a_again"), node("paint", "_v")]
    for second, text in [(Step(2, COPY), "repaint"), (Step(0, Form("the")), "re the")]:
        steps = [Step(1, COPY), second._replace(space=False)]
        assert render(nodes, steps, {}, LEXICON)[0] == text


@pytest.fixture(scope="module")
def vocabulary():
    counts = Counts()
    for stem in ("calf", "half", "wolf"):
        counts.add(source_of(f"_{stem}_n_1"), [Step(1, Form(cut=1, suffix="ves"))])
    for name in ("Abe", "Bob", "Cyd"):
        counts.add(source_of("named", name), [Step(1, Form(suffix="s"))])
        counts.add(source_of("named", name, NUM="pl"), [Step(1, Form(inflection="plural"))])
    for constant, word in [("2", "next"), ("12", "dozen"), ("Ohio", "oh"), ("Ohio", "flower")] * 2:
        counts.add(
            source_of("card" if constant.isdigit() else "named", constant), [Step(1, Form(word))]
        )
        counts.add(source_of("dofw", "Wed"), [Step(1, Form(suffix="nesday"))])
    counts.add(source_of("_threshold_n_1"), [Step(1, Form("threshhold"))])
    return counts.vocabulary(Preparation(), {}, LEXICON)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (source_of("_reef_n_1"), {"reef", "reefs"}),
        (source_of("_threshold_n_1"), {"threshold", "thresholds"}),
        (source_of("named", "Zed", NUM="sg"), {"Zed"}),
        (source_of("named", "Zed", NUM="pl"), {"Zed", "Zeds"}),
        (source_of("named", "Zeds", NUM="pl"), {"Zeds"}),
        (source_of("named", "Ohio"), {"Ohio", "oh"}),
        (source_of("dofw", "Wed"), {"Wed", "Wednesday"}),
        (source_of("card", "2"), {"2"}),
        (source_of("card", "12"), {"12", "dozen"}),
    ],
)
def test_the_words_that_a_node_can_become(vocabulary, source, words):
    allowed = vocabulary.allowed_forms[vocabulary.encode(source).nodes[1, 3]]
    forms = [form for form, is_open in zip(vocabulary.forms, allowed, strict=True) if is_open]
    assert {form.spell(source.nodes[1].stem) for form in forms} == words


def test_a_vocabulary_keeps_its_lexicon(vocabulary):
    restored = Vocabulary.from_json(vocabulary.to_json())
    assert restored == vocabulary
    assert restored.irregular["ox plural"] == ["oxen"]
