"""Any encoder under the decoder, and their loss."""

import torch
from torch import Tensor, nn

from sem2text.baselines.seq2seq.batches import PADDING, Batch
from sem2text.baselines.seq2seq.decoder import Decoder, Memory
from sem2text.baselines.seq2seq.encoded import END, NO_WORD, UNKNOWN
from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.baselines.seq2seq.unrolled import unroll
from sem2text.devices import full_precision
from sem2text.training.dropout import NO_DROPOUT, Dropout

TINY = 1e-12  # keeps the logarithm of a probability finite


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
