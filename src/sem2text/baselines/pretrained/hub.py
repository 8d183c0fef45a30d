"""Networks and tokenizers in the format of the transformers library, which is optional."""

from pathlib import Path
from typing import Any, Literal

import torch
from safetensors import SafetensorError
from torch import nn

from sem2text.errors import ModelError

Kind = Literal["encoder-decoder", "causal model"]

_CLASSES = {"encoder-decoder": "AutoModelForSeq2SeqLM", "causal model": "AutoModelForCausalLM"}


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
    """What `save_pretrained` wrote."""
    # The library would look for a missing folder on the hub, and make up an empty tokenizer.
    (folder / "tokenizer.json").stat()
    return load_pretrained(str(folder), kind)


def save_pretrained(folder: Path, network: Any, tokenizer: Any) -> None:
    """In half precision, like every model folder. This rounds the network's own weights too."""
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
    """The library spells out in eight operations what torch computes in one."""
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, slow):
                setattr(module, name, nn.GELU(approximate="tanh"))
