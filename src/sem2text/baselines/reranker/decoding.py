"""decoding.json, where a model folder may keep search settings and weights for `--rerank`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sem2text.baselines.reranker.settings import DEFAULT_LANGUAGE_MODEL
from sem2text.generation import SearchSettings
from sem2text.io import read_json, write_json
from sem2text.model_folder import opening
from sem2text.realizer.settings import Search

DECODING = "decoding.json"


def _require_numbers(kind: type, *values: object) -> None:
    for value in values:
        if not isinstance(value, (int, kind)):
            raise TypeError(f"{DECODING} has {value!r} in place of a number")


@dataclass(frozen=True)
class Reranking:
    """A reranker with one language model. `Model` and `Mix` explain the fields."""

    language_model: str
    nbest: int
    margin: float
    window: int
    weights: Sequence[float]  # of the realizer, the language model and the length
    temperature: float

    def __post_init__(self) -> None:
        _require_numbers(int, self.nbest, self.window)
        _require_numbers(float, self.margin, self.temperature, *self.weights)
        if (
            len(self.weights) != 3
            or min(self.nbest - 1, self.margin, self.window, self.temperature) < 0
        ):
            raise ValueError(f"{DECODING} needs three weights, a candidate, and no setting below 0")


# For a folder without its own. They were chosen on dev, for `mrs-en` and `drs-en`.
_UNTUNED = {
    "mrs": Reranking(DEFAULT_LANGUAGE_MODEL, 4, 2.0, 0, (1.0, 0.8, 1.0), 0.0),
    "drs": Reranking(DEFAULT_LANGUAGE_MODEL, 12, 4.0, 4, (1.0, 0.75, 0.2), 0.0),
}


def read_search(folder: Path) -> dict[str, Any]:
    """The fields of the realizer's `Search` that the folder sets."""
    with opening(folder):
        stored = dict(_read(folder).get("search", {}))
        search = Search(**stored)
        _require_numbers(float, *stored.values())
        _require_numbers(int, search.beam)
        if search.beam < 1 or search.margin <= 0:
            raise ValueError(f"{DECODING} needs a beam and a margin above 0")
    return stored


def read_reranking(folder: Path, formalism: str) -> Reranking:
    with opening(folder):
        return Reranking(**asdict(_UNTUNED[formalism]) | _read(folder).get("rerank", {}))


def write_decoding(folder: Path, search: SearchSettings, reranking: Reranking | None) -> None:
    """Store what differs from the defaults, if anything does."""
    defaults = asdict(Search())
    sections: dict[str, Any] = {
        "search": {key: value for key, value in search.items() if value != defaults[key]},
        "rerank": reranking and asdict(reranking),
    }
    if stored := {name: section for name, section in sections.items() if section}:
        write_json(folder / DECODING, stored)


def _read(folder: Path) -> Mapping[str, Any]:
    return read_json(folder / DECODING) if (folder / DECODING).exists() else {}
