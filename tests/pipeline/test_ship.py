import pytest

from sem2text.errors import ModelError
from sem2text.files import write_json
from sem2text.pipeline.ship import MAX_BYTES, ship_model


@pytest.fixture
def job(tmp_path, scores):
    training = {
        "train_minutes": 9.04,
        "hardware": "abacus",
        "parameters": 12345,
        "steps": 70,
        "tokens_per_second": 10.2,
        "peak_memory_mb": 300,
    }
    write_json(tmp_path / "toy/training.json", training)
    (tmp_path / "toy/weights.safetensors").write_bytes(b"weights")
    (tmp_path / "toy/.snakemake_timestamp").touch()
    write_json(tmp_path / "counts.json", {"train": {"items": 5000, "skipped": {"no result": 7}}})
    return {
        "model": tmp_path / "toy",
        "counts": tmp_path / "counts.json",
        "scores": scores,
        "folder": tmp_path / "package/toy",
        "corpus": {"source": "redwoods-2025", "train": ["hike", "trec"]},
        "command": "snakemake --configfile toy.yaml",
    }


def test_the_model_is_copied_with_its_card(job):
    ship_model(**job)
    names = {path.name for path in job["folder"].iterdir()}
    assert names == {"README.md", "training.json", "weights.safetensors"}
    card = " ".join((job["folder"] / "README.md").read_text().split())
    for fact in (
        "12,345 parameters",
        "DELPH-IN Redwoods treebankers",
        "5,000 items from hike, trec",
        "no result, 7",
        job["command"],
        "9.0 minutes",
        "abacus",
        "20.50",
        "40.50",
        "tok:13a",
        "nodes are refused",
    ):
        assert fact in card


def test_a_large_model_is_refused_and_the_shipped_one_stays(job):
    ship_model(**job)
    (job["model"] / "weights.safetensors").write_bytes(bytes(MAX_BYTES))
    with pytest.raises(ModelError, match="too large to ship; the limit is 20 MB"):
        ship_model(**job)
    assert (job["folder"] / "weights.safetensors").read_bytes() == b"weights"
