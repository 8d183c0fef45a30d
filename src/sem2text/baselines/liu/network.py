"""The encoder-decoder for DRSs."""

from torch import nn

from sem2text.baselines.liu.tree_encoders import TreeEncoder
from sem2text.baselines.liu.vocabulary import Vocabulary
from sem2text.baselines.seq2seq.decoder import Decoder
from sem2text.baselines.seq2seq.encoder_decoder import TINY, EncoderDecoder
from sem2text.baselines.seq2seq.other_encoders import GraphEncoder, SequenceEncoder
from sem2text.baselines.seq2seq.settings import Architecture

__all__ = ["TINY", "Network"]


class Network(EncoderDecoder):
    def __init__(self, sizes: Architecture, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.sizes = sizes
        self.embedding = nn.Embedding(vocabulary.label_count, sizes.embedding_width)
        if sizes.encoder == "Graph":
            self.encoder = GraphEncoder(sizes, vocabulary.edge_count)
        else:
            self.encoder = SequenceEncoder(sizes) if sizes.encoder == "Seq" else TreeEncoder(sizes)
        self.decoder = Decoder(sizes, vocabulary.piece_count)
