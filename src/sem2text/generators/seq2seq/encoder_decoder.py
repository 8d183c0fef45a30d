"""Any encoder under the decoder, and their loss."""

import torch
from torch import Tensor, nn

from sem2text.generators.seq2seq.batches import PADDING, Batch
from sem2text.generators.seq2seq.decoder import Decoder, Memory
from sem2text.generators.seq2seq.encoded import END, NO_WORD, UNKNOWN
from sem2text.generators.seq2seq.settings import Architecture
from sem2text.generators.seq2seq.unrolled import unroll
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

    def loss(self, batch: Batch, dropout: Dropout = NO_DROPOUT) -> Tensor:
        """The negative log probability of all the batch's pieces."""
        decoder, memory = self.decoder, self.encode(batch, dropout)
        previous = nn.functional.pad(batch.pieces[:, :-1].clamp(min=0), (1, 0), value=END)
        embedded = dropout(decoder.embedding(previous.T))
        outputs, attention, seen = unroll(decoder, embedded, memory, dropout)
        is_piece, piece_words = batch.pieces.T != PADDING, batch.piece_words.T
        outputs, switch_inputs = outputs[is_piece], torch.cat([seen, embedded], 2)

        pieces, is_word = batch.pieces.T[is_piece], piece_words[is_piece] != NO_WORD
        copied = (attention * (batch.node_words == piece_words[:, :, None])).sum(2)
        copied = copied[is_piece] * is_word
        scores = decoder.piece_scores(outputs).log_softmax(1)
        # A word that the vocabulary lacks must be copied if it can be, and is UNKNOWN otherwise.
        chosen = scores.gather(1, pieces[:, None])[:, 0].exp() * ~(is_word & (pieces == UNKNOWN))
        probabilities = torch.lerp(copied, chosen, decoder.generating(switch_inputs)[is_piece])
        loss = -(probabilities + TINY).log().sum()
        if smoothing := self.sizes.label_smoothing:
            return loss.lerp(-scores.mean(1).sum(), smoothing)
        return loss
