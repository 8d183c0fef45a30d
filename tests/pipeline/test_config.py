from dataclasses import asdict

import pytest

from sem2text.data.sources import pinned_files
from sem2text.errors import InputError
from sem2text.pipeline.config import SPLITS
from sem2text.realizer.settings import Architecture, Training

OWN = "corpora: {own: {train: [a/x], dev: [a/y], test: [a/z]}}, experiments: {own: {corpus: own}}"


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("miror: x", "top level: unknown key 'miror'; did you mean 'mirror'?"),
        ("corpora: {sample: {trian: [a]}}", "corpora.sample: unknown key 'trian'; did you mean"),
        ("experiments: {new: {corpos: sample}}", "experiments.new: unknown key 'corpos'"),
        ("experiments: {new: {}}", "experiments.new: 'corpus' is a required property"),
        ("experiments: {sample: {model: {widht: 8}}}", "model: unknown key 'widht'; did you mean"),
        ("experiments: {sample: {search: {zzz: 8}}}", "unknown key 'zzz'; choose from beam"),
        ("experiments: {sample: {search: {beam: 2.5}}}", "beam: 2.5 is not a whole number"),
        ("experiments: {sample: {search: {beam: -1}}}", "beam: -1 is not a whole number"),
        ("experiments: {sample: {search: {beam: yes}}}", "beam: True is not a whole number"),
        ("experiments: {sample: {training: {minutes: long}}}", "'long' is not a number"),
        ("experiments: {sample: {training: {minutes: .nan}}}", "nan is not a number"),
        ("experiments: {sample: {search: {margin: 0}}}", "margin: 0.0 is not above 0"),
        ("experiments: {sample: {model: {dropout: 1}}}", "dropout: 1.0 is not at least 0 and"),
        ("experiments: {sample: {model: {heads: 5}}}", "width 64 is no multiple of heads 5"),
        ("experiments: {sample: {score: {tset: [mrs]}}}", "score: unknown key 'tset'"),
        ("experiments: {sample: {score: {test: [amr]}}}", "score.test: unknown view 'amr'"),
        ("experiments: {sample: {corpus: simple}}", "unknown corpus 'simple'"),
        ("experiments: {../up: {corpus: sample}}", "'../up' does not match"),
        ("run: [smaple]", "run: unknown experiment 'smaple'; did you mean 'sample'?"),
        ("run: sample", "run: 'sample' is not of type 'array'"),
        ("publish: [sample]", "publish: 'sample' is trained on the synthetic sample"),
        ("ship: [sample]", "ship: 'sample' must be under `publish` too"),
        ("corpora: {sample: {dev: [sample-test]}}", "2 profiles are named 'sample-test'"),
        ("corpora: {sample: {dev: [news]}}", "sample has no profile 'news'"),
        ("corpora: {sample: {subsets: {s: [nope]}}}", "subsets.s: unknown profile 'nope'"),
        ("corpora: {sample: {subsets: {all: [sample-dev]}}}", "the name 'all' is taken"),
        ("corpora: {sample: {source: redwoods-2025}}", "redwoods-2025 has no profile"),
        (f"{{run: [own], {OWN}}}", "corpora.own: a/x is not a profile folder"),
    ],
)
def test_a_mistake_is_named(resolve, override, message):
    with pytest.raises(InputError) as error:
        resolve(override)
    assert message in str(error.value)


def test_profiles_need_not_exist_unless_they_are_used(resolve):
    corpus = resolve(f"{{{OWN}}}")["corpora"]["own"]
    assert (corpus["train"], corpus["folders"]["x"]) == (["x"], "a/x")


@pytest.mark.parametrize("written", ["2", "2.0", "2e0", "'2'"])
def test_a_number_resolves_alike_however_it_is_written(resolve, written):
    config = resolve(f"experiments: {{sample: {{training: {{minutes: {written}}}}}}}")
    assert repr(config["experiments"]["sample"]["training"]["minutes"]) == "2.0"


def test_a_new_experiment_has_the_defaults_and_not_the_settings_of_the_sample(resolve):
    experiment = resolve("experiments: {new: {corpus: sample, model: }}")["experiments"]["new"]
    assert experiment["model"] == asdict(Architecture())
    assert experiment["training"] == asdict(Training())


def test_the_mirror_key_overrides_the_variable(resolve, monkeypatch):
    monkeypatch.setenv("SEM2TEXT_MIRROR", "from-variable")
    assert resolve("{}")["mirror"] == "from-variable"
    assert resolve("mirror: from-key")["mirror"] == "from-key"


def test_the_laptop_corpus_is_the_papers_less_what_has_no_checksum(resolve):
    laptop = resolve("laptop")["corpora"]["redwoods"]
    paper = resolve("paper")["corpora"]["redwoods-full"]
    for split in SPLITS:
        assert laptop[split] == [
            profile
            for profile in paper[split]
            if all(file["sha256"] for file in pinned_files(f"redwoods-2025/{profile}"))
        ]
