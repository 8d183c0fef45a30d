"""Whether two systems differ by more than the choice of test items explains."""

from collections.abc import Mapping

from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.scoring.bootstrap import paired_bootstrap
from sem2text.scoring.metrics import Score, bleu_for, normalized
from sem2text.scoring.rows import (
    Item,
    Subset,
    has_failed,
    output_texts,
    output_tokens,
    read_items,
    read_paired,
    write_subsets,
)
from sem2text.scoring.token_bleu import as_lines, token_metric


def compare_outputs(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the p value of sacrebleu's paired bootstrap on lower-cased BLEU, as one row.

    It does not say which system is ahead. `labels` includes the `subset`, such as `vs seq`.
    """
    ours, theirs = (
        read_items(path, ["reference_tokens", "tokens"]) for path in (outputs, baseline)
    )
    references = [item["reference_tokens"] for item in ours]
    if references != [item["reference_tokens"] for item in theirs]:
        raise InputError(f"{outputs} and {baseline} are not outputs for the same items")
    score = paired_bootstrap(
        token_metric(),
        as_lines(output_tokens(ours)),
        as_lines(output_tokens(theirs)),
        as_lines(references),
    )
    _write(score, ours, model, output, labels)


def compare_texts(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """The same for two systems' texts, on the cased BLEU that they are scored by."""
    ours, theirs = read_paired(outputs, baseline)
    references = normalized([item["reference"] for item in ours])
    score = paired_bootstrap(
        bleu_for(references),
        normalized(output_texts(ours)),
        normalized(output_texts(theirs)),
        references,
    )
    _write(score, ours, model, output, labels)


def _write(
    score: Score, items: list[Item], model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    subset = Subset(labels["subset"], len(items), sum(map(has_failed, items)), [score])
    write_subsets([subset], model, output, labels)
