"""The README.md of a shipped realizer for DRSs."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from sem2text.drs import checks
from sem2text.errors import ModelError
from sem2text.pipeline.corpus_entries import DOWNLOADS, Entry, holds_drss
from sem2text.report.card import (
    TREEBANK_CREDITS,
    credit_meaning_bank,
    describe_effort,
    describe_splits,
)
from sem2text.report.score_tables import TEXT_METRICS, Row, markdown_table

_ROLES = {"also": "Gold", "silver": "Silver", "pretrain_on": "Pretraining"}
_ORIGINS = {
    "gold": "gold",
    "silver": "silver",
    "swapped": "made by swapping words",
    "distilled": "with a teacher's text",
    "pretraining": "for pretraining",
}

_CARD = """\
# {name}

A realizer: it generates text from DRSs, and was trained on `{order}` input. It has \
{parameters:,} parameters.
The workflow's `ship` target writes this card.

## Data

{credits}

Its own corpus is `{corpus}`:

{data}

## Training

    {command}

{effort}
Hardware: {hardware}.

## Scores

A `scrambled` DRS was stripped of its spans, shuffled and given new variable names. A `stored` one
keeps the corpus's order of conditions, which reveals that of the words. An item that fails counts
as empty output. "Said once" is the share of outputs that say every content node exactly once.
BLEU is sacrebleu's, `{signature}`. Every row is of these weights.

{tables}

## Limits

- It knows the language, annotation schemes and domains of its training data only.
- No grammar checks its output, which can be ungrammatical or differ in meaning from the DRS.
  `sem2text generate --json` flags the conditions that were left out or said twice.
- It guesses what a DRS leaves open, such as voice, number, articles and some word order.
- It generates a long DRS piece by piece, so a document reads less well than a sentence.
- It refuses a box of more than {limits.MAX_CONDITIONS:,} conditions, a DRS of more than \
{limits.MAX_NODES:,} tree nodes, boxes
  nested more than {limits.MAX_DEPTH:,} deep, and a single discourse segment that is too large.
"""

_PAIRS = """\
On minimal pairs, the share of edits to a DRS that its text follows, by an automatic judge:

{table}"""


def drs_model_card(
    name: str,
    setup: Mapping[str, Any],
    command: str,
    counts: Mapping[str, Any],
    training: Mapping[str, Any],
    scores: Sequence[Row],
    training_set: Mapping[str, Any] | None,
) -> str:
    """`setup` is that of `dependencies.drs_setup`. `scores` are all that are published."""
    rows = [row for row in scores if row["experiment"] in setup["users"]]
    signatures = [r["signature"] for r in rows if (r["experiment"], r["metric"]) == (name, "bleu")]
    if not signatures:
        raise ModelError(f"{name} has no published scores to put on its card")
    data = describe_splits(setup["corpora"][setup["corpus"]], counts)
    if training_set:
        data += f"\n\n{_describe_training_set(setup, training_set)}"
    tables = [_text_table(rows)]
    if pairs := [row for row in rows if row["metric"] == "accuracy"]:
        tables.append(_PAIRS.format(table=_pairs_table(pairs)))
    return _CARD.format(
        **training,
        name=name,
        order=setup["order"],
        credits="\n\n".join(_credits(setup["corpora"].values())),
        corpus=setup["corpus"],
        data=data,
        command=command,
        effort=describe_effort(training, "tokens"),
        signature=signatures[0],
        tables="\n\n".join(tables),
        limits=checks,
    )


def _credits(corpora: Collection[Entry]) -> list[str]:
    """One for each bank, with all its releases."""
    treebanks = {corpus["source"] for corpus in corpora if not holds_drss(corpus)}
    releases = {name for corpus in corpora if holds_drss(corpus) for name in _releases(corpus)}
    banks = groupby(sorted(releases), lambda name: name.partition("-")[0])
    return [
        *(credit_meaning_bank(*names) for _, names in banks),
        *(TREEBANK_CREDITS[source] for source in sorted(treebanks)),
    ]


def _releases(corpus: Entry) -> list[str]:
    """A public corpus may list the files of any release."""
    if corpus["source"] == "local":
        return ["local"]
    paths = (PurePosixPath(part["path"]) for part in corpus["parts"]["train"])
    return [path.relative_to(DOWNLOADS).parts[0] for path in paths]


def _describe_training_set(setup: Mapping[str, Any], counts: Mapping[str, Any]) -> str:
    data = setup["data"]
    uses = [(corpus, role) for key, role in _ROLES.items() for corpus in data[key]]
    if distil := data["distil"]:
        uses += [(corpus, f"Texts by `{distil['teacher']}`") for corpus in distil["corpora"]]
    lines = [
        [f"`{corpus}`", role, ", ".join(setup["corpora"][corpus]["train"])] for corpus, role in uses
    ]
    sizes = ", ".join(f"{counts[key]:,} {kind}" for key, kind in _ORIGINS.items() if counts[key])
    held_out = ", ".join(f"`{corpus}` {split}" for corpus, split in setup["held_out"])
    summary = f"Items in its training set: {sizes}.\nNone has a text of {held_out}."
    if not lines:
        return summary
    table = markdown_table(["Corpus", "Use", "Train split"], lines, labels=3)
    return f"It also learned from these:\n\n{table}\n\n{summary}"


def _text_table(rows: Sequence[Row]) -> str:
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in rows:
        if row["metric"] in TEXT_METRICS and row["subset"] == "all":
            lines.setdefault(_labels(row, "input"), {})[row["metric"]] = row["value"]
    return markdown_table(
        ["Experiment", "Corpus", "Split", "Input", "Items", "Failed", *TEXT_METRICS.values()],
        [[*key, *(values.get(m, "") for m in TEXT_METRICS)] for key, values in lines.items()],
        labels=4,
    )


def _pairs_table(rows: Sequence[Row]) -> str:
    return markdown_table(
        ["Experiment", "Corpus", "Split", "Edit", "Pairs", "Failed", "Followed %"],
        [[*_labels(row, "subset"), row["value"]] for row in rows],
        labels=4,
    )


def _labels(row: Row, column: str) -> tuple[str, ...]:
    sizes = (f"{int(row[key]):,}" for key in ("items", "failed"))
    return (f"`{row['experiment']}`", row["corpus"], row["split"], row[column], *sizes)
