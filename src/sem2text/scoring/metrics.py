"""The one place where texts are compared with their references."""

import re
from collections.abc import Callable, Sequence, Sized
from importlib.metadata import version
from statistics import fmean
from types import SimpleNamespace
from typing import NamedTuple
from unicodedata import normalize

from sacrebleu.metrics import BLEU, CHRF

from sem2text.errors import InputError, Sem2TextError
from sem2text.lang.markup import STRAIGHT_QUOTES
from sem2text.lang.tokens import is_chinese, is_unspaced

Tokens = Sequence[str]

_NEEDS_EXTRA = "needs the extra `metrics`: pip install nltk rouge-score"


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


def score_meteor(
    outputs: Sequence[str], references: Sequence[str], warn: Callable[[str], None]
) -> Score:
    """The mean of NLTK's METEOR. It matches synonyms only if NLTK has its WordNet."""
    try:
        from nltk.corpus import wordnet
        from nltk.translate.meteor_score import single_meteor_score
    except ImportError as error:
        raise Sem2TextError(f"METEOR {_NEEDS_EXTRA}") from error
    try:
        synonyms, name = wordnet, f"wordnet-{wordnet.get_version()}"
    except LookupError:
        warn(
            "METEOR matches no synonyms, and so is lower, until `python -m nltk.downloader wordnet`"
        )
        synonyms, name = SimpleNamespace(synsets=lambda _word: []), "none"
    metric = bleu_for(references)
    value = fmean(
        single_meteor_score(*(metric.tokenizer(text).split() for text in pair), wordnet=synonyms)
        for pair in zip(normalized(references), normalized(outputs), strict=True)
    )
    settings = f"case:lc|tok:{metric.tokenizer_signature}|stem:porter|synonyms:{name}"
    return Score("meteor", 100 * value, f"nrefs:1|{settings}|nltk:{version('nltk')}")


def score_rouge_l(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """The mean F-score of rouge-score's ROUGE-L, on words without their punctuation."""
    try:
        from rouge_score.rouge_scorer import RougeScorer
    except ImportError as error:
        raise Sem2TextError(f"ROUGE-L {_NEEDS_EXTRA}") from error
    # For English these are the library's own words. It would drop every letter beyond a to z.
    pattern = r"[^\W_]" if is_unspaced(references) else r"[^\W_]+"
    words = SimpleNamespace(tokenize=lambda text: re.findall(pattern, text.lower()))
    scorer = RougeScorer(["rougeL"], tokenizer=words)
    pairs = zip(normalized(references), normalized(outputs), strict=True)
    value = fmean(scorer.score(*pair)["rougeL"].fmeasure for pair in pairs)
    settings = f"case:lc|tok:{'char' if is_unspaced(references) else 'words'}|stem:no"
    return Score("rouge_l", 100 * value, f"nrefs:1|{settings}|rouge-score:{version('rouge-score')}")
