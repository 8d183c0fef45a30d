"""How likely a causal language model finds texts."""

from collections.abc import Sequence
from typing import Any

from sem2text.baselines.pretrained.hub import most_positions
from sem2text.baselines.pretrained.pieces import Pieces, like_sized
from sem2text.baselines.pretrained.prefixes import Prefixes, log_probabilities

_MAX_PIECES = 512
_BATCH_PIECES = 12000  # the cache of so many takes up to a gigabyte in a model like GPT-2


class LanguageModel:
    def __init__(self, network: Any, tokenizer: Any) -> None:
        self._network, self._pieces = network, Pieces(tokenizer)
        # A model without a start mark was trained on documents with the end mark between them.
        has_start = tokenizer.bos_token_id is not None
        self._start: int = tokenizer.bos_token_id if has_start else tokenizer.eos_token_id

    def score(self, texts: Sequence[Sequence[str]]) -> list[list[float] | None]:
        """The log-probability that a document starts with each text.

        A group with a text that is too long gets None.
        """
        groups = [[self._pieces.encode(text, marked=False) for text in group] for group in texts]
        limit = most_positions(self._network, _MAX_PIECES)
        fitting = [i for i, group in enumerate(groups) if max(map(len, group)) <= limit]
        results: list[list[float] | None] = [None] * len(groups)
        sizes = [max(map(len, groups[i])) * len(groups[i]) for i in fitting]
        for batch in like_sized(sizes, _BATCH_PIECES):
            items = [fitting[k] for k in batch]
            rows = [(0, pieces) for i in items for pieces in groups[i]]
            scores = iter(log_probabilities(Prefixes(self._network), self._start, rows))
            for i in items:
                results[i] = [next(scores) for _ in groups[i]]
        return results
