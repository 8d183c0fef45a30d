"""Several items as one set of tensors. Their nodes lie end to end, sorted by level."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sem2text.baselines.seq2seq.encoded import NO_WORD, UNKNOWN, Encoded, Ids
from sem2text.devices import send

PADDING = -1


class Batch(NamedTuple):
    labels: Tensor  # [nodes]
    items: Tensor  # [nodes]: whose node it is
    # [nodes, 2]: the nodes that each reads on the way up, and on the way down; `nodes` for none
    below: Tensor
    above: Tensor
    level_sizes: list[int]
    edges: Tensor  # [edges, 3]
    places: Tensor  # [items, longest]: the nodes that the decoder sees, in order, or PADDING
    node_words: Tensor  # [items, longest]
    word_pieces: Tensor  # [items, most words]
    pieces: Tensor  # [items, steps], or PADDING
    piece_words: Tensor  # [items, steps]
    attributes: Tensor | None = None  # [nodes]

    def padded(self, values: Tensor) -> Tensor:
        """[nodes, width] to [items, longest, width]"""
        return values.index_select(0, self.places.clamp(min=0).view(-1)).view(
            *self.places.shape, -1
        )

    def piece_cells(self) -> Tensor:
        """[pieces]: where a flat [steps, items] has no padding. Training finds them on the CPU."""
        return (self.pieces.T != PADDING).flatten().nonzero()[:, 0]


def collate(items: Sequence[Encoded], device: torch.device) -> Batch:
    sizes = [len(item.labels) for item in items]
    starts, total = np.cumsum([0, *sizes[:-1]]), sum(sizes)
    levels = np.concatenate([item.levels for item in items])
    order = np.argsort(levels, kind="stable")
    place = np.empty_like(order)
    place[order] = np.arange(total)

    def links(parts: list[Ids]) -> Ids:
        joined = np.concatenate(parts)
        joined[:, :2] = place[joined[:, :2] + starts.repeat([len(p) for p in parts])[:, None]]
        return joined

    def tensor(values: Ids) -> Tensor:
        return send(values, device)

    nodes, readers, slots = links([item.readers for item in items]).T
    below, above = np.full((2, total, 2), total)
    below[readers, slots], above[nodes, slots] = nodes, readers
    seen = [place[s : s + len(item.node_words)] for s, item in zip(starts, items, strict=True)]
    attributes = np.concatenate([item.attributes for item in items])
    return Batch(
        tensor(np.concatenate([item.labels for item in items])[order]),
        tensor(np.arange(len(items)).repeat(sizes)[order]),
        tensor(below),
        tensor(above),
        np.bincount(levels).tolist(),
        tensor(links([item.edges for item in items])),
        tensor(_pad(seen, PADDING)),
        tensor(_pad([item.node_words for item in items], NO_WORD)),
        tensor(_pad([item.word_pieces for item in items], UNKNOWN)),
        tensor(_pad([item.pieces for item in items], PADDING)),
        tensor(_pad([item.piece_words for item in items], NO_WORD)),
        tensor(attributes[order]) if len(attributes) else None,
    )


def _pad(rows: Sequence[Ids], value: int) -> Ids:
    lengths = np.array([len(row) for row in rows])
    padded = np.full((len(rows), max(lengths.max(), 1)), value)
    padded[np.arange(padded.shape[1]) < lengths[:, None]] = np.concatenate(rows)
    return padded
