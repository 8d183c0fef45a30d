"""The BiLSTM encoder, any encoder under the decoder, and their loss."""

from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from sem2text.baselines.seq2seq.batches import PADDING, Batch, collate
from sem2text.baselines.seq2seq.decoder import Decoder, Memory, unroll
from sem2text.baselines.seq2seq.encoded import END, NO_WORD, UNKNOWN, UNKNOWN_WORD, Encoded, Ids
from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.devices import CPU, full_precision, send_all
from sem2text.training.batching import Shard
from sem2text.training.dropout import NO_DROPOUT, Dropout
from sem2text.training.gradients import ShardObjective

TINY = 1e-12  # keeps the logarithm of a probability finite


class SequenceEncoder(nn.Module):
    """A BiLSTM. Each row is mirrored by hand, as torch's packed sequences are slow on a CPU."""

    def __init__(self, sizes: Architecture, attribute_width: int = 0) -> None:
        super().__init__()
        widths = [sizes.embedding_width + attribute_width] + [sizes.width] * (sizes.layers - 1)
        self.rightward, self.leftward = (
            nn.ModuleList(nn.LSTM(inputs, sizes.width // 2, batch_first=True) for inputs in widths)
            for _ in range(2)
        )

    def forward(self, values: Tensor, batch: Batch, dropout: Dropout) -> Tensor:
        items, longest = batch.places.shape
        lengths = (batch.places != PADDING).sum(1, keepdim=True)
        steps, rows = (torch.arange(n, device=values.device) for n in (longest, items))
        opposite = ((lengths - 1 - steps) % longest + longest * rows[:, None]).flatten()

        def mirrored(padded: Tensor) -> Tensor:
            return padded.flatten(0, 1).index_select(0, opposite).view(items, longest, -1)

        values = batch.padded(values)
        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            values = dropout(values)
            with full_precision(values.device):
                both = rightward(values)[0], mirrored(leftward(mirrored(values))[0])
            values = torch.cat(both, 2)
        return values


class EncoderDecoder(nn.Module):
    sizes: Architecture
    embedding: nn.Embedding
    encoder: nn.Module
    decoder: Decoder

    @property
    def device(self) -> torch.device:
        return self.embedding.weight.device

    def embed(self, batch: Batch) -> Tensor:
        embedded: Tensor = self.embedding(batch.labels)
        return embedded

    def encode(self, batch: Batch, dropout: Dropout = NO_DROPOUT) -> Memory:
        states = self.encoder(self.embed(batch), batch, dropout)
        return Memory(states, torch.where(batch.places == PADDING, -torch.inf, 0.0)[:, None])

    def loss(
        self, batch: Batch, dropout: Dropout = NO_DROPOUT, piece_cells: Tensor | None = None
    ) -> Tensor:
        """The negative log probability of all the batch's pieces."""
        cells = batch.piece_cells() if piece_cells is None else piece_cells

        def at_pieces(grid: Tensor) -> Tensor:
            return grid.flatten(0, 1).index_select(0, cells)

        decoder, memory = self.decoder, self.encode(batch, dropout)
        previous = nn.functional.pad(batch.pieces[:, :-1].clamp(min=0), (1, 0), value=END)
        embedded = dropout(decoder.embedding(previous.T))
        outputs, attention, seen = unroll(decoder, embedded, memory, dropout)
        outputs, switch_inputs = at_pieces(outputs), torch.cat([seen, embedded], 2)

        piece_words = batch.piece_words.T
        pieces, is_word = at_pieces(batch.pieces.T), at_pieces(piece_words) != NO_WORD
        copied = (attention * (batch.node_words == piece_words[:, :, None])).sum(2)
        copied = at_pieces(copied) * is_word
        scores = decoder.piece_scores(outputs).log_softmax(1, outputs.dtype)
        # A word that the vocabulary lacks must be copied if it can be, and is UNKNOWN otherwise.
        chosen = scores.gather(1, pieces[:, None])[:, 0].exp() * ~(is_word & (pieces == UNKNOWN))
        with full_precision(self.device):  # bfloat16 would round a gate of 0.999 to 1
            generating = at_pieces(decoder.generating(switch_inputs))
        probabilities = torch.lerp(copied, chosen, generating)
        loss = -(probabilities + TINY).log().sum()
        if smoothing := self.sizes.label_smoothing:
            return loss.lerp(-scores.mean(1).sum(), smoothing)
        return loss


class Items(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, i: int, /) -> Encoded: ...


class Sample(NamedTuple):
    batch: Batch
    piece_cells: Tensor


class Objective(ShardObjective[Sample]):
    """The loss on a shard, with dropout and hidden words.

    `items` holds each training item `copies` times, in different orders. Without `label_counts`,
    all items are read to count their labels.
    """

    network: EncoderDecoder

    def __init__(
        self,
        network: EncoderDecoder,
        items: Items,
        copies: int = 1,
        label_counts: Ids | None = None,
    ) -> None:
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
