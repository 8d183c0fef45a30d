import hashlib
import json
from dataclasses import replace

import pytest
from torch import nn

from sem2text.realizer.settings import Architecture
from sem2text.training.record import fingerprint
from sem2text.training.settings import Training

# All that the first release knew of. Its checkpoints are found by a digest of just these.
RELEASED = {
    "minutes": 58.5,
    "steps": 0,
    "batch_tokens": 3000,
    "shards": 2,
    "matrix_learning_rate": 0.012,
    "learning_rate": 0.02,
    "weight_decay": 0.05,
    "warmup_steps": 40,
    "decay_share": 0.8,
    "average_share": 0.05,
    "checkpoint_minutes": 2.0,
    "evaluations": 4,
    "seed": 0,
}


def test_a_released_checkpoint_keeps_its_fingerprint(tmp_path):
    (tmp_path / "data").write_bytes(b"data")
    network, settings = nn.Linear(2, 3, bias=False), Training(**RELEASED)
    released = hashlib.sha256(json.dumps([{"weight": [3, 2]}, [RELEASED]]).encode() + b"data")
    assert fingerprint([tmp_path / "data"], network, settings) == released.hexdigest()
    changed = replace(settings, patience=3)
    assert fingerprint([tmp_path / "data"], network, changed) != released.hexdigest()


@pytest.mark.parametrize("later", [{}, {"label_smoothing": 0.1}])
def test_a_later_setting_of_a_model_counts_only_when_it_is_set(later):
    sizes = {"width": 160, "heads": 5, "encoder_layers": 4, "decoder_layers": 2}
    sizes |= {"feed_forward": 320, "embedding_width": 96}
    sizes |= {"dropout": 0.06, "word_dropout": 0.1, "poorer_share": 0.15}
    expected = hashlib.sha256(json.dumps([{"weight": [3, 2]}, [sizes | later, RELEASED]]).encode())
    network = nn.Linear(2, 3, bias=False)
    assert fingerprint([], network, Architecture(**later), Training()) == expected.hexdigest()
