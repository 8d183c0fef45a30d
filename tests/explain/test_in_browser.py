"""The page as Chromium shows it, under a real mouse and keyboard."""

import random
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

import sem2text
from sem2text.drs import reading as drs_reading
from sem2text.drs.checks import MAX_DEPTH
from sem2text.drs.structure import DRS, Box, Condition, Referent, condition_id, constant
from sem2text.explain import explain_file
from sem2text.explain.page import render_page
from sem2text.generation import Alternative, Generation, Span
from sem2text.mrs import reading as mrs_reading
from sem2text.mrs.graph import Edge, Graph, Node
from sem2text.mrs.profiles import read_profile
from tests.explain.browser import CHROMIUM, open_browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs `chromium` on the PATH")

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def show(*pairs, source="input", **size):
        path = tmp_path / "page.html"
        path.write_text(render_page(source, *zip(*pairs, strict=True)), encoding="utf-8")
        browser.open(path, **size)

    return show


def emu():
    graph = "{e2: _1:_the_q[BV x3] x3:_emu_n_1[] e2:_run_v_1[ARG1 x3]}"
    spans = (Span(0, 3, "_1", "_the_q"), Span(4, 7, "x3", "_emu_n_1"))
    result = Generation("The emu.", 0.0, spans, missing=("e2",))
    return mrs_reading.read_item(graph, "item 1"), result


def test_a_word_and_its_node_light_each_other_in_their_own_item(browser, show):
    show(emu(), emu(), height=1000)
    fills = browser.each("rect", "getComputedStyle(e).fill")
    for selector, text in [(".word", "emu"), (".node", "_emu_n_1")]:
        browser.point_at(selector, text)
        assert browser.each(".word.lit, .lit .predicate") == ["emu", "_emu_n_1"]
        assert browser.each(".role.lit") == ["BV", "ARG1"]
        now = browser.each("rect", "getComputedStyle(e).fill")
        assert sum(a != b for a, b in zip(fills, now, strict=True)) == 1
        browser.point_at("h1", "input")
        assert browser.each(".lit") == []


def test_the_keyboard_reaches_words_and_nodes(browser, show):
    show(emu())
    lit = []
    for _ in range(6):
        browser.press_tab()
        lit.append(" ".join(browser.each(".word.lit, .lit .predicate")))
    the, noun, verb = "The _the_q", "emu _emu_n_1", "_run_v_1"
    assert lit == ["", the, noun, verb, noun, the]
    browser.point_at(".word", "emu")
    browser.point_at("h1", "input")
    assert browser.each(".word.lit") == ["The"]  # it still has the focus


@pytest.fixture(scope="module")
def long_sentences(mirror, tmp_path_factory):
    """The page for two newswire sentences of 30 words."""
    folder = tmp_path_factory.mktemp("long")
    items = read_profile(mirror / "redwoods-2025" / "wsj20")
    chosen = [item.mrs for item in items if item.mrs and len(item.text.split()) == 30][:2]
    (folder / "in.mrs").write_text("\n".join(chosen))
    explain_file(sem2text.load("mrs-en"), folder / "in.mrs", folder / "page.html")
    return folder / "page.html"


@pytest.mark.parametrize("width", [390, 640, 1280])
def test_both_lit_elements_are_inside_the_window(browser, long_sentences, width):
    browser.open(long_sentences, width=width, height=700)
    # What is on top at an element's middle shows that no pane or sentence covers it.
    shows = """(b => b.left >= 0 && b.top >= 0 && b.right <= innerWidth && b.bottom <= innerHeight
        && e.contains(document.elementFromPoint(b.x + b.width / 2, b.y + b.height / 2)))
        (e.getClientRects()[0])"""
    stops = 0
    for _ in browser.each("[tabindex], a, summary, button", "0"):
        browser.press_tab()
        if browser.each(".word.lit"):
            assert any(browser.each(".word.lit", shows))
            assert any(browser.each(".node.lit", shows))
            stops += 1
    assert stops > 80


@pytest.mark.parametrize("width", [390, 1280])
def test_fit_shows_the_whole_graph_and_zoom_enlarges_it(browser, long_sentences, width):
    browser.open(long_sentences, width=width, height=700)
    sizes = []
    for button in ("fit", "in", "full"):
        browser.each(f"#item-1 [data-zoom={button}]", "e.click()")
        (graph,), (pane,) = browser.boxes("#item-1 svg"), browser.boxes("#item-1 figure")
        assert _holds(pane, graph) == (button == "fit")
        sizes.append(graph["width"])
    assert sizes == sorted(sizes)


def test_words_and_conditions_may_be_many_to_many(browser, show, kettle):
    show(kettle)
    browser.point_at(".word", "Ada")
    assert [text[:4] for text in browser.each(".node.lit")] == ["male", "Name"]
    browser.point_at(".node", "fill.v.01")
    assert browser.each(".word.lit") == ["fill", "fill"]
    browser.point_at(".word", "not")
    assert browser.each(".node.lit") == ["¬NEGATION"]


def test_marks_are_written_out_and_drawn(browser, show, kettle):
    show(kettle, emu(), height=1000)
    assert browser.each(".drs .node:has(.badge)", "e.innerText") == [
        "male.n.02(x1)? unknown",
        "kettle.n.01(x2)✕ missing",
        "fill.v.01(e3)×2 repeated",
    ]
    assert browser.each(".missing > text") == ["_run_v_1", "e2 TOP", "✕ missing"]
    dashed = browser.each("rect", "getComputedStyle(e).strokeDasharray != 'none'")
    assert dashed == [True, False, False]


def test_boxes_lie_inside_each_other_with_their_referents_on_top(browser, show):
    (item,) = drs_reading.read_file(EXAMPLES / "discourse.clf")
    show((item, Generation("Text.")))
    boxes = dict(zip(browser.each(".label"), browser.boxes(".box"), strict=True))
    nodes = list(zip(browser.each(".node"), browser.boxes(".node"), strict=True))

    def around(start):
        inner = next(box for text, box in nodes if text.startswith(start))
        return sorted(label for label, box in boxes.items() if _holds(box, inner))

    assert around("CONTRAST") == ["b5"]
    assert around("x2") == around("piano") == ["b1", "b5"]
    assert around("◇POS") == around("x3") == ["b4", "b5"]
    assert around("e2") == around("stop") == ["b3", "b4", "b5"]
    tops = {text: box["top"] for text, box in nodes}
    assert tops["e2"] < tops["stop.v.05(e2)"]
    assert browser.each(".condition:has(.presupposed)") == [
        "male.n.02(x1)∂ b6",
        "piano.n.01(x2)∂ b7",
        'Name(x3, "tom")∂ b8',
    ]


def test_a_word_of_the_shipped_drs_model_lights_its_condition(browser, tmp_path):
    explain_file(sem2text.load("drs-en"), EXAMPLES / "modal.sbn", tmp_path / "page.html")
    browser.open(tmp_path / "page.html")
    browser.point_at(".word", "window")
    assert [text.partition("(")[0] for text in browser.each(".node.lit")] == ["window.n.01"]


def test_nothing_overlaps_in_tangled_graphs(browser, show):
    rng = random.Random(5)
    for size in (1, 9, 25):
        names = ["_a_q", "_telescope_n_1", "_" + "long" * 20, "_望遠鏡_n_1"]
        nodes = tuple(Node(f"x{i}", rng.choice(names)) for i in range(size))
        ends = [(rng.randrange(size), rng.randrange(size)) for _ in range(size + 3)]
        graph = Graph("dmrs", nodes, tuple(Edge(*pair, "ARG1", "NEQ") for pair in ends), top=0)
        show((mrs_reading.Item("item", graph), Generation("Text.", missing=("x0",))))
        frames, labels = browser.boxes("rect"), browser.boxes(".role")
        assert (len(frames), len(labels)) == (size, len(ends))
        assert not any(_overlap(*pair) for pair in combinations(frames + labels, 2))
        assert all(map(_holds, frames, browser.boxes(".predicate")))
        (whole,) = browser.boxes("svg")
        assert all(_holds(whole, box) for box in frames + labels + browser.boxes(".edge"))


def test_the_deepest_drs_keeps_its_nesting_and_a_far_node_comes_into_view(browser, show):
    item = drs_reading.read_item("NEGATION <1 " * (MAX_DEPTH - 1) + "rain.v.01", "item")
    (rain,) = list(item.drs.walk())[-1][1].conditions
    show((item, Generation("Rain.", 0.0, (Span(0, 4, condition_id(rain), "rain"),))))
    assert len(browser.each(".operator > .box, .operator > .elsewhere", "0")) == MAX_DEPTH - 1
    continued = [text.partition(",")[0] for text in browser.each(".elsewhere")]
    assert browser.each(".drs > .box > .referents > .label")[1:] == continued != []
    browser.point_at(".word", "Rain")
    (node,), (pane,) = browser.boxes(".node.lit"), browser.boxes("figure")
    assert _holds(pane, node)
    assert browser.each(".word.lit") == ["Rain"]


def test_a_users_text_stays_text(browser, show):
    odd = "</title></script></svg><b id=odd>'\"&amp;<script>window.ran=1</script><!--"
    node = Node(odd, odd, properties=((odd, odd),), constant=odd, unexpressed=(odd,))
    graph = Graph("mrs", (node,), (Edge(0, 0, odd, odd),))
    condition = Condition("b1", odd, ("x1", constant(odd)))
    drs = DRS("b1", {"b1": Box((condition,))}, (Referent("x1", "b1"),))
    result = Generation(odd, 0.0, (Span(0, 9, odd, odd),), (odd,), (odd,), (odd,))
    result = replace(result, warnings=(odd,), nbest=(Alternative(odd, 0.0),))
    show(
        (mrs_reading.Item(odd, graph), result),
        (drs_reading.Item(odd, drs, text=odd), result),
        (drs_reading.Item(odd, None, odd), Generation(error=odd)),
        source=odd,
    )
    assert browser.each("#odd") == []
    assert len(browser.each("script")) == 1
    for selector in ("title", "h1", "h2", ".text", ".given", "p.failed", "p.warning", "code"):
        assert {odd in text for text in browser.each(selector)} == {True}, selector
    assert browser.each("td + td") == [odd, odd]
    assert odd in browser.each(".condition")[0]
    browser.point_at(".word", "</title>")
    assert len(browser.each(".node.lit")) == 1


def test_the_page_fetches_nothing_and_admits_no_other_script(browser, show, kettle):
    show(emu(), kettle)
    assert len(browser.events("Network.requestWillBeSent")) == 1
    assert browser.events("Log.entryAdded") == browser.events("Runtime.exceptionThrown") == []
    added = "Object.assign(document.createElement('script'), {textContent: 'window.ran = 1'})"
    assert browser.evaluate(f"document.body.append({added}), window.ran") is None
    assert browser.evaluate("fetch('data:,').then(() => 'fetched', () => 'refused')") == "refused"


def _holds(outer, inner):
    return all(outer[side] <= inner[side] for side in ("left", "top")) and all(
        inner[side] <= outer[side] for side in ("right", "bottom")
    )


def _overlap(a, b):
    is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
    return not (is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"])
