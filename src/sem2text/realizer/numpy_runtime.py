"""The realizer's network in NumPy, for generating on a CPU without torch.

It computes what encoder.py, decoder.py and network.py do, and those explain the model. Here
products that are the same at every step are taken once, and padding is left out where it can be.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from sem2text.realizer.batches import MAX_DISTANCE, Array, Batch
from sem2text.realizer.runtime import (
    ENTRY_WIDTH,
    FORM_WIDTH,
    FORMS_TRIED,
    GATES,
    MASKED,
    NEVER,
    RECENCY_BOUNDS,
    Beams,
    Spellings,
)
from sem2text.realizer.settings import Architecture
from sem2text.realizer.vocabulary import BRACKET_STATES, SILENT, UNKNOWN_LINK, Vocabulary

_EPSILON = 1e-5  # as in torch's layer_norm
_SAFE_SCORE, _SAFE_SUM = 60, 1e-20  # within these, exp needs no shift in float32
_DISTANCES = (MAX_DISTANCE + 1) ** 2
_RECENCY = np.searchsorted(RECENCY_BOUNDS, [*range(RECENCY_BOUNDS[-2] + 2), NEVER])


class _EncoderLayer(NamedTuple):
    project: Array
    merge: Array
    up: Array
    down: Array


class _DecoderLayer(NamedTuple):
    from_input: Array  # the LSTM's gates
    from_state: Array
    gate_bias: Array
    query: Array
    merge: Array
    up: Array
    down: Array


class NumpyRuntime:
    """The weights. Each matrix is [inputs, outputs], with any constant factor multiplied in."""

    def __init__(
        self, sizes: Architecture, vocabulary: Vocabulary, stored: Mapping[str, Array]
    ) -> None:
        unused = dict(stored)

        def table(name: str, *shape: int) -> Array:
            if unused[name].shape[: len(shape)] != shape:
                raise ValueError(f"{name} does not have the size that the other files give it")
            return unused.pop(name).astype(np.float32)

        def matrix(name: str, *shape: int) -> Array:
            return np.ascontiguousarray(table(f"{name}.weight", *shape).T)

        def feed_forward(layer: str) -> list[Array]:
            up = matrix(f"{layer}.feed_forward.up", sizes.feed_forward)
            return [matrix(f"{layer}.merge"), up, matrix(f"{layer}.feed_forward.down")]

        width, self.heads, self.vocabulary = sizes.width, sizes.heads, vocabulary
        scale = np.float32((width // sizes.heads) ** -0.5)
        labels, forms = UNKNOWN_LINK + 1 + len(vocabulary.labels), len(vocabulary.forms)

        self.features = table("encoder.features", len(vocabulary.features), sizes.embedding_width)
        self.project = matrix("encoder.project", width)
        self.relation_parts = table("encoder.relation_parts", _DISTANCES + 3 * labels)
        self.relation_starts = np.array([0, *(_DISTANCES + i * labels for i in range(3))])
        self.encoder, biases = [], []
        for layer in (f"encoder.layers.{i}" for i in range(sizes.encoder_layers)):
            self.encoder.append(_EncoderLayer(matrix(f"{layer}.project"), *feed_forward(layer)))
            self.encoder[-1].project[:, :width] *= scale
            biases.append(table(f"{layer}.relation_bias", sizes.heads))
        self.relation_bias = np.concatenate([*biases, table("decoder.relation_bias")]) * 3
        self.state_bias = np.ascontiguousarray(table("decoder.state_bias").T * 5)

        # All that the decoder needs of a node is one product with these.
        self.keys_and_values = matrix("decoder.keys_and_values")
        pointer, entry = np.hsplit(matrix("decoder.pointer_keys"), [width])
        entry = entry @ table("decoder.entry_query.weight") * ENTRY_WIDTH**-0.5
        self.pointer_keys = np.hstack([pointer * width**-0.5, entry])
        self.summaries = np.hstack(np.vsplit(matrix("decoder.summaries"), 4))
        self.from_node = matrix("speller.from_node")

        self.forms, self.shapes = table("decoder.forms", forms), table("decoder.shapes")
        self.controls = np.ascontiguousarray(table("decoder.controls").T)
        # tanh(x) is 2 sigmoid(2x) - 1, so that one exp, which is quicker, serves all four gates.
        factors = np.array([-1, -1, -2, -1], np.float32).repeat(width)
        self.decoder = []
        for layer in (f"decoder.layers.{i}" for i in range(sizes.decoder_layers)):
            from_input, from_state = (
                np.ascontiguousarray(table(f"{layer}.lstm.weight_{part}_l0").T * factors)
                for part in ("ih", "hh")
            )
            bias = table(f"{layer}.lstm.bias_ih_l0") + table(f"{layer}.lstm.bias_hh_l0")
            query = matrix(f"{layer}.query") * scale
            self.decoder.append(
                _DecoderLayer(from_input, from_state, bias * factors, query, *feed_forward(layer))
            )

        self.from_state, self.narrow = matrix("speller.from_state"), matrix("speller.narrow")
        self.spelled_forms = table("speller.forms", forms)
        self.form_shapes = table("speller.form_shapes", forms)
        self.spelled_shapes = np.ascontiguousarray(table("speller.shapes").T)
        if unused:
            raise ValueError(f"the network that it describes has no {min(unused)}")

    def start(self, batch: Batch[Array]) -> "_Decoding":
        return _Decoding(self, batch)

    def encode(self, batch: Batch[Array], grid: Array) -> tuple[Array, Array]:
        """The real nodes' vectors, and the decoder's biases for each pair: [nodes, biases, N].

        `grid` [B, N] has each node's row, and any row for padding.
        """
        real = batch.present.ravel().nonzero()[0]
        stream = _norm(
            _bags(self.features, batch.features, batch.feature_offsets[real]) @ self.project
        )
        parts = (batch.relations + self.relation_starts).T
        relations = _relu(self.relation_parts.take(parts, 0).sum(0))
        # One more relation stands for padding.
        biases = np.full((len(self.relation_bias), len(relations) + 1), MASKED, np.float32)
        biases[:, :-1] = self.relation_bias @ relations.T
        pairs = np.where(batch.present[:, None], batch.pairs, len(relations))
        own_pairs = pairs.reshape(-1, pairs.shape[-1])[real]
        for i, layer in enumerate(self.encoder):
            projected = (_norm(stream) @ layer.project).take(grid, 0)
            queries, keys, values = np.moveaxis(
                projected.reshape(*grid.shape, 3, self.heads, -1), 2, 0
            )
            bias = biases[i * self.heads : (i + 1) * self.heads].take(own_pairs, 1)
            attended = _attend(
                queries,
                keys.transpose(0, 2, 3, 1),
                values.swapaxes(1, 2),
                bias.swapaxes(0, 1),
                real,
                grid,
            )
            stream += attended @ layer.merge
            stream += _relu(_norm(stream) @ layer.up) @ layer.down
        biases[-GATES:, -1] = 0  # the gates could turn a mask into a bonus
        decoders = biases[len(self.encoder) * self.heads :].take(own_pairs, 1)
        return _norm(stream), np.ascontiguousarray(decoders.swapaxes(0, 1))


class _Memory(NamedTuple):
    """The factors of the products that run on the grid of hypotheses."""

    keys: Array  # [B, layers, heads, size, N]
    values: Array  # [B, layers, heads, N, size]
    pointer_keys: Array  # [B, 2 * N, width] for saying a node, and for entering its phrase
    mixtures: Array  # [B, 2 * N, width] the two summaries that are no single node
    covers: Array  # [B, N, N]


class _Decoding:
    def __init__(self, weights: NumpyRuntime, batch: Batch[Array]) -> None:
        self.weights = weights
        count, size = batch.present.shape
        self.grid = grid = np.maximum(batch.present.cumsum() - 1, 0).reshape(count, size)
        nodes, self.pair_bias = weights.encode(batch, grid)
        width, layers = nodes.shape[1], len(weights.decoder)
        attention = (nodes @ weights.keys_and_values).take(grid, 0)
        attention = attention.reshape(count, size, layers, 2, weights.heads, -1)
        summaries = (nodes @ weights.summaries).reshape(-1, 4, width)
        self.memory = _Memory(
            np.ascontiguousarray(attention[:, :, :, 0].transpose(0, 2, 3, 4, 1)),
            np.ascontiguousarray(attention[:, :, :, 1].transpose(0, 2, 3, 1, 4)),
            _side_by_side((nodes @ weights.pointer_keys).reshape(-1, 2, width), grid),
            _side_by_side(summaries[:, 2:], grid),
            batch.covers,
        )
        self.as_last, self.as_innermost = summaries[:, 0].copy(), summaries[:, 1].copy()
        self.to_spell = nodes @ weights.from_node
        self.spellings, self.linked = batch.spellings, batch.linked
        self.above = np.ascontiguousarray(batch.covers.mT)
        self.position = np.arange(size, dtype=np.float32)

        # Each hypothesis's state.
        self.last = np.zeros(count, np.int64)
        self.said = np.zeros((count, size), np.float32)
        self.closed = np.where(batch.present, 0, MASKED).astype(np.float32)  # said, or padding
        self.unsaid = (batch.duties != SILENT).astype(np.float32)  # of those that are expected
        self.unsaid_below = (batch.covers @ self.unsaid[..., None])[..., 0]
        self.touched = np.zeros((count, size), np.float32)
        self.age = np.full((count, size), NEVER, np.int32)
        self.recurrent = [(np.zeros((count, width), np.float32),) * 2] * layers

    def point(self, beams: Beams, parents: Array, steps: Array) -> Array:
        if beams.kept is not None:
            self.memory = _Memory(*(part[beams.kept] for part in self.memory))
        self.beams = beams
        weights, memory, heads = self.weights, self.memory, self.weights.heads
        node, form, shape, brackets = steps.T
        self._record(parents, node)
        node_states, untouched, stream = self._progress(node)
        stream += weights.forms.take(form, 0)
        stream += weights.shapes.take(shape * BRACKET_STATES + brackets, 0)
        bias = self.pair_bias.take(self.grid[beams.graph, self.last], 0)
        bias += weights.state_bias.take(node_states, 0).mT
        for i, layer in enumerate(weights.decoder):
            stream += self._recur(i, parents, _norm(stream))
            queries = (_norm(stream) @ layer.query).take(beams.row_at, 0)
            queries = queries.reshape(*beams.row_at.shape, heads, -1)
            own_bias = bias[:, i * heads : (i + 1) * heads]
            attended = _attend(
                queries, memory.keys[:, i], memory.values[:, i], own_bias, beams.cells, beams.row_at
            )
            stream += attended @ layer.merge
            stream += _relu(_norm(stream) @ layer.up) @ layer.down
        self.states = _norm(stream)

        size = len(self.position)
        controls = self.states @ weights.controls
        products = self._times(self.states, memory.pointer_keys.mT)
        logits = np.empty((len(steps), size + 1), np.float32)
        gated = ((controls[:, None, :GATES] + 1) @ bias[:, -GATES:])[:, 0] / GATES
        entered = self._times(products[:, size:] * untouched, memory.covers)
        logits[:, :-1] = products[:, :size] + gated + entered + self.closed
        logits[:, -1] = controls[:, -1]
        return _log_softmax(logits)

    def spell(self, rows: Array, nodes: Array) -> Spellings:
        weights, graph = self.weights, self.beams.graph[rows]
        hidden = self.states.take(rows, 0) @ weights.from_state
        hidden += self.to_spell.take(self.grid[graph, nodes], 0)
        narrow = _norm(_relu(hidden) @ weights.narrow)
        forms = np.empty((len(rows), FORMS_TRIED), np.int64)
        scores = np.empty((len(rows), FORMS_TRIED), np.float32)
        # The root chooses among hundreds of function words, and any other node among a few forms.
        for group in ((nodes == 0).nonzero()[0], nodes.nonzero()[0]):
            if len(group):
                spellings = self.spellings[graph[group], nodes[group]]
                forms[group], scores[group] = self._best_forms(
                    narrow[group, :FORM_WIDTH], spellings
                )
        context = weights.form_shapes.take(forms, 0)
        context += narrow[:, None, FORM_WIDTH:]
        shapes = _relu(context).reshape(-1, context.shape[-1]) @ weights.spelled_shapes
        return Spellings(forms, scores, _log_softmax(shapes).reshape(*forms.shape, -1))

    def _best_forms(self, queries: Array, spellings: Array) -> tuple[Array, Array]:
        allowed = self.weights.vocabulary.allowed_forms.take(spellings, 0)
        choices = np.flatnonzero(allowed.any(0))
        logits = queries @ self.weights.spelled_forms.take(choices, 0).T
        logits = _log_softmax(np.where(allowed.take(choices, 1), logits, MASKED))
        rows, best, scores = np.arange(len(logits)), [], []
        for _ in range(FORMS_TRIED):
            best.append(logits.argmax(1))
            scores.append(logits[rows, best[-1]])
            logits[rows, best[-1]] = MASKED
        return choices[np.array(best).T], np.array(scores).T

    def _record(self, parents: Array, node: Array) -> None:
        """Give each row its parent's state, changed by the node that it has said, if any."""
        graph, is_node = self.beams.graph, node > 0
        rows = np.arange(len(node))
        is_parent = np.zeros(len(self.last), np.bool_)
        is_parent[parents] = True  # siblings share their product with the LSTM's state
        self.distinct_parents = is_parent.nonzero()[0]
        self.parent_rank = self.distinct_parents.searchsorted(parents)
        self.last = np.where(is_node, node, self.last[parents])
        self.above_last = self.above[graph, self.last]
        self.said, self.closed = self.said.take(parents, 0), self.closed.take(parents, 0)
        self.unsaid = self.unsaid.take(parents, 0)
        was_expected = self.unsaid[rows, node]
        self.said[rows, node] = is_node
        self.closed[rows, node] = is_node * MASKED
        self.unsaid[rows, node] = 0
        self.unsaid_below = (
            self.unsaid_below.take(parents, 0) - self.above_last * was_expected[:, None]
        )
        self.touched = np.maximum(self.touched.take(parents, 0), self.above_last * is_node[:, None])
        self.age = (self.age.take(parents, 0) + is_node[:, None]) * ~self.linked[graph, node]

    def _progress(self, node: Array) -> tuple[Array, Array, Array]:
        """Each node's state, whether its subtree is untouched, and the summaries' projection."""
        touched, unsaid, size = self.touched, self.unsaid, len(self.position)
        is_open = np.minimum(touched, self.unsaid_below)
        open_above = is_open * self.above_last
        untouched = 1 - touched
        covers = self.memory.covers
        abandoned = _sums(open_above) - self._times(open_above, covers)
        states = (self.said * 3 + 2 * touched - is_open) * 3 + np.minimum(abandoned, 2)
        states = (states * 4 + np.minimum(self._times(untouched, covers), 3)).astype(np.int64) * 5
        states += _RECENCY.take(np.minimum(self.age, len(_RECENCY) - 2) + (self.age >= NEVER))

        completed = self.above_last * touched - open_above
        mixtures = np.empty((len(node), 2 * size), np.float32)
        np.divide(completed, np.sqrt(_sums(completed) + 1), out=mixtures[:, :size])
        np.divide(unsaid, np.sqrt(_sums(unsaid) * 2 + 1), out=mixtures[:, size:])
        stream = self._times(mixtures, self.memory.mixtures)
        innermost = (open_above * self.position).argmax(1)
        stream += self.as_last.take(self.grid[self.beams.graph, node], 0)
        stream += self.as_innermost.take(self.grid[self.beams.graph, innermost], 0)
        return states, untouched, stream

    def _recur(self, number: int, parents: Array, rows: Array) -> Array:
        """One step of a layer's LSTM."""
        layer, width = self.weights.decoder[number], rows.shape[1]
        before, cell = self.recurrent[number]
        from_state = before.take(self.distinct_parents, 0) @ layer.from_state
        from_state += layer.gate_bias
        gates = rows @ layer.from_input
        gates += from_state.take(self.parent_rank, 0)
        cell = cell.take(parents, 0)
        with np.errstate(over="ignore"):  # an infinite divisor closes its gate, as it should
            np.exp(gates, out=gates)
            gates += 1
            admit, keep, update, show = (gates[:, i * width : (i + 1) * width] for i in range(4))
            cell /= keep
            cell += (2 / update - 1) / admit
            hidden: Array = (2 / (np.exp(cell * -2) + 1) - 1) / show
        self.recurrent[number] = hidden, cell
        return hidden

    def _times(self, rows: Array, matrices: Array) -> Array:
        """Multiply each row by its own graph's matrix."""
        grid = rows.take(self.beams.row_at, 0) @ matrices
        products: Array = grid.reshape(-1, grid.shape[-1]).take(self.beams.cells, 0)
        return products


def _attend(
    queries: Array, keys: Array, values: Array, bias: Array, cells: Array, row_at: Array
) -> Array:
    """Attention from a grid [B, T, heads, size], for the rows at its `cells`: [R, width]."""
    scores = np.empty((*queries.shape[:3], keys.shape[-1]), np.float32)
    np.matmul(queries.swapaxes(1, 2), keys, out=scores.swapaxes(1, 2))
    scores = scores.reshape(-1, *scores.shape[2:]).take(cells, 0)
    scores += bias
    _, shares, sums = _exponentials(scores)
    shares /= sums
    attended = np.empty(queries.shape, np.float32)
    np.matmul(shares.take(row_at, 0).swapaxes(1, 2), values, out=attended.swapaxes(1, 2))
    return attended.reshape(row_at.size, -1).take(cells, 0)


def _exponentials(scores: Array) -> tuple[Array, Array, Array]:
    """The scores, shifted if need be, their exp, and its sums. Short rows' maxima are slow."""
    if scores.max() < _SAFE_SCORE:
        powers = np.exp(scores)
        if (sums := _sums(powers)).min() > _SAFE_SUM:
            return scores, powers, sums
    scores = scores - scores.max(-1, keepdims=True)
    powers = np.exp(scores)
    return scores, powers, _sums(powers)


def _log_softmax(scores: Array) -> Array:
    scores, _, sums = _exponentials(scores)
    scores -= np.log(sums)
    return scores


def _sums(values: Array) -> Array:
    """Along the last axis, which stays. A product is far quicker than `sum` over short rows."""
    size = values.shape[-1]
    sums: Array = values.reshape(-1, size) @ _filled(size, 1)
    return sums.reshape(*values.shape[:-1], 1)


@cache
def _filled(size: int, value: float) -> Array:
    return np.full(size, value, np.float32)


def _norm(rows: Array) -> Array:
    centred: Array = rows - _sums(rows) / rows.shape[1]
    centred *= (1 / np.sqrt(np.vecdot(centred, centred) / rows.shape[1] + _EPSILON))[:, None]
    return centred


def _relu(values: Array) -> Array:
    """In place. NumPy compares with a row twice as fast as with a number."""
    return np.maximum(values, _filled(values.shape[-1], 0), out=values)


def _bags(table: Array, ids: Array, starts: Array) -> Array:
    """The sum of the table's rows for each stretch of ids, which may be empty."""
    counts = np.diff(starts, append=len(ids))
    is_real = np.arange(counts.max()) < counts[:, None]
    padded = np.zeros(is_real.shape, np.int64)
    padded[is_real] = ids
    sums: Array = is_real[:, None].astype(np.float32) @ table.take(padded, 0)
    return sums[:, 0]


def _side_by_side(rows: Array, grid: Array) -> Array:
    """[nodes, 2, width] as [B, 2 * N, width]."""
    return rows[grid[:, None], np.arange(2)[:, None]].reshape(len(grid), -1, rows.shape[-1])
