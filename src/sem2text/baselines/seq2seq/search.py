"""Beam search over the vocabulary and each item's own words."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from sem2text.baselines.seq2seq.batches import Batch, collate
from sem2text.baselines.seq2seq.decoder import Decoder, Memory, Step
from sem2text.baselines.seq2seq.encoded import END, NO_WORD, UNKNOWN, Encoded
from sem2text.baselines.seq2seq.network import TINY, EncoderDecoder
from sem2text.baselines.seq2seq.settings import Search
from sem2text.chunks import like_sized

# Bounds on a batch, which memory follows.
_MAX_NODES = 12_000
_MAX_HYPOTHESES = 640
_SPARE_PIECES = 15  # in the limit on a text's length, which only stops a decoder that loops

CUT_SHORT = "the text did not end, and was cut short"


class Hypothesis(NamedTuple):
    score: float
    pieces: list[int]
    is_cut: bool  # it reached the limit of length before its end


def search_items(
    network: EncoderDecoder, items: Sequence[Encoded], nodes_per_piece: int, settings: Search
) -> list[list[Hypothesis]]:
    """Each item's hypotheses, from batches of like size. `nodes_per_piece` limits their length."""

    def is_full(batch: list[int], size: int) -> bool:
        count = len(batch) + 1
        return count * size > _MAX_NODES or count * settings.beam > _MAX_HYPOTHESES

    found: dict[int, list[Hypothesis]] = {}
    for group in like_sized([len(item.labels) for item in items], is_full):
        batch = collate([items[i] for i in group], network.device)
        limits = [_SPARE_PIECES + items[i].tree_size // nodes_per_piece for i in group]
        found.update(zip(group, beam_search(network, batch, limits, settings), strict=True))
    return [found[i] for i in range(len(items))]


@torch.inference_mode()
def beam_search(
    network: EncoderDecoder, batch: Batch, limits: list[int], settings: Search
) -> list[list[Hypothesis]]:
    """Each item's hypotheses, best first. One that has ended keeps its place in the beam."""
    decoder, beam, device = network.decoder, settings.beam, network.device
    memory = network.encode(batch)
    known = len(decoder.piece_bias)
    copies = _copy_ids(batch, known)
    width = known + batch.word_pieces.shape[1]
    items, limit = torch.arange(len(limits), device=device), torch.tensor(limits, device=device)
    scores = torch.full((len(items), beam), -torch.inf, device=device)
    scores[:, 0] = 0
    paths = torch.full((len(items), beam, 1), END, device=device)
    ended = torch.zeros_like(scores, dtype=torch.bool)
    state = decoder.start(len(items) * beam)
    found: list[list[Hypothesis]] = [[] for _ in limits]
    while len(items):
        last = paths[:, :, -1].flatten()
        step = decoder.step(decoder.embedding(last.where(last < known, UNKNOWN)), state, memory)
        options = _log_probabilities(decoder, step, copies, width)
        options[ended] = -torch.inf
        options[:, :, END].masked_fill_(ended, 0)
        if paths.shape[2] == 1:
            options[:, :, END] = -torch.inf  # no text is empty
        scores, best = (options + scores[:, :, None]).flatten(1).topk(beam)
        rows = best // width + beam * torch.arange(len(items), device=device)[:, None]
        paths = torch.cat([paths.flatten(0, 1)[rows], (best % width)[:, :, None]], 2)
        ended = (paths[:, :, -1] == END) | scores.isinf()
        done = ended.all(1) | (limit < paths.shape[2])
        if done.any():
            finished = (items[done].tolist(), scores[done].tolist(), paths[done, :, 1:].tolist())
            for item, item_scores, item_paths in zip(*finished, strict=True):
                found[item] = _ranked(item_scores, item_paths, settings.length_penalty)
            going = (items, limit, scores, paths, ended, rows, copies, *memory)
            items, limit, scores, paths, ended, rows, copies, *rest = (t[~done] for t in going)
            memory = Memory(*rest)
        state = [part.index_select(0, rows.flatten()) for part in step.state]
    return found


def _copy_ids(batch: Batch, known: int) -> Tensor:
    """[items, nodes]: what copying each node writes. A node without a word writes UNKNOWN."""
    words = batch.node_words.clamp(min=0)
    pieces = batch.word_pieces.gather(1, words)
    return pieces.where(pieces != UNKNOWN, known + words).where(
        batch.node_words != NO_WORD, UNKNOWN
    )


def _log_probabilities(decoder: Decoder, step: Step, copies: Tensor, width: int) -> Tensor:
    """[items, beam, width]"""
    generating = decoder.generating(step.switch_inputs)[:, None]
    chosen = generating * decoder.piece_scores(step.output).softmax(1) + TINY
    total = torch.nn.functional.pad(chosen, (0, width - chosen.shape[1]))
    total = total.view(len(copies), -1, width)
    copied = ((1 - generating) * step.attention).unflatten(0, (len(copies), -1))
    total.scatter_add_(2, copies[:, None].expand_as(copied), copied)
    total[:, :, UNKNOWN] = 0
    return total.log_()


def _ranked(scores: list[float], paths: list[list[int]], penalty: float) -> list[Hypothesis]:
    hypotheses = []
    for score, path in zip(scores, paths, strict=True):
        if score > -torch.inf:
            pieces = [piece for piece in path if piece != END]
            normalized = score / (len(pieces) + 1) ** penalty
            hypotheses.append(Hypothesis(normalized, pieces, END not in path))
    return sorted(hypotheses, key=lambda hypothesis: (hypothesis.is_cut, -hypothesis.score))
