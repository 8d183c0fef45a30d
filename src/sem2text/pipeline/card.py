"""The README.md of a shipped model."""

from collections.abc import Mapping, Sequence
from typing import Any

from sem2text.mrs.checks import MAX_NODES
from sem2text.pipeline.score_tables import Row, headline_table, views_table

_SOURCES = {
    "redwoods-2025": (
        "The Redwoods treebank, as released with the 2025 English Resource Grammar\n"
        "(https://github.com/delph-in/erg). Its annotations are the work of the DELPH-IN Redwoods\n"
        "treebankers."
    ),
    "local": "[incr tsdb()] profiles supplied by whoever trained this model.",
}

_CARD = """\
# {name}

A realizer: it generates text from MRS, DMRS and EDS graphs. It has {parameters:,} parameters.
The workflow's `ship` target writes this card.

## Data

{source}

{splits}

## Training

    {command}

{steps:,} steps in {train_minutes:.1f} minutes, at {tokens_per_second:,.0f} tokens a second and in \
{peak_memory_mb:,.0f} MB of memory.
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


def model_card(
    name: str,
    corpus: Mapping[str, Any],
    command: str,
    counts: Mapping[str, Any],
    training: Mapping[str, Any],
    scores: Sequence[Row],
) -> str:
    return _CARD.format_map(
        {
            **training,
            "name": name,
            "source": _SOURCES[corpus["source"]],
            "splits": "\n".join(_split(split, corpus[split], counts[split]) for split in counts),
            "command": command,
            "signature": next(row["signature"] for row in scores if row["metric"] == "bleu"),
            "headline": headline_table(scores),
            "views": views_table(scores),
            "max_nodes": MAX_NODES,
        }
    )


def _split(split: str, profiles: Sequence[str], counts: Mapping[str, Any]) -> str:
    skipped = "; ".join(f"{cause}, {count:,}" for cause, count in counts["skipped"].items())
    return (
        f"- **{split}**: {counts['items']:,} items from {', '.join(profiles)}.\n"
        f"  Skipped: {skipped or 'none'}."
    )
