import pytest

from sem2text.ace.raw_text import raw_files
from sem2text.errors import InputError
from sem2text.pipeline.dependencies import compared_scores, held_out_splits

PARSED = "silver: {s: {format: amr}}, corpora: {amr: {source: silver, test: [s]}}"
ACE = "g: {corpus: sample, system: ace}"


@pytest.mark.parametrize(
    ("experiments", "message"),
    [
        ("sample: {data: {profiles: [sample-dev]}}", "unknown training profile 'sample-dev'"),
        ("sample: {data: {silvre: s}}", "data: unknown key 'silvre'; did you mean 'silver'?"),
        ("sample: {data: {silver: t}}", "data.silver: unknown entry of `silver` 't'"),
        ("sample: {data: {gold: false}}", "without gold, name an entry of `silver`"),
        ("sample: {data: {share: 0}}", "share: 0 is not above 0"),
        ("sample: {data: {silver_per_gold: 0}}", "silver_per_gold: 0 is not above 0"),
        ("sample: {data: {silver_per_gold: .inf}}", "for silver alone, set `gold: false`"),
        ("sample-bilstm: {score: {dev: [round-trip]}}", "error_sheet: it is drawn from dev"),
        ("sample: {score: {test: [stored]}}", "unknown view 'stored'"),
        ("sample: {overlap: sample-bilstm}", "is no experiment of the system ace"),
        ("sample: {compare_with: [sample-sibling]}", "is not another MRS generator"),
        ("sample-bilstm: {model: {width: 33}}", "width: 33 is odd"),
        ("sample-bilstm: {preparation: {max_words: 0}}", "max_words: 0 is not above 0"),
        ("g: {corpus: sample, system: ace, score: {test: [eds]}}", "unknown view 'eds'"),
        ("g: {corpus: sample, system: ace, search: {}}", "search: system ace has only"),
        ("new: {corpus: amr}", "its corpus has only a test split; name its `weights`"),
        ("new: {corpus: amr, weights: sample, score: {dev: [mrs]}}", "has only a test split"),
        ("new: {weights: sample, data: {}}", "with `weights`, this comes from 'sample'"),
    ],
)
def test_a_mistake_in_an_experiment_is_named(resolve, experiments, message):
    with pytest.raises(InputError) as error:
        resolve(f"{{{PARSED}, experiments: {{{experiments}}}}}")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("ace: {gramar: x}", "ace: unknown key 'gramar'; did you mean 'grammar'?"),
        ("ace: {watchdog_seconds: 0}", "ace.watchdog_seconds: 0 is not above 0"),
        ("silver: {s: {files: raw.txt}}", "silver.s.files: 'raw.txt' is not a list"),
        ("silver: {s: {format: sgml}}", "unknown value 'sgml'; choose from lines, gigaword, amr"),
        ("silver: {s: {before_year: 2000}}", "only the format gigaword has dates"),
        ("silver: {s: {shards: 0}}", "silver.s.shards: 0 is not above 0"),
        ("silver: {s: {shards: 1001}}", "silver.s.shards: 1001 is above 1000"),
        ("corpora: {c: {source: silver, test: [s]}}", "'s'; the config has none"),
        ("corpora: {c: {source: silver, train: [s], test: [s]}}", "`test` is the one other key"),
        ("learning_curves: [sample-sibling]", "'sample-sibling' is no realizer or bilstm or"),
        (
            f"corpora: {{sample: {{subsets: {{overlap: [sample-test]}}}}}}, experiments: {{{ACE}}}",
            "its corpus has a subset 'overlap'",
        ),
        (
            f"{PARSED}, publish: [e], experiments: {{e: {{corpus: amr, weights: sample}}}}",
            "'e' is trained on the synthetic sample",
        ),
        (
            f"{PARSED}, publish: [e], ship: [e], experiments: {{e: {{corpus: amr, system: ace}}}}",
            "ship: 'e' is no realizer",
        ),
    ],
)
def test_a_mistake_elsewhere_is_named(resolve, override, message):
    with pytest.raises(InputError) as error:
        resolve(f"{{{override}}}")
    assert message in str(error.value)


def test_stored_order_is_scored_as_stored_and_compared_with_a_named_input(resolve):
    entry = "{corpus: sample, system: bilstm, preparation: {order: stored}}"
    experiments = resolve(f"experiments: {{new: {entry}}}")["experiments"]
    pairs = compared_scores(experiments["new"], "sample+eds", experiments)
    assert (pairs, experiments["new"]["score"]["dev"]) == ([("test", "stored")], ["stored"])


@pytest.mark.parametrize(("files", "others"), [([], []), (["release"], [("amr", "test")])])
def test_a_parsed_test_set_is_held_out_once_its_files_are_named(resolve, files, others):
    config = resolve(f"{{{PARSED}, experiments: {{new: {{corpus: amr, weights: sample}}}}}}")
    config["silver"]["s"]["files"] = files
    assert held_out_splits("sample", config) == [*others, ("sample", "dev"), ("sample", "test")]


def test_raw_files_are_paths_folders_or_patterns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "raw/nyt").mkdir(parents=True)
    for name in ("b[1].txt", "raw/a.gz", "raw/nyt/c.gz", "raw/.hidden"):
        (tmp_path / name).touch()
    files = raw_files({"files": ["b[1].txt", "**/c.gz", "raw"]}, "here")
    assert files == ["b[1].txt", "raw/nyt/c.gz", "raw/a.gz"]
    with pytest.raises(InputError, match=r"here\.files: no file matches raw/\*\.txt"):
        raw_files({"files": ["raw", "raw/*.txt"]}, "here")


@pytest.mark.parametrize(
    ("override", "warning"),
    [
        ("sample: {corpus: mine}", "'sample' is not another MRS generator on this corpus"),
        ("sample: {score: {dev: [eds], test: [eds]}}", "'sample' is scored on no split"),
        (f"sample: {{corpus: mine, overlap: g}}, {ACE}", "'g' is on another corpus"),
    ],
)
def test_changing_a_bundled_experiment_costs_only_what_needs_it(resolve, capsys, override, warning):
    mine = "{source: sample, train: [sample-train], dev: [sample-dev], test: [sample-test]}"
    config = resolve(f"{{corpora: {{mine: {mine}}}, experiments: {{{override}}}}}")
    assert warning in capsys.readouterr().err
    assert config["experiments"]["sample"]["overlap"] is None
    assert config["experiments"]["sample-bilstm"]["compare_with"] == []
