"""Beam search. Unlike the library's, it drops finished items and obeys no settings of a network."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sem2text.baselines.pretrained.prefixes import Prefixes


class Hypothesis(NamedTuple):
    score: float  # the log-probability
    pieces: tuple[int, ...]
    row: int  # of its prefix, without the last piece


def search(
    network: Any, sources: Sequence[Sequence[int]], limits: Sequence[int], beam: int
) -> list[list[Hypothesis]]:
    """For each source, `beam` hypotheses. One that reached its limit lacks the end mark."""
    start, end = network.config.decoder_start_token_id, network.config.eos_token_id
    prefixes = Prefixes(network, sources)
    finished: list[list[Hypothesis]] = [[] for _ in sources]
    live = [(item, Hypothesis(0.0, (), item)) for item in range(len(sources))]
    while live:
        best = prefixes.extend(
            [h.row for _, h in live], [h.pieces[-1] if h.pieces else start for _, h in live]
        )
        scores, pieces = (part.tolist() for part in best.topk(min(beam, best.shape[1])))
        longer: dict[int, list[Hypothesis]] = {}
        for row, (item, parent) in enumerate(live):
            longer.setdefault(item, []).extend(
                Hypothesis(parent.score + score, (*parent.pieces, piece), row)
                for score, piece in zip(scores[row], pieces[row], strict=True)
            )
        live = []
        for item, hypotheses in longer.items():
            # Each finished hypothesis narrows the beam by one.
            for h in sorted(hypotheses, reverse=True)[: beam - len(finished[item])]:
                if h.pieces[-1] == end or len(h.pieces) >= limits[item]:
                    finished[item].append(h)
                else:
                    live.append((item, h))
    return finished
