import json
import re
from dataclasses import replace
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

import sem2text
from sem2text.baselines.hajdik.generator import score_round_trip
from sem2text.baselines.hajdik.network import Network
from sem2text.baselines.hajdik.prepare import Counts, prepare
from sem2text.baselines.hajdik.settings import Architecture, Preparation
from sem2text.baselines.hajdik.source import to_source
from sem2text.baselines.hajdik.train import Items, train
from sem2text.baselines.hajdik.vocabulary import Strings, Vocabulary
from sem2text.baselines.seq2seq.encoded import RESERVED, UNKNOWN, UNKNOWN_WORD
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import SCHEMA, make_example
from sem2text.errors import InputError, ModelError
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import ProfileItem
from sem2text.pipeline import generating
from sem2text.systems import find_system

MODEL = {"embedding_width": 24, "attribute_width": 8, "width": 48, "dropout": 0}
TRAINING = {"steps": 130, "batch_size": 12, "shards": 1, "warmup_steps": 5, "evaluations": 1}
RATES = {"matrix_learning_rate": 0.03, "learning_rate": 0.04}

generate_split = partial(generating.generate_split, find_system("bilstm", "mrs").load, "mrs")


def write(rows, path, schema=SCHEMA):
    pq.write_table(pa.Table.from_pylist(rows, schema), path)
    return path


@pytest.fixture(scope="module")
def rows():
    items = [item for item in sample_items(200, 0) if len(item[0].split()) < 7][:12]
    return [make_example(ProfileItem(i, *item), "sample", 0) for i, item in enumerate(items)]


@pytest.fixture(scope="module")
def examples(rows, tmp_path_factory):
    return write(rows, tmp_path_factory.mktemp("examples") / "examples.parquet")


@pytest.fixture(scope="module")
def model(examples, tmp_path_factory):
    """It has learned its twelve sentences by heart."""
    folder = tmp_path_factory.mktemp("bilstm")
    prepare(examples, folder / "prepared", {"min_count": 1, "split_words": True}, 1)
    train(folder / "prepared", examples, folder / "model", folder, MODEL, TRAINING | RATES, 1)
    return folder / "model"


def test_a_trained_model_writes_its_sentences(model, rows):
    results = sem2text.load(model).generate([row["mrs"] for row in rows], nbest=2)
    assert [result.text for result in results] == [row["text"] for row in rows]
    assert all(result.nbest[0].score >= result.nbest[1].score for result in results)


def test_a_name_that_training_never_saw_is_restored(model, rows):
    row = next(row for row in rows if "[ named " in row["mrs"])
    name = re.search(r'\[ named [^"]*"(\w+)"', row["mrs"])[1]
    (result,) = sem2text.load(model).generate([row["mrs"].replace(f'"{name}"', '"Quillon"')])
    assert result.text == row["text"].replace(name, "Quillon")
    assert result.unknown == ()


def test_an_unseen_predicate_is_reported_and_a_bad_item_keeps_its_place(model, rows):
    unseen = re.sub(r"_\w+_v_\w+", "_glorp_v_1", rows[0]["mrs"])
    bad, result = sem2text.load(model).generate(["[ oops", unseen])
    assert (bad.text, bool(bad.error), result.unknown) == ("", True, ("_glorp_v_1",))


def test_scrambled_outputs_do_not_need_the_stored_order(model, rows, tmp_path):
    failed = {"id": 99, "profile": "sample", "text": "Lost.", "error": "unreadable MRS"}
    old = write([failed, *rows], tmp_path / "old", SCHEMA.remove(SCHEMA.get_field_index("stored")))
    generate_split(model, old, tmp_path / "out", "mrs", {}, 1)
    texts = pq.read_table(tmp_path / "out")["text"].to_pylist()
    assert texts == ["", *(row["text"] for row in rows)]
    with pytest.raises(InputError, match="lack the stored order"):
        generate_split(model, old, tmp_path / "out", "stored", {}, 1)


def test_stored_positions_follow_the_mrs_as_it_was_stored():
    text, mrs = sample_items(1, 5)[0]
    row = make_example(ProfileItem(0, text, mrs), "sample", 0)
    placed = sorted(zip(row["stored"], Graph.from_json(row["graph"]).nodes, strict=True))
    assert [node.predicate for _, node in placed] == re.findall(r"\[ (\S+?)<", mrs)


def test_the_round_trip_counts_a_failed_item(model, rows, tmp_path):
    failed = {"id": 99, "profile": "sample", "text": "Lost.", "error": "unreadable MRS"}
    score_round_trip(model, write([*rows, failed], tmp_path / "in"), tmp_path / "out", {})
    scores = {(r["subset"], r["metric"]): r for r in pq.read_table(tmp_path / "out").to_pylist()}
    assert scores["own forms", "exact_match"]["value"] == pytest.approx(100 * 12 / 13)
    assert scores["graph only", "bleu"]["failed"] == 1


def test_copies_lengthen_the_epoch_and_leave_the_counts(rows, examples, tmp_path):
    mixed = [row | {"copies": 3} for row in rows]
    write(mixed, tmp_path / "mixed", SCHEMA.append(pa.field("copies", pa.int32())))
    prepare(tmp_path / "mixed", tmp_path / "a", {}, 1)
    prepare(examples, tmp_path / "b", {}, 1)
    assert len({(tmp_path / name / "vocabulary.json").read_text() for name in "ab"}) == 1
    train(tmp_path / "a", examples, tmp_path / "m", tmp_path, MODEL, TRAINING | {"steps": 6}, 1)
    assert json.loads((tmp_path / "m/training.json").read_text())["epochs"] == 2


def test_items_past_the_limit_are_left_out(examples, tmp_path):
    prepare(examples, tmp_path / "all", {}, 1)
    lengths = Items(tmp_path / "all").source_lengths
    prepare(examples, tmp_path / "short", {"max_tokens": int(lengths.min())}, 1)
    assert len(Items(tmp_path / "short")) == (lengths == lengths.min()).sum() < len(lengths)
    with pytest.raises(InputError, match="2 tokens or less"):
        prepare(examples, tmp_path / "none", {"max_tokens": 2}, 1)


def test_each_ablation_removes_its_own_part(rows):
    graph = Graph.from_json(rows[0]["graph"])

    def line(**settings):
        return str(to_source(graph, replace(Preparation(), **settings), ()).line)

    assert line(edge_features=False).count("￨") == line().count("￨")
    assert re.findall(r"-(?:N?EQ|H)", line())
    assert not re.findall(r"-(?:N?EQ|H)", line(edge_features=False))
    assert set(re.findall(r"(\w+)=", line(node_attributes="num-tense"))) == {"num", "tense"}
    assert line(node_attributes="none") == re.sub(r"￨\S+", "￨_", line())


def test_a_predicate_seen_once_is_unknown_and_can_be_copied():
    counts = Counts()
    for lemma in ("cat", "cat", "emu"):
        item = Strings(["(", f"_{lemma}_n_1", ")"], ["_"] * 3, ["", lemma, ""], [lemma])
        counts.add(item)
    vocabulary = counts.vocabulary(Preparation(), ())
    arrays = vocabulary.encode(item)
    assert (arrays.labels[1], arrays.pieces[0], arrays.piece_words[0]) == (UNKNOWN_WORD, UNKNOWN, 0)
    assert vocabulary.decode([RESERVED, RESERVED + 1], ["emu"]) == ["cat", "emu"]


def test_a_placeholder_that_the_graph_lacks_is_not_written():
    vocabulary = Vocabulary([], [], ["named0", "named1"], ["named0", "named1"], [], {})
    assert vocabulary.decode([RESERVED, RESERVED + 1], ["named0"]) == ["named0"]


def test_the_default_network_is_that_of_appendix_c():
    with torch.device("meta"):
        network = Network(Architecture(), Vocabulary([], [], [], [], [], {}))
    directions = [*network.encoder.rightward, *network.encoder.leftward]
    assert [(m.input_size, m.hidden_size) for m in directions] == [(525, 400), (800, 400)] * 2
    assert [layer.out_features // 4 for layer in network.decoder.layers] == [800, 800]
    assert network.sizes.dropout == 0.3


def test_a_damaged_folder_is_named(model, tmp_path):
    for path in model.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    (tmp_path / "vocabulary.json").write_text('{"labels": []}')
    with pytest.raises(ModelError, match="damaged model folder"):
        sem2text.load(tmp_path)


@pytest.mark.parametrize(("order", "shows"), [("scrambled", False), ("stored", True)])
def test_only_a_stored_run_sees_the_stored_order(model, rows, examples, tmp_path, order, shows):
    backwards = [row | {"stored": [[-i, *span] for i, *span in row["stored"]]} for row in rows]
    sources, texts = [], []
    for number, table in enumerate([examples, write(backwards, tmp_path / "backwards")]):
        prepare(table, tmp_path / str(number), {"order": order}, 1)
        sources.append(pq.read_table(tmp_path / f"{number}/items.parquet")["labels"].to_pylist())
        generate_split(model, table, tmp_path / "out", order if shows else "mrs", {}, 1)
        texts.append(pq.read_table(tmp_path / "out")["text"].to_pylist())
    assert (sources[0] != sources[1], texts[0] != texts[1]) == (shows, shows)
