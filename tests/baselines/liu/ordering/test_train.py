import csv
import json
import random
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.baselines.liu.ordering import counting
from sem2text.baselines.liu.ordering.orderer import load_orderer, order_split
from sem2text.baselines.liu.ordering.train import dev_scorer, train
from sem2text.drs.arranging import renumber, reorder, scramble
from sem2text.drs.structure import DRS, Box, Condition
from sem2text.errors import InputError, ModelError
from sem2text.parquet import DRS_EXAMPLES

MODEL = {"embedding_width": 16, "width": 24, "dropout": 0.05}
TRAINING = {"steps": 60, "batch_size": 16, "shards": 1, "warmup_steps": 5, "evaluations": 2}


def write_examples(path, drss):
    rows = [
        {"id": i, "drs": drs and drs.to_json(), "error": None if drs else "unreadable"}
        for i, drs in enumerate(drss)
    ]
    pq.write_table(pa.Table.from_pylist(rows, DRS_EXAMPLES), path)
    return path


@pytest.fixture(scope="module")
def examples(tmp_path_factory, drs_of):
    """Any noun may be subject or object, so only the edges tell which comes first."""
    rng = random.Random(0)
    drss = []
    for _ in range(60):
        subject, direct_object = rng.sample(["owl", "fox", "hen", "eel", "yak"], 2)
        clause = [
            f'Pred x1 "{subject}.n.01"',
            "Agent e1 x1",
            f'Pred e1 "{rng.choice(["see", "bite"])}.v.01"',
            "Theme e1 x2",
            f'Pred x2 "{direct_object}.n.01"',
        ]
        drss.append(drs_of(b1=["NOT b2"], b2=clause) if rng.random() < 0.3 else drs_of(b1=clause))
    return write_examples(tmp_path_factory.mktemp("data") / "examples.parquet", [None, *drss])


@pytest.fixture(scope="module")
def models(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("models")
    train(examples, examples, folder / "network", folder / "resume", MODEL, TRAINING, threads=1)
    extended, brief = MODEL | {"context": True, "read_states": True}, TRAINING | {"steps": 4}
    train(examples, examples, folder / "context", folder / "resume", extended, brief, threads=1)
    counting.train(examples, folder / "counting")
    return folder


def test_the_network_learns_an_order_that_only_the_edges_show(models, examples, tmp_path):
    order_split(models / "network", examples, tmp_path / "out.parquet", {"beam": 4}, threads=1)
    failed, *rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (failed["error"], failed["positions"]) == ("unreadable", None)
    stored = pq.read_table(examples)["drs"].to_pylist()[1:]
    assert [row["drs"] for row in rows] == [renumber(DRS.from_json(s)).to_json() for s in stored]
    with (models / "network" / "history.csv").open() as file:
        *_, last = csv.DictReader(file)
    assert list(last.items())[3] == ("dev_accuracy", "100.0")


@pytest.mark.parametrize("batches", [{"batch_size": 8}, {"batch_size": 0, "batch_tokens": 40}])
def test_training_repeats_to_the_bit_on_any_number_of_threads(examples, tmp_path, batches):
    training = TRAINING | batches | {"steps": 3, "shards": 2, "evaluations": 0}
    for threads in 2, 1:
        train(examples, examples, tmp_path / str(threads), tmp_path, MODEL, training, threads)
    one, two = ((tmp_path / name / "weights.safetensors").read_bytes() for name in "12")
    assert one == two


@pytest.mark.parametrize("kind", ["network", "context", "counting"])
def test_every_scrambling_of_a_drs_ends_in_the_same_order(models, random_drs, kind):
    orderer = load_orderer(models / kind)
    for drs in map(random_drs, range(25)):
        versions = [drs, *(scramble(drs, seed)[0] for seed in "abc")]
        ordered = map(reorder, versions, orderer.orders(versions, beam=4))
        assert len({renumber(version).to_json() for version in ordered}) == 1


def test_a_loaded_model_makes_the_nodes_that_it_was_trained_on(models, drs_of, monkeypatch):
    orderer, seen = load_orderer(models / "context"), set()
    encode = orderer.vocabulary.encode
    monkeypatch.setattr(orderer.vocabulary, "encode", lambda w: seen.update(w) or encode(w))
    orderer.orders([drs_of(b1=["Agent e1 x1", "Theme e1 x2"])])
    assert "<top>" in seen
    assert seen <= set(orderer.vocabulary.words)


def test_dev_scores_gain_nothing_from_the_stored_order_of_twins(models, drs_of, tmp_path):
    twins = drs_of(b1=[f'Pred x{i} "owl.n.01"' for i in range(6)])
    dev = write_examples(tmp_path / "dev.parquet", [twins] * 50)
    scores = dev_scorer(dev, load_orderer(models / "network"))()
    assert scores["dev_accuracy"] == pytest.approx(100 / 6, abs=8)


@pytest.mark.parametrize("kind", ["network", "counting"])
def test_segmented_and_empty_boxes_need_no_model(models, drs_of, kind):
    relations = (Condition("b1", "RESULT", ("b3", "b4")), Condition("b1", "WHILE", ("b2", "b3")))
    drs = drs_of(b1=Box(relations, ("b2", "b3", "b4")), b2=[], b3=[], b4=[])
    orderer = load_orderer(models / kind)
    assert orderer.orders([drs]) == [{"b1": [1, 0], "b2": [], "b3": [], "b4": []}]
    assert orderer.orders([]) == []


def test_examples_without_an_order_are_refused(drs_of, examples, tmp_path):
    lone = write_examples(tmp_path / "lone.parquet", [drs_of(b1=['Name x1 "olga"'])])
    with pytest.raises(InputError, match=r"lone\.parquet: no box has two conditions"):
        counting.train(lone, tmp_path / "model")
    failed = write_examples(tmp_path / "failed.parquet", [None])
    with pytest.raises(InputError, match=r"failed\.parquet: no box has a condition"):
        train(examples, failed, tmp_path / "model", tmp_path, MODEL, TRAINING, threads=1)


@pytest.mark.parametrize(
    ("kind", "name", "content", "message"),
    [
        ("network", "weights.safetensors", "torn", "damaged model folder"),
        ("network", "vocabulary.json", '["Pred"]', "damaged model folder"),
        ("network", "vocabulary.json", None, "not a complete model folder"),
        ("counting", "counts.json", "[[1, 2]]", "damaged model folder"),
        ("counting", "model.json", json.dumps({"format_version": 1}), "does not order"),
    ],
)
def test_a_bad_folder_is_named(models, tmp_path, kind, name, content, message):
    folder = shutil.copytree(models / kind, tmp_path / "copy")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    with pytest.raises(ModelError, match=f"copy: .*{message}"):
        load_orderer(folder)
