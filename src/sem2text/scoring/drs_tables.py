"""The outputs of a DRS generator or an ordering model, to a table of scores.

`labels` gives the columns experiment, system, corpus, split and input.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sem2text.errors import InputError
from sem2text.io import StrPath, read_json
from sem2text.scoring import metrics
from sem2text.scoring.metrics import Score
from sem2text.scoring.ordering import score_positions
from sem2text.scoring.rows import (
    Item,
    Subset,
    has_failed,
    output_texts,
    output_tokens,
    read_items,
    write_subsets,
)
from sem2text.scoring.tables import score_outputs
from sem2text.scoring.token_bleu import score_tokens

SEVERAL_CONDITIONS = "several conditions"
_BANDS = 5


def score_texts(
    outputs: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """For a generator that writes text, not tokens: the metrics that those from MRSs get."""
    score_outputs(outputs, model, output, labels, subsets={})


def score_generation(
    outputs: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write every metric on all items, and lower-cased BLEU on each band of sizes."""
    items = read_items(outputs, ["reference", "text", "reference_tokens", "tokens", "nodes"])
    cased = metrics.score_texts(output_texts(items), [item["reference"] for item in items])
    subsets = [_with_token_bleu("all", items, [*cased, _parameters(model)])]
    subsets += [_with_token_bleu(name, members) for name, members in size_bands(items, "nodes")]
    write_subsets(subsets, model, output, labels)


def score_ordering(
    ordered: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """The column `items` counts boxes, and `failed` the DRSs that could not be read."""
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
    return Subset(name, len(items), sum(map(has_failed, items)), [bleu, *others])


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
