"""A causal model's opinion of texts that differ in a few words, without running each in full."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import torch

from sem2text.baselines.pretrained.hub import Pieces, most_positions
from sem2text.baselines.pretrained.search import score_groups
from sem2text.devices import send

# These know a piece's place and context from the given positions and mask alone. Others, such as
# recurrent ones, would misread a tree, so they score whole texts piece by piece.
READS_TREES = ("gpt2", "gpt_neox", "llama", "mistral", "qwen2", "qwen3")

_MAX_PIECES = 512  # of a text
# A tree takes further groups until it is full. Attention grows with the square of its size, but
# less than the trunk of a group would cost again, so only an outsize tree ends within a group.
_FULL_TREE, _OUTSIZE_TREE = 160, 768

Ids = tuple[int, ...]


class Passage(NamedTuple):
    """The pieces `ids[start:]`, to be scored after those before them."""

    ids: Ids
    start: int


class LanguageModel:
    def __init__(self, network: Any, tokenizer: Any) -> None:
        self._network, self._pieces = network, Pieces(tokenizer)
        # A model without a start mark was trained on documents with the end mark between them.
        has_start = tokenizer.bos_token_id is not None
        self._start: int = tokenizer.bos_token_id if has_start else tokenizer.eos_token_id

    def score(self, texts: Sequence[Sequence[str]], window: int = 0) -> list[list[float] | None]:
        """Each text's log-probability as a document's start, less that of its group's first.

        With a `window`, each difference from the first is scored by itself, up to so many pieces
        past it. A group with a text that is too long gets None.
        """
        groups = [[self._pieces.encode(text, marked=False) for text in group] for group in texts]
        limit = most_positions(self._network, _MAX_PIECES)
        if self._network.config.model_type not in READS_TREES:
            wholes = score_groups(self._network, self._start, groups, limit)
            return [scores and [score - scores[0] for score in scores] for scores in wholes]
        changes = {
            i: [list(differences(group[0], text, window or limit)) for text in group]
            for i, group in enumerate(groups)
            if max(map(len, group)) <= limit
        }
        scores = self._score_passages(
            [
                [part for text in group for pair in text for part in pair]
                for group in changes.values()
            ]
        )
        return [
            [sum(scores[new] - scores[old] for old, new in text) for text in changes[i]]
            if i in changes
            else None
            for i in range(len(groups))
        ]

    def _score_passages(self, groups: Sequence[Sequence[Passage]]) -> dict[Passage, float]:
        scores: dict[Passage, float] = {}
        tree = _Tree(self._start)
        for group in groups:
            for number, passage in enumerate(group):
                if len(tree.nodes) >= (_OUTSIZE_TREE if number else _FULL_TREE):
                    scores |= tree.score(self._network)
                    tree = _Tree(self._start)
                if passage not in scores:
                    tree.add(passage)
        return scores | tree.score(self._network)


def differences(
    first: Sequence[int], other: Sequence[int], window: int
) -> Iterator[tuple[Passage, Passage]]:
    """Each place where `other` departs from `first`: as `first` has it, and as `other` does.

    Both follow the beginning of `first`, and go on for `window` common pieces. Departures that
    are closer than that count as one.
    """
    start: tuple[int, int] | None = None  # in each text, of a departure that has not ended
    old_end = new_end = 0
    for old, new, size in SequenceMatcher(None, first, other, False).get_matching_blocks():
        if start is None and (old, new) != (old_end, new_end):
            start = old_end, new_end
        if start is not None and (size >= window or not size):  # the last block is empty
            after = min(size, window)
            changed = (*first[: start[0]], *other[start[1] : new + after])
            yield Passage(tuple(first[: old + after]), start[0]), Passage(changed, start[0])
            start = None
        old_end, new_end = old + size, new + size


class _Tree:
    """Passages with their common beginnings merged. A network reads them all as one row."""

    def __init__(self, start: int) -> None:
        self.nodes = {(-1, start): 0}  # from a parent and a piece to the number of their node
        self._choices: dict[Passage, list[tuple[int, int]]] = {}  # nodes, with the pieces to come

    def add(self, passage: Passage) -> None:
        path = [0]
        for piece in passage.ids[:-1]:
            path.append(self.nodes.setdefault((path[-1], piece), len(self.nodes)))
        self._choices[passage] = list(zip(path, passage.ids, strict=False))[passage.start :]

    @torch.inference_mode()
    def score(self, network: Any) -> dict[Passage, float]:
        """The log-probability of each passage."""
        choices = list({choice for own in self._choices.values() for choice in own})
        if not choices:
            return dict.fromkeys(self._choices, 0.0)
        sees = torch.eye(len(self.nodes), dtype=torch.bool).numpy()
        for (parent, _), node in self.nodes.items():
            if node:
                sees[node] |= sees[parent]
        device = network.device
        visible = send(sees, device)
        nodes, pieces = torch.tensor(choices).unbind(1)
        asked, rows = nodes.unique(return_inverse=True)
        logits = network(
            input_ids=send([[piece for _, piece in self.nodes]], device),
            position_ids=visible.sum(1)[None] - 1,
            attention_mask=torch.where(visible, 0.0, -torch.inf)[None, None],
            logits_to_keep=send(asked, device),  # the output layer is a fifth of a small model
            use_cache=False,
        ).logits[0]
        found = logits.log_softmax(-1)[send(rows, device), send(pieces, device)]
        scores = dict(zip(choices, found.tolist(), strict=True))
        return {
            passage: sum(map(scores.__getitem__, own)) for passage, own in self._choices.items()
        }
