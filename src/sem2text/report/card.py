"""The README.md of a shipped model."""

from collections.abc import Mapping, Sequence
from typing import Any

from sem2text.drs import checks as drs_checks
from sem2text.errors import ModelError
from sem2text.mrs.checks import MAX_NODES
from sem2text.report.ordering_tables import splits_table
from sem2text.report.score_tables import (
    DRS_SYSTEMS,
    ORDERING_SYSTEMS,
    Row,
    headline_table,
    views_table,
)

TREEBANK_CREDITS = {
    "redwoods-2025": (
        "The Redwoods treebank, as released with the 2025 English Resource Grammar\n"
        "(https://github.com/delph-in/erg). Its annotations are the work of the DELPH-IN Redwoods\n"
        "treebankers."
    ),
    "local": "A treebank supplied by whoever trained this model.",
}
_MEANING_BANKS = {
    "pmb": (
        "The Parallel Meaning Bank (`{source}`, https://pmb.let.rug.nl). Its annotations are the\n"
        "work of the PMB team at the University of Groningen."
    ),
    "gmb": (
        "The Groningen Meaning Bank (`{source}`, https://gmb.let.rug.nl). Its annotations are the\n"
        "work of the GMB team at the University of Groningen."
    ),
    "drs": "The synthetic sample that comes with sem2text.",
    "local": "DRS files supplied by whoever trained this model.",
}

_EFFORT = """\
{steps:,} steps in {train_minutes:.1f} minutes, at {tokens_per_second:,.0f} {unit} a second and in \
{peak_memory_mb:,.0f} MB of memory."""

_OWN_SET = """

It was trained on {gold:,} items of that train split, and on {silver:,} sentences parsed by ACE."""

_REALIZER = """\
# {name}

A realizer: it generates text from MRS, DMRS and EDS graphs. It has {parameters:,} parameters.
The workflow's `ship` target writes this card.

## Data

{source}

{splits}

## Training

    {command}

{effort}
Hardware: {hardware}.

## Scores

Every test graph was stripped of its spans, shuffled and given new variable names. An item that
fails counts as empty output. "Said once" is the share of outputs that say every content node
exactly once. BLEU is sacrebleu's, `{signature}`.

{headline}

By what the input holds (`-bare` graphs have no properties such as tense and number):

{views}

## Limits

- It knows the grammar, language and domains of its training data only.
- No grammar checks its output, which can be ungrammatical or differ in meaning from the graph.
  `sem2text generate --json` flags the content nodes that were left out or said twice.
- It guesses what a graph leaves open: some word order and punctuation, and missing properties.
- Graphs of more than {max_nodes:,} nodes are refused.
"""

_ORDERING = """\
# {name}

An ordering model, {system} of Liu, Cohen and Lapata (2021): it puts the conditions of each box of
a DRS in the order that its training data has. It has {parameters:,} parameters, and
`sem2text order` runs it. The workflow's `ship` target writes this card.

## Data

{source}

{splits}

## Training

    {command}

{effort}
Hardware: {hardware}.

## Scores

Every DRS was stripped of its spans, shuffled and given new variable names. "Position" is the share
of conditions that return to their stored place, "Box" the share of boxes where all do, and "Tau"
the mean of Kendall's tau over boxes. The columns marked 2+ leave out boxes of one condition.

{table}

## Limits

- It knows the language, annotation scheme and text lengths of its training data only. It orders
  DRSs of other kinds too, but these scores say nothing about how well.
- It moves conditions within their own box only, and keeps the order of discourse segments.
- A DRS does not say whether its text was active or passive, or where an adverb stood, so the
  order is a likely one, and not always the original.
- It refuses a box of more than {limits.MAX_CONDITIONS:,} conditions, a DRS of more than \
{limits.MAX_NODES:,} tree nodes, and
  boxes nested more than {limits.MAX_DEPTH:,} deep.
"""


def model_card(
    name: str,
    corpus: Mapping[str, Any],
    command: str,
    counts: Mapping[str, Any],
    training: Mapping[str, Any],
    scores: Sequence[Row],
    training_set: Mapping[str, Any] | None = None,
) -> str:
    """`scores` are the model's own, and tell which kind of model it is."""
    if not scores:
        raise ModelError(f"{name} has no published scores to put on its card")
    system, source = scores[0]["system"], corpus["source"]
    facts = {
        **training,
        "name": name,
        "splits": describe_splits(corpus, counts),
        "command": command,
    }
    if training_set:
        facts["splits"] += _OWN_SET.format(**training_set)
    if system in ORDERING_SYSTEMS:
        is_counted = system == "Counting"
        return _ORDERING.format(
            **facts,
            system=system,
            source=credit_meaning_bank(source),
            effort="One pass." if is_counted else describe_effort(training, "conditions"),
            table=splits_table(scores),
            limits=drs_checks,
        )
    if system in DRS_SYSTEMS:
        raise ModelError(f"{name} is a DRS generator; only realizers and ordering models can ship")
    return _REALIZER.format(
        **facts,
        source=TREEBANK_CREDITS[source],
        effort=describe_effort(training, "tokens"),
        signature=next(row["signature"] for row in scores if row["metric"] == "bleu"),
        headline=headline_table(scores),
        views=views_table(scores),
        max_nodes=MAX_NODES,
    )


def credit_meaning_bank(*releases: str) -> str:
    """They are releases of one bank, such as `pmb-2.2.0` and `pmb-5.1.0`."""
    return _MEANING_BANKS[releases[0].partition("-")[0]].format(source="`, `".join(releases))


def describe_effort(training: Mapping[str, Any], unit: str) -> str:
    return _EFFORT.format(**training, unit=unit)


def describe_splits(corpus: Mapping[str, Any], counts: Mapping[str, Any]) -> str:
    return "\n".join(_split(split, corpus[split], counts[split]) for split in counts)


def _split(split: str, profiles: Sequence[str], counts: Mapping[str, Any]) -> str:
    skipped = "; ".join(f"{cause}, {count:,}" for cause, count in counts["skipped"].items())
    return (
        f"- **{split}**: {counts['items']:,} items from {', '.join(profiles)}.\n"
        f"  Skipped: {skipped or 'none'}."
    )
