import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.errors import InputError
from sem2text.pipeline.publish import publish_scores
from sem2text.scoring.tables import SCHEMA

HEADER = ",".join(SCHEMA.names)


def line(experiment, value):
    return f'{experiment},,,,,,,{value},,,,"abacus, 2 cores",'


@pytest.fixture
def new_scores(tmp_path):
    rows = [{"experiment": name, "value": 9.0, "hardware": "abacus, 2 cores"} for name in "db"]
    pq.write_table(pa.Table.from_pylist(rows, SCHEMA), tmp_path / "new.parquet")
    return [tmp_path / "new.parquet"]


def test_only_the_rows_of_the_given_experiments_change(new_scores, tmp_path):
    output = tmp_path / "scores.csv"
    old = [line("a", "1.234"), line("b", "1.00"), line("b", "2.00"), line("c", "3.00")]
    output.write_text("\n".join([HEADER, *old, ""]))
    publish_scores(new_scores, output)
    new = [old[0], line("b", "9.00"), old[3], line("d", "9.00")]
    assert output.read_text().splitlines() == [HEADER, *new]


def test_a_file_with_other_columns_is_left_alone(new_scores, tmp_path):
    output = tmp_path / "scores.csv"
    output.write_text("name,bleu\na,1\n")
    with pytest.raises(InputError, match=r"scores\.csv: its first line is not experiment,system"):
        publish_scores(new_scores, output)
    assert output.read_text() == "name,bleu\na,1\n"
