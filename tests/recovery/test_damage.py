"""Checkpoints, tables and model folders that are cut short, changed, older or newer."""

import json
import shutil
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch
from safetensors.torch import load_file, save_file

import sem2text
from sem2text.cli import main
from sem2text.errors import ModelError
from sem2text.io import read_json, write_json
from sem2text.model_folder import load_weights, save_weights
from sem2text.pipeline.job import run_job
from sem2text.pipeline.launch import workflow_root
from sem2text.scoring.tables import SCHEMA
from sem2text.training.checkpoint import load_checkpoint, save_checkpoint

STATE = {"steps": 12}


def tensors():
    return {"weight": torch.arange(6.0).view(2, 3), "step": torch.tensor(7).bfloat16()}


def restored(path):
    blank = {name: torch.zeros_like(tensor) for name, tensor in tensors().items()}
    state = load_checkpoint(path, "run", blank)
    return state == STATE and all(map(torch.equal, blank.values(), tensors().values()))


def cut_or_flipped(content):
    for place, byte in enumerate(content):
        yield content[:place]
        yield content[:place] + bytes([byte ^ 1]) + content[place + 1 :]


def test_no_cut_or_flipped_bit_changes_what_a_checkpoint_gives(tmp_path):
    path = tmp_path / "checkpoint"
    save_checkpoint(path, "run", tensors(), STATE)
    assert restored(path)
    messages = set()
    for content in cut_or_flipped(path.read_bytes()):
        path.write_bytes(content)
        try:
            assert restored(path), content  # as when only the checksum's own name changed
        except ModelError as error:
            messages.add(str(error).partition(" (")[0])
        assert path.read_bytes() == content
    assert messages == {f"{path}: damaged checkpoint"}


def test_a_checkpoint_without_a_checksum_opens_and_a_newer_one_does_not(tmp_path):
    metadata = {"format_version": "1", "run": "run", "state": json.dumps(STATE)}
    save_file(tensors(), tmp_path / "old", metadata)
    assert restored(tmp_path / "old")
    save_file(tensors(), tmp_path / "new", metadata | {"format_version": "2"})
    with pytest.raises(ModelError, match="new: written by a newer sem2text"):
        restored(tmp_path / "new")


def test_weights_without_a_checksum_open(tmp_path):
    save_file({"weight": torch.ones(1, 2).half()}, tmp_path / "weights.safetensors")
    assert load_weights(tmp_path, torch.nn.Linear(2, 1, bias=False)).weight.tolist() == [[1, 1]]


@pytest.fixture
def orderer(tmp_path):
    """The shipped ordering model, with its weights saved afresh."""
    folder = tmp_path / "model"
    shutil.copytree(Path(sem2text.__file__).parent / "models/drs-order", folder)
    network = torch.nn.Module()
    weights = load_file(folder / "weights.safetensors")
    network.state_dict = lambda: weights
    save_weights(folder, network)
    return folder


def complaint(folder, capsys):
    assert main(["order", str(workflow_root() / "examples/modal.sbn"), "--model", str(folder)]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    return printed.err


def test_a_flipped_bit_in_the_weights_is_noticed(orderer, capsys):
    sem2text.load_orderer(orderer)
    content = bytearray((orderer / "weights.safetensors").read_bytes())
    content[-1000] ^= 1
    (orderer / "weights.safetensors").write_bytes(content)
    assert f"{orderer}: damaged model folder: its content does not" in complaint(orderer, capsys)


def test_a_newer_model_folder_asks_for_an_upgrade(orderer, capsys):
    write_json(orderer / "model.json", read_json(orderer / "model.json") | {"format_version": 3})
    assert "has format 3, and this sem2text reads up to 2; upgrade" in complaint(orderer, capsys)


@pytest.mark.parametrize(
    ("name", "load"), [("mrs-en", sem2text.load), ("drs-order", sem2text.load_orderer)]
)
def test_each_file_of_a_model_may_be_cut_replaced_or_missing(tmp_path, name, load):
    folder = shutil.copytree(Path(sem2text.__file__).parent / "models" / name, tmp_path / name)
    optional = {folder / "training.json", folder / "decoding.json"}
    needed = {*folder.glob("*.json"), folder / "weights.safetensors"} - optional
    for path in sorted(needed):
        whole = path.read_bytes()
        for content in (whole[: len(whole) // 2], b"", b"[]", b"{}", b"null", None):
            path.unlink() if content is None else path.write_bytes(content)
            with pytest.raises(ModelError, match=name):
                load(folder)
        path.write_bytes(whole)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-1],
        lambda content: content[:4] + bytes(40) + content[44:],
    ],
    ids=["empty", "cut", "overwritten"],
)
def test_a_job_names_the_damaged_table_among_its_inputs(tmp_path, capsys, damage):
    tables = [tmp_path / "sound.parquet", tmp_path / "damaged.parquet"]
    for path in tables:
        pq.write_table(pa.Table.from_pylist([{"experiment": "a", "value": 1.0}], SCHEMA), path)
    tables[1].write_bytes(damage(tables[1].read_bytes()))
    output = tmp_path / "scores.csv"
    output.write_text("old")
    call = {"function": "sem2text.scoring.tables.write_csv", "settings": {}}
    context = {"score_files": list(map(str, tables)), "output": str(output)}
    assert run_job(json.dumps(call), json.dumps(context)) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"sem2text: {tables[1]}: damaged (")
    assert message.endswith(f"delete {tables[1]} to have it made again")
    assert output.read_text() == "old"


def test_a_fault_in_the_code_keeps_its_traceback():
    with pytest.raises(TypeError):
        run_job(json.dumps({"function": "sem2text.io.read_json", "settings": {}}), "{}")


def test_a_failed_import_is_not_taken_for_a_missing_function(monkeypatch):
    monkeypatch.setitem(sys.modules, "sem2text.scoring.tables", None)
    call = {"function": "sem2text.scoring.tables.write_csv", "settings": {}}
    with pytest.raises(ImportError):
        run_job(json.dumps(call), "{}")
