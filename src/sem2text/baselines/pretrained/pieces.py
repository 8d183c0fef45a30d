"""Text to a tokenizer's pieces and back, for a tokenizer that may lack some characters."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from sem2text.devices import send

IGNORED = -100  # the library's label for padding

_PLAIN = str.maketrans("łŁøØđĐıæÆ‘’“”", "lLoOdDiaA''\"\"")


class Pieces:
    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self._marks = re.compile("|".join(map(re.escape, tokenizer.all_special_tokens)))
        self._known: dict[str, bool] = {}

    def encode(self, text: str, *, marked: bool = True) -> list[int]:
        """With the tokenizer's marks for start and end, if `marked`, and never cut short.

        Text that looks like such a mark, `</s>` for example, is broken by a space to stay text.
        """
        text = self._marks.sub(lambda mark: f"{mark[0][0]} {mark[0][1:]}", text)
        return self._ids(self._respelled(text), add_special_tokens=marked)

    def decode(self, ids: Sequence[int], source: str) -> str:
        """Words of the source that `encode` had to respell get their own spelling back."""
        text: str = self.tokenizer.decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        words = re.findall(r"\w+", source)
        spellings = {self._respelled(word): word for word in words} | {word: word for word in words}
        return re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), " ".join(text.split()))

    def unwritable(self, text: str) -> str:
        """The characters that are lost even after respelling."""
        return "".join(c for c in dict.fromkeys(self._respelled(text)) if not self._knows(c))

    def _respelled(self, text: str) -> str:
        return "".join(c if self._knows(c) else _without_accent(c) for c in text)

    def _knows(self, character: str) -> bool:
        if character not in self._known:
            ids = self._ids(character, add_special_tokens=False)
            self._known[character] = self.tokenizer.unk_token_id not in ids
        return self._known[character]

    def _ids(self, text: str, *, add_special_tokens: bool) -> list[int]:
        ids: list[int] = self.tokenizer.encode(
            text, add_special_tokens=add_special_tokens, verbose=False
        )
        return ids


def padded(rows: Sequence[Sequence[int]], value: int, device: torch.device) -> Tensor:
    width = max(map(len, rows))
    return send([[*row, *[value] * (width - len(row))] for row in rows], device)


def encoder_inputs(network: Any, sources: Sequence[Sequence[int]]) -> dict[str, Tensor]:
    ids = padded(sources, IGNORED, network.device)
    padding = ids == IGNORED
    return {
        "input_ids": ids.masked_fill(padding, network.config.pad_token_id),
        "attention_mask": (~padding).long(),
    }


def like_sized(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """The positions, in batches whose padded sizes add up to `budget` at most."""
    batch: list[int] = []
    for i in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[i] > budget:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def _without_accent(character: str) -> str:
    return unicodedata.normalize("NFD", character)[0].translate(_PLAIN)
