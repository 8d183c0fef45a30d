from dataclasses import asdict, dataclass

import pytest
import yaml

from sem2text import systems
from sem2text.data.sources import pinned_files
from sem2text.errors import InputError
from sem2text.pipeline.config import SCHEMA_FILE, SPLITS, schema_text
from sem2text.pipeline.launch import workflow_root
from sem2text.realizer.settings import Architecture, Training
from sem2text.training.settings import bounded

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
        ("experiments: {sample: {search: {beam: -1}}}", "beam: -1 is below 0"),
        ("experiments: {sample: {search: {beam: yes}}}", "beam: True is not a whole number"),
        ("experiments: {sample: {training: {minutes: long}}}", "'long' is not a number"),
        ("experiments: {sample: {training: {minutes: .nan}}}", "nan is not a number"),
        ("experiments: {sample: {search: {margin: 0}}}", "margin: 0 is not above 0"),
        ("experiments: {sample: {model: {dropout: 1}}}", "dropout: 1 is not below 1"),
        ("experiments: {sample: {model: {heads: 5}}}", "width 64 is no multiple of heads 5"),
        ("experiments: {sample: {score: {tset: [mrs]}}}", "score: unknown key 'tset'"),
        ("experiments: {sample: {score: {test: [amr]}}}", "score.test: unknown view 'amr'"),
        ("experiments: {sample: {corpus: simple}}", "unknown corpus 'simple'"),
        ("experiments: {../up: {corpus: sample}}", "'../up' does not match"),
        ("experiments: {sample: {system: BiLSTM}}", "system 'BiLSTM'; did you mean 'bilstm'?"),
        ("experiments: {sample: {training: {3: 4}}}", "sample.training: unknown key 3"),
        ("experiments: {sample: {data: {3: 4}}}", "sample.data: unknown key 3"),
        ("experiments: {sample: {error_sheet: 1}}", "error_sheet: 1 is not true or false"),
        ("experiments: {sample: {score: dev}}", "score: 'dev' is not a list or a mapping"),
        ("tables: {t: {colums: {A: a}}}", "tables.t: unknown key 'colums'; did you mean"),
        ("tables: {t: {columns: {A: {txt: a}}}}", "columns.A: unknown key 'txt'; did you mean"),
        ("tables: {t: {columns: {A: '{blue}'}}}", "tables.t.columns.A: unknown field {blue}"),
        ("tables: {t: {columns: {A: '{p:{p.x}}'}}}", "columns.A: a field takes no format"),
        ("tables: {t: {columns: {A: {bleu}}}}", "columns.A: unknown key 'bleu'"),
        ("tables: {t: {columns: {A: a}, report: maybe}}", "report: 'maybe' is not true or false"),
        ("device: gpu", "device: 'gpu' does not match a device, such as auto"),
        ("run: []", "run: it is empty"),
        ("run: [sample, sample]", "run: it lists 'sample' more than once"),
        ("run: [smaple]", "run: unknown experiment 'smaple'; did you mean 'sample'?"),
        ("run: sample", "run: 'sample' is not a list"),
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


def test_the_schema_file_is_current():
    written = (workflow_root() / SCHEMA_FILE).read_text(encoding="utf-8")
    assert yaml.safe_load(written) == yaml.safe_load(schema_text()), (
        "run `python -m sem2text.pipeline.config`"
    )


def test_tables_are_passed_on_as_given(resolve):
    table = {"columns": {"BLEU": "{bleu}"}}
    assert resolve(f"tables: {{mine: {table}}}")["tables"] == {"mine": table}
    assert resolve("{}")["tables"] == {}


@pytest.mark.parametrize(("corpus", "view"), [("sample", "mrs"), ("drs-sample", "scrambled")])
def test_a_new_system_needs_only_its_registry_entry(resolve, monkeypatch, corpus, view):
    formalism = "mrs" if view == "mrs" else "drs"
    echo = systems.System("echo", formalism, "echo.train", keys=("score",), inputs=(view,))
    monkeypatch.setattr(systems, "SYSTEMS", [*systems.SYSTEMS, echo])
    entry = f"corpus: {corpus}, system: echo"
    experiment = resolve(f"experiments: {{e: {{{entry}}}}}")["experiments"]["e"]
    assert (experiment["score"], experiment["search"]) == ({"dev": [view], "test": [view]}, {})
    with pytest.raises(InputError, match="system echo has only corpus, system, threads, score"):
        resolve(f"experiments: {{e: {{{entry}, model: }}}}")


def test_a_new_systems_settings_are_checked_by_their_own_bounds(resolve, monkeypatch):
    @dataclass
    class Search:
        copies: int = bounded(2, le=3)
        beam: int = 0

    echo = systems.System("echo", "mrs", "echo.train", sections={"search": Search}, inputs=("mrs",))
    monkeypatch.setattr(systems, "SYSTEMS", [*systems.SYSTEMS, echo])
    config = "experiments: {e: {corpus: sample, system: echo, search: {copies: '%d'}}}"
    assert resolve(config % 3)["experiments"]["e"]["search"] == {"copies": 3, "beam": 0}
    with pytest.raises(InputError, match=r"e\.search\.copies: 4 is above 3"):
        resolve(config % 4)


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
