"""Prepares a training set of DRSs for the realizer: splits, aligns, counts and numbers it."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.chunks import collection_paused
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.discourse import has_stops
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic
from sem2text.lang.english import learn_articles
from sem2text.lang.lexicon import Lexicon, standard_lexicon
from sem2text.parquet import Row, read_batches
from sem2text.realizer.alignment import TOKEN, steps_of
from sem2text.realizer.drs.alignment import (
    Pair,
    claim_by_cooccurrence,
    claim_copies,
    learn_stems,
    translated_pair,
)
from sem2text.realizer.drs.checks import step_check
from sem2text.realizer.drs.sentences import as_read, pieces_for, with_sentences
from sem2text.realizer.drs.source import (
    IMPLIED,
    NEGATION,
    OPERATOR,
    VALUES,
    as_question,
    to_source,
    with_traits,
)
from sem2text.realizer.forms import AS_IS, COPY, Step
from sem2text.realizer.inflection import with_inflections
from sem2text.realizer.rendering import with_plain_article
from sem2text.realizer.settings import DrsPreparation
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import CONTENT, EXPECTED, Counts, Encoded
from sem2text.training.batching import COPIES
from sem2text.training.prepared import FULL, PRETRAINING, to_table, write_metadata

_CHUNK = 500
# The GMB's trees have these for numbers. The model is to copy them, and not to invent a number.
_PLACEHOLDERS = ("CARD_NUMBER", "TIME_NUMBER")
# The model is told of these, so that it need not take their style or their errors for the gold's.
_MARKED_ORIGINS = ("silver", "pretraining", "distilled")


@collection_paused()  # millions of tuples, which all stay
def prepare(train: StrPath, folder: StrPath, preparation: dict[str, Any], threads: int) -> None:
    """Align and number the sentences in memory, since the alignment learns from all of them."""
    settings = DrsPreparation(**preparation)
    rows = [row for batch in read_batches(train) for row in batch.to_pylist()]
    with ProcessPoolExecutor(threads) as pool:
        found = list(pool.map(partial(_pairs, settings), rows, chunksize=_CHUNK))
    tally = f"{sum(map(bool, found))} of {len(rows)} items kept; the rest are empty or too long"
    rows = [row for row, own in zip(rows, found, strict=True) for _ in own]
    pairs = [pair for own in found for pair in own]
    if not pairs:
        raise InputError(f"{train}: no sentence to train on ({tally})")
    claim_by_cooccurrence(pairs, is_english=settings.is_english)
    stems = learn_stems(pairs) if settings.translate else {}
    if stems:
        pairs = [translated_pair(pair, stems) for pair in pairs]
    lexicon = standard_lexicon().preferring(p.text for p in pairs) if settings.is_english else None
    sentences = [(pair.source, _steps(pair, settings, lexicon)) for pair in pairs]
    if settings.logic and lexicon:
        sentences = [_described(*sentence, lexicon) for sentence in sentences]

    counts = Counts()
    for sentence in sentences:
        counts.add(*sentence)
    articles = learn_articles(pair.text for pair in pairs) if settings.english_articles else {}
    vocabulary = counts.vocabulary(settings, articles, lexicon)
    vocabulary.stems = stems
    # The corpus has `unhappy` as a negation too, but leaving one out is the worst of errors.
    vocabulary.duties[f"box {NEGATION}"] = CONTENT
    if settings.logic:
        _insist_on_logic(vocabulary.duties, counts)
    with atomic(folder) as draft:
        draft.mkdir()
        table = to_table([vocabulary.encode(*sentence) for sentence in sentences], Encoded._fields)
        pq.write_table(table, draft / FULL, _CHUNK, compression="zstd")
        copies = {
            COPIES: pa.array([row.get(COPIES, 1) for row in rows], pa.int32()),
            PRETRAINING: [row.get("origin") == "pretraining" for row in rows],
        }
        write_metadata(draft, vocabulary, settings, copies)
    sizes = f"{len(vocabulary.features)} features, {len(vocabulary.forms)} forms"
    print(f"{tally}; {len(pairs)} sentences, {sizes}", file=sys.stderr)


def _pairs(settings: DrsPreparation, row: Row) -> list[Pair]:
    """The row's sentences, with their copied words claimed."""
    if not row["drs"]:
        return []

    def fits(text: str) -> bool:
        return 0 < len(TOKEN.findall(text)) <= settings.max_steps

    drs = in_pmb_terms(as_read(settings, DRS.from_json(row["drs"])))[0]
    pieces = pieces_for(settings, drs)
    sentences = with_sentences(pieces, row["text"]) if len(pieces) > 1 else []
    if not sentences and not has_stops(drs):
        sentences = [(drs, row["text"])]
    sentences = [(piece, text) for piece, text in sentences if fits(text)]
    origin = row.get("origin")
    traits = (f"origin:{origin}",) if origin in _MARKED_ORIGINS else ()
    sources = [(to_source(drs, settings, traits), text) for drs, text in sentences]
    lexicon = standard_lexicon() if settings.logic else None
    return [Pair(own, text, claim_copies(own.nodes, text, lexicon)) for own, text in sources]


def _described(source: Source, steps: list[Step], lexicon: Lexicon) -> tuple[Source, list[Step]]:
    """Tell the model of a question, and of a text that says more or less than its DRS.

    A corpus leaves `never` and the mood of a question out of its DRSs. Generation shows neither
    trait, and so gets statements that keep to their DRS.
    """
    if any(step.form.literal == "?" for step in steps):
        source = as_question(source)
    failed = {fault.check for fault in step_check(source, lexicon).faults(steps)}
    return with_traits(source, [f"trait:fails {check}" for check in sorted(failed)]), steps


def _insist_on_logic(duties: dict[str, int], counts: Counts) -> None:
    """Make every operator and value a content node, however often the corpus leaves it out."""
    for word_class, kind, _ in sorted(counts.kinds):
        if word_class in (OPERATOR, *VALUES):
            duties[word_class] = CONTENT
            duties[kind] = EXPECTED if kind.endswith(IMPLIED) else CONTENT


def _steps(pair: Pair, settings: DrsPreparation, lexicon: Lexicon | None) -> list[Step]:
    nodes = pair.source.nodes
    steps = [
        step._replace(form=COPY, case=AS_IS) if nodes[step.node].stem in _PLACEHOLDERS else step
        for step in steps_of(nodes, pair.text, pair.claims)
    ]
    if settings.english_articles:
        steps = [with_plain_article(nodes[step.node], step) for step in steps]
    return with_inflections(nodes, steps, lexicon) if lexicon else steps
