"""`--rerank`, and the settings that a model folder keeps."""

import shutil
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import sem2text
from sem2text.baselines.reranker.decoding import DECODING
from sem2text.baselines.reranker.tune import tune
from sem2text.cli import main
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import SCHEMA, make_example
from sem2text.generation import wording
from sem2text.io import read_json, write_json
from sem2text.model_folder import find_model
from sem2text.mrs.profiles import ProfileItem
from sem2text.pipeline.generating import generate_split
from sem2text.systems import find_system

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = {"mrs-en": EXAMPLES / "sentences.mrs", "drs-en": EXAMPLES / "sentences.sbn"}


@pytest.fixture
def copy(tmp_path):
    def copy(name, **decoding):
        folder = shutil.copytree(find_model(name), tmp_path / name)
        write_json(folder / DECODING, decoding)
        return folder

    return copy


@pytest.mark.parametrize("name", FILES)
def test_the_folders_weights_choose_and_paraphrases_follow(copy, tiny, name):
    folder = copy(name, rerank={"weights": [-1, 0, 0], "temperature": 0, "margin": 9, "nbest": 3})
    plain = sem2text.load(folder).generate_file(FILES[name], nbest=3)
    worst = sem2text.load(folder, rerank=tiny("gpt2")).generate_file(FILES[name], nbest=3)
    pairs = list(zip(plain, worst, strict=True))
    assert any(own.text != chosen.text for own, chosen in pairs)
    for own, chosen in pairs:
        assert chosen.nbest[0] == (chosen.text, chosen.score)
        others = [each for each in own.nbest if wording(each.text) != wording(chosen.text)]
        assert list(chosen.nbest[1:]) == others[:2]
        assert chosen.alignment
        assert chosen.confidence is not None


def test_the_option_stands_anywhere_with_or_without_its_model(copy, tiny, capsys):
    file, named = str(EXAMPLES / "sentence.eds"), tiny("gpt2")
    folder = copy("mrs-en", rerank={"language_model": named})
    printed = set()
    for arguments in (
        ["--rerank", file],
        [file, "--rerank"],
        ["--rerank", named, file],
        [f"--rerank={named}", file],
    ):
        assert main(["generate", "--model", str(folder), *arguments]) == 0
        printed.add(capsys.readouterr().out)
    assert len(printed) == 1


@pytest.mark.parametrize("arguments", [[], ["--rerank"], ["--rerank=folder"]])
def test_the_file_is_still_required(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["generate", *arguments])
    assert "required: FILE" in capsys.readouterr().err


def test_another_system_is_refused(model):
    with pytest.raises(sem2text.ModelError, match="only a realizer can be reranked"):
        sem2text.load(model, rerank=True)


def test_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(sem2text.ModelError, match=r"\[pretrained\]"):
        sem2text.load(rerank=True)


def test_a_folders_search_is_the_default_and_a_beam_overrides_it(copy, monkeypatch):
    model, searches = sem2text.load(copy("mrs-en", search={"beam": 2, "margin": 1})), []
    monkeypatch.setattr(model._generator, "generate", lambda _, search, __: searches.append(search))
    model.generate_graphs([])
    model.generate_graphs([], beam=7)
    assert searches == [{"beam": 2, "margin": 1}, {"beam": 7, "margin": 1}]


@pytest.mark.parametrize(
    "decoding",
    [
        {"search": {"bean": 1}},
        {"search": {"beam": "2"}},
        {"search": {"beam": 0}},
        {"rerank": {"weights": [1]}},
        {"rerank": []},
    ],
)
def test_damaged_settings_are_reported(copy, decoding):
    with pytest.raises(sem2text.ModelError, match="damaged"):
        sem2text.load(copy("mrs-en", **decoding), rerank="unused")


def test_with_a_rerankers_file_the_option_writes_its_texts(copy, tiny, write, tmp_path):
    items = [ProfileItem(i, *item) for i, item in enumerate(sample_items(8, 3))]
    dev = write([make_example(item, "sample", 0) for item in items], SCHEMA)
    realizer, ranked = copy("mrs-en"), tmp_path / "ranked"
    settings = {"language_models": [tiny("gpt2")], "nbest": 3, "window": 2}
    tune(realizer, [], dev, ranked, settings, 1, search={"beam": 5, "step_bonus": 0.25})
    assert read_json(ranked / DECODING)["search"] == {"step_bonus": 0.25}
    load = find_system("reranker", "mrs").load
    generate_split(load, "mrs", ranked, dev, tmp_path / "out", "mrs", {"nbest": 0}, 1)
    shutil.copy(ranked / DECODING, realizer)
    results = sem2text.load(realizer, rerank=True).generate([item.mrs for item in items])
    assert [result.text for result in results] == pq.read_table(tmp_path / "out")[
        "text"
    ].to_pylist()
