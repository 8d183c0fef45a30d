from itertools import islice

import pytest

from sem2text.data.treebanks import make_example
from sem2text.lang.english import learn_articles, takes_an
from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.profiles import read_profile
from sem2text.realizer.alignment import align
from sem2text.realizer.forms import COPY, Form, Step, find_edit
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.rendering import render, with_plain_article
from sem2text.realizer.source import SourceNode

ROOT = SourceNode("", "", [])


def word(stem, span=None, *, verbatim=False):
    return SourceNode(stem, f"_{stem}_x", [], stem, verbatim=verbatim, span=span)


@pytest.mark.parametrize(
    ("stem", "text", "form"),
    [
        ("walk", "walked", Form(suffix="ed")),
        ("carry", "carries", Form(cut=1, suffix="ies")),
        ("stop", "stopping", Form(suffix="ing", double=True)),
        ("go", "went", None),
    ],
)
def test_edits(stem, text, form):
    assert find_edit(COPY, stem, text) == form
    assert form is None or form.spell(stem) == text


@pytest.mark.parametrize(
    ("predicate", "constant", "stem"),
    [
        ("named", "World_War_II", "World War II"),
        ("named", "_IMF", "IMF"),
        ("named", "C++", "C++"),
        ("named", "jo_doe+lists@example.org", "jo_doe+lists@example.org"),
        ("named", "https://example.org/a_b+c-", "https://example.org/a_b+c-"),
        ("_in+front+of_p", None, "in front of"),
        ("_and/or/jj_u_unknown", None, "and/or"),
        ("_re-_a_again", None, "re"),
        ("compound", None, ""),
    ],
)
def test_stems(predicate, constant, stem):
    graph = Graph("dmrs", (Node("1", predicate, constant=constant),), (), 0)
    assert to_source(graph).nodes[1].stem == stem


def test_a_prefix_and_its_verb_share_one_token():
    nodes = [ROOT, word("we", (0, 2)), word("re", (3, 10)), word("build", (3, 10))]
    steps = align(nodes, "We rebuilt.")
    assert [(step.node, step.space) for step in steps] == [(1, 1), (2, 1), (3, 0), (0, 0)]
    assert render(nodes, steps, {})[0] == "We rebuilt."


@pytest.mark.parametrize(
    ("number", "said", "reading", "other"),
    [("16", "Sixteenth", "ordinal", "Forty-second"), ("21", "twenty-one", "words", "forty-two")],
)
def test_a_reading_serves_another_number(number, said, reading, other):
    steps = align([ROOT, word(number, (0, len(said)))], said)
    assert [step.form for step in steps] == [Form(reading=reading)]
    assert render([ROOT, word("42")], steps, {})[0] == other


def test_steps_give_the_sample_back(aligned):
    for text, source, steps in aligned:
        rendered, spans = render(source.nodes, steps, {})
        assert rendered == text
        assert len({span.node for span in spans}) == len(spans) > 0


@pytest.mark.parametrize("profile", ["ws212", "wsj20", "ecpa"])
def test_steps_give_real_sentences_back_and_say_their_words(mirror, profile):
    words = silent = 0
    for item in islice(read_profile(mirror / "redwoods-2025" / profile), 60):
        example = make_example(item, profile, 0)
        if "graph" in example:
            nodes = to_source(Graph.from_json(example["graph"])).nodes
            steps = align(nodes, example["text"])
            assert render(nodes, steps, {})[0] == example["text"]
            with_stem = {i for i, node in enumerate(nodes) if node.stem}
            words += len(with_stem)
            silent += len(with_stem - {step.node for step in steps})
    assert silent < 0.01 * words


@pytest.mark.parametrize(
    ("following", "expected"),
    [
        ("owl", True),
        ("hourglass", True),
        ("house", False),
        ("unicorn", False),
        ("uncle", True),
        ("MRI scan", True),
        ('"open" door', True),
        ("18-hole course", True),
        ("180-page book", False),
        (") eggs", False),
        ("", False),
    ],
)
def test_the_next_word_decides_the_article(following, expected):
    table = learn_articles(
        ["an hour, a horse, a house, a unit, an umpire, an uncle"] * 3
        + ["a hat"] * 9
        + ["an ugly"] * 9
        + ["an hour"] * 6
        + ["a home"] * 9
    )
    assert takes_an(table, following) == expected


def test_the_article_is_restored_but_a_name_is_left_alone():
    nodes = [ROOT, word("a"), word("owl"), word("A", verbatim=True)]
    plain = with_plain_article(nodes[1], Step(1, Form(suffix="n")))
    steps = [plain, Step(2, COPY), Step(3, COPY), Step(2, COPY)]
    assert plain.form == COPY
    assert render(nodes, steps, learn_articles([]))[0] == "an owl A owl"
