import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sem2text
from sem2text.baselines.liu.generator import generate_split
from sem2text.baselines.liu.train import train
from sem2text.drs.tree import from_relative, from_tree
from sem2text.errors import ModelError
from sem2text.parquet import TREES


def item(name, verb):
    tree = f'DRS( Ref( O X ) Name( O0 X0 "{name}" ) Ref( B0 E ) Pred( B0 E0 "{verb}.v.01" ) )'
    tokens = [name.capitalize(), "just", f"{verb}ed", "."]
    return {"id": 0, "text": " ".join(tokens[:3]) + ".", "tokens": tokens, "tree": tree.split()}


def trained(folder, encoder, steps):
    rng = random.Random(0)
    rows = [item(*("".join(rng.choices("bdgklm", k=5)) for _ in range(2))) for _ in range(40)]
    table = folder / "trees"
    pq.write_table(pa.Table.from_pylist([*rows, {"tokens": ["x"], "error": "bad"}], TREES), table)
    sizes = {"encoder": encoder, "embedding_width": 8, "width": 16, "layers": 1, "dropout": 0.1}
    training = {
        "steps": steps,
        "batch_tokens": 150,
        "shards": 1,
        "warmup_steps": 1,
        "evaluations": 1,
    }
    training |= {"matrix_learning_rate": 0.05, "learning_rate": 0.05}
    preparation = {"split_inflections": True}
    train([table], table, folder / "model", folder / "resume", preparation, sizes, training, 1)
    return folder / "model"


@pytest.mark.parametrize("encoder", ["Sibling", "Graph"])
def test_it_learns_to_copy_and_inflect_unseen_words(tmp_path, encoder):
    model = trained(tmp_path, encoder, 80)
    drs = from_tree(from_relative(item("zoë", "yawn")["tree"]))
    (result,) = sem2text.load(model).generate_drss([drs], nbest=3)
    assert (result.text, result.unknown) == ("Zoë just yawned.", ("yawn", "zoë"))
    assert len({text for text, _ in result.nbest}) == 3
    negated = ["DRS(", "NEGATION(", "B0", *item("zoë", "yawn")["tree"], ")", ")"]
    (result,) = sem2text.load(model).generate_drss([from_tree(from_relative(negated))])
    assert result.unknown == ("NOT", "yawn", "zoë")
    assert "does not know NOT," in result.warnings[-1]
    generate_split(model, tmp_path / "trees", tmp_path / "out", {}, 1)
    *good, failed = pq.read_table(tmp_path / "out").to_pylist()
    assert all(row["text"] == row["reference"] and row["nodes"] == 15 for row in good)
    assert (failed["text"], failed["tokens"], failed["error"]) == ("", [], "bad")


def test_training_is_repeatable_and_a_damaged_folder_is_named(tmp_path):
    folders = [tmp_path / name for name in "ab"]
    for folder in folders:
        folder.mkdir()
    first, second = (trained(folder, "Nary", 3) / "weights.safetensors" for folder in folders)
    assert first.read_bytes() == second.read_bytes()
    (first.parent / "vocabulary.json").write_text(json.dumps({"labels": []}))
    with pytest.raises(ModelError, match="a/model: damaged"):
        sem2text.load(first.parent)
