"""ACE's layouts, built from its documented protocol."""

import json

import pytest
from delphin.codecs import simplemrs

from sem2text.mrs.convert import to_graph
from sem2text.mrs.reading import read_file, read_item

DERIVATION = ' ;  (1 root 0.5 0 1 ("[ TOP: ]" 2 "token [ +FORM \\"x\\" ]"))'
NOTE = "NOTE: tsdb parse:  (:total . 7)\n"


@pytest.fixture
def graphs(sentences):
    return [to_graph(semantics) for semantics in sentences]


def answer(readings, heading="SENT: It [ rains.\n", derivation=DERIVATION, indent=False):
    lines = [simplemrs.encode(m, indent=indent) + derivation + "\n" for m in readings]
    return f"{heading}{''.join(lines)}{NOTE}\n\n"


@pytest.mark.parametrize(
    ("layout", "format_name"),
    [
        pytest.param({}, None, id="plain"),
        pytest.param({"derivation": ""}, None, id="-T"),
        pytest.param({"heading": ""}, None, id="-q"),
        pytest.param({"indent": True}, None, id="-f"),
        pytest.param({"indent": True, "derivation": ""}, None, id="-Tf"),
        pytest.param({"heading": "", "derivation": ""}, "ace", id="-Tq"),
    ],
)
def test_each_sentence_gives_its_first_reading(sentences, graphs, read, layout, format_name):
    text = "".join(
        [
            answer(sentences[:2], **layout),
            answer([], "SKIP: Rains it it.\n"),
            answer(sentences[2:], **layout),
            answer(sentences[:2], **layout).replace("> ]", ">"),
            answer(sentences[3:], **layout),
        ]
    )
    items = read(text, format_name)
    assert [item.graph for item in items] == [graphs[0], None, graphs[2], None, graphs[3]]
    assert items[1].error == "ACE gave no parse for 'Rains it it.'"


def test_a_sentence_without_a_reading_keeps_its_place(sentences, graphs, read):
    items = read(answer([]) + answer(sentences[:1]) + "SENT: Cut off\n")
    assert [item.graph for item in items] == [None, graphs[0], None]


def test_tsdb_mode(sentences, graphs, read):
    def line(readings, more=""):
        decoy = json.dumps('(:mrs ."[ ]")')
        results = [
            f"((:result-id . 0) (:derivation .{decoy}) (:mrs .{json.dumps(simplemrs.encode(m))}))"
            for m in readings
        ]
        return f"(:results . ({' '.join(results)})) (:readings . {len(readings)}){more}\n\n\n"

    items = read(
        'NOTE: tsdb run: (:application . "answer")\n'
        + line(sentences[:2])
        + line([])
        + line([], ' (:error . "timeout")')
        + line(sentences[2:])
    )
    assert [item.graph for item in items] == [graphs[0], None, None, graphs[2]]
    assert [item.error for item in items[1:3]] == [
        "ACE gave no parse",
        "ACE gave no parse: timeout",
    ]


def test_one_answer_can_be_passed_as_a_string(sentences, graphs):
    assert read_item(answer(sentences), "here").graph == graphs[0]


def test_the_example(examples, graphs):
    items = read_file(examples / "ace-output.txt")
    assert [item.graph for item in items] == [graphs[0], None, graphs[2]]
