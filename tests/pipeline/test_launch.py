import re

import pytest

from sem2text.pipeline.launch import run_workflow


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "publishes"), [("laptop", True), ("paper", False)])
def test_our_configs_plan_a_run_from_any_folder(capfd, name, publishes):
    assert run_workflow(["--dry-run", "--configfile", f"workflow/configs/{name}.yaml"]) == 0
    plan = "".join(capfd.readouterr())
    on_mrss = re.findall(r"^    input: results/prepared/.*/redwoods[^/]*/dev", plan, re.MULTILINE)
    assert len(on_mrss) == (10 if publishes else 7)
    assert re.search(r"^reduce_to_drss +1$", plan, re.MULTILINE)
    assert re.search(rf"^train_seq2seq +{15 if publishes else 9}$", plan, re.MULTILINE)
    assert not re.search(r"results/\w+/sample", plan)
    assert ("results/published/scores.csv" in plan) == publishes


def test_one_experiment_can_be_published_without_the_others(capfd):
    options = ["--configfile", "workflow/configs/laptop.yaml", "--config"]
    options += [f"{key}=[mrs-en]" for key in ("run", "publish", "ship")]
    assert run_workflow(["--dry-run", *options]) == 0
    plan = "".join(capfd.readouterr())
    assert "results/published/mrs-en/history.csv" in plan
    assert "train_seq2seq" not in plan


def test_the_sweeps_train_nothing_again_for_another_beam(capfd):
    sweeps = ["--config", "run=[table-10, table-11]"]
    assert run_workflow(["--dry-run", "--configfile", "workflow/configs/paper.yaml", *sweeps]) == 0
    jobs = dict(re.findall(r"^(\w+) +(\d+)$", "".join(capfd.readouterr()), re.MULTILINE))
    # The tables have 13 and 15 rows, of which 3 each change only the beam.
    assert (jobs["train_ordering"], jobs["train_seq2seq"]) == ("10", "12")


def test_a_misspelt_key_gets_a_message_and_no_traceback(capfd):
    assert run_workflow(["--config", "treads=4"]) == 1
    messages = capfd.readouterr().err
    assert "unknown key 'treads'; did you mean 'threads'?" in messages
    assert "Traceback" not in messages


def test_a_failing_job_gets_a_message_and_no_traceback(capfd, tmp_path):
    assert run_workflow(["results/corpora/redwoods-2025/esd", "--config", "mirror=empty"]) == 1
    log = (tmp_path / "results/logs/download/redwoods-2025/esd.log").read_text()
    assert log.startswith("sem2text: empty/redwoods-2025/esd/item.gz: not in the mirror")
    assert log in capfd.readouterr().err
