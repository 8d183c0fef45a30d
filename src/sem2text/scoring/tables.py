"""A model's outputs to a table of scores, and such tables to the published CSV."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, read_json
from sem2text.parquet import write_rows
from sem2text.scoring.confidence import score_confidence, words_differ
from sem2text.scoring.metrics import Score, normalized, score_texts, score_tokens
from sem2text.scoring.ordering import score_positions

SCHEMA = pa.schema(
    [
        ("experiment", pa.string()),
        ("system", pa.string()),
        ("corpus", pa.string()),
        ("split", pa.string()),
        ("subset", pa.string()),
        ("input", pa.string()),
        ("metric", pa.string()),
        ("value", pa.float64()),
        ("items", pa.int64()),
        ("failed", pa.int64()),
        ("train_minutes", pa.float64()),
        ("hardware", pa.string()),
        ("signature", pa.string()),
    ]
)

IDENTITY = ("profile", "id", "reference")  # what tells the items of a corpus apart
OVERLAP = "overlap"  # the subset that ACE generates a text for
# A system leaves these null where it cannot tell. Older tables of outputs lack some of them.
_GENERATOR_COLUMNS = ("missing", "repeated", "confidence", "warnings")
OPTIONAL_COLUMNS = ("reference_tokens", "tokens", "nodes", *_GENERATOR_COLUMNS)
SEVERAL_CONDITIONS = "several conditions"  # the subset of the boxes that have an order to find

_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")
_DECIMALS = {"tau": 3, "p_value": 3, "parameters": 0}  # every other number has two
_BANDS = 5

Item = dict[str, Any]


class Subset(NamedTuple):
    name: str
    items: int
    failed: int
    scores: Sequence[Score]


def read_items(path: StrPath, columns: Sequence[str]) -> list[Item]:
    """The rows of a table of outputs, with these columns and `error`."""
    if not pq.read_metadata(path).num_rows:
        raise InputError(f"{path}: there are no items to score")
    absent = dict.fromkeys({*OPTIONAL_COLUMNS} - {*pq.read_schema(path).names})
    table = pq.read_table(
        path, columns=[name for name in (*columns, "error") if name not in absent]
    )
    return [item | absent for item in table.to_pylist()]


def read_paired(path: StrPath, other_path: StrPath) -> tuple[list[Item], list[Item]]:
    """Two systems' texts for one split, checked to pair up row by row."""
    items, others = (read_items(table, [*IDENTITY, "text"]) for table in (path, other_path))
    problem = f"{path} and {other_path} are not outputs for the same items"
    if len(items) != len(others):
        raise InputError(f"{problem}: they have {len(items):,} and {len(others):,} rows")
    for number, (item, other) in enumerate(zip(items, others, strict=True), start=1):
        for column in IDENTITY:
            if item[column] != other[column]:
                raise InputError(
                    f"{problem}: the {column} of row {number} is {item[column]!r} in one"
                    f" and {other[column]!r} in the other"
                )
    return items, others


def has_failed(item: Item) -> bool:
    return item["error"] is not None


def output_texts(items: Iterable[Item]) -> list[str]:
    return ["" if has_failed(item) else item["text"] for item in items]


def texts_of(items: Sequence[Item]) -> tuple[list[str], list[str]]:
    """The outputs and the references, as they are scored. A failure is an empty output."""
    return normalized(output_texts(items)), normalized([item["reference"] for item in items])


def tokens_of(items: Sequence[Item]) -> tuple[list[list[str]], list[list[str]]]:
    """Like `texts_of`, for scores on tokens."""
    outputs: list[list[str]] = [[] if has_failed(item) else item["tokens"] for item in items]
    return outputs, [item["reference_tokens"] for item in items]


def subset_of(name: str, items: Sequence[Item], scores: Sequence[Score]) -> Subset:
    return Subset(name, len(items), sum(map(has_failed, items)), scores)


def write_subsets(
    subsets: Iterable[Subset], model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write a table of scores. `labels` gives its experiment, system, corpus, split and input."""
    training = read_json(Path(model, "training.json"))
    rows = [
        {
            **labels,
            **score._asdict(),
            "subset": subset.name,
            "items": subset.items,
            "failed": subset.failed,
            "train_minutes": training["train_minutes"],
            "hardware": training["hardware"],
        }
        for subset in subsets
        for score in subset.scores
    ]
    write_rows(rows, SCHEMA, output)


def without_formula(text: str) -> str:
    """A cell that a spreadsheet will not run: an apostrophe in front makes it text."""
    return f"'{text}" if text.startswith(_FORMULA_OPENINGS) else text


def score_outputs(
    outputs: StrPath,
    model: StrPath,
    output: StrPath,
    labels: Mapping[str, str],
    subsets: Mapping[str, Sequence[str]],
    overlap: StrPath | None = None,
) -> None:
    """Write a row for each metric, on all items and on each subset of profiles that has some.

    `overlap` is ACE's outputs for the same split: the items that it has a text for are a subset.
    """
    if "all" in subsets:
        raise InputError("a subset cannot be named 'all': that name stands for every item")
    if overlap and OVERLAP in subsets:
        raise InputError(
            f"a subset cannot be named {OVERLAP!r}: that name stands for the items that ACE covers"
        )
    items = read_items(outputs, ["profile", "reference", "text", *_GENERATOR_COLUMNS])
    groups = group_items(items, outputs, subsets, overlap)
    scored = [subset_of(name, members, _score_items(members)) for name, members in groups.items()]
    write_subsets(scored, model, output, labels)


def group_items(
    items: list[Item],
    outputs: StrPath,
    subsets: Mapping[str, Sequence[str]],
    overlap: StrPath | None,
) -> dict[str, list[Item]]:
    """The members of each subset that has some. `items` are the rows of `outputs`."""
    groups = {"all": items} | {
        name: [item for item in items if item["profile"] in profiles]
        for name, profiles in subsets.items()
    }
    if overlap:
        _, theirs = read_paired(outputs, overlap)
        groups[OVERLAP] = list(compress(items, map(is_covered, theirs)))
    return {name: members for name, members in groups.items() if members}


def write_csv(score_files: Iterable[StrPath], output: StrPath) -> None:
    """Join tables of scores, in the order given."""
    with atomic(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(SCHEMA.names)
        for path in score_files:
            for row in pq.read_table(path).to_pylist():
                decimals = {"value": _DECIMALS.get(row["metric"], 2)}
                writer.writerow(_cell(row[name], decimals.get(name, 2)) for name in SCHEMA.names)


def _score_items(items: list[Item]) -> list[Score]:
    scores = score_texts(*texts_of(items))
    # Only a system that aligns its words with nodes can tell what it left out.
    if all(item["missing"] is not None for item in items):
        scores.append(_share("said_once", items, is_said_once))
    scores.append(_share("coverage", items, is_covered))
    if any(item["confidence"] is not None for item in items):
        scores += [_share("words_differ", items, differs), _share("warned", items, is_warned)]
        confidences = [0 if has_failed(item) else item["confidence"] or 0 for item in items]
        scores += score_confidence(confidences, list(map(differs, items)))
    return scores


def _share(metric: str, items: list[Item], holds: Callable[[Item], bool]) -> Score:
    return Score(metric, 100 * sum(map(holds, items)) / len(items), "")


def is_said_once(item: Item) -> bool:
    return not (has_failed(item) or item["missing"] or item["repeated"])


def is_covered(item: Item) -> bool:
    return not has_failed(item) and bool(item["text"].strip())


def differs(item: Item) -> bool:
    return not is_covered(item) or words_differ(item["text"], item["reference"])


def is_warned(item: Item) -> bool:
    return bool(item["warnings"])


def _cell(value: object, decimals: int) -> object:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return without_formula(value) if isinstance(value, str) else value


def score_generation(
    outputs: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the scores of Liu et al. (2021): all metrics on all items, and token BLEU by size."""
    items = read_items(outputs, ["reference", "text", "reference_tokens", "tokens", "nodes"])
    scores = [score_tokens(*tokens_of(items)), *score_texts(*texts_of(items)), _parameters(model)]
    subsets = [subset_of("all", items, scores)]
    for name, members in size_bands(items, "nodes"):
        subsets.append(subset_of(name, members, [score_tokens(*tokens_of(members))]))
    write_subsets(subsets, model, output, labels)


def score_ordering(
    ordered: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the scores of an ordering. `items` counts boxes, and `failed` unreadable DRSs."""
    items = read_items(ordered, ["positions"])
    boxes = [box for item in items if not has_failed(item) for box in item["positions"]]
    if not boxes:
        raise InputError(f"{ordered}: there are no boxes to score")
    failed = sum(map(has_failed, items))
    subsets = [Subset("all", len(boxes), failed, [*_order_scores(boxes), _parameters(model)])]
    if several := [box for box in boxes if len(box) > 1]:
        subsets.append(Subset(SEVERAL_CONDITIONS, len(several), failed, _order_scores(several)))
    write_subsets(subsets, model, output, labels)


def size_bands(items: list[Item], unit: str) -> Iterator[tuple[str, list[Item]]]:
    """Fifths of the split by the column `unit`, so they suit sentences and documents alike.

    They follow from the inputs alone, and so are the same for every system. Items of one size
    share a band. A DRS that could not be read has no size, and counts in `all` only.
    """
    sized = [item for item in items if item[unit]]
    if not sized:
        return
    sizes = sorted(item[unit] for item in sized)
    low = sizes[0]
    for high in sorted({sizes[(k * len(sizes) - 1) // _BANDS] for k in range(1, _BANDS + 1)}):
        yield f"{unit} {low}-{high}", [item for item in sized if low <= item[unit] <= high]
        low = high + 1


def _order_scores(boxes: list[list[int]]) -> list[Score]:
    return [Score(metric, value, "") for metric, value in score_positions(boxes).items()]


def _parameters(model: StrPath) -> Score:
    return Score("parameters", read_json(Path(model, "training.json"))["parameters"], "")
