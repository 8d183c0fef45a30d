"""The loss on a shard of the training data, with all the noise that training adds."""

from typing import NamedTuple, Protocol

import numpy as np
from torch import Tensor

from sem2text.baselines.seq2seq.batches import Batch, collate
from sem2text.baselines.seq2seq.encoded import NO_WORD, UNKNOWN, UNKNOWN_WORD, Encoded, Ids
from sem2text.baselines.seq2seq.encoder_decoder import EncoderDecoder
from sem2text.devices import CPU, send_all
from sem2text.training.batching import Shard
from sem2text.training.dropout import Dropout
from sem2text.training.task import ShardObjective


class Items(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, i: int, /) -> Encoded: ...


class Sample(NamedTuple):
    batch: Batch
    piece_cells: Tensor


class Objective(ShardObjective[Sample]):
    def __init__(
        self,
        network: EncoderDecoder,
        items: Items,
        copies: int = 1,
        label_counts: Ids | None = None,
    ) -> None:
        """`items` holds each training item `copies` times, in different orders.

        Without `label_counts`, all items are read to count their labels.
        """
        self.network, self.items = network, items
        sizes = network.sizes
        self.noise = Dropout.make_noise(sizes.width, sizes.dropout).to(network.device)
        if label_counts is None:
            label_counts = np.bincount(np.concatenate([items[i].labels for i in range(len(items))]))
        counts = label_counts / copies
        # A word seen once is hidden at the set rate, and a frequent one hardly ever.
        weight = sizes.word_dropout / (1 - sizes.word_dropout)
        self.hiding_rates = weight / (weight + counts.clip(min=1))

    def prepare(self, shard: Shard, seed: int) -> Sample:
        rng = np.random.default_rng(seed)
        batch = collate([self._hide_words(self.items[i], rng) for i in shard], CPU)
        return send_all(Sample(batch, batch.piece_cells()), self.network.device)

    def loss(self, prepared: Sample, seed: int) -> tuple[Tensor, int]:
        batch, cells = prepared
        return self.network.loss(batch, Dropout(self.noise, seed), cells), len(cells)

    def _hide_words(self, item: Encoded, rng: np.random.Generator) -> Encoded:
        """Make some words unknown to both sides, as unseen words are, so that they are copied."""
        draws = rng.random(len(item.word_pieces) + 1)
        draws[NO_WORD] = 1
        rates = self.hiding_rates[item.labels[: len(item.node_words)]]
        nodes = np.flatnonzero(draws[item.node_words] < rates)
        if not len(nodes):
            return item
        is_hidden = np.zeros(len(draws), bool)
        is_hidden[item.node_words[nodes]] = True
        labels = item.labels.copy()
        labels[nodes] = UNKNOWN_WORD
        pieces = np.where(is_hidden[item.piece_words], UNKNOWN, item.pieces)
        return item._replace(labels=labels, pieces=pieces)
