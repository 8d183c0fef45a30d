"""Beam search over a batch of graphs. No node is said twice, and no content node left out."""

from typing import NamedTuple

import numpy as np

from sem2text.realizer.batches import Array, Batch
from sem2text.realizer.forms import CAPITAL, UPPER
from sem2text.realizer.runtime import FIRST_STEP, MASKED, Beams, Runtime
from sem2text.realizer.settings import Search
from sem2text.realizer.vocabulary import CONTENT, Vocabulary

_PRUNED = np.float32(-np.inf)
_POSSIBLE = MASKED / 2
_LOOKAHEAD_STEPS = 2  # whose bonuses may yet lift a hypothesis above a finished one


class Hypothesis(NamedTuple):
    score: float  # the log-probability, with the search's bonuses and penalties
    steps: list[list[int]]  # node, form, shape


class _Moves(NamedTuple):
    """Ways to extend hypotheses, in the order of their graphs."""

    score: Array
    row: Array
    node: Array
    form: Array
    shape: Array


def search(
    runtime: Runtime,
    vocabulary: Vocabulary,
    batch: Batch[Array],
    settings: Search,
    nbest: int = 1,
    waits: Array | None = None,
) -> list[list[Hypothesis]]:
    """For each graph, from one to `nbest` finished hypotheses within the margin, the best first.

    `waits` [B, N] has for each node a content node that must be said before it, or else 0.
    """
    return _Search(runtime, vocabulary, batch, settings, nbest, waits).run()


class _Search:
    """Arrays have a row for each of the R live hypotheses, or else for each of the B graphs."""

    def __init__(
        self,
        runtime: Runtime,
        vocabulary: Vocabulary,
        batch: Batch[Array],
        settings: Search,
        nbest: int,
        waits: Array | None,
    ) -> None:
        self.vocabulary, self.settings, self.nbest, self.waits = vocabulary, settings, nbest, waits
        self.decoding = runtime.start(batch)
        count = len(batch.present)
        self.step_limit = 3 * batch.present.sum(1) + 10
        self.keeps_case = batch.keeps_case
        self.to_beat = np.full(count, _PRUNED)  # to join the finished
        self.finished: list[list[Hypothesis]] = [[] for _ in range(count)]

        self.beams = Beams(np.arange(count))
        self.sayable = vocabulary.has_forms[batch.spellings] & batch.present  # [R, N] and unsaid
        self.owed = (batch.duties == CONTENT) & self.sayable  # [R, N] content that is unsaid
        self.scores = np.zeros(count, np.float32)
        self.steps = np.tile(FIRST_STEP, (count, 1))
        self.paths = np.zeros((count, 0, 3), np.int32)

    def run(self) -> list[list[Hypothesis]]:
        parents = self.beams.graph
        while True:
            pointer = self.decoding.point(self.beams, parents, self.steps)
            to_nodes, to_end = self._constrain(pointer + self.scores[:, None])
            starts = self.beams.starts
            best = np.maximum.reduceat(to_nodes.ravel(), starts * to_nodes.shape[1])
            best = np.maximum(best, np.maximum.reduceat(to_end, starts))[self.beams.group]
            self._finish(to_end)
            moves = self._extend(to_nodes, self._floor(best, self.beams.graph))
            if not (moves and len((moves := self._prune(moves)).row)):
                return self.finished
            self._advance(moves)
            parents = moves.row

    def _floor(self, best: Array, graph: Array) -> Array:
        """The score at which a hypothesis is dropped."""
        slack = _LOOKAHEAD_STEPS * max(self.settings.step_bonus, 0)
        floor: Array = np.maximum(best - self.settings.margin, self.to_beat[graph] - slack)
        return floor

    def _constrain(self, totals: Array) -> tuple[Array, Array]:
        """The scores of going on to each node [R, N] and of ending [R]."""
        graph, time = self.beams.graph, self.paths.shape[1]
        remaining = self.owed.sum(1)
        is_done = remaining == 0
        # Near the limit, the steps that remain belong to the content nodes.
        has_time = time + remaining < self.step_limit[graph]
        is_open = np.where(has_time[:, None], self.sayable, self.owed)
        if self.waits is not None:
            is_open &= ~np.take_along_axis(self.owed, self.waits[graph], 1)
        # A sentence that would end too early must say a node, and not stall with punctuation.
        is_open[:, 0] &= is_done | (totals[:, 0] > totals[:, -1])
        penalty = np.float32(self.settings.unbalanced_penalty) * (self.steps[:, 3] > 0)
        may_end = is_done if time else is_done & ~is_open.any(1)
        return (
            np.where(is_open, totals[:, :-1] + self.settings.step_bonus, _PRUNED),
            np.where(may_end, totals[:, -1] - penalty, _PRUNED),
        )

    def _finish(self, scores: Array) -> None:
        rows = (scores > self.to_beat[self.beams.graph]).nonzero()[0]
        ending = self.beams.graph[rows].tolist(), scores[rows].tolist(), self.paths[rows].tolist()
        changed = set()
        for graph, score, path in zip(*ending, strict=True):
            self.finished[graph].append(Hypothesis(score, path))
            changed.add(graph)
        for graph in changed:
            ranked = sorted(self.finished[graph], reverse=True)[: self.nbest]
            least = ranked[0].score - self.settings.margin
            self.finished[graph] = kept = [each for each in ranked if each.score >= least]
            self.to_beat[graph] = kept[-1].score if len(kept) == self.nbest else least

    def _extend(self, to_nodes: Array, floor: Array) -> _Moves | None:
        """Spell the likeliest nodes of each graph."""
        row, node = (to_nodes > floor[:, None]).nonzero()
        if not len(row):
            return None
        pointed = to_nodes[row, node]
        chosen, _ = _best_of_each(self.beams.graph[row], pointed, self.settings.beam + 2)
        row, node, pointed = row[chosen], node[chosen], pointed[chosen]

        forms, form_scores, shape_scores = self.decoding.spell(row, node)
        shape_scores[self.keeps_case[self.beams.graph[row], node], :, 2 * CAPITAL :] = _PRUNED
        if not self.paths.shape[1]:
            shape_scores[..., 2 * CAPITAL : 2 * CAPITAL + 2] += self.settings.capital_bonus
        else:
            # Newswire sets some openings in capitals, and a model may take a new name for one.
            no_upper = self.vocabulary.suffixed[forms] & (self.steps[row, 2:3] // 2 != UPPER)
            shape_scores[no_upper, 2 * UPPER : 2 * UPPER + 2] = _PRUNED
        move, tried = (form_scores >= _POSSIBLE).nonzero()
        shape = shape_scores.argmax(-1)[move, tried]
        score = pointed[move] + form_scores[move, tried] + shape_scores[move, tried, shape]
        return _Moves(score, row[move], node[move], forms[move, tried], shape)

    def _prune(self, moves: _Moves) -> _Moves:
        graph = self.beams.graph[moves.row]
        chosen, best = _best_of_each(graph, moves.score, self.settings.beam)
        chosen = chosen[moves.score[chosen] > self._floor(best, graph[chosen])]
        return _Moves(*(column[chosen] for column in moves))

    def _advance(self, moves: _Moves) -> None:
        self.scores, row, node, form, shape = moves
        brackets = self.steps[row, 3] ^ self.vocabulary.bracket_flips[form]
        self.steps = np.array([node, form, shape, brackets]).T
        self.paths = np.concatenate([self.paths[row], self.steps[:, None, :3]], 1, dtype=np.int32)
        self.sayable, self.owed = self.sayable[row], self.owed[row]
        said = node.nonzero()[0]  # the root says any number of function words
        self.sayable[said, node[said]] = self.owed[said, node[said]] = False
        self.beams = Beams(self.beams.graph[row], self.beams)


def _best_of_each(graph: Array, scores: Array, count: int) -> tuple[Array, Array]:
    """The positions of each graph's best scores, in order, and for each its graph's very best.

    `graph` is sorted.
    """
    order = np.lexsort((-scores, graph))
    first = graph.searchsorted(graph)
    is_kept = np.arange(len(graph)) - first < count
    return order[is_kept], scores[order[first[is_kept]]]
