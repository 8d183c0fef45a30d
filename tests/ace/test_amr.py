import gzip

import pytest

RELEASE = """\
# AMR release; corpus: invented; section: test; number of AMRs: 4

# ::id toy.1 ::date 2020-01-01T00:00:00 ::annotator none
# ::snt The otter wants to swim.
# ::save-date Wed Jan 1, 2020 ::file toy_1.txt
(w / want-01
      :ARG0 (o / otter)
      :ARG1 (s / swim-01
            :ARG0 o))

# ::id toy.2
# ::snt Use ``std::map'' (or :: or ::before). ::lang en
(u / use-01 :ARG1 (s / string-entity :value "std::map ("))

# ::id toy.3
# ::snt 1.
(l / list :li 1)

# ::id toy.4
# ::snt The otter wants to swim.
(w / want-01)
"""
SENTENCES = [
    "The otter wants to swim.",
    'Use "std::map" (or :: or ::before).',
    "1.",
    "The otter wants to swim.",
]


@pytest.mark.parametrize(
    "content",
    [
        RELEASE,
        gzip.compress(RELEASE.encode(), mtime=0),
        "\ufeff" + RELEASE.replace("\n", "\r\n"),
        RELEASE.replace("\n\n", "\n"),
        RELEASE.replace("\n", "\n\n\t"),
        RELEASE.replace("# ::snt ", "#::SNT\t"),
        RELEASE.replace("(o / otter)", "(o / otter)\n# or a beaver?"),
    ],
)
def test_every_sentence_is_kept_in_order(sample, content):
    assert sample(content, kind="amr", shards=3) == SENTENCES
    assert sample.counts["skipped"] == {}


@pytest.mark.parametrize(
    ("entry", "report"),
    [
        ("# ::snt Lost.\n(a / lose-01 :ARG1 (b / bracket)", "malformed graph"),
        ("# ::snt Lost.\n", "malformed graph"),
        ("# ::snt Lost.\n" + "(a / deep :mod " * 2000, "malformed graph"),
        ("# ::id toy.5\n(s / silent)", "graph without a ::snt"),
        ("# ::snt Caf\udce9.\n(c / cafe)", "not UTF-8"),
        ("# ::snt " + "long " * 300_000 + "\n(l / long)", "too long"),
    ],
    ids=range(6),
)
def test_a_bad_entry_is_named_and_the_rest_kept(sample, capsys, entry, report):
    content = f"{RELEASE}\n{entry}\n\n{RELEASE}".encode(errors="surrogateescape")
    assert sample(content, kind="amr") == SENTENCES * 2
    assert f"raw0, item 5 (line 23): skipped, {report}" in capsys.readouterr().err


def test_a_smaller_sample_keeps_the_order(sample):
    release = "".join(f"# ::snt Item {number:03}.\n(i / item)\n" for number in range(100))
    drawn = sample(release, kind="amr", sentences=10)
    assert (len(drawn), drawn) == (10, sorted(drawn))
    assert drawn[-1] > "Item 010."
