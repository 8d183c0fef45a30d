"""The page as Chromium shows it."""

import pytest

from tests.explain.browser import CHROMIUM, open_browser
from tests.report.conftest import MARKUP, PROFILES

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs `chromium` on the PATH")


@pytest.fixture(scope="module")
def browser(page):
    with open_browser() as browser:
        browser.open(page)
        yield browser


def press(browser, selector, key, code):
    browser.each(selector, "e.focus()")
    for kind in ("rawKeyDown", "keyUp"):
        browser.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)


def seen(browser, selector, expression="e.innerText"):
    return list(filter(None, browser.each(selector, f"e.checkVisibility() && {expression}")))


def test_it_loads_nothing_and_shows_every_figure(browser, page):
    urls = [event["request"]["url"] for event in browser.events("Network.requestWillBeSent")]
    assert [url for url in urls if not url.startswith("data:")] == [page.as_uri()]
    assert browser.events("Log.entryAdded") == browser.events("Runtime.exceptionThrown") == []
    widths = browser.each("img", "e.naturalWidth")
    assert len(widths) == len(list(page.with_name("figures").iterdir())) == 6
    assert all(widths)


def test_only_synthetic_scores_are_said_to_mean_nothing(browser):
    assert seen(browser, ".warning b") == ["For toy, the scores mean nothing."]


def test_a_score_stands_with_its_interval(browser):
    assert "100.00\n[100.00, 100.00]" in seen(browser, "#summary tr:first-child td")
    assert "100.00\n[100.00, 100.00]" in seen(browser, "#tables td")


def test_each_bleu_says_its_kind(browser):
    for cells in ("#summary td", "#tables th"):
        assert "BLEU\n(cased, 13a)" in seen(browser, cells)


@pytest.mark.parametrize("width", [390, 640, 1280])
def test_names_and_scores_show_in_a_narrow_window(page, width):
    with open_browser() as browser:
        browser.open(page, width=width)
        assert browser.evaluate("document.documentElement.scrollWidth") <= width
        for section in ("#summary", "#all-scores"):
            first = browser.boxes(f"{section} tbody tr:first-child td:nth-child(2)")[0]
            assert 0 < first["left"] < first["right"] <= width
        lefts = [box["left"] for box in browser.boxes("#tables td:first-child")]
        browser.each(".scrolls", "e.scrollLeft = 9999")
        assert [box["left"] for box in browser.boxes("#tables td:first-child")] == pytest.approx(
            lefts, abs=1
        )


def test_users_text_stays_text(browser, page):
    assert browser.evaluate("document.title") == "sem2text report"
    assert seen(browser, ".reference p")[0] == seen(browser, "[data-system=careful] p")[0] == MARKUP
    assert seen(browser, ".reference small")[0] == f"{PROFILES[1]}, item 0"
    assert seen(browser, ".failed") == ["Failed: no <u>top</u>"]
    assert browser.each("main :is(script, i, u, abacus), #outputs :is(b, img)") == []
    legend = (page.with_name("figures") / "domain-bank-test.svg").read_text()
    assert ">_&lt;b&gt;$5 &amp; $6&lt;/b&gt; (2 items)<" in legend


@pytest.mark.parametrize("section", ["#outputs", "#all-scores"])
def test_the_filter_leaves_one_system_and_hides_corpora_without_it(browser, section):
    def shown():
        systems = set(seen(browser, f"{section} [data-system]", "e.dataset.system"))
        return systems, len(seen(browser, f"{section} .group"))

    for expected in [({"careful"}, 1), ({"hasty"}, 1), ({"toy"}, 1)]:
        press(browser, f"{section} select", "ArrowDown", 40)
        assert shown() == expected
    press(browser, f"{section} select", "Home", 36)
    assert shown() == ({"careful", "hasty", "toy"}, 2)


def test_without_the_struck_out_words_an_output_is_as_it_was_written(browser):
    assert seen(browser, ".line del")[0] == "Type"
    browser.each("#struck", "e.click()")
    assert seen(browser, "[data-system=hasty] p")[0] == MARKUP.replace("Type", "<i>Write")
    browser.each("#struck", "e.click()")


def test_a_phone_need_not_scroll_the_page_sideways(browser, page):
    browser.open(page, width=400)
    assert browser.evaluate("document.documentElement.scrollWidth") <= 400
