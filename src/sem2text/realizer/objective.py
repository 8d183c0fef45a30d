"""The loss on a shard of the training data, with all the noise that training adds."""

from typing import NamedTuple

import numpy as np
from torch import Tensor

from sem2text.devices import send_all
from sem2text.realizer.batches import Batch, collate, pad
from sem2text.realizer.layers import Dropout
from sem2text.realizer.network import NO_STEP, Network, Targets
from sem2text.realizer.prepared import Prepared
from sem2text.realizer.settings import Architecture
from sem2text.training.batching import Shard
from sem2text.training.task import ShardObjective


class Sample(NamedTuple):
    batch: Batch
    steps: Tensor
    targets: Targets
    tokens: int


class Objective(ShardObjective[Sample]):
    def __init__(self, network: Network, data: Prepared, settings: Architecture) -> None:
        self.network, self.data, self.settings = network, data, settings
        self.noise = Dropout.make_noise(settings.width, settings.dropout).to(network.device)
        self.allowed_forms = network.allowed_forms.cpu()

    def prepare(self, shard: Shard, seed: int) -> Sample:
        rng = np.random.default_rng(seed)
        is_poorer = rng.random(len(shard)) < self.settings.poorer_share
        examples = [
            (self.data.poorer if poorer else self.data.full)[i]
            for i, poorer in zip(shard, is_poorer, strict=True)
        ]
        batch = self._hide_words(collate(examples), rng)
        steps = pad([example.steps for example in examples], NO_STEP)
        targets = Targets.of(batch, steps, self.allowed_forms)
        tokens = len(targets.rows) + len(steps)
        return send_all(Sample(batch, steps, targets, tokens), self.network.device)

    def loss(self, prepared: Sample, seed: int) -> tuple[Tensor, int]:
        batch, steps, targets, tokens = prepared
        dropout, smoothing = Dropout(self.noise, seed), self.settings.label_smoothing
        return self.network.loss(batch, steps, dropout, smoothing, targets), tokens

    def _hide_words(self, batch: Batch, rng: np.random.Generator) -> Batch:
        """Take all lexical features from some nodes, which then look like unseen words."""
        features, offsets = batch.features.numpy(), batch.feature_offsets.numpy()
        hidden = rng.random(len(offsets)) < self.settings.word_dropout
        hidden = hidden.repeat(np.diff(offsets, append=len(features)))
        kept = ~hidden | (features < self.data.vocabulary.first_lexical)
        before = np.concatenate([[0], kept.cumsum()])
        return batch._replace(
            features=batch.features.new_tensor(features[kept]),
            feature_offsets=batch.features.new_tensor(before[offsets]),
        )
