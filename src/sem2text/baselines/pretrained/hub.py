"""Networks and tokenizers in the format of the transformers library, which is optional."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import torch
from safetensors import SafetensorError
from torch import Tensor, nn

from sem2text.chunks import like_sized
from sem2text.devices import send
from sem2text.errors import ModelError

IGNORED = -100  # the library's label for padding

Kind = Literal["encoder-decoder", "causal model"]

_CLASSES = {"encoder-decoder": "AutoModelForSeq2SeqLM", "causal model": "AutoModelForCausalLM"}
_PLAIN = str.maketrans("łŁøØđĐıæÆ‘’“”", "lLoOdDiaA''\"\"")


def load_pretrained(name: str, kind: Kind) -> tuple[Any, Any]:
    """A network, without dropout, and its tokenizer. No code that comes with them is run."""
    library = _transformers()
    verbosity = library.logging.get_verbosity()
    library.logging.set_verbosity_error()  # it warns about every Flan-T5; real gaps are found below
    try:
        network, found = getattr(library, _CLASSES[kind]).from_pretrained(
            name,
            use_safetensors=True,
            trust_remote_code=False,
            dtype=torch.float32,
            output_loading_info=True,
        )
        tokenizer = library.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = " ".join(str(error).split())[:300]
        raise ModelError(f"{name}: cannot load this {kind}: {cause}") from error
    finally:
        library.logging.set_verbosity(verbosity)
    if missing := found["missing_keys"]:
        raise ModelError(f"{name}: not a whole {kind}: it lacks the weights {min(missing)}")
    _fuse_activations(network, library.activations.NewGELUActivation)
    return network.eval().requires_grad_(False), tokenizer


def load_saved(folder: Path, kind: Kind) -> tuple[Any, Any]:
    """Load what `save_pretrained` wrote."""
    # The library would look for a missing folder on the hub, and make up an empty tokenizer.
    (folder / "tokenizer.json").stat()
    return load_pretrained(str(folder), kind)


def save_pretrained(folder: Path, network: Any, tokenizer: Any) -> None:
    """Save in half precision, like every model. This rounds the network's own weights too."""
    network.half().save_pretrained(folder)
    network.float()
    tokenizer.save_pretrained(folder)


def most_positions(network: Any, limit: int) -> int:
    """`limit`, or the length of the network's table of positions if that is less."""
    return min(limit, getattr(network.config, "max_position_embeddings", limit))


def _transformers() -> Any:
    try:
        import transformers
        import transformers.activations
    except ModuleNotFoundError as error:
        raise ModelError(
            "pretrained models need the transformers library: pip install '.[pretrained]'"
        ) from error
    transformers.utils.logging.disable_progress_bar()
    return transformers


def _fuse_activations(network: nn.Module, slow: type) -> None:
    """Replace the library's GELU, which takes eight operations, with torch's own."""
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, slow):
                setattr(module, name, nn.GELU(approximate="tanh"))


class Pieces:
    """Text to a tokenizer's pieces and back, for a tokenizer that may lack some characters."""

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self._marks = re.compile("|".join(map(re.escape, tokenizer.all_special_tokens)))
        self._known: dict[str, bool] = {}

    def encode(self, text: str, *, marked: bool = True) -> list[int]:
        """The ids of the whole text, with the tokenizer's marks for start and end if `marked`.

        Text that looks like such a mark, `</s>` for example, is broken by a space to stay text.
        """
        text = self._marks.sub(lambda mark: f"{mark[0][0]} {mark[0][1:]}", text)
        return self._ids(self._respelled(text), add_special_tokens=marked)

    def decode(self, ids: Sequence[int], source: str) -> str:
        """The text, where words of the source that `encode` respelled have their own spelling."""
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


def within_budget(sizes: Mapping[int, int], budget: int) -> Iterator[list[int]]:
    """The keys, in batches whose padded sizes add up to `budget` at most."""
    keys = list(sizes)
    batches = like_sized(list(sizes.values()), lambda batch, size: (len(batch) + 1) * size > budget)
    return ([keys[i] for i in batch] for batch in batches)


def _without_accent(character: str) -> str:
    return unicodedata.normalize("NFD", character)[0].translate(_PLAIN)
