"""Whether a DRS generator's English changes as it should when the DRS is edited."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import pyarrow.parquet as pq
import torch

from sem2text.api import Model, load
from sem2text.drs.arranging import scramble
from sem2text.drs.structure import DRS
from sem2text.errors import InputError, ModelError
from sem2text.generation import Generation
from sem2text.io import StrPath
from sem2text.scoring.metrics import Score, normalized
from sem2text.scoring.pairs.building import CHANGES, UNSEEN, build_pairs
from sem2text.scoring.rows import Subset, write_subsets

_SUBSETS: dict[str, tuple[str, ...]] = {kind: (kind,) for kind in CHANGES} | {"all": CHANGES}
_SUBSETS |= {kind: (kind,) for kind in UNSEEN} | {"unseen": UNSEEN}


class Verdict(NamedTuple):
    kind: str
    id: int  # of the example
    reference: str
    before: str  # the output for the example's DRS
    after: str  # and for the edited one
    drs: DRS  # the edited one
    fault: str | None
    accepts_reference: bool  # whether the reference would pass in place of `before`

    def __str__(self) -> str:
        return f"{self.kind}, item {self.id}: {self.before!r} -> {self.after!r}; {self.fault}"


def score_minimal_pairs(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    labels: Mapping[str, str],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write each subset's `accuracy`, and `references_accepted` to show how fair the judge is."""
    torch.set_num_threads(threads)
    verdicts = judge_pairs(_generator(model, device), examples)
    write_subsets(_subsets(verdicts), model, output, {**labels, "input": "minimal pairs"})


def failing_pairs(model: StrPath, examples: StrPath) -> list[Verdict]:
    """`model` is a name or a folder. Print a verdict to see both texts and what was wanted."""
    return [verdict for verdict in judge_pairs(_generator(model), examples) if verdict.fault]


def judge_pairs(
    generate: Callable[[list[DRS]], Sequence[Generation]], examples: StrPath
) -> list[Verdict]:
    """Both outputs of a change must be right. An unseen value need only come out in its own."""
    pairs = list(build_pairs(pq.read_table(examples).to_pylist()))
    if not pairs:
        raise InputError(f"{examples}: no edit applies to any item; minimal pairs need PMB DRSs")
    inputs = {
        side.drs.to_json(): (side.drs, f"1 {row['id']}")
        for row, pair in pairs
        for side in (pair.before, pair.after)
    }
    results = generate([scramble(drs, seed)[0] for drs, seed in inputs.values()])
    texts = dict(zip(inputs, normalized([result.text for result in results]), strict=True))
    verdicts = []
    for row, (kind, old, new) in pairs:
        before, after = texts[old.drs.to_json()], texts[new.drs.to_json()]
        fault = None
        if not (after and new.accepts(after)) or after == before:
            fault = f"the second should have {new.wanted}"
        elif kind not in UNSEEN and not (before and old.accepts(before)):
            fault = f"the first should have {old.wanted}"
        is_fair = old.accepts(*normalized([row["text"]]))
        verdicts.append(
            Verdict(kind, row["id"], row["text"], before, after, new.drs, fault, is_fair)
        )
    return verdicts


def _generator(model: StrPath, device: str = "cpu") -> Callable[[list[DRS]], Sequence[Generation]]:
    loaded = load(model, device=device)
    if isinstance(loaded, Model):
        raise ModelError(f"{model}: minimal pairs need a model that generates from DRSs")
    return loaded.generate_drss


def _subsets(verdicts: Sequence[Verdict]) -> Iterator[Subset]:
    for name, kinds in _SUBSETS.items():
        if members := [verdict for verdict in verdicts if verdict.kind in kinds]:
            counts = {
                "accuracy": sum(not verdict.fault for verdict in members),
                "references_accepted": sum(verdict.accepts_reference for verdict in members),
            }
            scores = [
                Score(key, 100 * n / len(members), "judge:automatic") for key, n in counts.items()
            ]
            failed = sum(not (verdict.before and verdict.after) for verdict in members)
            yield Subset(name, len(members), failed, scores)
