"""A model's outputs to a table of scores, and such tables to the published CSV."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress
from pathlib import Path

import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, read_json
from sem2text.scoring.metrics import Score, score_texts, score_tokens
from sem2text.scoring.ordering import score_positions
from sem2text.scoring.rows import (
    OVERLAP,
    SCHEMA,
    Item,
    Subset,
    has_failed,
    output_texts,
    output_tokens,
    read_items,
    read_paired,
    subset_of,
    without_formula,
    write_subsets,
)

_DECIMALS = {"tau": 3, "p_value": 3, "parameters": 0}  # every other number has two
SEVERAL_CONDITIONS = "several conditions"
_BANDS = 5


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
    items = read_items(outputs, ["profile", "reference", "text", "missing", "repeated"])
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
    scores = score_texts(output_texts(items), [item["reference"] for item in items])
    # Only a system that aligns its words with nodes can tell what it left out.
    if all(item["missing"] is not None for item in items):
        scores.append(_share("said_once", items, is_said_once))
    return [*scores, _share("coverage", items, is_covered)]


def _share(metric: str, items: list[Item], holds: Callable[[Item], bool]) -> Score:
    return Score(metric, 100 * sum(map(holds, items)) / len(items), "")


def is_said_once(item: Item) -> bool:
    return not (has_failed(item) or item["missing"] or item["repeated"])


def is_covered(item: Item) -> bool:
    return not has_failed(item) and bool(item["text"].strip())


def _cell(value: object, decimals: int) -> object:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return without_formula(value) if isinstance(value, str) else value


def score_generation(
    outputs: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the scores of Liu et al. (2021): all metrics on all items, and token BLEU by size."""
    items = read_items(outputs, ["reference", "text", "reference_tokens", "tokens", "nodes"])
    cased = score_texts(output_texts(items), [item["reference"] for item in items])
    subsets = [_with_token_bleu("all", items, [*cased, _parameters(model)])]
    subsets += [_with_token_bleu(name, members) for name, members in size_bands(items, "nodes")]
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


def _with_token_bleu(name: str, items: list[Item], others: Sequence[Score] = ()) -> Subset:
    bleu = score_tokens(output_tokens(items), [item["reference_tokens"] for item in items])
    return subset_of(name, items, [bleu, *others])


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
