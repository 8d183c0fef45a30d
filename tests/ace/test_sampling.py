import bz2
import gzip
import tracemalloc
from collections import Counter
from contextlib import closing

import pyarrow.parquet as pq
import pytest

from sem2text.ace import sampling
from sem2text.ace.sampling import Reservoir, sample_sentences
from sem2text.errors import InputError

SENTENCES = ["Ann left.", 'Zoë said "no".', "=SUM(A1) isn't text.", "#1 is taken."]
CLEAN = "".join(f"{sentence}\n" for sentence in SENTENCES)


def numbered(count):
    return "".join(f"Sentence {number}.\n" for number in range(count))


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(CLEAN.encode(), mtime=0),
        gzip.compress(CLEAN[:10].encode(), mtime=0) + gzip.compress(CLEAN[10:].encode(), mtime=0),
        "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("Ann left.", "\x1b[1;32mAnn left.\x1b[0m"),
        CLEAN.replace("\n", " \n\n\t").replace(" left", "\xa0 left"),
        CLEAN.replace('"no"', "“no”").replace("'", "’"),
        CLEAN.replace('"no"', "``no''"),
        f"# my sentences\n{CLEAN}\ufeff{CLEAN}",
    ],
)
def test_other_spellings_give_the_same_sample(sample, content):
    assert sorted(sample(CLEAN)) == sorted(SENTENCES)
    assert sample(content) == sample(CLEAN)


def test_bad_lines_are_named_and_the_rest_kept(sample, capsys):
    bad = [b"Caf\xe9 au lait.", b"<DOC 7>", b"long " * 3000, b"x" * 2_500_000, b"- 12 -", b"a\0b"]
    assert sorted(sample(b"\n".join([b"First.", *bad, b"Last."]))) == ["First.", "Last."]
    skipped = {"no words": 1, "not UTF-8": 2, "starts with <DOC": 1, "too long": 2}
    assert sample.counts == {"files": 1, "read": 2, "sampled": 2, "skipped": skipped}
    log = capsys.readouterr().err
    assert "raw0, line 2: skipped, not UTF-8" in log
    assert "raw0, line 6: skipped, no words" in log


def test_a_null_in_the_first_line_spoils_only_that_line(sample):
    assert sample(b"a\0b\nLast.\n") == ["Last."]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("\n", {}, "raw0: no usable sentence.*empty file"),
        (CLEAN.encode("utf-16"), {}, "raw0: line 1 is not UTF-8"),
        (CLEAN.encode("utf-16-le"), {}, "raw0: no usable sentence.*not UTF-8"),
        (bz2.compress(CLEAN.encode()), {}, "raw0: it is bzip2"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], {}, "raw0: it cannot be unpacked"),
        ('<DOC id="A_19990101.1" type="story" >\n<P>\nHalf a\n', {}, "raw0: line 1 .*`gigaword`"),
        ("# ::id 1\n# ::snt Go.\n(g / go-02)\n", {}, "raw0: line 2 .*`amr`"),
        (CLEAN, {"kind": "gigaword"}, "raw0: no usable sentence.*not Gigaword"),
        (CLEAN, {"kind": "amr"}, "raw0: no usable sentence.*not AMR"),
        (CLEAN, {"kind": "csv"}, "unknown format"),
        (CLEAN, {"before_year": 2000}, "lines has no dates"),
        (CLEAN, {"shards": 0}, "at least 1"),
    ],
)
def test_unusable_input_is_an_error(sample, content, options, message):
    with pytest.raises(InputError, match=message):
        sample(content, **options)
    assert not list(sample.folder.glob("*"))


def test_a_folder_stands_for_its_files(tmp_path):
    (tmp_path / "raw/1999").mkdir(parents=True)
    (tmp_path / "raw/1999/may").write_text("Kept.")
    (tmp_path / "raw/.DS_Store").write_text("Hidden.")
    sample_sentences([tmp_path / "raw"], tmp_path / "out", "lines", 0, 1, 0, 0)
    assert pq.read_table(tmp_path / "out/00000.parquet").to_pylist() == [{"id": 1, "text": "Kept."}]
    with pytest.raises(InputError, match="absent: there is no such file"):
        sample_sentences([tmp_path / "absent"], tmp_path / "out", "lines", 0, 1, 0, 0)


def test_shards_are_even_and_exactly_as_many_as_asked(sample, monkeypatch):
    monkeypatch.setattr(sampling, "_BATCH", 2)
    for count, shards, sizes in [(2, 4, [1, 1, 0, 0]), (11, 3, [4, 4, 3])]:
        sample(numbered(50), sentences=count, shards=shards)
        *tables, counts = sorted(sample.folder.iterdir())
        ids = [pq.read_table(table)["id"].to_pylist() for table in tables]
        assert [table.name for table in tables] == [f"0000{n}.parquet" for n in range(shards)]
        assert (counts.name, list(map(len, ids))) == ("counts.json", sizes)
        assert [number for shard in ids for number in shard] == list(range(1, count + 1))


def test_the_sample_depends_on_the_seed_and_not_on_the_layout(sample):
    lines = numbered(300).splitlines(keepends=True)
    drawn = sample("".join(lines), sentences=20)
    assert drawn == sample("".join(lines[:99:-1]), "".join(lines[:150]), sentences=20, shards=3)
    assert drawn == sample("".join(lines))[:20]
    assert len({*drawn} & {*sample("".join(lines), sentences=20, seed=1)}) < 8


@pytest.mark.parametrize("as_listed", [False, True])
def test_the_sample_is_uniform(as_listed):
    texts = [*"abcdefghijklmnopqrst", *("" if as_listed else "a" * 30)]
    drawn = Counter()
    for seed in range(400):
        with closing(Reservoir(":memory:", 4, seed, as_listed=as_listed)) as reservoir:
            for text in texts:
                reservoir.offer(text)
            drawn.update(reservoir.finish()[1])
    assert (len(drawn), drawn.total()) == (20, 1600)
    assert sum((count - 80) ** 2 / 80 for count in drawn.values()) < 43.8  # chi-squared, p = 0.001


def test_memory_does_not_grow_with_the_sample(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "_BATCH", 100)
    peaks = []
    for count in (300, 9000, 15_000):  # the first run loads modules; the others fill the buffers
        (tmp_path / "raw").write_text(numbered(count))
        tracemalloc.start()
        sample_sentences([tmp_path / "raw"], tmp_path / "out", "lines", 0, 1, 0, 0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 100_000
