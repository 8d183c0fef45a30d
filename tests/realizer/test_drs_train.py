"""Preparing, training and generating from DRSs, with tiny models."""

import json
from dataclasses import asdict, replace
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sem2text
from sem2text.drs.reading import read_item
from sem2text.errors import InputError
from sem2text.pipeline import generating
from sem2text.realizer import train as objective
from sem2text.realizer.drs.prepare import prepare
from sem2text.realizer.train import train
from sem2text.realizer.vocabulary import Vocabulary
from sem2text.systems import find_system

TINY = {"width": 16, "heads": 2, "encoder_layers": 1, "feed_forward": 16, "embedding_width": 8}
KEEP_ALL = {"min_feature_count": 1, "min_form_count": 1}
ANIMALS = {"otter": "lontra", "heron": "airone", "badger": "tasso"}
ACTIONS = {"sleep": "dorme", "sing": "canta", "run": "corre"}

generate_split = partial(generating.generate_split, find_system("realizer", "drs").load, "drs")


def write(path, pattern, origins=("gold",)):
    rows = [
        {
            "profile": "invented",
            "text": (text := pattern.format(noun=noun, verb=verb, nome=nome, verbo=verbo)),
            "tokens": text.split(),
            "drs": read_item(f"{noun}.n.01 {verb}.v.01 Agent -1", "", None).drs.to_json(),
            "error": None,
            "origin": origin,
        }
        for origin in origins
        for noun, nome in ANIMALS.items()
        for verb, verbo in ACTIONS.items()
    ]
    rows.append(rows[0] | {"drs": None, "error": "unreadable"})
    pq.write_table(pa.Table.from_pylist([row | {"id": i} for i, row in enumerate(rows)]), path)
    return path


def fit(folder, table, steps, **preparation):
    prepare(table, folder / "prepared", KEEP_ALL | preparation, 1)
    budget = {"steps": steps, "batch_tokens": 60, "shards": 1, "evaluations": 1, "warmup_steps": 2}
    train(folder / "prepared", table, folder / "model", folder / "resume", TINY, budget, 1)
    return folder / "model"


def test_another_language_from_table_to_text(tmp_path):
    table = write(tmp_path / "train", "Un {nome} {verbo}.")
    model = fit(tmp_path, table, 60, translate=True, english_articles=False)
    [result] = sem2text.load(model).generate(["dam.n.01 run.v.01 Agent -1"])
    assert (result.text, result.unknown) == ("Un dam corre.", ("dam.n.01",))

    generate_split(model, table, tmp_path / "outputs", "scrambled", {}, 1)
    *rows, failed = pq.read_table(tmp_path / "outputs").to_pylist()
    assert [row["text"] for row in rows] == [row["reference"] for row in rows]
    assert (failed["text"], failed["error"]) == ("", "unreadable")


def test_pretraining_rows_are_shown_only_at_first(tmp_path, monkeypatch):
    shown, draw = [], objective.Objective.prepare
    monkeypatch.setattr(
        objective.Objective,
        "prepare",
        lambda self, shard, seed: (shown.append(set(shard.tolist())), draw(self, shard, seed))[1],
    )
    table = write(tmp_path / "train", "The {noun} {verb}s.", ("gold", "pretraining"))
    fit(tmp_path, table, 8, pretraining_steps=4)
    assert set().union(*shown[:4]) == set(range(18))
    assert set().union(*shown[4:]) == set(range(9))


def test_a_table_with_nothing_to_train_on_is_refused(tmp_path):
    table = write(tmp_path / "train", "The {noun} {verb}s.")
    with pytest.raises(InputError, match="0 of 10 items kept"):
        prepare(table, tmp_path / "prepared", {"max_steps": 2}, 1)


def test_a_released_vocabulary_is_stored_as_it_was_before_there_were_readings(vocabulary):
    vocabulary = replace(vocabulary, forms=[form for form in vocabulary.forms if not form.reading])
    stored = json.loads(json.dumps(vocabulary.to_json()))
    assert "stems" not in stored
    assert {len(form) for form in stored["forms"]} == {5}
    assert asdict(Vocabulary.from_json(stored)) == asdict(vocabulary)
