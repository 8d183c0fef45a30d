import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.data.mrs_sample import sample_items
from sem2text.data.splits import write_splits
from sem2text.data.treebanks import NO_RESULT, SCHEMA, UNREADABLE, make_example
from sem2text.errors import InputError
from sem2text.io import read_json
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import ProfileItem

ITEMS = [ProfileItem(i, text, item) for i, (text, item) in enumerate(sample_items(10, seed=5))]


def unparsed(item):
    return item._replace(mrs=None)


def garbled(item):
    return item._replace(mrs="[ RELS")


def split(folder, **profiles_by_split):
    paths = {name: [] for name in profiles_by_split}
    for name, profiles in profiles_by_split.items():
        for number, items in enumerate(profiles):
            paths[name].append(folder / f"{name}{number}.parquet")
            rows = [make_example(item, f"{name}{number}", seed=1) for item in items]
            pq.write_table(pa.Table.from_pylist(rows, SCHEMA), paths[name][-1])
    write_splits(paths, folder / "splits")
    return folder / "splits"


@pytest.fixture(scope="module")
def splits(tmp_path_factory):
    return split(
        tmp_path_factory.mktemp("corpus"),
        train=[[ITEMS[0], ITEMS[5], unparsed(ITEMS[1])], [garbled(ITEMS[2]), ITEMS[3], ITEMS[8]]],
        dev=[[ITEMS[5], unparsed(ITEMS[6])]],
        test=[[garbled(ITEMS[7])], [ITEMS[8], ITEMS[9]]],
    )


def rows(folder, name):
    return pq.read_table(folder / f"{name}.parquet").to_pylist()


def test_training_keeps_only_usable_items_that_are_not_held_out(splits):
    kept = [(row["profile"], row["id"]) for row in rows(splits, "train")]
    assert kept == [("train0", 0), ("train1", 3)]


def test_an_unreadable_test_item_stays_to_be_scored_as_a_failure(splits):
    kept = [(row["id"], row["error"]) for row in rows(splits, "test")]
    assert kept == [(7, UNREADABLE), (8, None), (9, None)]


def test_every_item_is_accounted_for(splits):
    assert read_json(splits / "counts.json") == {
        "train": {
            "items": 2,
            "skipped": {NO_RESULT: 1, UNREADABLE: 1, "text occurs in dev or test": 2},
        },
        "dev": {"items": 1, "skipped": {NO_RESULT: 1}},
        "test": {"items": 3, "skipped": {}},
    }


@pytest.mark.parametrize(
    ("name", "column", "has_spans"),
    [
        ("train", "graph", True),
        ("dev", "graph", False),
        ("dev", "eds", False),
        ("test", "graph", False),
        ("test", "eds", False),
    ],
)
def test_only_training_graphs_show_word_order(splits, name, column, has_spans):
    graphs = [Graph.from_json(row[column]) for row in rows(splits, name) if row[column]]
    assert {node.span is not None for graph in graphs for node in graph.nodes} == {has_spans}


def test_overlap_is_judged_without_markup(tmp_path):
    marked = ITEMS[1]._replace(text=f"⌊∗{ITEMS[1].text}∗⌋")
    folder = split(tmp_path, train=[[ITEMS[0], marked]], dev=[[ITEMS[1]]], test=[[ITEMS[2]]])
    assert [row["id"] for row in rows(folder, "train")] == [0]


def test_an_empty_split_is_refused_with_the_reason(tmp_path):
    with pytest.raises(InputError, match=r"train split has no usable item.*occurs in dev or test"):
        split(tmp_path, train=[[ITEMS[0]]], dev=[[ITEMS[0]]], test=[[ITEMS[1]]])
    assert list((tmp_path / "splits").iterdir()) == []


def test_sharing_a_sentence_is_enough_whatever_its_case_and_punctuation(tmp_path):
    longer = ITEMS[1]._replace(text=f"{ITEMS[1].text} It rained.")
    shouted = ITEMS[2]._replace(text=ITEMS[2].text.upper()[:-1])
    train = [[ITEMS[0], ITEMS[1], shouted]]
    folder = split(tmp_path, train=train, dev=[[longer]], test=[[ITEMS[2]]])
    assert [row["id"] for row in rows(folder, "train")] == [0]


def test_a_corpus_that_is_only_trained_on_has_empty_dev_and_test(tmp_path):
    folder = split(tmp_path, train=[ITEMS[:2]], dev=[], test=[])
    assert [len(rows(folder, name)) for name in ("train", "dev", "test")] == [2, 0, 0]
    assert pq.read_schema(folder / "dev.parquet") == SCHEMA
    assert read_json(folder / "counts.json")["test"] == {"items": 0, "skipped": {}}


def test_a_test_split_that_is_given_must_have_items(tmp_path):
    with pytest.raises(InputError, match="test split has no usable item"):
        split(tmp_path, train=[ITEMS[:2]], dev=[], test=[[unparsed(ITEMS[2])]])
