"""The sections of an experiment that are the fields of a settings dataclass."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from difflib import get_close_matches
from typing import Any, get_type_hints

from sem2text.errors import InputError
from sem2text.generators.realizer.settings import Architecture, Preparation, Search, Training

SECTIONS: dict[str, type] = {
    "preparation": Preparation,
    "model": Architecture,
    "training": Training,
    "search": Search,
}

_POSITIVE = frozenset(
    {"max_steps", "width", "heads", "decoder_layers", "encoder_layers", "feed_forward"}
    | {"embedding_width", "minutes", "batch_tokens", "shards", "beam", "margin"}
)
_BELOW_ONE = frozenset({"dropout", "word_dropout"})
_IN_WORDS = {bool: "true or false", int: "a whole number, 0 or more", float: "a number"}


def resolve_section(section: str, given: Mapping[str, Any], where: str) -> dict[str, Any]:
    """Every setting of the section: the given value, checked, or else the default."""
    settings = SECTIONS[section]
    types = get_type_hints(settings)
    values = {}
    for key, value in given.items():
        if key not in types:
            raise InputError(f"{where}: {unknown('key', key, list(types))}")
        try:
            values[key] = _convert(value, types[key])
        except (KeyError, ValueError):
            raise InputError(f"{where}.{key}: {value!r} is not {_IN_WORDS[types[key]]}") from None
    resolved = asdict(settings(**values))
    _check_ranges(resolved, where)
    return resolved


def _check_ranges(values: Mapping[str, Any], where: str) -> None:
    for key, value in values.items():
        if key in _POSITIVE and value <= 0:
            raise InputError(f"{where}.{key}: {value} is not above 0")
        if key in _BELOW_ONE and not 0 <= value < 1:
            raise InputError(f"{where}.{key}: {value} is not at least 0 and below 1")
    if "heads" in values and values["width"] % values["heads"]:
        raise InputError(
            f"{where}: width {values['width']} is no multiple of heads {values['heads']}"
        )


def unknown(kind: str, name: object, known: list[str]) -> str:
    close = get_close_matches(str(name), known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
    return f"unknown {kind} {name!r}; {hint}"


def _convert(value: Any, kind: type) -> Any:
    # By way of text: YAML reads `1e-3` as a string, and `--config` does so with nested values.
    text = str(value)
    if kind is bool:
        return {"true": True, "false": False}[text.lower()]
    if (kind is int and not text.isdecimal()) or (kind is float and math.isnan(float(text))):
        raise ValueError(text)
    return kind(text)
