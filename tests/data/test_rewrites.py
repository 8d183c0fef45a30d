from itertools import islice

import pytest

from sem2text.data.mrs_sample import sample_items
from sem2text.data.rewrites import rewritten_rows
from sem2text.data.rewrites.sentence import Sentence, Word
from sem2text.data.rewrites.verb_groups import Properties, VerbGroup
from sem2text.data.treebanks import make_example
from sem2text.lang.lexicon import standard_lexicon
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import ProfileItem, read_profile
from sem2text.realizer.checks import Checker
from sem2text.realizer.checks import Word as CheckedWord


@pytest.mark.parametrize(
    ("verb", "is_passive", "properties", "text"),
    [
        ("ride", False, ("past", 0, 0, 0), "_ rode"),
        ("ride", False, ("pres", 0, 0, 1), "_ does not ride"),
        ("ride", False, ("past", 0, 0, 0, 1), "did _ ride"),
        ("ride", True, ("fut", 1, 1, 0), "_ will have been being ridden"),
        ("ride", False, ("fut", 1, 0, 1, 1, 1), "wo n't _ have ridden"),
        ("ride", False, ("pres", 0, 1, 1, 1), "is _ not riding"),
        ("be", False, ("past", 0, 0, 1), "_ was not"),
        ("have", False, ("pres", 0, 0, 1), "_ does not have"),
    ],
)
def test_verb_groups(verb, is_passive, properties, text):
    group = VerbGroup(
        0, 1, 2, Word(verb, 0), is_passive, "third singular", (), Properties(*properties), 0, 0
    )
    before, after = group.words()
    assert " ".join(word.text for word in [*before, Word("_"), *after]) == text


@pytest.fixture(scope="module")
def rows():
    items = (ProfileItem(i, text, mrs) for i, (text, mrs) in enumerate(sample_items(60, 1)))
    return [make_example(item, "sample", 0) for item in items]


def faults(row):
    sentence = Sentence.of(row)
    words = [CheckedWord(word.text, word.node) for word in sentence.words]
    words[0] = words[0]._replace(text=words[0].text[0].upper() + words[0].text[1:])
    return Checker(sentence.graph, standard_lexicon()).failed(words)


def test_a_sentence_comes_back(rows):
    assert [Sentence.of(row).to_row()["text"] for row in rows] == [row["text"] for row in rows]


def test_new_pairs_are_new_repeatable_and_filtered(rows):
    made = rewritten_rows(rows, 80, 3, lambda row: "?" not in row["text"])
    texts = {row["text"] for row in made}
    assert len(texts) == 80
    assert not texts & {row["text"] for row in rows}
    assert not any("?" in text for text in texts)
    assert made == rewritten_rows(rows, 80, 3, lambda row: "?" not in row["text"])
    for row in made:
        graph, eds = (Graph.from_json(row[column]) for column in ("graph", "eds"))
        assert {(n.id, n.predicate) for n in graph.nodes} == {
            (n.id, n.predicate) for n in eds.nodes
        }


def test_rewritten_treebank_sentences_pass_the_checks(mirror):
    items = islice(read_profile(mirror / "redwoods-2025/wsj00"), 250)
    rows = [row for item in items if "graph" in (row := make_example(item, "wsj00", 0))]
    made = rewritten_rows(rows, 200, 0, lambda _: True)
    assert len(made) == 200
    assert sum(bool(faults(row)) for row in made) <= 6
