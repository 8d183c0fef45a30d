import json
from dataclasses import asdict

import pytest
import torch

from sem2text.errors import ModelError
from sem2text.model_folder import FORMAT_VERSION, save_network
from sem2text.realizer.generator import load
from sem2text.realizer.torch_runtime import load_runtime


@pytest.fixture
def folder(tmp_path, network, vocabulary, sizes):
    save_network(tmp_path, network, vocabulary.to_json(), model=asdict(sizes), preparation={})
    return tmp_path


def test_a_model_comes_back(folder, network, vocabulary):
    assert load(folder).vocabulary == vocabulary
    torch.testing.assert_close(
        load_runtime(folder, "cpu").network.state_dict(), network.state_dict(), rtol=1e-3, atol=1e-6
    )


@pytest.mark.parametrize("name", ["model.json", "vocabulary.json", "weights.safetensors"])
def test_a_cut_or_missing_file_is_reported(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-20])
    with pytest.raises(ModelError, match="damaged model folder"):
        load(folder)
    (folder / name).unlink()
    with pytest.raises(ModelError, match=f"not a complete model folder.*{name}"):
        load(folder)


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / "model.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(ModelError, match="upgrade sem2text"):
        load(folder)


@pytest.mark.parametrize("change", [{"width": 64}, {"encoder_layers": 1}, {"decoder_layers": 3}])
def test_sizes_that_do_not_fit_the_weights_are_reported(folder, change):
    description = json.loads((folder / "model.json").read_text())
    description["model"] |= change
    (folder / "model.json").write_text(json.dumps(description))
    with pytest.raises(ModelError, match="damaged model folder"):
        load(folder)


def test_a_changed_byte_is_reported(folder):
    weights = bytearray((folder / "weights.safetensors").read_bytes())
    weights[-9] ^= 1
    (folder / "weights.safetensors").write_bytes(weights)
    with pytest.raises(ModelError, match="checksum"):
        load(folder)
