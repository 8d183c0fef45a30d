"""Encoded sources as padded arrays, with what their trees say of each pair of nodes."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sem2text.realizer.vocabulary import NO_LINK, SILENT, Encoded, Integers

MAX_DISTANCE = 5  # farther up or down the tree counts as this far

Array = NDArray[Any]
_Array = TypeVar("_Array")


class Batch(NamedTuple, Generic[_Array]):
    """B graphs of up to N nodes, in NumPy's arrays or in torch's."""

    features: _Array  # of all nodes, one after another
    feature_offsets: _Array  # [B * N]
    present: _Array  # [B, N] false for padding
    spellings: _Array  # [B, N]
    duties: _Array  # [B, N]
    keeps_case: _Array  # [B, N]
    covers: _Array  # [B, N, N] 1.0 where the second node is in the first's subtree
    linked: _Array  # [B, N, N]
    pairs: _Array  # [B, N, N] rows of `relations`
    relations: _Array  # [distinct, 4] distances, the first's branch, the second's, their link


def collate(examples: Sequence[Encoded]) -> Batch[Array]:
    nodes = pad([example.nodes for example in examples], 0)
    counts, sizes, branches, spellings, duties, keeps_case = np.moveaxis(nodes, -1, 0).copy()
    width = nodes.shape[1]
    links = np.full((len(examples), width, width), NO_LINK, np.int64)
    graph = np.arange(len(examples)).repeat([len(example.links) for example in examples])
    source, target, label = np.concatenate([example.links for example in examples]).T
    links[graph, source, target] = label
    position = np.arange(width)
    covers = (position >= position[:, None]) & (position < (position + sizes)[..., None])
    covers = covers.astype(np.float32)
    duties[:, 0] = SILENT
    return Batch(
        np.concatenate([example.features for example in examples], dtype=np.int64),
        counts.cumsum() - counts.ravel(),
        sizes > 0,
        spellings,
        duties,
        keeps_case > 0,
        covers,
        links != NO_LINK,
        *_relations(covers, branches, links),
    )


def pad(tables: Sequence[Integers], value: int) -> NDArray[np.int64]:
    lengths = np.array(list(map(len, tables)))
    padded = np.full((len(tables), lengths.max(), tables[0].shape[1]), value, np.int64)
    padded[np.arange(lengths.max()) < lengths[:, None]] = np.concatenate(tables)
    return padded


def _relations(covers: Array, branches: Array, links: Array) -> tuple[Array, Array]:
    """Describe each pair by the paths from its lowest common ancestor, and by its own link."""
    shared = (covers.mT @ covers).astype(np.int64)  # how many ancestors, themselves included
    depth = shared.diagonal(axis1=1, axis2=2)
    up = np.minimum(depth[..., None] - shared, MAX_DISTANCE)
    # The branch labels from the root down to each node, and then zeros.
    at_depth = (depth[..., None] == np.arange(1, depth.max() + 2)) * branches[..., None]
    side = np.take_along_axis((covers.mT @ at_depth.astype(np.float32)).astype(np.int64), shared, 2)

    base = int(max(branches.max(), links.max())) + 1
    keys = (((up * (MAX_DISTANCE + 1) + up.mT) * base + side) * base + side.mT) * base + links
    distinct, pairs = np.unique(keys, return_inverse=True)
    columns = [distinct // base**3, *(distinct // base**power % base for power in (2, 1, 0))]
    return pairs.reshape(keys.shape), np.stack(columns, 1)
