"""The sections of the config that are the fields of a settings dataclass."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, get_args, get_origin, get_type_hints

from sem2text.baselines.hajdik import settings as bilstm
from sem2text.baselines.liu.ordering import settings as ordering
from sem2text.baselines.pretrained import settings as pretrained
from sem2text.baselines.reranker import settings as reranker
from sem2text.baselines.seq2seq import settings as seq2seq
from sem2text.errors import InputError
from sem2text.realizer import settings as realizer
from sem2text.training.settings import Training

SECTIONS: dict[str, type] = {
    "preparation": realizer.Preparation,
    "model": realizer.Architecture,
    "training": Training,
    "search": realizer.Search,
}
SECTIONS_BY_SYSTEM: dict[str, dict[str, type]] = {
    "realizer": SECTIONS,
    "bilstm": {
        "preparation": bilstm.Preparation,
        "model": bilstm.Architecture,
        "training": Training,
        "search": bilstm.Search,
    },
    "pretrained": {"model": pretrained.Model, "training": Training, "search": pretrained.Search},
    "reranker": {"model": reranker.Model, "search": reranker.Search},
    "given": {},
    "ace": {},
    "counting": {},
    "ordering": {"model": ordering.Architecture, "training": Training, "search": ordering.Search},
    "seq2seq": {
        "preparation": seq2seq.Preparation,
        "model": seq2seq.Architecture,
        "training": Training,
        "search": seq2seq.Search,
    },
}

_POSITIVE = frozenset(
    {"max_steps", "width", "heads", "decoder_layers", "encoder_layers", "feed_forward"}
    | {"embedding_width", "minutes", "batch_tokens", "shards", "beam", "margin"}
    | {"layers", "graph_steps", "min_count", "decay_steps"}
    | {"attribute_width", "max_words", "max_tokens", "silver_per_gold"}
    | {"max_pieces", "max_conditions"}
    | {"watchdog_seconds", "startup_seconds", "chart_megabytes", "unpack_megabytes", "realizations"}
)
_NOT_NEGATIVE = frozenset(
    {"max_gradient_norm", "min_gain", "length_penalty"}
    | {"learning_rate", "matrix_learning_rate", "weight_decay"}
)
_BELOW_ONE = frozenset({"dropout", "word_dropout", "label_smoothing", "beta1", "beta2"})
_UP_TO_ONE = frozenset({"share", "decay_rate"})
_IN_WORDS = {bool: "true or false", int: "a whole number, 0 or more", float: "a number"}


def resolve_section(
    section: str,
    given: Mapping[str, Any],
    where: str,
    system: str = "realizer",
    formalism: str = "mrs",
) -> dict[str, Any]:
    if (system, formalism, section) == ("realizer", "drs", "preparation"):
        return resolve_settings(realizer.DrsPreparation, given, where)
    return resolve_settings(SECTIONS_BY_SYSTEM[system][section], given, where)


def resolve_settings(
    settings: type, given: Mapping[str, Any], where: str, other_keys: Iterable[str] = ()
) -> dict[str, Any]:
    """Every field of the dataclass: the given value, checked, or else the default."""
    types = get_type_hints(settings)
    require("key", given, [*types, *other_keys], where)
    values = {
        key: _convert(value, types[key], f"{where}.{key}")
        for key, value in given.items()
        if key in types
    }
    resolved = asdict(settings(**values))
    _check_ranges(resolved, where)
    return resolved


def _check_ranges(values: Mapping[str, Any], where: str) -> None:
    for key, value in values.items():
        if key in _POSITIVE and value <= 0:
            raise InputError(f"{where}.{key}: {value} is not above 0")
        if key in _NOT_NEGATIVE and value < 0:
            raise InputError(f"{where}.{key}: {value} is below 0")
        if key in _BELOW_ONE and not 0 <= value < 1:
            raise InputError(f"{where}.{key}: {value} is not at least 0 and below 1")
        if key in _UP_TO_ONE and not 0 < value <= 1:
            raise InputError(f"{where}.{key}: {value} is not above 0 and at most 1")
    if "proposals" in values and not values["nbest"]:  # only a reranker's `search` may have 0
        raise InputError(f"{where}.nbest: 0 is not above 0")
    if "heads" in values and values["width"] % values["heads"]:
        raise InputError(
            f"{where}: width {values['width']} is no multiple of heads {values['heads']}"
        )
    if values.keys() & {"encoder", "edges", "attribute_width"} and values["width"] % 2:
        raise InputError(f"{where}.width: {values['width']} is odd; two directions share it")


def require(kind: str, names: Iterable[str], known: list[str], where: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{where}: {unknown(kind, name, known)}")


def unknown(kind: str, name: object, known: list[str]) -> str:
    close = get_close_matches(str(name), known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
    hint = hint if known else "the config has none"
    return f"unknown {kind} {name!r}; {hint}"


def _convert(value: Any, kind: Any, where: str) -> Any:
    if get_origin(kind) is Sequence:
        if not isinstance(value, list):
            raise InputError(f"{where}: {value!r} is not a list")
        return [_convert(item, get_args(kind)[0], where) for item in value]
    if kind is str and not (isinstance(value, str) and value):
        raise InputError(f"{where}: {value!r} is not a name")
    if choices := get_args(kind):
        require("value", [value], list(choices), where)
        return value
    try:
        # By way of text: YAML reads `1e-3` as a string, and `--config` does so with nested values.
        return _parse(str(value), kind)
    except (KeyError, ValueError):
        raise InputError(f"{where}: {value!r} is not {_IN_WORDS[kind]}") from None


def _parse(text: str, kind: type) -> Any:
    if kind is str:
        return text
    if kind is bool:
        return {"true": True, "yes": True, "false": False, "no": False}[text.lower()]
    number = float(text)
    if math.isnan(number) or (kind is int and not (number >= 0 and number.is_integer())):
        raise ValueError(text)
    return int(Decimal(text)) if kind is int else number
