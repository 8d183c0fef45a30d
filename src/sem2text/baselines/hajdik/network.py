"""The BiLSTM over tokens and their attributes, under the decoder that the DRS models use."""

from dataclasses import asdict

import torch
from torch import Tensor, nn

from sem2text.baselines.hajdik.settings import Architecture
from sem2text.baselines.hajdik.vocabulary import Vocabulary
from sem2text.baselines.seq2seq import settings as seq2seq
from sem2text.baselines.seq2seq.batches import Batch
from sem2text.baselines.seq2seq.decoder import Decoder
from sem2text.baselines.seq2seq.encoded import RESERVED
from sem2text.baselines.seq2seq.network import EncoderDecoder, SequenceEncoder

_FORGET_BIAS = 1.5


class Network(EncoderDecoder):
    def __init__(self, architecture: Architecture, vocabulary: Vocabulary) -> None:
        super().__init__()
        shared = asdict(architecture)
        attribute_width = shared.pop("attribute_width")
        self.sizes = seq2seq.Architecture("Seq", **shared)
        self.embedding = nn.Embedding(len(vocabulary.labels) + RESERVED, self.sizes.embedding_width)
        self.attributes = nn.Embedding(len(vocabulary.attributes) + RESERVED, attribute_width)
        self.encoder = SequenceEncoder(self.sizes, attribute_width)
        self.decoder = Decoder(self.sizes, len(vocabulary.pieces) + RESERVED)
        self._bias_forget_gates()

    @torch.no_grad()
    def _bias_forget_gates(self) -> None:
        """Raise the forget gates' biases, since a constituent can be a hundred tokens long."""
        biases = [p for name, p in self.named_parameters() if name.endswith("bias_hh_l0")]
        biases += [p for name, p in self.decoder.layers.named_parameters() if name.endswith("bias")]
        for bias in biases:
            bias.chunk(4)[1].add_(_FORGET_BIAS)

    def embed(self, batch: Batch) -> Tensor:
        return torch.cat([self.embedding(batch.labels), self.attributes(batch.attributes)], 1)
