import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sem2text.lang.markup import clean
from sem2text.mrs.profiles import read_profile


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("A ⌊>red ⌊∗key∗⌋>⌋ turned.", "A red key turned."),
        ("⌊=Old keys¦2=⌋", "Old keys"),
        ("⌊•⌊#An open item", "An open item"),
        ("A closed item#⌋•⌋", "A closed item"),
        ("Say ⌊λ⌊/chiave/⌋¦it¦⌊/chiave/⌋¦Langλ⌋ twice.", "Say chiave twice."),
        ("⌊λ⌊λa¦bλ⌋ c¦dλ⌋ e", "a c e"),
        ("Say ⌊λchiave¦it¦never closed", "Say chiave"),
        ("either ¦ or", "either ¦ or"),
        ("``It's `mine','' “she” ‘said’", "\"It's 'mine',\" \"she\" 'said'"),
        ("``Say `no'''", "\"Say 'no'\""),
        ("  two \t\n ⌊∗ words ∗⌋ ", "two words"),
        ("<b>R&amp;D</b>", "<b>R&amp;D</b>"),
        ("", ""),
    ],
)
def test_clean(stored, expected):
    assert clean(stored).text == expected


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ('<LI><a href="k?a=1&amp;b=2">R&amp;D</a></LI>', "R&D"),
        ("It&#8217;s&nbsp; &#8220;red&#8221;", 'It\'s "red"'),
        ("&lt;b&gt; if 1 < 2, <ann@example.org>", "<b> if 1 < 2, <ann@example.org>"),
    ],
)
def test_clean_html(stored, expected):
    assert clean(stored, is_html=True).text == expected


def test_a_span_loses_its_markup_and_outer_spaces():
    cleaned = clean("A  ⌊> red>⌋ key")
    assert cleaned.text == "A red key"
    assert cleaned.span(1, 12) == (2, 5)
    assert cleaned.span(12, 99) == (6, 9)


@pytest.mark.parametrize("mark", ["⌊◊", "⌋ "])
def test_a_span_on_either_mark_of_an_element_covers_the_element(mark):
    stored = "⌊#Call ⌊◊sort(list)◊⌋ twice.#⌋"
    cleaned, place = clean(stored), stored.index(mark)
    assert cleaned.text[slice(*cleaned.span(place, place + 1))] == "sort(list)"


WRAPPERS = ["{}", "⌊>{}>⌋", "⌊∗⌊/ {} /⌋∗⌋", "⌊λ{}¦it¦⌊/x/⌋λ⌋", "``{}''", "<em>{}</em>", "&amp;{}"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.text("abé語1", min_size=1),
            st.sampled_from(WRAPPERS),
            st.sampled_from([" ", "  ", "\t"]),
        )
    )
)
def test_every_word_keeps_its_span(words):
    stored, spans = "", []
    for word, wrapper, gap in words:
        start = len(stored) + wrapper.index("{}")
        spans.append((start, start + len(word)))
        stored += wrapper.format(word) + gap
    cleaned = clean(stored, is_html=True)
    covered = [cleaned.text[slice(*cleaned.span(*span))] for span in spans]
    assert covered == [word for word, _, _ in words]


@settings(derandomize=True, deadline=None)
@given(st.text("⌊⌋¦>a `'\n"), st.booleans())
def test_broken_markup_still_gives_ordered_offsets(stored, is_html):
    cleaned = clean(stored, is_html=is_html)
    text, offsets = cleaned.text, cleaned.offsets
    assert len(offsets) == len(stored) + 1
    assert offsets == sorted(offsets)
    assert offsets[-1] == len(text)
    assert text == " ".join(text.split())


def test_no_mark_survives_in_wikipedia(mirror):
    stored = [item.text for item in read_profile(mirror / "redwoods-2025" / "ws207")]
    assert sum("¦" in text for text in stored) > 50
    assert [text for text in stored if re.search("[⌊⌋¦]", clean(text).text)] == []
