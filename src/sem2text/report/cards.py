"""The README.md of a shipped model."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from sem2text.drs import checks as drs_checks
from sem2text.errors import ModelError
from sem2text.explain.rendering import render
from sem2text.io import StrPath
from sem2text.mrs import checks as mrs_checks
from sem2text.report.definitions import Table
from sem2text.report.tables import Cells, Definitions, make_table, matching, read_scores

_ROLES = {"also": "Gold", "silver": "Silver", "pretrain_on": "Pretraining"}
_MARKDOWN = re.compile(r"[\\`*<\[&~]|\b_|_\b")  # within a word, an underscore marks nothing


def model_card(
    name: str,
    scores: StrPath,
    tables: Definitions,
    banks: Mapping[str, list[str]],
    drs_setup: Mapping[str, Any] | None,
    reranker: str | None = None,
    **facts: Any,
) -> str:
    """Fill card.md, which shows the `facts` and the model's scores.

    `banks` has the releases of each bank of DRSs that it learned from. `reranker` is the
    experiment that tuned its weights for `--rerank`.
    """
    published = read_scores(scores)
    own = published[published["experiment"] == name]
    signatures = matching(own, {"metric": "bleu"})["signature"].tolist()
    orders = "tau" in own["metric"].tolist()
    if not (signatures or orders):
        raise ModelError(f"{name} has no published scores to put on its card")
    if banks and not (orders or drs_setup):
        raise ModelError(f"{name} is a DRS generator; only realizers and ordering models can ship")
    shown = published[published["experiment"].isin(drs_setup["users"])] if drs_setup else own

    def table(key: str, *, required: bool = True) -> str:
        cells = make_table(Table.model_validate(tables[key]), shown)
        if required and not cells.has_scores:
            raise ModelError(f"{name} has no published scores for the table {key!r} of its card")
        return cells.markdown() if cells.has_scores else ""

    return render(
        "report/card.md",
        name=name,
        kind="ordering" if orders else "drs" if drs_setup else "mrs",
        system=own["system"].iloc[0],
        signatures=signatures,
        banks=banks,
        setup=drs_setup,
        other_corpora=_other_corpora(drs_setup) if drs_setup and drs_setup["data"] else "",
        reranked=_reranked(published[published["experiment"] == reranker]),
        table=table,
        listed=_listed,
        limits=drs_checks if orders or drs_setup else mrs_checks,
        **facts,
    )


def _reranked(scores: pd.DataFrame) -> list[tuple[str, str]]:
    """A reranker's BLEU on each input of the test set."""
    rows = matching(scores, {"split": "test", "subset": "all", "metric": "bleu"})
    return list(zip(rows["input"], rows["value"], strict=True))


def _other_corpora(setup: Mapping[str, Any]) -> str:
    """The table of what a realizer for DRSs learned from besides its own corpus, if anything."""
    data = setup["data"]
    uses = [(corpus, role) for key, role in _ROLES.items() for corpus in data[key]]
    if distil := data["distil"]:
        uses += [(corpus, f"Texts by `{distil['teacher']}`") for corpus in distil["corpora"]]
    lines = [(f"`{name}`", role, _listed(setup["corpora"][name]["train"])) for name, role in uses]
    frame = pd.DataFrame(lines, columns=["Corpus", "Use", "Train split"])
    return Cells(frame, labels=3, has_scores=False).markdown() if lines else ""


def _listed(files: Iterable[str]) -> str:
    """A user's names for files, as Markdown that shows them as they are."""
    return _MARKDOWN.sub(r"\\\g<0>", ", ".join(files))
