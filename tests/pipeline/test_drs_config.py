import pytest

from sem2text.data.sources import SAMPLE, WHOLE_FILES, pinned_files
from sem2text.errors import InputError

OWN = "train: [a], dev: [b], test: [c]"
ON_C = "experiments: {e: {corpus: c, system: counting}}"


@pytest.mark.parametrize(
    ("experiments", "message"),
    [
        ("new: {corpus: drs-sample, system: bilstm}", "bilstm needs MRSs, but its corpus"),
        ("new: {corpus: sample, system: counting}", "system counting needs DRSs"),
        ("stored: {corpus: drs-sample, system: counting}", "stored: this name is taken"),
        ("sample: {train_on: [stored]}", "sample.train_on: system realizer has only corpus,"),
        ("sample-counting: {search: {beam: 8}}", "search: system counting has only"),
        ("sample-bigraph: {preparation: {}}", "preparation: system ordering has only"),
        ("sample-bigraph: {model: {encoder: Seq}}", "model: unknown key 'encoder'"),
        ("sample-bigraph: {model: {edges: Bigraph}}", "value 'Bigraph'; did you mean 'BiGraph'?"),
        ("sample-bigraph: {training: {optimizer: 3}}", "value 3; choose from muon, adam"),
        ("sample-bigraph: {training: {beta2: 1}}", "beta2: 1 is not below 1"),
        ("sample-bigraph: {training: {decay_steps: 0}}", "decay_steps: 0 is not above 0"),
        ("sample-bigraph: {threads: 0}", "threads: 0 is not above 0"),
        ("sample-bigraph: {score: [train]}", "value 'train'; choose from dev, test"),
        ("new: {corpus: drs-sample, system: ordering, score: {dev: [a]}}", "a list of splits"),
        ("sample-sibling: {score: [dev]}", "score: system seq2seq takes a mapping"),
        ("sample-sibling: {model: {width: 33}}", "width: 33 is odd"),
        ("sample-sibling: {preparation: {share: 1.5}}", "share: 1.5 is above 1"),
        ("sample-sibling: {search: {length_penalty: -1}}", "length_penalty: -1 is below 0"),
        ("sample-sibling: {train_on: [shuffled]}", "order 'shuffled'; did you mean 'shuffled-1'?"),
        ("sample-sibling: {score: {dev: [mrs]}}", "score.dev: unknown order 'mrs'"),
        ("sample-sibling: {ordering: sample}", "unknown ordering experiment 'sample'"),
        ("sample-sibling: {compare_with: [sample-bigraph]}", "is not another DRS generator"),
        ("sample-sibling: {compare_with: [sample-sibling+shuffled-9]}", "is scored on no split"),
        ("sample-sibling-greedy: {score: {dev: [stored]}}", "is scored on no split and order"),
        ("sample-sibling-greedy: {model: {}}", "with `weights`, this comes from 'sample-sibling'"),
        ("new: {weights: sample-sibling-greedy}", "trains no weights of its own"),
        ("new: {weights: sample-counting}", "new.weights: system counting has only"),
        ("new: {weights: sample-sibling, corpus: sample}", "new.corpus: with `weights`, this"),
    ],
)
def test_a_mistake_in_an_experiment_is_named(resolve, experiments, message):
    with pytest.raises(InputError) as error:
        resolve(f"experiments: {{{experiments}}}")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("groups: {sample: [sample-bigraph]}", "groups.sample: an experiment has this name too"),
        ("groups: {some: [sample-bigrap]}", "groups.some: unknown experiment 'sample-bigrap'"),
        ("publish: [drs-sample]", "'sample-counting' is trained on the synthetic sample"),
        ("corpora: {c: {source: pmb-3.0.0-clf}}", "corpora.c: 'train' is a required property"),
        ("corpora: {c: {source: pmb-2.2.0, dev: [pmb-2.2.0/dev]}}", "mean 'pmb-2.2.0/dev.txt'?"),
        ("corpora: {c: {source: pmb-2.2.0, format: sbn}}", "has a format of its own"),
        ("corpora: {c: {source: pmb-2.2.0, seed: 1}}", "c.seed: only a corpus of profiles"),
        ("corpora: {c: {train: [{path: a, text: b}]}}", "key 'text'; did you mean 'texts'?"),
        ("corpora: {sample: {dev: [{path: a}]}}", "a profile is a plain path or name"),
        (f"{{run: [e], corpora: {{c: {{format: sbn, {OWN}}}}}, {ON_C}}}", "c: a does not exist"),
    ],
)
def test_a_mistake_in_a_corpus_or_group_is_named(resolve, override, message):
    with pytest.raises(InputError) as error:
        resolve(override)
    assert message in str(error.value)


def test_groups_nest_and_name_each_experiment_once(resolve):
    groups = "groups: {a: [sample-bigraph, b], b: [a, sample, sample-counting]}"
    config = resolve(f"{{run: [sample-counting, a], {groups}}}")
    assert config["run"] == ["sample-counting", "sample-bigraph", "sample"]


def test_threads_come_from_the_experiment_or_else_the_config(resolve):
    experiments = resolve("{threads: 7, experiments: {sample-bigraph: {threads: '3'}}}")[
        "experiments"
    ]
    assert [experiments[name]["threads"] for name in ("sample", "sample-bigraph")] == [7, 3]


def test_a_generator_is_scored_on_scrambled_input_unless_it_says_otherwise(resolve):
    entry = "corpus: drs-sample, system: seq2seq"
    config = resolve(f"experiments: {{a: {{{entry}}}, b: {{{entry}, ordering: sample-counting}}}}")
    scored = [config["experiments"][name]["score"]["test"] for name in "ab"]
    assert scored == [["shuffled-1"], ["sample-counting"]]


def test_a_corpus_of_files_holds_drss_without_being_told(resolve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").touch()
    assert resolve(f"corpora: {{c: {{{OWN}}}}}")["corpora"]["c"]["format"] == "drs"


def test_the_manifest_has_every_file_that_a_split_may_list():
    for name, part in WHOLE_FILES.items():
        pinned = {file["file"] for file in pinned_files(name.rpartition("/")[0])}
        assert name.startswith(SAMPLE) or {part.path, part.texts or part.path} <= pinned
