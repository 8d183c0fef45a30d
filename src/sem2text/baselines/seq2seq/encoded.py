"""One item as numbers, whichever representation it came from."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]

UNKNOWN, UNKNOWN_WORD = 0, 1  # of labels; the first is that of pieces too
END = 1  # of pieces; the decoder also starts from it
NO_WORD = -1
RESERVED = 2


class Encoded(NamedTuple):
    """A source and its text. Its words are the different things that can be copied from it."""

    labels: Ids  # [nodes]
    node_words: Ids  # [nodes that the decoder sees], or NO_WORD
    readers: Ids  # [links, 3]: node, reader, slot
    levels: Ids  # [nodes]: above those of the nodes that it reads
    edges: Ids  # [edges, 3]: from, to, label
    words: list[str]
    word_pieces: Ids  # [words]
    tree_size: int
    pieces: Ids  # [steps], with END
    piece_words: Ids  # [steps], or NO_WORD
    attributes: Ids = np.zeros(0, np.int64)  # [nodes], of a linearized DMRS


def to_ids(values: Iterable[Any]) -> Ids:
    return np.array(list(values), np.int64)


def frequent(counts: Counter[str], min_count: int) -> list[str]:
    return sorted(key for key, count in counts.items() if count >= min_count)
