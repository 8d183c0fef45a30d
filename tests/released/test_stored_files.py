"""Model folders, checkpoints and tables that the release wrote, in today's jobs."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import sem2text
from sem2text.baselines.liu import stages
from sem2text.data.splits import write_splits
from sem2text.io import read_json
from sem2text.pipeline.dependencies import generated_inputs
from sem2text.pipeline.job import run_job
from sem2text.pipeline.plan import Plan

RELEASE = Path(__file__).with_name("67ac2b4")
EXAMPLES = Path(__file__).parents[2] / "examples"
ON_MRSS = ["realizer", "bilstm", "pretrained-mrs"]
ON_DRSS = ["drs-realizer", "pretrained", "reranker", "seq2seq", "graph"]
ORDERERS = ["counting", "ordering"]


@pytest.fixture
def plan(tmp_path, monkeypatch, resolve):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "copy"))
    return Plan(resolve(Path("every-system.yaml").read_text()))


def skip_without_extra(plan, name):
    if plan.system(name).needs == "transformers" and not find_spec("transformers"):
        pytest.skip("needs the extra `pretrained`")


def run(job, **outputs):
    assert run_job(job.call, job.arguments({**job.inputs, **outputs}, 1)) == 0


def assert_same_rows(stored, new="new.parquet"):
    """Every column that the release wrote has the same values today."""
    table = pq.read_table(stored)
    assert table.num_rows
    assert pq.read_table(new, columns=table.schema.names).to_pylist() == table.to_pylist()


@pytest.mark.parametrize("name", ON_MRSS + ON_DRSS)
def test_a_model_folder_generates_through_the_api(plan, name):
    skip_without_extra(plan, name)
    model = sem2text.load(f"results/models/{name}")
    file = EXAMPLES / ("sentence.eds" if name in ON_MRSS else "sentences.sbn")
    results = list(model.generate_file(file, beam=1))
    assert isinstance(model, sem2text.Model if name in ON_MRSS else sem2text.DRSModel)
    assert results
    assert all(result.error is None and result.score is not None for result in results)


@pytest.mark.parametrize("name", [*ON_MRSS[1:], *ON_DRSS, "given"])
def test_a_model_folder_writes_the_texts_that_it_wrote(plan, name):
    skip_without_extra(plan, name)
    for view in generated_inputs(plan.experiments[name])["test"]:
        run(plan.generate(name, "test", view), output="new.parquet")
        assert_same_rows(f"results/outputs/{name}/test/{view}.parquet")


def test_without_checks_a_realizer_only_corrects_its_spelling(plan):
    plan.experiments["realizer"]["search"]["checks"] = False
    run(plan.generate("realizer", "test", "mrs"), output="new.parquet")
    old, new = (
        pq.read_table(path)["text"].to_pylist()
        for path in ("results/outputs/realizer/test/mrs.parquet", "new.parquet")
    )
    assert new == [text.replace("sleeped", "slept") for text in old] != old


@pytest.mark.parametrize("name", ORDERERS)
def test_an_ordering_model_chooses_the_orders_that_it_chose(plan, name):
    run(plan.order("bank", "test", name), output="new.parquet")
    assert_same_rows(f"results/ordered/bank/test/{name}.parquet")
    (result,) = sem2text.load_orderer(f"results/models/{name}").order(["cat.n.01"])
    assert "cat" in str(result)


@pytest.mark.parametrize("name", ["realizer", "bilstm", "pretrained-mrs", "ordering", "seq2seq"])
def test_a_checkpoint_resumes_and_is_then_gone(plan, capsys, name):
    skip_without_extra(plan, name)
    run(plan.train(name), folder="new")
    assert "resuming after step 3\n" in capsys.readouterr().err
    assert read_json("new/training.json")["steps"] == plan.experiments[name]["training"]["steps"]
    assert not list(Path("results/checkpoints", name).rglob("*.safetensors"))


def test_a_checkpoint_of_other_settings_is_left_alone(plan, capsys):
    plan.experiments["ordering"]["training"]["steps"] = 4
    run(plan.train("ordering"), folder="new")
    assert "resuming" not in capsys.readouterr().err
    assert list(Path("results/checkpoints/ordering").rglob("*.safetensors"))


@pytest.mark.parametrize("name", ["realizer", "bilstm", "grammar", "given", "seq2seq", "ordering"])
def test_stored_outputs_get_the_scores_and_intervals_that_they_got(plan, name):
    view = plan.experiments[name]["score"]["test"][0]
    for stage, job in [("scores", plan.score), ("intervals", plan.bootstrap)]:
        run(job(name, "test", view), output="new.parquet")
        assert_same_rows(f"results/{stage}/{name}/test/{view}.parquet")


@pytest.mark.parametrize(
    ("name", "baseline", "view"),
    [("bilstm", "realizer", "mrs"), ("graph", "seq2seq+stored", "shuffled-1")],
)
def test_stored_outputs_compare_as_they_did(plan, name, baseline, view):
    run(plan.compare(name, baseline, "test", view), output="new.parquet")
    assert_same_rows(f"results/comparisons/{name}/{baseline}/test/{view}.parquet")


@pytest.mark.parametrize("name", ["realizer", "drs-realizer"])
def test_examples_and_silver_make_the_training_set_that_they_made(plan, name):
    run(plan.training_set(name), output="new.parquet", counts="counts.json")
    assert_same_rows(f"results/training-sets/{name}/train.parquet")


@pytest.mark.parametrize("name", ["realizer", "drs-realizer"])
def test_a_training_set_gives_a_realizer_the_same_nodes_to_say(plan, name):
    """Their forms are inflections now, and were edits."""
    run(plan.prepare(name), folder="new")

    def said(folder):
        return [
            steps[::4] for steps in pq.read_table(f"{folder}/full.parquet")["steps"].to_pylist()
        ]

    assert said("new") == said(f"results/prepared/{name}")


def test_a_training_set_is_prepared_as_it_was(plan):
    run(plan.prepare("bilstm"), folder="new")
    stored = Path("results/prepared/bilstm")
    assert read_json("new/vocabulary.json") == read_json(stored / "vocabulary.json")
    for table in stored.glob("*.parquet"):
        assert_same_rows(table, f"new/{table.name}")


def test_stored_profiles_are_joined_into_the_same_splits(plan):
    corpus = plan.corpora["treebank"]
    profiles = {
        split: [f"results/profiles/treebank/{name}.parquet" for name in corpus[split]]
        for split in ("train", "dev", "test")
    }
    write_splits(profiles=profiles, folder="new", shares=corpus["shares"], guesses_spans=True)
    for split in profiles:
        assert_same_rows(f"results/examples/treebank/{split}.parquet", f"new/{split}.parquet")


def test_stored_orders_and_trees_go_through_the_next_stage(plan):
    stages.write_trees("results/ordered/bank/test/stored.parquet", "new.parquet")
    assert_same_rows("results/trees/bank/test/stored.parquet")
    stages.write_relative("results/trees/bank/test/stored.parquet", "new.parquet")
    assert_same_rows("results/relative/bank/test/stored.parquet")
