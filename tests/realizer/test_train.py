"""Preparing, training and generating, with ablations and with silver data."""

import json
import re
from collections import Counter
from functools import partial
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sem2text
from sem2text.data import training_set, treebanks
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import make_example
from sem2text.errors import InputError
from sem2text.io import read_json
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import ProfileItem
from sem2text.pipeline import generating
from sem2text.realizer import train as training
from sem2text.realizer.generator import load
from sem2text.realizer.prepare import prepare
from sem2text.realizer.settings import Preparation
from sem2text.realizer.speaker import Speaker
from sem2text.realizer.train import read_prepared
from sem2text.systems import find_system

TINY = {"width": 16, "heads": 2, "encoder_layers": 1, "feed_forward": 16, "embedding_width": 8}
KEEP_ALL = {"min_feature_count": 1, "min_form_count": 1}
BARE = {"node_attributes": "none", "edge_features": False}

generate_split = partial(generating.generate_split, find_system("realizer", "mrs").load, "mrs")


@pytest.fixture(scope="module")
def rows():
    items = (ProfileItem(i, text, mrs) for i, (text, mrs) in enumerate(sample_items(40, 5)))
    return [make_example(item, "sample", 0) for item in items]


def write(path, rows, schema=treebanks.SCHEMA):
    pq.write_table(pa.Table.from_pylist(rows, schema), path)
    return path


def fit(folder, dev_rows):
    dev = write(folder / "dev", dev_rows)
    budget = {"steps": 2, "batch_tokens": 100, "evaluations": 1}
    training.train(folder / "prepared", dev, folder / "model", folder / "resume", TINY, budget, 1)
    return folder / "model"


def attributes(features):
    return {match[1] for feature in features if (match := re.match(r"([A-Z-]+)=", feature))}


def edge_features(labels):
    return {post for label in labels for post in re.findall(r"/(H?N?EQ|H)\b", label)}


@pytest.fixture(scope="module")
def whole(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    prepare(write(folder / "train", rows), folder / "prepared", KEEP_ALL, 1)
    return read_prepared(folder / "prepared")


@pytest.mark.parametrize(
    ("ablation", "kept"),
    [
        ({"node_attributes": "num-tense"}, {"NUM", "TENSE"}),
        ({"node_attributes": "none"}, set()),
        ({"edge_features": False}, None),
    ],
)
def test_an_ablation_removes_what_it_says_from_both_views(rows, whole, tmp_path, ablation, kept):
    prepare(write(tmp_path / "train", rows), tmp_path / "prepared", KEEP_ALL | ablation, 1)
    before, after = whole.vocabulary, read_prepared(tmp_path / "prepared").vocabulary
    assert attributes(before.features) > {"NUM", "TENSE", "PERS"}
    assert edge_features(before.labels) >= {"EQ", "NEQ", "H"}
    if kept is None:
        assert not edge_features(after.labels + after.features)
        assert attributes(after.features) == attributes(before.features)
    else:
        assert attributes(after.features) == kept
        assert edge_features(after.labels) == edge_features(before.labels)
    assert (after.predicates, after.forms) == (before.predicates, before.forms)
    for prefix in ("word:", "quantifier:", "marks:", "type:"):
        assert {f for f in after.features if f.startswith(prefix)} == {
            f for f in before.features if f.startswith(prefix)
        }


def test_an_ablated_model_never_sees_attributes(rows, tmp_path, monkeypatch):
    seen = []

    def rank(self, requests, settings, real=Speaker.rank):
        seen.append([f for each in requests for node in each.source.nodes for f in node.features])
        return real(self, requests, settings)

    monkeypatch.setattr(Speaker, "rank", rank)
    prepare(write(tmp_path / "train", rows), tmp_path / "prepared", BARE, 1)
    model = fit(tmp_path, rows[:3])
    generate_split(model, tmp_path / "dev", tmp_path / "outputs", "dmrs", {}, 1)
    graphs = [Graph.from_json(row["graph"]) for row in rows[:3]]
    sem2text.load(model).generate_graphs(graphs)
    assert len(seen) == 3  # dev scoring, the split, the user's graphs
    assert not any(attributes(features) or edge_features(features) for features in seen)

    description = read_json(model / "model.json")
    for key in (*BARE, "poorer_views"):  # as in a folder from before these settings
        del description["preparation"][key]
    (model / "model.json").write_text(json.dumps(description))
    older = load(model)
    older.generate(graphs, {})
    assert older.preparation == Preparation()
    assert attributes(seen[-1])
    assert edge_features(seen[-1])


def test_an_epoch_shows_each_kept_sentence_as_often_as_its_copies(rows, tmp_path, monkeypatch):
    left_out = [rows[0] | {"text": "word " * 200}, {"id": 0, "text": "Of.", "error": "no parse"}]
    copies = [9, 9, 1, 5, 1, 2]
    table = [row | {"copies": n} for row, n in zip(left_out + rows[:4], copies, strict=True)]
    prepare(write(tmp_path / "train", table, training_set.SCHEMA), tmp_path / "prepared", {}, 1)
    started = {}
    monkeypatch.setattr(
        training, "train_into", lambda _, task, __, **kw: started.update(kw, t=task)
    )
    fit(tmp_path, rows[:1])
    shown = (int(row) for shard in started["t"].shards for row in shard)
    assert Counter(islice(shown, 9)) == dict(enumerate(copies[2:]))
    steps = [len(sentence.steps) + 1 for sentence in read_prepared(tmp_path / "prepared").full]
    assert started["epoch_tokens"] == sum(n * s for n, s in zip(copies[2:], steps, strict=True))


def test_copies_and_chunks_do_not_change_what_is_prepared(rows, whole, tmp_path, monkeypatch):
    monkeypatch.setattr("sem2text.parquet.read_batches.__defaults__", (None, 7))
    table = write(tmp_path / "train", [row | {"copies": 3} for row in rows], training_set.SCHEMA)
    prepare(table, tmp_path / "prepared", KEEP_ALL, 2)
    assert pq.read_metadata(tmp_path / "prepared/full.parquet").num_row_groups > 1
    chunked = read_prepared(tmp_path / "prepared")
    assert chunked.vocabulary == whole.vocabulary
    for ours, theirs in zip(chunked[2:], whole[2:], strict=True):
        assert [[a.tolist() for a in s] for s in ours] == [[a.tolist() for a in s] for s in theirs]


@pytest.mark.parametrize("gold", [True, False])
def test_training_on_silver_without_poorer_views(rows, tmp_path, gold):
    train, silver = write(tmp_path / "gold", rows[:5]), write(tmp_path / "silver", rows[5:])
    mixed, counts = tmp_path / "mixed", tmp_path / "counts"
    training_set.write_training_set(train, [], mixed, counts, {"gold": gold}, [silver])
    prepare(mixed, tmp_path / "prepared", {"poorer_views": False}, 1)
    assert not (tmp_path / "prepared/poorer.parquet").exists()
    assert len(read_prepared(tmp_path / "prepared").full) == (40 if gold else 35)
    model = fit(tmp_path, rows[:1])
    assert read_json(model / "model.json")["model"]["poorer_share"] == 0
    assert sem2text.load(model).generate([rows[0]["mrs"]])[0].text


def test_nothing_to_prepare(rows, tmp_path):
    with pytest.raises(InputError, match=r"train: no sentence to train on.*'too long': 40"):
        prepare(write(tmp_path / "train", rows), tmp_path / "prepared", {"max_steps": 0}, 1)
    assert [path.name for path in tmp_path.iterdir()] == ["train"]
