"""A batch of unfinished texts that a network extends by one piece at a time."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from sem2text.baselines.pretrained.pieces import encoder_inputs


class Prefixes:
    """There is one empty prefix for each source at first, or one in all for a causal model.

    The network's cache follows the prefixes as they branch and end, so nothing is computed twice.
    """

    @torch.no_grad()
    def __init__(self, network: Any, sources: Sequence[Sequence[int]] | None = None) -> None:
        self._network = network
        self._cache: Any = None
        self._encoded: tuple[Tensor, Tensor] | None = None  # [rows, pieces, width], and its mask
        if sources is not None:
            inputs = encoder_inputs(network, sources)
            self._encoded = network.get_encoder()(**inputs)[0], inputs["attention_mask"]

    @torch.no_grad()
    def extend(self, parents: Sequence[int], pieces: Sequence[int]) -> Tensor:
        """Make row i the old row `parents[i]` and `pieces[i]`.

        Returns the log-probabilities of the next piece, [rows, vocabulary].
        """
        rows, ids = torch.tensor([parents, pieces], device=self._network.device)
        if self._cache is not None:
            self._cache.reorder_cache(rows)
        inputs: dict[str, Any] = {"input_ids": ids[:, None]}
        if self._encoded is not None:
            states, mask = self._encoded = self._encoded[0][rows], self._encoded[1][rows]
            inputs = {
                "decoder_input_ids": ids[:, None],
                "encoder_outputs": (states,),
                "attention_mask": mask,
            }
        output = self._network(**inputs, cache=self._cache, use_cache=True)
        self._cache = output.cache
        return torch.log_softmax(output.logits[:, 0], -1)


def log_probabilities(
    prefixes: Prefixes, start: int, texts: Sequence[tuple[int, Sequence[int]]]
) -> list[float]:
    """For each text, given as its source's row and its pieces. Shared beginnings run once."""
    totals = [0.0] * len(texts)
    # For each unfinished text, the row of its prefix and the piece that comes next.
    moves = {i: (source, start) for i, (source, pieces) in enumerate(texts) if pieces}
    depth = 0
    while moves:
        rows = {move: row for row, move in enumerate(dict.fromkeys(moves.values()))}
        scores = prefixes.extend(*zip(*rows, strict=True))
        moves = {i: (rows[move], texts[i][1][depth]) for i, move in moves.items()}
        places, pieces = map(list, zip(*moves.values(), strict=True))
        for i, score in zip(moves, scores[places, pieces].tolist(), strict=True):
            totals[i] += score
        depth += 1
        moves = {i: move for i, move in moves.items() if depth < len(texts[i][1])}
    return totals
