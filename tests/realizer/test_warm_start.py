from dataclasses import asdict, replace

import pytest
import torch

from sem2text.errors import InputError
from sem2text.model_folder import save_network
from sem2text.realizer.batches import collate
from sem2text.realizer.network import Network, as_tensors
from sem2text.realizer.settings import Preparation
from sem2text.realizer.torch_runtime import load_runtime
from sem2text.realizer.vocabulary import Counts
from sem2text.realizer.warm_start import copy_weights


@pytest.fixture
def folder(tmp_path, network, vocabulary, sizes):
    save_network(tmp_path, network, vocabulary.to_json(), model=asdict(sizes), preparation={})
    return tmp_path


def test_the_loss_is_the_same_under_another_numbering(folder, vocabulary, sizes, aligned):
    counts = Counts()
    for _, source, steps in aligned:
        counts.add(source, steps)
    counts.labels["!first"] = counts.features["!first"] = 9
    renumbered = counts.vocabulary(Preparation(min_feature_count=2, min_form_count=2), {})
    assert renumbered.features.index("root") != vocabulary.features.index("root")
    started = Network(sizes, renumbered)
    copy_weights(folder, started, renumbered)

    def loss(network, known):
        example = known.encode(*aligned[0][1:])
        return network.loss(
            as_tensors(collate([example])), torch.from_numpy(example.steps).long()[None]
        )

    torch.testing.assert_close(
        loss(started, renumbered), loss(load_runtime(folder, "cpu").network, vocabulary)
    )


def test_other_sizes_are_refused(folder, vocabulary, sizes):
    with pytest.raises(InputError, match="must have its sizes"):
        copy_weights(folder, Network(replace(sizes, encoder_layers=1), vocabulary), vocabulary)
