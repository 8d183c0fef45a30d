"""Encoded sources as padded tensors, with what their trees say of each pair of nodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sem2text.devices import send_all
from sem2text.realizer.vocabulary import NO_LINK, SILENT, Encoded, Integers

MAX_DISTANCE = 5  # farther up or down the tree counts as this far


class Batch(NamedTuple):
    """B graphs of up to N nodes."""

    features: Tensor  # of all nodes, one after another
    feature_offsets: Tensor  # [B * N]
    present: Tensor  # [B, N] false for padding
    spellings: Tensor  # [B, N]
    duties: Tensor  # [B, N]
    keeps_case: Tensor  # [B, N]
    covers: Tensor  # [B, N, N] 1.0 where the second node is in the first's subtree
    linked: Tensor  # [B, N, N]
    pairs: Tensor  # [B, N, N] rows of `relations`
    relations: Tensor  # [distinct, 4] distances, the first's branch, the second's, their link

    def to(self, device: torch.device) -> "Batch":
        return send_all(self, device)


def collate(examples: Sequence[Encoded]) -> Batch:
    nodes = pad([example.nodes for example in examples], 0)
    counts, sizes, branches, spellings, duties, keeps_case = nodes.unbind(-1)
    width = nodes.shape[1]
    links = np.full((len(examples), width, width), NO_LINK, np.int64)
    for matrix, example in zip(links, examples, strict=True):
        matrix[example.links[:, 0], example.links[:, 1]] = example.links[:, 2]
    position = torch.arange(width)
    covers = ((position >= position[:, None]) & (position < (position + sizes)[..., None])).float()
    pairs, relations = _relations(covers, branches, torch.from_numpy(links))
    return Batch(
        torch.from_numpy(np.concatenate([example.features for example in examples])).long(),
        counts.flatten().cumsum(0) - counts.flatten(),
        sizes > 0,
        spellings,
        duties.index_fill(1, position[:1], SILENT),
        keeps_case.bool(),
        covers,
        torch.from_numpy(links != NO_LINK),
        pairs,
        relations,
    )


def pad(tables: Sequence[Integers], value: int) -> Tensor:
    shape = len(tables), max(map(len, tables)), tables[0].shape[1]
    padded = np.full(shape, value, np.int64)
    for rows, table in zip(padded, tables, strict=True):
        rows[: len(table)] = table
    return torch.from_numpy(padded)


def _relations(covers: Tensor, branches: Tensor, links: Tensor) -> tuple[Tensor, Tensor]:
    """Describe each pair by the paths from its lowest common ancestor, and by its own link."""
    shared = (covers.mT @ covers).long()  # how many ancestors, themselves included
    depth = shared.diagonal(dim1=1, dim2=2)
    up = (depth[..., None] - shared).clamp(max=MAX_DISTANCE)
    # The branch labels from the root down to each node, and then zeros.
    at_depth = (depth[..., None] == torch.arange(1, int(depth.max()) + 2)) * branches[..., None]
    side = (covers.mT @ at_depth.float()).long().gather(2, shared)

    base = int(max(branches.max(), links.max())) + 1
    keys = (((up * (MAX_DISTANCE + 1) + up.mT) * base + side) * base + side.mT) * base + links
    distinct, pairs = keys.unique(return_inverse=True)
    columns = [distinct // base**3, *(distinct // base**power % base for power in (2, 1, 0))]
    return pairs, torch.stack(columns, 1)
