"""The one place where texts are compared with their references."""

from collections.abc import Sequence, Sized
from typing import NamedTuple
from unicodedata import normalize

from sacrebleu.metrics import BLEU, CHRF

from sem2text.errors import InputError
from sem2text.io import StrPath, describe_lines, input_name, is_stdin, read_lines
from sem2text.lang.markup import STRAIGHT_QUOTES
from sem2text.lang.tokens import is_chinese, is_unspaced

Tokens = Sequence[str]


class Score(NamedTuple):
    metric: str
    value: float  # from 0 to 100, but for tau, p values and counts
    signature: str  # the settings that make two values comparable


def score_texts(outputs: Sequence[str], references: Sequence[str]) -> list[Score]:
    """BLEU, chrF and exact match, with one reference per item. An empty output is a failure."""
    _check_paired(outputs, references)
    outputs, references = normalized(outputs), normalized(references)

    scores = []
    for name, metric in (("bleu", bleu_for(references)), ("chrf", CHRF())):
        value = metric.corpus_score(outputs, [references]).score
        scores.append(Score(name, value, str(metric.get_signature())))
    pairs = zip(outputs, references, strict=True)
    matches = sum(output == reference != "" for output, reference in pairs)
    return [*scores, Score("exact_match", 100 * matches / len(outputs), "nrefs:1|case:mixed")]


def bleu_for(references: Sequence[str], *, effective_order: bool = False) -> BLEU:
    """BLEU with a tokenizer for the script: the usual one takes a Chinese clause for one word."""
    tokenizer = "13a" if not is_unspaced(references) else "zh" if is_chinese(references) else "char"
    return BLEU(tokenize=tokenizer, effective_order=effective_order)


def _check_paired(outputs: Sized, references: Sized) -> None:
    # sacrebleu would silently score only as many items as the shorter list has.
    if len(outputs) != len(references):
        raise InputError(
            f"cannot score {len(outputs)} outputs against {len(references)} references"
        )
    if not outputs:
        raise InputError("there are no items to score")


def normalized(texts: Sequence[str]) -> list[str]:
    """One spelling for quotes, spaces and accents, which editors change unasked."""
    return [" ".join(normalize("NFC", text).translate(STRAIGHT_QUOTES).split()) for text in texts]


def token_metric() -> BLEU:
    """Lower-cased BLEU on tokens, as Moses's multi-bleu.perl gives it for Liu et al. (2021)."""
    # `force` silences the warning that the text looks tokenised.
    return BLEU(lowercase=True, tokenize="none", smooth_method="none", force=True)


def score_tokens(outputs: Sequence[Tokens], references: Sequence[Tokens]) -> Score:
    """Lower-cased BLEU, with one reference per item. An output without tokens is a failure."""
    _check_paired(outputs, references)
    metric = token_metric()
    value = metric.corpus_score(as_lines(outputs), [as_lines(references)]).score
    return Score("bleu_lower", value, str(metric.get_signature()))


def as_lines(items: Sequence[Tokens]) -> list[str]:
    return [" ".join(tokens) for tokens in items]


def score_files(outputs: StrPath, references: StrPath) -> list[Score]:
    """Score two UTF-8 files, of which one may be `-`. An empty output line is a failed item."""
    if is_stdin(outputs) and is_stdin(references):
        raise InputError("only one of the outputs and the references can be standard input")
    output_lines, reference_lines = read_lines(outputs), read_lines(references)
    if len(output_lines) != len(reference_lines):
        raise InputError(
            f"{input_name(outputs)} has {describe_lines(output_lines)} but"
            f" {input_name(references)} has {describe_lines(reference_lines)}:"
            " each item needs one line in both"
        )
    for number, line in enumerate(reference_lines, start=1):
        # Scoring it would count a stray blank line as a failure, or hide swapped arguments.
        if not line.strip():
            raise InputError(
                f"{input_name(references)}: line {number} is empty,"
                " but every item needs a reference"
            )
    return score_texts(output_lines, reference_lines)
