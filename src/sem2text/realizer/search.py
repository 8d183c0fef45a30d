"""Beam search over a batch of graphs. No node is said twice, and no content node left out."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from sem2text.realizer.batches import Batch
from sem2text.realizer.decoder import History, Memory
from sem2text.realizer.encoder import look_up
from sem2text.realizer.forms import CAPITAL, UPPER
from sem2text.realizer.network import FormChoices, Network
from sem2text.realizer.settings import Search
from sem2text.realizer.vocabulary import CONTENT
from sem2text.training.dropout import NO_DROPOUT

_PRUNED = -torch.inf
_POSSIBLE = -5000  # the network gives what it rules out a score far below this
_FORMS_TRIED = 3
_LOOKAHEAD_STEPS = 2  # whose bonuses may yet lift a hypothesis above a finished one


class Hypothesis(NamedTuple):
    score: float  # the log-probability, with the search's bonuses and penalties
    steps: list[list[int]]  # node, form, shape


class _Graphs(NamedTuple):
    """What the search itself needs of the graphs that it is still working on."""

    number: Tensor  # [B] the position in the batch
    step_limit: Tensor  # [B]
    content: Tensor  # [B, N]
    sayable: Tensor  # [B, N]
    spellings: Tensor  # [B, N]
    keeps_case: Tensor  # [B, N]
    waits: Tensor  # [B, N]
    linked: Tensor  # [B, N, N]
    nodes: Tensor  # [B, N, ...] as the speller reads them


class _Beams:
    """The layout of the search: a grid [B, K] of hypotheses, with a row for each live one."""

    def __init__(self, scores: Tensor, recurrent: dict[int, tuple[Tensor, Tensor]]) -> None:
        alive = (scores > _PRUNED).flatten()
        self.cells = alive.nonzero()[:, 0]
        # A pruned cell points at a live row. Its score keeps it out of every choice.
        self.row_at = (alive.cumsum(0) - 1).clamp(min=0).view(scores.shape)
        self.recurrent = recurrent

    def to_rows(self, grid: Tensor) -> Tensor:
        return grid.flatten(0, 1).index_select(0, self.cells)

    def to_grid(self, rows: Tensor) -> Tensor:
        return look_up(rows, self.row_at)

    def recur(self, layer: int, lstm: nn.LSTM, rows: Tensor) -> Tensor:
        state = self.recurrent.get(layer) or (torch.zeros_like(rows),) * 2
        # Calling the module would repack its weights at every step.
        hidden, cell = torch.lstm_cell(rows, state, *lstm.parameters())
        self.recurrent[layer] = hidden, cell
        return hidden


@torch.inference_mode()
def search(
    network: Network, batch: Batch, settings: Search, nbest: int = 1, waits: Tensor | None = None
) -> list[list[Hypothesis]]:
    """For each graph, from one to `nbest` finished hypotheses within the margin, the best first.

    `waits` [B, N] has for each node a content node that must be said before it, or else 0.
    """
    waits = torch.zeros_like(batch.duties) if waits is None else waits
    return _Search(network, batch, settings, nbest, waits).run()


class _Search:
    def __init__(
        self, network: Network, batch: Batch, settings: Search, nbest: int, waits: Tensor
    ) -> None:
        self.network, self.settings, self.nbest = network, settings, nbest
        self.is_ordered = bool(waits.any())
        count, width = batch.present.shape
        device = batch.present.device
        self.memory: Memory = network.encode(batch)
        self.choices, spellings = FormChoices.of(network.allowed_forms, batch.spellings)
        sayable = (self.choices.penalties == 0).any(1)[spellings] & batch.present
        self.graphs = _Graphs(
            torch.arange(count, device=device),
            3 * batch.present.sum(1) + 10,
            (batch.duties == CONTENT) & sayable,
            sayable,
            spellings,
            batch.keeps_case,
            waits,
            batch.linked,
            network.speller.from_node(self.memory.nodes),
        )
        self.history = History.start(count, width, device)
        self.scores = torch.zeros(count, 1, device=device)  # [B, K], each row in falling order
        self.paths = torch.zeros(count, 1, 0, 3, dtype=torch.long, device=device)
        self.beams = _Beams(self.scores, {})
        self.to_beat = torch.full((count, 1), _PRUNED, device=device)  # to join the finished
        self.finished: list[list[Hypothesis]] = [[] for _ in range(count)]

    def run(self) -> list[list[Hypothesis]]:
        while len(self.beams.cells):
            states, pointer = self.network.decoder(
                self.memory, self.history, self.beams, NO_DROPOUT
            )
            to_nodes, to_end = self._constrain(pointer + self.scores[..., None])
            best = torch.maximum(to_nodes.amax((1, 2)), to_end.amax(1))[:, None]
            self._finish(to_end)
            self._advance(*self._extend(states, to_nodes, self._floor(best)))
        return self.finished

    def _floor(self, best: Tensor) -> Tensor:
        """[B, 1] the score at which a hypothesis is dropped."""
        slack = _LOOKAHEAD_STEPS * max(self.settings.step_bonus, 0)
        return torch.maximum(best - self.settings.margin, self.to_beat - slack)

    def _constrain(self, totals: Tensor) -> tuple[Tensor, Tensor]:
        """The scores of going on to each node [B, K, N] and of ending [B, K]."""
        graphs, history = self.graphs, self.history
        unsaid = graphs.content[:, None] & ~history.said
        remaining = unsaid.sum(-1)
        time = self.paths.shape[2]
        # Near the limit, the steps that remain belong to the content nodes.
        has_time = (time + remaining < graphs.step_limit[:, None])[..., None]
        is_open = unsaid | (has_time & graphs.sayable[:, None] & ~history.said)
        if self.is_ordered:
            waits = graphs.waits[:, None].expand_as(unsaid)
            is_open &= ~unsaid.gather(2, waits)
        # A sentence that would end too early must say a node, and not stall with punctuation.
        is_open[..., 0] &= (remaining == 0) | (totals[..., 0] > totals[..., -1])
        penalty = self.settings.unbalanced_penalty * (history.step[..., 3] > 0)
        may_end = (remaining == 0) & ((time > 0) | ~is_open.any(-1))
        return (
            torch.where(is_open, totals[..., :-1] + self.settings.step_bonus, _PRUNED),
            torch.where(may_end, totals[..., -1] - penalty, _PRUNED),
        )

    def _finish(self, scores: Tensor) -> None:
        ending = scores > self.to_beat
        graphs = ending.nonzero()[:, 0]
        if not len(graphs):
            return
        numbers, paths = self.graphs.number[graphs].tolist(), self.paths[ending].tolist()
        to_beat = []
        for number, score, path in zip(numbers, scores[ending].tolist(), paths, strict=True):
            ranked = sorted([*self.finished[number], Hypothesis(score, path)], reverse=True)
            least = ranked[0].score - self.settings.margin
            self.finished[number] = [each for each in ranked[: self.nbest] if each.score >= least]
        for number in numbers:
            ranked = self.finished[number]
            is_full = len(ranked) == self.nbest
            to_beat.append(ranked[-1].score if is_full else ranked[0].score - self.settings.margin)
        self.to_beat[graphs, 0] = self.to_beat.new_tensor(to_beat)

    def _extend(self, states: Tensor, to_nodes: Tensor, floor: Tensor) -> tuple[Tensor, Tensor]:
        """Spell the likeliest nodes: scores [B, C], and [B, C, 4] parent, node, form, shape."""
        width = to_nodes.shape[2]
        flat = to_nodes.flatten(1)
        pointed, choices = flat.topk(min(self.settings.beam + 2, flat.shape[1]))
        graph, rank = (pointed > floor).nonzero().unbind(1)
        parent, node = choices[graph, rank] // width, choices[graph, rank] % width

        speller = self.network.speller
        form_scores, context = speller.score_forms(
            states.index_select(0, self.beams.row_at[graph, parent]),
            self.graphs.nodes.flatten(0, 1).index_select(0, graph * width + node),
            self.graphs.spellings[graph, node],
            self.choices,
        )
        form_scores, forms = form_scores.topk(min(_FORMS_TRIED, form_scores.shape[1]))
        forms = self.choices.forms[forms]
        shape_scores = speller.score_shapes(context[:, None], forms)
        shape_scores[..., 2 * CAPITAL :].masked_fill_(
            self.graphs.keeps_case[graph, node][:, None, None], _PRUNED
        )
        if not self.paths.shape[2]:
            shape_scores[..., 2 * CAPITAL : 2 * CAPITAL + 2] += self.settings.capital_bonus
        else:
            # Newswire sets some openings in capitals, and a model may take a new name for one.
            last_case = self.paths[graph, parent, -1, 2] // 2
            no_upper = self.network.suffixed[forms] & (last_case != UPPER)[:, None]
            shape_scores[..., 2 * UPPER : 2 * UPPER + 2].masked_fill_(no_upper[..., None], _PRUNED)
        shape_scores, shapes = shape_scores.max(-1)
        totals = pointed[graph, rank][:, None] + form_scores + shape_scores

        scores = pointed.new_full((*pointed.shape, forms.shape[1]), _PRUNED)
        scores[graph, rank] = totals.masked_fill(form_scores < _POSSIBLE, _PRUNED)
        moves = choices.new_zeros(*scores.shape, 4)
        columns = torch.broadcast_tensors(parent[:, None], node[:, None], forms, shapes)
        moves[graph, rank] = torch.stack(columns, -1)
        return scores.flatten(1), moves.flatten(1, 2)

    def _advance(self, scores: Tensor, moves: Tensor) -> None:
        scores, chosen = scores.topk(min(self.settings.beam, scores.shape[1]))
        alive = scores > self._floor(scores[:, :1])
        width = max(int(alive.sum(1).max()), 1)
        scores, chosen = scores.masked_fill(~alive, _PRUNED)[:, :width], chosen[:, :width]

        graph = torch.arange(len(scores), device=scores.device)
        if int(alive[:, 0].sum()) < 0.75 * len(graph):
            graph = graph[alive[:, 0]]
            scores, chosen, self.to_beat = scores[graph], chosen[graph], self.to_beat[graph]
            self.memory = self.memory.keep(graph)
            self.graphs = _Graphs(*(tensor[graph] for tensor in self.graphs))
        move = moves[graph[:, None], chosen]
        origin = graph[:, None], move[..., 0]
        history = History(*(tensor[origin] for tensor in self.history))
        brackets = history.step[..., 3] ^ self.network.bracket_bits[move[..., 2]]
        step = torch.cat([move[..., 1:], brackets[..., None]], -1)
        self.history = history.after(step, self.graphs.linked)
        self.paths = torch.cat([self.paths[origin], move[:, :, None, 1:]], 2)
        rows = self.beams.row_at[origin][scores > _PRUNED]
        recurrent = {
            layer: (hidden.index_select(0, rows), cell.index_select(0, rows))
            for layer, (hidden, cell) in self.beams.recurrent.items()
        }
        self.scores, self.beams = scores, _Beams(scores, recurrent)
