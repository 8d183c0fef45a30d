"""The keys and types of the config, checked by pydantic, and one line for each mistake.

What depends on other keys, such as most defaults, is left to the modules that resolve them.
"""

import inspect
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, Required, get_args, get_origin, get_type_hints

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    with_config,
)
from typing_extensions import TypedDict  # pydantic takes that of `typing` only from Python 3.12

from sem2text.data.sources import STANDARD_SPLITS
from sem2text.errors import InputError
from sem2text.formalisms import FORMALISMS
from sem2text.report.definitions import Table
from sem2text.systems import DRS_VIEWS
from sem2text.training.settings import LATER

MAX_SHARDS = 1000  # their names have to fit one command line
FILE_FORMATS = tuple(f for each in FORMALISMS.values() for f in each.formats if f != "profile")
_ANY_CASE = BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)

_NAME = r"^[A-Za-z0-9][A-Za-z0-9._-]*$"  # it becomes part of file names
_PATH = r"^[^{}]+$"  # Snakemake would read braces as a wildcard
_LANGUAGE = r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*$"
_DEVICE = r"^(auto|cpu|cuda(:[0-9]+)?)$"
_PATTERNS = {
    _NAME: "a name, which has only the letters A to Z, digits, and . _ - after the first",
    _PATH: "a path without braces",
    _LANGUAGE: "a language code, such as de, zh or pt-BR",
    _DEVICE: "a device, such as auto, cpu, cuda or cuda:1",
}
_SOURCES = ("local", "sample", "redwoods-2025", "jacy", *STANDARD_SPLITS, "silver")

# By pydantic's name for the error.
_UNKNOWN_KEY = ("extra_forbidden", "invalid_key")
_EXPECTED = {
    "string_type": "text",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
}
_MESSAGES = {
    "value_error": "{error}",
    "greater_than": "{value} is not above {gt:g}",
    "greater_than_equal": "{value} is below {ge:g}",
    "less_than": "{value} is not below {lt:g}",
    "less_than_equal": "{value} is above {le:g}",
    "finite_number": "{value} is not a finite number",
    "bool_parsing": "{value!r} is not true or false",
    "int_parsing": "{value!r} is not a whole number",
    "multiple_of": "{value} is odd; two directions share it",  # only widths have this bound
}


# Scalars are read by way of text, since YAML takes `1e-3` for a string, and `--config` gives all
# nested values as strings. pydantic alone would also take YAML's `yes` for the number 1.
def _number(value: object, problem: str = "is not a number") -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if math.isnan(number):
        raise ValueError(f"{value!r} {problem}")
    return number


def _whole_number(value: object) -> int:
    if not _number(value, "is not a whole number").is_integer():
        raise ValueError(f"{value!r} is not a whole number")
    return int(Decimal(str(value)))  # a float would round a long seed


def _share(value: object) -> float:
    return _number(value, f"is no list, as in [{value}], nor a share of train, as in 0.1")


def _truth(value: object) -> bool:
    if str(value).lower() not in ("true", "yes", "false", "no"):
        raise ValueError(f"{value!r} is not true or false")
    return str(value).lower() in ("true", "yes")


def _no_repeats(names: list[str]) -> list[str]:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"it lists {name!r} more than once")
    return names


_FILLED = Field(min_length=1)
_UNIQUE = AfterValidator(_no_repeats)
_NO_ENTRIES: Any = Field(default={})

_Count = Annotated[int, Field(ge=0), BeforeValidator(_whole_number)]
_Positive = Annotated[int, Field(gt=0), BeforeValidator(_whole_number)]
_Truth = Annotated[bool, BeforeValidator(_truth)]
_Text = Annotated[str, _FILLED]
_Name = Annotated[str, Field(pattern=_NAME)]
_Path = Annotated[str, Field(pattern=_PATH)]
_Names = Annotated[list[_Name], _UNIQUE]
_SomeNames = Annotated[list[_Name], _FILLED, _UNIQUE]
_Split = Literal["dev", "test"]
_Section = Annotated[dict[Any, Any] | None, Field(description="Its keys depend on the system.")]

# What checks a field of a settings dataclass, by the field's type.
_SETTINGS_TYPES: dict[object, object] = {
    int: _Count,
    float: Annotated[float, BeforeValidator(_number)],
    bool: _Truth,
    str: _Text,
    Sequence[str]: list[_Text],
}


class File(TypedDict, total=False):
    """A file of graphs, and a file with the text of each."""

    path: Required[_Path]
    texts: _Path
    format: Annotated[Literal[FILE_FORMATS], _ANY_CASE]  # type: ignore[valid-type]


_Files = Annotated[list[_Path | File], _FILLED]


class Corpus(TypedDict, total=False):
    """Each split lists profiles or files. A number in place of a list is a share of train."""

    source: Annotated[Literal[_SOURCES], Field(default="local")]  # type: ignore[valid-type]
    format: Annotated[Literal[("tsdb", *FORMALISMS, *FILE_FORMATS)], _ANY_CASE]  # type: ignore[valid-type]
    language: Annotated[str, Field(pattern=_LANGUAGE)]
    train: _Files
    dev: _Files | Annotated[float, BeforeValidator(_share)]
    test: _Files | Annotated[float, BeforeValidator(_share)]
    subsets: dict[_Name, Annotated[list[_Path], _FILLED]]
    seed: Annotated[int, BeforeValidator(_whole_number)]


@with_config(ConfigDict(extra="forbid"))
class Distil(TypedDict):
    """The experiment that writes new texts for so many graphs of these corpora."""

    teacher: _Name
    corpora: _SomeNames
    items: _Count


@with_config(ConfigDict(extra="allow"))
class Sources(TypedDict, total=False):
    """What a training set is drawn from. Its other keys are those of sem2text.data.settings."""

    profiles: Annotated[list[str], _FILLED, _UNIQUE]
    silver: _Text | _Names  # an entry of `silver` on MRSs, and corpora on DRSs
    also: _Names
    pretrain_on: _Names
    hold_out: _Names
    distil: Distil | None


class Experiment(TypedDict, total=False):
    """sem2text.systems has the systems, and says which of these keys each one takes."""

    corpus: _Name
    system: str
    threads: _Positive
    data: Sources | None
    preparation: _Section
    model: _Section
    training: _Section
    search: _Section
    train_on: _SomeNames
    ordering: _Name
    weights: _Name
    start_from: _Name
    candidates: _Name
    scorers: _Names
    texts: Annotated[dict[_Split, _Path], _FILLED]
    input: Literal[DRS_VIEWS]  # type: ignore[valid-type]
    note: str
    overlap: str | None
    error_sheet: _Truth
    compare_with: Annotated[list[str], _UNIQUE]
    score: Annotated[dict[_Split, _SomeNames], _FILLED] | Annotated[list[_Split], _FILLED, _UNIQUE]


@with_config(ConfigDict(extra="allow"))
class AceFiles(TypedDict, total=False):
    """Where ACE is. Its other keys are the limits of sem2text.ace.settings."""

    executable: str | None
    grammar: str | None


class Silver(TypedDict, total=False):
    """Raw text for ACE to parse."""

    files: Annotated[list[_Path], Field(default=[])]
    format: Annotated[Literal["lines", "gigaword", "amr"], _ANY_CASE, Field(default="lines")]
    sentences: Annotated[_Count, Field(default=0)]
    shards: Annotated[int, Field(gt=0, le=MAX_SHARDS), BeforeValidator(_whole_number)]
    before_year: Annotated[_Count, Field(default=0)]
    seed: Annotated[_Count, Field(default=0)]


@with_config(ConfigDict(extra="forbid", regex_engine="python-re"))
class Config(TypedDict, total=False):
    """The sem2text config, after `--configfile` and `--config` are merged into config.yaml."""

    run: Required[_SomeNames]
    publish: Required[_Names]
    ship: Required[_Names]
    learning_curves: Annotated[_Names, Field(default=[])]
    mirror: Required[str | None]
    threads: Required[_Positive]
    device: Annotated[str, Field(pattern=_DEVICE)]
    groups: Annotated[dict[_Name, _SomeNames], _NO_ENTRIES]
    ace: Annotated[AceFiles, _NO_ENTRIES]
    silver: Annotated[dict[_Name, Silver], _NO_ENTRIES]
    corpora: Required[dict[_Name, Corpus]]
    experiments: Required[dict[_Name, Experiment]]
    tables: dict[_Name, Table]


def validated(kind: type, given: Mapping[str, Any], where: str = "") -> dict[str, Any]:
    """The given keys of a TypedDict, with values of its types, or else an error that names one."""
    try:
        return dict(_adapter(kind).validate_python(given))
    except ValidationError as failure:
        errors = [(_path(error, given), error) for error in failure.errors()]
    path, error = max(errors, key=lambda each: _relevance(*each))
    place = ".".join(map(str, [where, *path] if where else path)) or "top level"
    kinds = {other["type"] for other_path, other in errors if other_path == path}
    raise InputError(f"{place}: {_explain(error, kinds, _keys_at(kind, path))}".replace("\n", " "))


def resolve_settings(
    settings: type, given: Mapping[str, Any], where: str, other_keys: Iterable[str] = ()
) -> dict[str, Any]:
    """Every field of the dataclass: the given value, checked, or else the default."""
    require("key", given, [*(field.name for field in fields(settings)), *other_keys], where)
    values = validated(_as_typed_dict(settings), given, where)
    try:
        return dict(asdict(settings(**values)))
    except ValueError as error:  # its own check of several fields
        raise InputError(f"{where}: {error}") from None


def require(kind: str, names: Iterable[str], known: Iterable[str], where: str) -> None:
    """Refuse a name that is not among the known ones, and suggest one that is."""
    known = list(known)
    for name in names:
        if name not in known:
            raise InputError(f"{where}: {_unknown(kind, name, known)}")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def _as_typed_dict(settings: type) -> Any:
    types, keys = get_type_hints(settings), {}
    for field in fields(settings):
        bounds = {key: value for key, value in field.metadata.items() if key != LATER}
        kind = types[field.name]
        keys[field.name] = Annotated[_SETTINGS_TYPES.get(kind, kind), Field(**bounds)]
    return TypedDict(settings.__name__, keys, total=False)  # type: ignore[operator]


def _relevance(path: Sequence[str | int], error: Mapping[str, Any]) -> tuple[bool, int, bool]:
    """A misspelt key comes first, since it also makes a required one go missing.

    Each member of a union reports an error, and the one that got furthest was meant.
    """
    is_key = error["type"] in _UNKNOWN_KEY or error["loc"][-1] == "[key]"
    return is_key, len(path), error["type"] not in _EXPECTED


def _path(error: Mapping[str, Any], value: Any) -> list[str | int]:
    """The keys that lead to the faulty value, or to the mapping with the faulty key."""
    steps, path = error["loc"], []
    if steps[-1] == "[key]":
        steps = steps[:-2]
    elif error["type"] in _UNKNOWN_KEY:
        steps = steps[:-1]
    for step in steps:  # some name the member of a union
        is_index = isinstance(value, list) and isinstance(step, int)
        if is_index or (isinstance(value, Mapping) and step in value):
            path.append(step)
            value = value[step]
    return path


def _keys_at(kind: Any, path: Sequence[str | int]) -> list[str]:
    """The keys that a mapping at this path may have."""
    if get_origin(kind) in (list, dict):
        return _keys_at(get_args(kind)[-1], path[1:])
    if isinstance(kind, type) and (keys := inspect.get_annotations(kind)):
        return _keys_at(keys.get(str(path[0])), path[1:]) if path else list(keys)
    return [key for member in get_args(kind) for key in _keys_at(member, path)]


def _explain(error: Mapping[str, Any], kinds: set[str], keys: list[str]) -> str:
    """`kinds` has the types of all the errors at this place."""
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    if kind in _UNKNOWN_KEY:
        return _unknown("key", value if kind == "invalid_key" else error["loc"][-1], keys)
    if kind == "missing":
        return f"{error['loc'][-1]!r} is a required property"
    if value is None or kind.endswith("too_short"):
        return "it is empty; give it a value, or remove it"
    if kind == "literal_error":
        choices = re.findall("'(.*?)'", context["expected"])
        return _unknown("key" if error["loc"][-1] == "[key]" else "value", value, choices)
    if kind == "string_pattern_mismatch":
        return f"{value!r} does not match {_PATTERNS[context['pattern']]}"
    if kind in _EXPECTED:
        return _explain_type(value, sorted({_EXPECTED[each] for each in kinds & set(_EXPECTED)}))
    return _MESSAGES.get(kind, "{msg}").format(value=value, msg=error["msg"], **context)


def _explain_type(value: object, expected: list[str]) -> str:
    if "text" in expected and isinstance(value, bool):
        return "YAML reads yes, no, on, off, true and false as truth values; put a name in quotes"
    if "text" in expected and isinstance(value, int | float | date):
        return f"YAML reads {value} as a number or a date; put a name in quotes"
    problem = f"{value!r} is not {' or '.join(expected)}"
    if expected == ["a list"] and isinstance(value, str | dict):
        return f"{problem}; put it in brackets, as in [{value}]"
    return problem


def _unknown(kind: str, name: object, known: list[str]) -> str:
    spellings = {each.lower(): each for each in known}
    close = get_close_matches(str(name).lower(), spellings, n=1)
    hint = f"did you mean {spellings[close[0]]!r}?" if close else f"choose from {', '.join(known)}"
    return f"unknown {kind} {name!r}; {hint if known else 'the config has none'}"
