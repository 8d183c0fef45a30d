"""The loss on a shard of the training data, with all the noise that training adds."""

import numpy as np
from torch import Tensor

from sem2text.generators.realizer.batches import Batch, collate, pad
from sem2text.generators.realizer.layers import Dropout
from sem2text.generators.realizer.network import NO_STEP, Network
from sem2text.generators.realizer.prepared import Prepared
from sem2text.generators.realizer.settings import Architecture
from sem2text.training.batching import Shard


class Objective:
    def __init__(self, network: Network, data: Prepared, settings: Architecture) -> None:
        self.network, self.data, self.settings = network, data, settings
        self.noise = Dropout.make_noise(settings.width, settings.dropout)

    def __call__(self, shard: Shard, seed: int) -> tuple[Tensor, int]:
        rng = np.random.default_rng(seed)
        is_poorer = rng.random(len(shard)) < self.settings.poorer_share
        examples = [
            (self.data.poorer if poorer else self.data.full)[i]
            for i, poorer in zip(shard, is_poorer, strict=True)
        ]
        batch = self._hide_words(collate(examples), rng)
        steps = [example.steps for example in examples]
        dropout, smoothing = Dropout(self.noise, seed), self.settings.label_smoothing
        loss = self.network.loss(batch, pad(steps, NO_STEP), dropout, smoothing)
        return loss, sum(map(len, steps)) + len(steps)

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
