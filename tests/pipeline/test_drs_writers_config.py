"""The config of the systems that write text straight from DRSs."""

import pytest

from sem2text.errors import InputError
from sem2text.pipeline.dependencies import (
    compared_scores,
    corpora_used,
    held_out_splits,
    possible_leaks,
)

CORPORA = """
silver: {s: {}}
corpora:
  a: {source: pmb-2.2.0}
  b: {source: pmb-5.1.0}
  c: {source: pmb-4.0.0-sbn}
  parsed: {source: silver, test: [s]}
"""
T5 = "t5: {corpus: a, system: pretrained}"
DISTIL = "distil: {teacher: t5, corpora: [b], items: 9}"
RERANK = "corpus: a, system: reranker, candidates"
GIVEN = "corpus: a, system: given, texts"


@pytest.fixture
def experiments(resolve):
    def resolved(entries, more=""):
        return resolve(f"{CORPORA}experiments: {{{entries}}}\n{more}")["experiments"]

    return resolved


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("e: {corpus: a, score: {dev: [mrs]}}", "e.score.dev: unknown view 'mrs'"),
        ("e: {corpus: a, score: [dev]}", "system realizer takes a mapping"),
        ("e: {corpus: a, preparation: {poorer_views: true}}", "unknown key 'poorer_views'"),
        ("e: {corpus: a, error_sheet: true}", "e.error_sheet: system realizer has only"),
        ("e: {corpus: a, data: {profiles: [x]}}", "e.data: unknown key 'profiles'"),
        ("e: {corpus: a, data: {also: [d]}}", "e.data.also: unknown corpus 'd'"),
        ("e: {corpus: a, data: {also: [sample]}}", "'sample' holds MRSs, which only `pretrain_on`"),
        ("e: {corpus: a, data: {pretrain_on: [parsed]}}", "'parsed' has only a test split"),
        ("e: {corpus: a, data: {silver: b}}", "on DRSs it lists corpora, as in [b]"),
        ("e: {corpus: a, data: {gold: false}}", "without gold, name a corpus under `silver`"),
        ("e: {corpus: a, data: {swaps: -1}}", "swaps: -1 is below 0"),
        ("e: {corpus: a, data: {swaps: .inf}}", "swaps: inf is not a finite number"),
        ("e: {corpus: a, data: {distil: {teachr: x}}}", "did you mean 'teacher'?"),
        (f"e: {{corpus: a, data: {{{DISTIL}}}}}", "distil.teacher: unknown experiment 't5'"),
        (f"t5: {{corpus: a, data: {{{DISTIL}}}}}", "no experiment of the system pretrained"),
        (f"t5: {{corpus: a, system: pretrained, data: {{{DISTIL}}}}}", "needs 't5' trained first"),
        ("sample: {data: {silver: [s]}}", "on MRSs it names one entry of `silver`"),
        ("sample: {data: {also: [a]}}", "sample.data: unknown key 'also'"),
        ("e: {corpus: a, weights: sample}", "e.corpus: 'sample' reads MRSs only"),
        (f"{T5}, e: {{corpus: sample, weights: t5}}", "e.corpus: 't5' reads DRSs only"),
        ("e: {corpus: a, system: pretrained, model: {name: }}", "name: it is empty"),
        ("e: {corpus: a, system: reranker}", "'candidates' is a required property"),
        ("r: {corpus: a}, e: {corpus: sample, system: reranker, candidates: r}", "on MRSs"),
        (f"e: {{{RERANK}: sample}}", "'sample' is no experiment of the system realizer on DRSs"),
        (f"r: {{corpus: a}}, e: {{{RERANK}: r, scorers: [r]}}", "e.scorers: 'r' is no experiment"),
        (f"e: {{{RERANK}: r, model: {{language_models: gpt2}}}}", "'gpt2' is not a list"),
        (f"e: {{{RERANK}: r, model: {{nbest: 0}}}}", "e.model.nbest: 0 is not above 0"),
        ("e: {corpus: a, system: given}", "'texts' is a required property"),
        (f"e: {{{GIVEN}: {{train: x}}}}", "e.texts: unknown key 'train'"),
        (f"e: {{{GIVEN}: {{dev: x}}, score: [dev]}}", "e.score: system given has only"),
        ("e: {corpus: a, compare_with: [sample]}", "is not another DRS generator"),
    ],
)
def test_a_mistake_is_named(experiments, entries, message):
    with pytest.raises(InputError) as error:
        experiments(entries)
    assert message in str(error.value)


TRAIN_ONLY = """
corpora:
  a: {source: pmb-2.2.0}
  public: {source: pmb-3.0.0-clf, train: [pmb-3.0.0-clf/dev.txt]}
  drss: {format: sbn, train: [x.sbn]}
  drawn: {format: sbn, train: [x.sbn], dev: 0.1}
  treebank: {source: redwoods-2025, train: [hike]}
  profiles: {train: [x]}
  graphs: {format: eds, train: [{path: x.eds, texts: x.txt}], test: 0.1}
"""


def test_a_corpus_that_is_only_trained_on_needs_no_dev_or_test(resolve):
    data = (
        "also: [public], silver: [drawn], pretrain_on: [treebank, profiles, graphs],"
        " distil: {teacher: t5, corpora: [drss], items: 9}"
    )
    config = resolve(f"{TRAIN_ONLY}experiments: {{{T5}, e: {{corpus: a, data: {{{data}}}}}}}")
    corpora = config["corpora"]
    used = corpora_used(["e"], config["experiments"])
    assert {name: (corpora[name]["dev"], corpora[name]["test"]) for name in used[1:]} == {
        "public": (["dev.txt"], []),
        "drss": ([], []),
        "drawn": (["x.sbn"], []),
        "treebank": ([], []),
        "profiles": ([], []),
        "graphs": ([], ["x.eds"]),
    }
    assert corpora["drss"]["parts"]["dev"] == corpora["public"]["parts"]["test"] == []
    assert held_out_splits("e", config) == [("a", "dev"), ("a", "test")]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("e: {corpus: drawn}", "e.score.test: it needs 'test' under corpora.drawn; `test: 0.1`"),
        ("e: {corpus: graphs, score: {test: [mrs]}}", "e: it needs 'dev' under corpora.graphs"),
        ("e: {corpus: drss, system: ordering}", "e: it needs 'dev' under corpora.drss"),
        ("e: {corpus: treebank, weights: sample}", "e.score.dev: it needs 'dev' under"),
        ("e: {corpus: public, system: given, texts: {test: x}}", "e.texts.test: it needs 'test'"),
        ("e: {corpus: a, data: {hold_out: [drss]}}", "e.data.hold_out: it needs 'test' under"),
    ],
)
def test_what_is_tuned_or_scored_on_is_still_needed(resolve, entries, message):
    with pytest.raises(InputError) as error:
        resolve(f"{TRAIN_ONLY}experiments: {{{entries}}}")
    assert message in str(error.value)


def test_only_the_splits_that_a_corpus_has_are_held_out(resolve):
    entry = "{weights: sample, corpus: graphs, score: {test: [mrs]}}"
    config = resolve(f"{TRAIN_ONLY}experiments: {{e: {entry}}}")
    own = [("sample", "dev"), ("sample", "test")]
    assert held_out_splits("sample", config) == [("graphs", "test"), *own]


def test_given_texts_must_exist_once_they_are_needed(experiments):
    entries = f"g: {{{GIVEN}: {{test: no.txt}}}}, e: {{corpus: a, compare_with: [g+stored]}}"
    assert experiments(entries)["g"]["score"] == {"test": ["stored"]}
    with pytest.raises(InputError, match=r"g\.texts\.test: no\.txt is no file"):
        experiments(entries, "run: [e]")


def test_a_model_is_scored_in_the_order_that_it_is_trained_on(experiments):
    found = experiments(
        f"ranked: {{{RERANK}: stored}}, plain: {{corpus: a}},"
        " stored: {corpus: a, preparation: {order: stored}},"
        " t5: {corpus: sample, system: pretrained, model: {order: stored}}"
    )
    views = [found[name]["score"]["test"] for name in ("ranked", "plain", "stored", "t5")]
    assert views == [["stored"], ["scrambled"], ["stored"], ["stored"]]


def test_minimal_pairs_are_compared_with_nothing(experiments):
    score = "score: {test: [minimal-pairs, scrambled]}"
    found = experiments(f"e: {{corpus: drs-sample, {score}}}, f: {{corpus: drs-sample, {score}}}")
    for baseline in ("f", "sample-sibling+sample-bigraph"):
        assert compared_scores(found["e"], baseline, found) == [("test", "scrambled")]


@pytest.mark.parametrize(
    ("data", "others", "held_out"),
    [
        ("{}", "", []),
        ("{also: [b], hold_out: [c]}", "", [("c", "test")]),
        ("{}", "f: {weights: e, corpus: b, score: {test: [stored]}}", [("b", "test")]),
        (
            "{}",
            f"r: {{{RERANK}: e}}, f: {{weights: r, corpus: b}}",
            [("b", "dev"), ("b", "test")],
        ),
    ],
)
def test_whatever_scores_the_weights_is_held_out(resolve, data, others, held_out):
    config = resolve(f"{CORPORA}experiments: {{e: {{corpus: a, data: {data}}}, {others}}}")
    assert held_out_splits("e", config) == [("a", "dev"), ("a", "test"), *held_out]


def test_using_a_students_weights_needs_the_corpora_of_its_teacher(experiments):
    found = experiments(
        "t5: {corpus: c, system: pretrained, data: {pretrain_on: [sample]}},"
        f" e: {{corpus: a, data: {{{DISTIL}}}}}, f: {{weights: e}}"
    )
    assert corpora_used(["f"], found) == ["a", "b", "c", "sample"]


@pytest.mark.parametrize(
    ("entries", "warns"),
    [
        ("e: {corpus: a}", True),
        ("e: {corpus: a, data: {}}", False),
        (f"{T5}, e: {{corpus: a, data: {{{DISTIL}}}}}", True),
        (f"{T5[:-1]}, data: {{hold_out: [c]}}}}, e: {{corpus: a, data: {{{DISTIL}}}}}", False),
    ],
)
def test_a_test_set_that_was_not_held_out_is_warned_of(experiments, capsys, entries, warns):
    experiments(f"{entries}, f: {{weights: e, corpus: c}}", "run: [f]")
    assert ("`data: {hold_out: [c]}`" in capsys.readouterr().err) == warns


def test_a_baseline_that_moves_to_another_corpus_is_left_out(experiments, capsys):
    found = experiments("e: {corpus: a, compare_with: [f]}, f: {corpus: b}", "run: [e]")
    assert found["e"]["compare_with"] == []
    assert "'f' is not another DRS generator on this corpus" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["laptop", "paper"])
def test_our_own_experiments_hold_out_their_tests_and_lose_no_comparison(resolve, name):
    config = resolve(name)
    for label, experiment in config["experiments"].items():
        assert possible_leaks(label, config) + experiment.get("left_out", []) == []
