import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.drs.reading import read_item
from sem2text.errors import InputError
from sem2text.mrs.graph import Graph, Node
from sem2text.scoring.non_words import find_non_words, judge_outputs, known_words


@pytest.fixture
def known(tmp_path):
    text = "The happy otter must not, will not and won't pad where a big knife or gentle child is."
    pq.write_table(pa.table({"text": [text]}), tmp_path / "train")
    (tmp_path / "list").write_text("bite\tbitten\tV;V.PTCP;PST\nbox\n")
    return known_words(tmp_path / "train", [tmp_path / "list"])


@pytest.mark.parametrize(
    "word",
    [
        "pading",
        "mustnot",
        "willn't",
        "knifies",
        "bited",
        "Thewhere",
        "childs",
        "boxs",
        "biger",
        "pst",
    ],
)
def test_a_non_word_is_found(known, word):
    assert find_non_words(f"The otter-{word}.", known) == [word]


def test_regular_forms_clitics_and_numbers_are_words(known):
    text = "Otters' boxes won\u2019t bite; bigger child's happily, gently 3rd happiest knives."
    assert find_non_words(text, known) == []


@pytest.mark.parametrize(
    "graph",
    [
        {"graph": Graph("mrs", (Node("e", "_blog_v_1"), Node("x", "named", constant="Zu")), ())},
        {"drs": read_item('female.n.02 Name "Zu" blog.v.01 Agent -1', "").drs},
    ],
)
def test_an_item_may_use_the_words_of_its_own_input_and_reference(known, tmp_path, graph):
    stored = {column: value.to_json() for column, value in graph.items()}
    examples = [{"id": 1, "text": "Daily.", **stored}, {"id": 2, "text": "Otters."}]
    said = {"text": "Zu blogged daily, bloged.", "error": None}
    outputs = [{"id": row["id"], "reference": row["text"], **said} for row in examples]
    for name, rows in {"dev": examples, "outputs": outputs, "other": examples[:1]}.items():
        pq.write_table(pa.Table.from_pylist(rows), tmp_path / name)
    assert list(judge_outputs(tmp_path / "outputs", tmp_path / "dev", known)) == [
        (4, ["bloged"]),
        (4, ["Zu", "blogged", "daily", "bloged"]),
    ]
    with pytest.raises(InputError, match="does not have the outputs for"):
        list(judge_outputs(tmp_path / "outputs", tmp_path / "other", known))
