import json
import random
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from sem2text.data.splits import write_splits
from sem2text.data.treebanks import convert_treebank

# Each word is a lemma and its spelling. Jacy romanises its lemmas, and Zhong does not.
_NOUNS = {
    "zh": [(word, word) for word in ("狗", "猫", "老师", "学生", "医生", "孩子", "Kim")],
    "ja": [("inu", "犬"), ("neko", "猫"), ("sensei", "先生"), ("gakusei", "学生"), ("tori", "鳥")],
    "hi": [("लड़का", "लड़के"), ("कुत्ता", "कुत्ते"), ("किसान", "किसान"), ("शिक्षक", "शिक्षक")],
}
_VERBS = {
    "zh": [(word, word) for word in ("追", "看见", "喜欢", "帮助")],
    "ja": [("ou", "追っ"), ("miru", "見"), ("tasukeru", "助け"), ("homeru", "褒め")],
    "hi": [("देखना", "देखा"), ("बुलाना", "बुलाया"), ("रोकना", "रोका")],
}
_CLAUSES = {
    "zh": ["{0}{2}了{1}。"],
    "ja": ["{0}が{1}を{2}た。", "{0}は{1}も{2}ていた。"],
    "hi": ["{0} ने {1} को {2}।"],
}
_MRS = (
    "[ LTOP: h0 INDEX: e2 [ e E.TENSE: past ] RELS: < "
    '[ "_{0}_n_rel"{3} LBL: h4 ARG0: x3 ] [ exist_q_rel<-1:-1> LBL: h5 ARG0: x3 RSTR: h6 ] '
    '[ "_{1}_n_rel"{4} LBL: h9 ARG0: x8 ] [ exist_q_rel<-1:-1> LBL: h10 ARG0: x8 RSTR: h11 ] '
    '[ "_{2}_v_1_rel"{5} LBL: h1 ARG0: e2 ARG1: x3 ARG2: x8 ] > '
    "HCONS: < h0 qeq h1 h6 qeq h4 h11 qeq h9 > ]"
)


@pytest.fixture(scope="session")
def example():
    return Path(__file__).parents[3] / "examples/own-corpus"


@pytest.fixture
def german(example):
    """The example's graphs and sentences."""
    graphs = (example / "german.mrs").read_text(encoding="utf-8").splitlines()[1:]
    return graphs, (example / "german.txt").read_text(encoding="utf-8").splitlines()


def invent(language):
    """Graphs, their sentences, and for each the spelling of every lemma."""
    rng, graphs, texts, spellings = random.Random(0), [], [], []
    for _ in range(90):
        words = [*rng.sample(_NOUNS[language], 2), rng.choice(_VERBS[language])]
        lemmas, spelt = zip(*words, strict=True)
        text = rng.choice(_CLAUSES[language]).format(*spelt)
        spans = [f"<{text.index(word)}:{text.index(word) + len(word)}>" for word in spelt]
        graphs.append(_MRS.format(*lemmas, *spans))
        texts.append(text)
        spellings.append({lemma.lower(): word for lemma, word in words})
    return graphs, texts, spellings


@pytest.fixture
def invented():
    return invent


@pytest.fixture
def convert(tmp_path):
    """The rows that a file of graphs and a file of texts become. Each is lines, or bytes."""

    def converted(graphs, texts, language="de"):
        for name, content in (("graphs", graphs), ("texts", texts)):
            data = content if isinstance(content, bytes) else "\n".join([*content, ""]).encode()
            (tmp_path / name).write_bytes(data)
        table = tmp_path / "own.parquet"
        convert_treebank(tmp_path / "graphs", tmp_path / "texts", None, "own", 0, language, table)
        return pq.read_table(table).to_pylist()

    return converted


@pytest.fixture
def splits(convert, tmp_path):
    """The rows of each split, and the counts, when a tenth is drawn for dev and for test."""

    def split(graphs, texts, language="de"):
        convert(graphs, texts, language)
        names, folder = ("train", "dev", "test"), tmp_path / "examples"
        profiles = {name: [tmp_path / "own.parquet"] for name in names}
        write_splits(profiles, folder, {"dev": 0.1, "test": 0.1}, guesses_spans=True)
        tables = {name: pq.read_table(folder / f"{name}.parquet").to_pylist() for name in names}
        return tables | {"counts": json.loads((folder / "counts.json").read_text())}

    return split
