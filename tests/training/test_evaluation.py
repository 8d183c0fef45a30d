import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.formalisms import MRSS
from sem2text.generation import Generation
from sem2text.training.evaluation import write_generated


@pytest.mark.parametrize(("tracks_nodes", "missing"), [(True, []), (False, None)])
def test_outputs_stay_aligned_around_a_failure(tmp_path, tracks_nodes, missing):
    examples = {
        "id": [6, 7, 8],
        "profile": ["sample"] * 3,
        "text": ["It rains.", "Of.", "It snows."],
        "graph": ["a graph", None, "another"],
        "error": [None, "unreadable MRS", None],
    }
    pq.write_table(pa.table(examples), tmp_path / "dev")
    write_generated(
        tmp_path / "dev",
        tmp_path / "outputs",
        MRSS,
        lambda usable: [Generation(row["text"].upper()) for row in usable],
        tracks_nodes=tracks_nodes,
    )
    outputs = pq.read_table(tmp_path / "outputs").to_pydict()
    assert outputs["text"] == ["IT RAINS.", "", "IT SNOWS."]
    assert outputs["error"] == [None, "unreadable MRS", None]
    assert outputs["missing"] == outputs["repeated"] == [missing] * 3
