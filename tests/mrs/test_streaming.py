import io
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

from sem2text.mrs.reading import read_file


class Pipe(io.BufferedIOBase):
    """Hands over one chunk at each read, and counts the reads."""

    def __init__(self, chunks):
        self.chunks = iter(chunks)
        self.reads = 0

    def read1(self, size=-1):
        self.reads += 1
        return next(self.chunks, b"")


@pytest.fixture
def pipe(monkeypatch):
    def connect(chunks):
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=Pipe(chunks)))
        return sys.stdin.buffer

    return connect


@pytest.mark.parametrize("ending", ["", "\n"])
def test_an_item_comes_before_the_next_is_asked_for(texts, pipe, ending):
    source = pipe((text + ending).encode() for text in texts)
    assert [(source.reads, item.error) for item in read_file("-")] == [
        (number, None) for number in (1, 2, 3, 4)
    ]


def test_ace_answers_come_at_once(examples, pipe):
    answers = (examples / "ace-output.txt").read_bytes().split(b"\n\n\n")[:3]
    source = pipe(answer + b"\n\n\n" for answer in answers)
    assert [(source.reads, item.where) for item in read_file("-")] == [
        (1, "standard input, item 1 (line 2)"),
        (2, "standard input, item 2 (line 5)"),
        (3, "standard input, item 3 (line 9)"),
    ]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("size", [1, 37])
def test_chunks_may_end_anywhere(codec, convert, sentences, read, pipe, indent, size):
    text = codec.dumps([convert(semantics) for semantics in sentences[1:3]], indent=indent)
    data = f"\ufeff# a comment\n{text}".replace("\n", "\r\n").replace("Okonkwo", "Zoë").encode()
    pipe(data[at : at + size] for at in range(0, len(data), size))
    expected = [item.graph for item in read(data)]
    assert [item.graph for item in read_file("-")] == expected
    assert len(expected) == 2
    assert all(expected)


@pytest.mark.parametrize(
    ("header", "item"),
    [
        ("", "[ TOP: h1 RELS: < [ _rain_v_1 LBL: h1 ARG0: e2 ] > ]"),
        ("[", '{"top": "e", "nodes": {"e": {"label": "_rain_v_1"}}},'),
        ("<dmrs-list>", '<dmrs top="1"><node nodeid="1"><gpred>a</gpred><sortinfo/></node></dmrs>'),
    ],
    ids=["simplemrs", "json", "xml"],
)
def test_memory_does_not_grow_with_a_file_that_is_one_line(pipe, header, item):
    def peak(count):
        pipe([f"{header} ".encode(), *[item.ljust(5000).encode()] * count])
        tracemalloc.start()
        try:
            assert sum(item.error is None for item in read_file("-")) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(20) + 300_000 > peak(200)
