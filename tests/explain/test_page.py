"""What the page holds, and the command that writes it."""

import io
import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

import sem2text
from sem2text.cli import main
from sem2text.data.mrs_sample import write_sample
from sem2text.drs import reading as drs_reading
from sem2text.errors import Sem2TextError
from sem2text.explain import explain_file
from sem2text.explain import page as writing
from sem2text.explain.page import render_page
from sem2text.generation import Generation
from sem2text.mrs import reading as mrs_reading
from sem2text.mrs.checks import MAX_NODES
from sem2text.mrs.graph import Edge, Graph, Node
from sem2text.mrs.profiles import read_profile

EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST, SECOND = (EXAMPLES / "sentences.mrs").read_text().split("\n\n")[:2]
TEXTS = ["Marisol did not sell the old telescope.", "The bridge was painted by Okonkwo."]


def texts_of(page, element, attributes=""):
    found = re.findall(f"<{element}\\b{attributes}.*?>(.*?)</{element}>", page, re.DOTALL)
    return [unescape(re.sub("<.*?>|\n", "", inner)) for inner in found]


@pytest.fixture
def explain(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("in.mrs").write_text(f"{FIRST}\n{SECOND}")

    def explain(*arguments):
        return main(["explain", *map(str, arguments)]), capsys.readouterr().err

    return explain


def test_a_failed_item_keeps_its_place(explain):
    Path("in.mrs").write_text(f"{FIRST}\n[ LTOP: h0 RELS: < [ oops\n{SECOND}")
    status, messages = explain("in.mrs", "-o", "new/page.html")
    first, failed, second = texts_of(Path("new/page.html").read_text(), "section")
    assert status == 1
    assert TEXTS[0] in first
    assert TEXTS[1] in second
    message = messages.removeprefix("sem2text: ").strip()
    assert failed.startswith(message.replace("): ", ")Failed: ", 1) + "[ LTOP: h0 RELS: < [ oops")
    assert message.partition("): ")[2] in texts_of(Path("new/page.html").read_text(), "header")[0]


def test_the_function_writes_the_commands_page_with_generates_alternatives(explain):
    assert explain("in.mrs", "-o", "command.html") == (0, "")
    model = sem2text.load("mrs-en")
    results = explain_file(model, "in.mrs", "function.html")
    page = Path("function.html").read_text()
    assert page == Path("command.html").read_text()
    assert results == list(model.generate_file("in.mrs", nbest=3))
    listed = [(f"{score:.2f}", text) for result in results for text, score in result.nbest]
    assert texts_of(page, "td") == [cell for row in listed for cell in row]


@pytest.mark.parametrize(
    ("given", "output", "message"),
    [
        ("in.mrs", "./in.mrs", "would overwrite its input"),
        ("in.mrs", "link", "would overwrite its input"),
        ("-", "in.mrs", "would overwrite its input"),
        (".", "in.mrs", "would overwrite its input"),
        ("in.mrs", ".", "not a regular file"),
        ("in.mrs", "-", "name a file"),
        ("in.mrs", "in.mrs/page.html", "cannot write it"),
        ("absent.mrs", "old.html", "absent.mrs"),
    ],
)
def test_a_refusal_changes_no_file(explain, monkeypatch, given, output, message):
    Path("link").symlink_to("in.mrs")
    Path("old.html").write_text("old")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with Path("in.mrs").open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        status, messages = explain(given, "-o", output)
    assert (status, messages.count("\n")) == (1, 1)
    assert message in messages
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_function_spares_its_input_too(explain):
    with pytest.raises(Sem2TextError, match="overwrite its input"):
        explain_file(sem2text.load("mrs-en"), "in.mrs", "in.mrs")


@pytest.mark.parametrize(("limit", "status"), [(1, 1), (2, 0)])
def test_items_beyond_the_limit_are_reported(explain, monkeypatch, limit, status):
    monkeypatch.setattr(writing, "MAX_ITEMS", limit)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path("in.mrs").read_bytes())))
    found, messages = explain("-", "-o", "page.html")
    page = Path("page.html").read_text()
    assert (found, len(texts_of(page, "section"))) == (status, limit)
    assert ("the rest are left out" in messages) == ("the rest are left out" in page) == status


def test_items_before_a_fault_in_the_file_survive(explain):
    Path("in.mrs").write_bytes(f"{FIRST}\n".encode() + b"# caf\xe9")
    assert explain("in.mrs", "-o", "page.html")[0] == 1
    page = Path("page.html").read_text()
    assert "not UTF-8" in texts_of(page, "header")[0]
    assert TEXTS[0] in texts_of(page, "section")[0]


def test_a_profiles_own_sentence_is_shown(explain, tmp_path):
    write_sample(tmp_path / "bank")
    profile = tmp_path / "bank" / "sample-dev"
    explain(profile, "-o", "page.html")
    first = texts_of(Path("page.html").read_text(), "section")[0]
    assert f"Text in the file: {next(read_profile(profile)).text}" in first


def test_a_model_without_alignments_says_so(kettle):
    item, aligned = kettle
    results = [aligned, Generation("Ada did not."), Generation(error="too long")]
    said = ["no alignments" in render_page("input", [item], [result]) for result in results]
    assert said == [False, True, False]


def test_confidence_is_shown_where_there_is_one(kettle):
    item, result = kettle
    assert "Confidence: 0.00" in texts_of(
        render_page("", [item], [replace(result, confidence=0.0)]), "p"
    )
    assert "Confidence" not in render_page("", [item], [result])


def test_invisible_characters_are_spelt_out(kettle):
    item, result = kettle
    page = render_page("caf\udce9.sbn", [item], [replace(result, warnings=("a\x00\u202eb",))])
    assert b"caf\\udce9.sbn" in page.encode()
    assert "a\\u0000\\u202eb" in page


def test_every_kind_of_gmb_condition_is_drawn(gmb_zip):
    item = next(drs_reading.read_file(gmb_zip))
    page = render_page("gmb", [item], [Generation("Text.")])
    written = sum(len(box.conditions) for box in item.drs.boxes.values())
    assert page.count('class="node condition') == written
    (drawn,) = texts_of(page, "figure")
    assert re.search(r"otter\.n\.01\(x4\)⇒IMP.*◇POS.*swim.*∨DIS.*□NEC.*¬NOT.*dive", drawn)
    assert "otter.n.01(x2)in b1" in drawn
    assert drawn.count("x1∂ b20") == 1  # the file declares it twice


def chain(size):
    nodes = tuple(Node(f"e{i}", "neg") for i in range(size))
    edges = [Edge(i, i + 1, "ARG1") for i in range(size - 1)]
    return mrs_reading.Item("item", Graph("eds", nodes, tuple(edges), top=0))


def wheel(size):
    graph = chain(size).graph
    spokes = tuple(Edge(0, i, "ARG2") for i in range(size))
    return mrs_reading.Item("item", graph._replace(edges=graph.edges + spokes))


def negations(size):
    return drs_reading.read_item("rain.v.01 NEGATION <1 " * (size // 2 - 1) + "rain.v.01", "item")


@pytest.mark.parametrize("make", [chain, wheel, negations])
def test_the_page_grows_in_proportion(make):
    sizes = (10, MAX_NODES // 4, MAX_NODES)
    least, some, most = (len(render_page("", [make(n)], [Generation("Text.")])) for n in sizes)
    assert 3.5 < (most - least) / (some - least) < 4.5
