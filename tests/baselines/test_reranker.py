import shutil
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow.parquet as pq
import pytest
from sacrebleu.metrics import BLEU

import sem2text
from sem2text.baselines.reranker.generator import UNSCORED, load
from sem2text.baselines.reranker.mix import Mix, bleu_counts
from sem2text.baselines.reranker.tune import fit_weights, tune
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.io import read_json
from sem2text.pipeline import generating
from sem2text.realizer.drs.prepare import prepare
from sem2text.realizer.train import train
from sem2text.systems import find_system

TEXTS = ["The otter, the heron and the eel swam.", "Ada's otter swam.", "the the the", ""]

generate_split = partial(generating.generate_split, find_system("reranker", "drs").load, "drs")


@pytest.fixture(scope="module")
def realizer(examples, tmp_path_factory):
    """Hardly trained, so that its first text is wrong."""
    folder = tmp_path_factory.mktemp("realizer")
    prepare(examples, folder / "prepared", {"order": "stored"}, 1)
    sizes = {"width": 16, "heads": 2, "encoder_layers": 1, "feed_forward": 16, "embedding_width": 8}
    training = {"steps": 1, "shards": 1, "batch_tokens": 50, "evaluations": 0}
    train(folder / "prepared", examples, folder / "model", folder, sizes, training, 1)
    return folder / "model"


@pytest.fixture(scope="module")
def reranker(realizer, model, tiny, examples, tmp_path_factory):
    """The folders of its parts are gone."""
    folder = tmp_path_factory.mktemp("reranker")
    parts = [
        shutil.copytree(part, folder / "parts" / name)
        for name, part in {"own": realizer, "t5": model, "gpt2": tiny("gpt2")}.items()
    ]
    settings = {"language_models": [str(parts[2])], "nbest": 3}
    tune(parts[0], parts[1:2], examples, folder / "model", settings, 1)
    shutil.rmtree(folder / "parts")
    return folder / "model"


def test_counts_are_sacrebleus():
    counts = bleu_counts(TEXTS, TEXTS[:3])
    for i, j in np.ndindex(4, 3):
        score = BLEU().corpus_score([TEXTS[i]], [[TEXTS[j]]])
        assert counts[i, j].tolist() == [*score.counts, *score.totals, score.ref_len]


def test_fitting_trusts_the_score_that_knows_the_reference():
    rng = np.random.default_rng(0)
    right = np.array([1.0, 0, 0, 0])
    features = [np.stack([3 * right, -3 * right, 0 * right], 1) for _ in range(200)]
    features = [f[: 2 + i % 3] + rng.normal(size=(2 + i % 3, 3)) for i, f in enumerate(features)]
    counts = bleu_counts(TEXTS, TEXTS[:1])[:, 0]
    good, contrary, noise = fit_weights(features, [counts[: len(f)] for f in features])
    assert min(good, -contrary) > 3 * abs(noise)


def test_minimum_risk_prefers_the_text_that_others_resemble():
    texts = ["It rained all day.", "Bo fed the old otter.", "Bo fed the old otter!"]
    features = np.array([[0.2], [0.1], [0.0]])
    assert Mix([1], 0).scores(texts, features).argmax() == 0
    assert Mix([1], 1).scores(texts, features).argmax() == 1


def test_the_folder_alone_gives_the_texts_that_tuning_found(reranker, examples, rows, tmp_path):
    record = read_json(reranker / "training.json")
    own, t5, _ = (scorer["dev_bleu_alone"] for scorer in record["scorers"])
    assert own < t5 == record["dev_bleu"] == 100
    generate_split(reranker, examples, tmp_path / "out", "stored", {}, 1)
    texts = pq.read_table(tmp_path / "out")["text"].to_pylist()
    assert texts == [*(row["text"] for row in rows), ""]


def test_the_chosen_text_comes_first_and_has_its_own_alignment(reranker, rows):
    (result,) = sem2text.load(reranker).generate([DRS.from_json(rows[0]["drs"])], nbest=2)
    assert result.nbest[0] == ("Ada fed the otter.", result.score)
    assert {"Ada", "otter"} <= {result.text[span.start : span.end] for span in result.alignment}


def test_without_proposals_the_text_is_one_of_the_realizers(reranker, rows):
    loaded, drss = load(reranker), [DRS.from_json(rows[0]["drs"])]
    loaded = replace(loaded, settings=replace(loaded.settings, proposals=False))
    assert loaded.generate(drss, {})[0].text != rows[0]["text"]


def test_a_scorer_that_has_to_pass_is_warned_of(reranker, rows):
    drs = DRS.from_json(rows[0]["drs"].replace("Ada", "Ada" * 30))
    assert UNSCORED in sem2text.load(reranker).generate_drss([drs])[0].warnings


def test_parts_of_the_wrong_kind_are_refused(model, examples, tmp_path):
    with pytest.raises(ModelError, match="needs a `realizer` model"):
        tune(model, [], examples, tmp_path / "model", {}, 1)
    assert not (tmp_path / "model").exists()
