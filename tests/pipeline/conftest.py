import pytest

from sem2text.scoring.tables import SCHEMA

METRICS = ("bleu", "chrf", "exact_match", "said_once")


@pytest.fixture
def scores(tmp_path):
    """A scores.csv in which each group of four metrics has values of its own."""
    groups = ["dev,all,scrambled", "test,all,scrambled", "test,news,scrambled"]
    groups += ["test,all,scrambled eds", "test,news,scrambled eds"]
    lines = [",".join(SCHEMA.names)]
    lines += [
        f"toy,realizer,bank,{group},{metric},{tens}{ones}.50,1200,3,9.00,abacus,tok:13a"
        for tens, group in enumerate(groups, 1)
        for ones, metric in enumerate(METRICS)
    ]
    path = tmp_path / "scores.csv"
    path.write_text("\n".join(lines) + "\n")
    return path
