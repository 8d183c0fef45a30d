import json
import os
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.ace.parsing import parse_shard
from sem2text.ace.sampling import SCHEMA, sample_sentences


class StandIn:
    """The stand-in with a grammar in which `NAME left.` has an MRS that names NAME."""

    executable = Path(__file__).with_name("stand_in.py")

    def __init__(self, folder):
        self.folder, self.grammar, self.log = folder, folder / "a grammar", folder / "log"

    @staticmethod
    def mrs(name):
        end = len(name)
        return (
            "[ LTOP: h0 INDEX: e2 [ e SF: prop TENSE: past ] RELS: < "
            f"[ proper_q<0:{end}> LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ] "
            f'[ named<0:{end}> LBL: h7 CARG: "{name}" ARG0: x3 ] '
            f"[ _leave_v_1<{end + 1}:{end + 5}> LBL: h1 ARG0: e2 ARG1: x3 ] > "
            "HCONS: < h0 qeq h1 h5 qeq h7 > ]"
        )

    def knows(self, *names, entries=(), **faults):
        pairs = [{"text": f"{name} left.", "mrs": self.mrs(name)} for name in [*names, *faults]]
        for entry, fault in zip(pairs[len(names) :], faults.values(), strict=True):
            entry.update(fault if isinstance(fault, dict) else {"fault": fault})
        self.grammar.write_text("".join(f"{json.dumps(entry)}\n" for entry in [*pairs, *entries]))
        return self

    def shard(self, sentences, name="shard"):
        path = self.folder / f"{name}.sentences"
        rows = [{"id": number, "text": text} for number, text in enumerate(sentences, 1)]
        pq.write_table(pa.Table.from_pylist(rows, SCHEMA), path)
        return path

    def parse(self, sentences, name="shard", **settings):
        output = self.folder / f"{name}.parquet"
        shard = self.shard(sentences, name)
        parse_shard(shard, output, self.executable, self.grammar, "news", settings)
        return output

    def logged(self, opening):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [line for line in lines if line.startswith(opening)]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN_LOG", str(tmp_path / "log"))
    return StandIn(tmp_path)


@pytest.fixture
def sample(tmp_path):
    """Sample from files with these contents. Gives the sentences, and keeps `counts`."""

    def run(*contents, kind="lines", sentences=0, shards=1, before_year=0, seed=0):
        files = [tmp_path / f"raw{number}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        sample_sentences(files, run.folder, kind, sentences, shards, before_year, seed)
        run.counts = json.loads((run.folder / "counts.json").read_text())
        tables = map(pq.read_table, sorted(run.folder.glob("*.parquet")))
        return [text for table in tables for text in table["text"].to_pylist()]

    run.folder = tmp_path / "sample"
    return run
