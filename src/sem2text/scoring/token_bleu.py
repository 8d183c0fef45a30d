"""Lower-cased BLEU on tokens, as Moses's multi-bleu.perl computes it for Liu et al. (2021)."""

from collections.abc import Sequence

from sacrebleu.metrics import BLEU

from sem2text.scoring.metrics import Score, check_paired

Tokens = Sequence[str]


def token_metric() -> BLEU:
    # `force` silences the warning that the text looks tokenised.
    return BLEU(lowercase=True, tokenize="none", smooth_method="none", force=True)


def score_tokens(outputs: Sequence[Tokens], references: Sequence[Tokens]) -> Score:
    """With one reference per item. An output without tokens is a failure."""
    check_paired(outputs, references)
    metric = token_metric()
    value = metric.corpus_score(as_lines(outputs), [as_lines(references)]).score
    return Score("bleu_lower", value, str(metric.get_signature()))


def as_lines(items: Sequence[Tokens]) -> list[str]:
    return [" ".join(tokens) for tokens in items]
