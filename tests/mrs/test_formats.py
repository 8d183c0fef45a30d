"""Every format, as PyDelphin writes it and as people save it."""

import subprocess
import sys

import pytest
from delphin.codecs import simplemrs

from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.reading import read_file, read_item
from sem2text.mrs.views import view_of


def graphs(items):
    assert [item.error for item in items] == [None] * len(items)
    return [item.graph for item in items]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("named", [False, True])
def test_a_file_gives_what_was_written(
    format_name, codec, convert, sentences, read, shape, indent, named
):
    written = [convert(semantics) for semantics in sentences]
    text = codec.dumps(written, properties=True, indent=indent)
    found = graphs(read(text, format_name if named else None))
    assert list(map(shape, found)) == [shape(to_graph(one)) for one in written]


def test_files_give_the_views_that_models_train_on(texts, formalism, sentences, shape):
    # The coordination is left out: PyDelphin picks its top by word order.
    for text, semantics in zip(texts[:3], sentences, strict=False):
        view = view_of(to_graph(semantics), to_graph_and_eds(semantics)[1], formalism)
        assert shape(read_item(text, "here").graph) == shape(view)


def test_lines_strings_and_objects_agree(texts, convert, sentences, read, shape):
    from_lines = graphs(read("\n".join(texts)))
    assert graphs([read_item(text, "here") for text in texts]) == from_lines
    from_objects = graphs([read_item(convert(semantics), "here") for semantics in sentences])
    assert list(map(shape, from_objects)) == list(map(shape, from_lines))


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda text: "\ufeff" + text, id="bom"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="crlf"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="cr"),
        pytest.param(lambda text: text.replace("\n", " \n\n\n\n"), id="blank-lines"),
        pytest.param(lambda text: text.replace(" ", "\t"), id="tabs"),
        pytest.param(lambda text: text.replace(" - ", " – "), id="dashes"),
        pytest.param(lambda text: f"```\n{text}\n```\n", id="markdown"),
        pytest.param(lambda text: "  " + text.replace("\n", "\n  "), id="indented"),
        pytest.param(lambda text: f'# [ TOP: "{{e2: (\n{text}\n; the end', id="comments"),
    ],
)
def test_spacing_and_comments_change_nothing(codec, convert, sentences, read, change):
    text = codec.dumps([convert(semantics) for semantics in sentences], indent=2)
    assert graphs(read(change(text))) == graphs(read(text))


@pytest.mark.parametrize(
    "format_name", ["simplemrs", "simpledmrs", "eds", "dmrs-penman", "eds-penman"]
)
@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_letter_case_changes_nothing(texts, shape, change):
    assert shape(read_item(change(texts[2]), "here").graph) == shape(read_item(texts[2], "").graph)


@pytest.mark.parametrize(
    "word", ["and/or", "http://a.org/b%20c", "a[0]", "f(x", "a}", '5"', "<b>", "it's", "x=1;", "é"]
)
def test_unknown_words_may_hold_any_punctuation(codec, convert, sentences, read, word):
    predicate = f"_{word}/nns_u_unknown"
    text = codec.encode(convert(sentences[2]))
    if "json" in codec.__name__ or codec.__name__.endswith("x"):
        sentences[2].rels[1].predicate = predicate
        text = codec.encode(convert(sentences[2]))
    text = text.replace("_quokkas/nns_u_unknown", predicate)
    first, second = graphs(read(f"{text}\n{text}"))
    assert first == second
    assert predicate in [node.predicate for node in first.nodes]


def test_an_unknown_word_may_hold_a_no_break_space():
    text = "[ TOP: h1 RELS: < [ _a\xa0b/NN_u_unknown LBL:\xa0h1 ARG0: x2 ] > ]"
    assert read_item(text, "here").graph.nodes[0].predicate == "_a\xa0b/nn_u_unknown"


def test_brackets_in_a_constant_are_text(texts):
    graph = read_item(texts[0].replace("Marisol", "a ] ; } ) b"), "here").graph
    assert [node.constant for node in graph.nodes if node.constant] == ["a ] ; } ) b"]


def test_simplemrs_needs_no_spaces_around_brackets():
    tight = "[TOP:h0 RELS:<[_rain_v_1 LBL:h1 ARG0:e2[e TENSE:past]]> HCONS:<h0 qeq h1>]"
    (node,) = read_item(tight, "here").graph.nodes
    assert (node.predicate, node.properties) == ("_rain_v_1", (("TENSE", "past"),))


def test_a_json_constant_may_be_a_number():
    text = '{"top": "i1", "nodes": {"i1": {"label": "card", "carg": 3}}}'
    assert read_item(text, "here").graph.nodes[0].constant == "3"


def test_xml_may_have_a_prologue(read):
    (item,) = read(
        '<?xml version="1.0"?>\n<!DOCTYPE dmrs-list SYSTEM "dmrs.dtd">\n<!-- one\n<dmrs> -->\n'
        '<dmrs-list><dmrs top="1"><node nodeid="1"><gpred>unknown</gpred><sortinfo/></node></dmrs>'
        "</dmrs-list>"
    )
    assert item.graph.nodes[0].predicate == "unknown"


def test_items_are_named_by_file_number_and_line(examples):
    path = examples / "sentences.mrs"
    assert [item.where for item in read_file(path)][:2] == [
        f"{path}, item 1 (line 2)",
        f"{path}, item 2 (line 15)",
    ]


@pytest.mark.parametrize(("name", "number"), [("sentence.dmrs", 0), ("sentence.eds", 2)])
def test_the_examples_agree(examples, sentences, shape, name, number):
    (graph,) = graphs(list(read_file(examples / name)))
    semantics = sentences[number]
    view = view_of(to_graph(semantics), to_graph_and_eds(semantics)[1], graph.formalism)
    assert shape(graph) == shape(view)


def test_plain_simplemrs_imports_no_codec(examples):
    program = (
        "import sys, sem2text.mrs; assert 'delphin' not in sys.modules;"
        "from sem2text.mrs.reading import read_file; list(read_file(sys.argv[1]));"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", program, examples / "sentences.mrs"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in modules if ".codecs." in name] == []
    assert not {"penman", "torch", "sqlite3"} & set(modules)


def test_real_items_survive_every_format(mirror, codec, convert, read, shape):
    stored = [item.mrs for item in read_profile(mirror / "redwoods-2025" / "mrs")][::4]
    written = [convert(simplemrs.decode(text)) for text in stored]
    found = graphs(read(codec.dumps(written, properties=True, indent=2)))
    assert list(map(shape, found)) == [shape(to_graph(one)) for one in written]
