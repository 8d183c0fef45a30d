import gzip
import re
from itertools import accumulate

import pytest
from delphin import tsdb

from sem2text.ace.raw_text import normalize
from sem2text.lang.sentences import split_sentences

NEWS = """\
<DOC id="XYZ_ENG_19991231.0001" type="story" >
<HEADLINE>
Otters Win Again
</HEADLINE>
<DATELINE>
LAKETOWN, Dec. 31 (XYZ)
</DATELINE>
<TEXT>
<P>
Mr. Reed of Fish &amp; Chips Inc. fed the
otters. ``They're hungry,'' he said.
</P>
<P>
Few _ &lt;5 &#8212; came from the caf&eacute;.
</P>
</TEXT>
</DOC>
<DOC id="XYZ_ENG_19991231.0002" type="advis" >
<TEXT>
<P>
Editors may ignore this.
</P>
</TEXT>
</DOC>
<DOC id="XYZ_ENG_20000101.0001" type="story" >
<TEXT>
A story has no paragraphs.
</TEXT>
</DOC>
"""
OLD = [
    '"They\'re hungry," he said.',
    "Few -- <5 — came from the café.",
    "Mr. Reed of Fish & Chips Inc. fed the otters.",
]


def test_only_the_text_of_stories_is_read(sample):
    assert sorted(sample(NEWS, kind="gigaword")) == sorted([*OLD, "A story has no paragraphs."])


@pytest.mark.parametrize(
    "content",
    [
        NEWS,
        gzip.compress(NEWS.encode(), mtime=0),
        "\ufeff" + NEWS.replace("\n", "\r\n\r\n  "),
        NEWS.replace(">\n", ">").replace("\n<", "<"),
        re.sub(r"</?\w+", lambda tag: tag[0].lower(), NEWS).replace("story", "STORY"),
        re.sub(r'id="(.*?)" type="(.*?)"', r"type='\2' id = \1", NEWS),
        NEWS.replace("_ENG_", "").replace("&amp;", "&AMP;"),
        NEWS.replace("</P>", "").replace("otters.", "otters.<!-- checked -->"),
    ],
)
def test_the_year_filter_in_any_layout(sample, content):
    assert sorted(sample(content, kind="gigaword", before_year=2000)) == OLD
    assert sample.counts["skipped"] == {"document is no story": 1, "document is too recent": 1}


@pytest.mark.parametrize(
    ("content", "report"),
    [
        (b'<DOC id="XYZ" type="story"><TEXT>Lost.', "document without a date"),
        (b'<DOC id="XYZ19990101.1"><TEXT>Lost.', "document without a type"),
        (b'<DOC id="X19990101" type="story"><P>Caf\xe9.</P>', "not UTF-8"),
        (b'<DOC id="X19990101" type="story"><P>&UR; Lost.</P>', "unknown entity: &UR;"),
        (b'<DOC id="X19990101" type="story"><P>' + b"Lost.\n" * 3000 + b"</P>", "too long"),
        (b'<DOC id="X19990101" type="story"><P>Cut of', "the file ends within a paragraph"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_document_is_named_and_the_rest_kept(sample, capsys, content, report):
    assert sorted(sample(NEWS.encode() + content, kind="gigaword", before_year=2000)) == OLD
    assert f"raw0, line 30: skipped, {report}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "marked",
    [
        "Sen. J. A. Doe met Dr. Roe at 5 p.m. Friday.|Why?|Nobody knows!",
        'He said: "Go home."|"No," she said.|(It was late.)|1999 ended.',
        "She left the U.S.|The U.S. Navy paid $3.5 million to Acme Corp.|It was No. 1 on Jan. 5.",
        '"Why?" he asked.|It rose 5%.|Émile waited ... and waited.',
    ],
)
def test_sentence_boundaries(marked):
    assert split_sentences(marked.replace("|", " ")) == marked.split("|")


def test_the_boundaries_of_real_news_are_found(mirror):
    items = tsdb.Database(mirror / "redwoods-2025/wsj01").select_from("item", ["i-input"])
    sentences = [normalize(text) for (text,) in items]
    true, found = (
        set(accumulate(len(sentence) + 1 for sentence in split))
        for split in (sentences, split_sentences(" ".join(sentences)))
    )
    assert len(true & found) > 0.99 * len(found)
    assert len(true & found) > 0.95 * len(true)
