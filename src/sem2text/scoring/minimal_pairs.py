"""Whether a generator's English changes as it should when its DRS or MRS is edited."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import pyarrow.parquet as pq

from sem2text.drs.arranging import scramble
from sem2text.drs.structure import DRS
from sem2text.errors import InputError, ModelError
from sem2text.formalisms import DRSS, MRSS, Formalism
from sem2text.generation import Generation
from sem2text.io import StrPath
from sem2text.mrs.graph import Graph
from sem2text.parquet import Row, read_batches
from sem2text.scoring.metrics import Score, normalized
from sem2text.scoring.pairs import Pair, conditions_of, operators
from sem2text.scoring.pairs.mrs_edits import EDITS, mrs_pairs
from sem2text.scoring.pairs.names import NAME, UNSEEN_NAMES, name_pairs, names_of
from sem2text.scoring.pairs.negation import (
    ADDED,
    NO_ADVERB,
    REMOVED,
    adverb_pairs,
    negation_pairs,
    style_of,
)
from sem2text.scoring.pairs.numbers import NUMBER, UNSEEN_NUMBERS, number_pairs, numbers_by_sort
from sem2text.scoring.pairs.tense import TENSE, tense_pairs
from sem2text.scoring.pairs.values import (
    AMOUNT_EDITS,
    TIME_EDITS,
    amount_pair,
    exact_amount,
    time_pair,
)
from sem2text.scoring.tables import Subset, write_subsets

CHANGES = (ADDED, REMOVED, TENSE, NUMBER, NAME)
UNSEEN = (UNSEEN_NAMES, UNSEEN_NUMBERS)
LOGIC = (*operators.EDITS, *AMOUNT_EDITS, *TIME_EDITS, NO_ADVERB)
_MOST_PAIRS = 100  # of each kind in `LOGIC` that has DRSs of its own
_ROUNDS = 4  # how often one example can serve one kind
_CHANGES = (*CHANGES, *EDITS)  # of either formalism
_SUBSETS: dict[str, tuple[str, ...]] = {kind: (kind,) for kind in _CHANGES} | {"all": _CHANGES}
_SUBSETS |= {kind: (kind,) for kind in UNSEEN} | {"unseen": UNSEEN}
_SUBSETS |= {kind: (kind,) for kind in LOGIC} | {"logic and values": LOGIC}


def build_pairs(examples: Sequence[Row]) -> Iterator[tuple[Row, Pair]]:
    """Each example's pairs, from its DRS alone. An edit is spelt as the rest of its file is."""
    for _, members in groupby((row for row in examples if row["drs"]), itemgetter("profile")):
        rows = list(members)
        drss = [DRS.from_json(row["drs"]) for row in rows]
        style, names, numbers = style_of(drss), names_of(drss), numbers_by_sort(drss)
        has_tsu = any(c.name == "TSU" for drs in drss for c in conditions_of(drs))
        for row, drs in zip(rows, drss, strict=True):
            rng = random.Random(f"pairs {row['id']}")
            negations = list(negation_pairs(drs, style))
            pairs = [
                *negations,
                *adverb_pairs(negations, row["text"]),
                *tense_pairs(drs, rng, has_tsu=has_tsu),
                *number_pairs(drs, rng, numbers),
                *name_pairs(drs, rng, names),
            ]
            yield from ((row, pair) for pair in pairs)


def logic_pairs(examples: Sequence[Row]) -> Iterator[tuple[Row, Pair]]:
    """Pairs for operators, swapped roles and values, from a fixed sample of the examples."""
    rows = [(row, DRS.from_json(row["drs"])) for row in examples if row["drs"]]
    random.Random("pairs").shuffle(rows)
    amounts = [(row, drs, amount) for row, drs in rows if (amount := exact_amount(drs))]
    clauses = [
        (row, clause)
        for row, drs in rows
        if (clause := operators.simple_clause(drs, *normalized([row["text"]])))
    ]
    stock = operators.Stock.of([clause for _, clause in clauses])

    def candidates(kind: str) -> Iterator[tuple[Row, Pair | None]]:
        rng = random.Random(kind)
        if kind in AMOUNT_EDITS:
            return ((row, amount_pair(kind, drs, c, rng)) for row, drs, c in amounts * _ROUNDS)
        if kind in TIME_EDITS:
            return ((row, time_pair(kind, clause, rng)) for row, clause in clauses * _ROUNDS)
        return (
            (row, operators.operator_pair(kind, clause, stock, rng))
            for row, clause in clauses * _ROUNDS
        )

    def distinct(kind: str) -> Iterator[tuple[Row, Pair]]:
        seen = set()
        for row, pair in candidates(kind):
            if pair and (key := pair.after.graph.to_json()) not in seen:
                seen.add(key)
                yield row, pair

    for kind in (*operators.EDITS, *AMOUNT_EDITS, *TIME_EDITS):
        yield from islice(distinct(kind), _MOST_PAIRS)


class Verdict(NamedTuple):
    kind: str
    id: int  # of the example
    reference: str
    before: str  # the output for the example's graph
    after: str  # and for the edited one
    graph: DRS | Graph  # the edited one
    fault: str | None
    accepts_reference: bool | None  # in place of `before`; None if it says another DRS
    is_warned: bool = False  # whether each text at fault has a warning or an error

    @property
    def drs(self) -> DRS | Graph:
        """The released name of `graph`."""
        return self.graph

    def __str__(self) -> str:
        return f"{self.kind}, item {self.id}: {self.before!r} -> {self.after!r}; {self.fault}"


def write_accuracies(
    verdicts: Sequence[Verdict], model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write each subset's `accuracy`, and `references_accepted` to show how fair the judge is.

    Where pairs fail, `failures_warned` is the share of them whose wrong texts all have a warning.
    """
    write_subsets(_subsets(verdicts), model, output, {**labels, "input": "minimal pairs"})


def failing_pairs(model: StrPath, examples: StrPath) -> list[Verdict]:
    """The pairs that a model, given by name or folder, fails. Each prints as both its texts."""
    from sem2text.api import DRSModel, load  # this public name keeps it below its layer

    loaded, formalism = load(model), _formalism_of(examples)
    if loaded.formalism is not formalism:
        raise ModelError(
            f"{model}: these minimal pairs need a model that generates from {formalism.description}"
        )
    generate = loaded.generate_drss if isinstance(loaded, DRSModel) else loaded.generate_graphs
    return [verdict for verdict in judge_pairs(generate, examples) if verdict.fault]


def judge_pairs(
    generate: Callable[[list[Any]], Sequence[Generation]], examples: StrPath
) -> list[Verdict]:
    """The verdicts on all the minimal pairs of a table of examples."""
    formalism = _formalism_of(examples)
    batches = read_batches(examples, ["id", "profile", "text", formalism.column])
    rows = [row for batch in batches for row in batch.to_pylist()]
    pairs = [*build_pairs(rows), *logic_pairs(rows)] if formalism is DRSS else list(mrs_pairs(rows))
    if not pairs:
        raise InputError(
            f"{examples}: no edit applies to any item; minimal pairs need PMB DRSs or ERG MRSs"
        )
    return verdicts_on(pairs, generate)


def verdicts_on(
    pairs: Sequence[tuple[Row, Pair]], generate: Callable[[list[Any]], Sequence[Generation]]
) -> list[Verdict]:
    """Generate both sides of every pair, and judge them.

    Both outputs of a change must be right. An unseen value need only come out in its own.
    """
    inputs = {
        side.graph.to_json(): (side.graph, f"1 {row['id']}")
        for row, pair in pairs
        for side in (pair.before, pair.after)
    }
    results = generate([_scrambled(graph, seed) for graph, seed in inputs.values()])
    texts = dict(zip(inputs, normalized([result.text for result in results]), strict=True))
    warned = {key for key, r in zip(inputs, results, strict=True) if r.warnings or r.error}
    verdicts = []
    for row, (kind, old, new, is_rewritten) in pairs:
        first, second = old.graph.to_json(), new.graph.to_json()
        before, after = texts[first], texts[second]
        faults = {}
        if not (after and new.accepts(after)):
            faults[second] = f"the second should have {new.wanted}"
        if kind not in UNSEEN and not (before and old.accepts(before)):
            faults[first] = f"the first should have {old.wanted}"
        if after == before and not faults and kind != NO_ADVERB:
            faults[second] = f"the second should differ, and have {new.wanted}"
        fault = next(iter(faults.values()), None)
        is_fair = None if is_rewritten else old.accepts(*normalized([row["text"]]))
        is_warned = bool(faults) and warned.issuperset(faults)
        verdicts.append(
            Verdict(
                kind, row["id"], row["text"], before, after, new.graph, fault, is_fair, is_warned
            )
        )
    return verdicts


def _formalism_of(examples: StrPath) -> Formalism:
    return DRSS if DRSS.column in pq.read_schema(examples).names else MRSS


def _scrambled(graph: DRS | Graph, seed: str) -> DRS | Graph:
    """The examples have their MRSs scrambled already."""
    return graph if isinstance(graph, Graph) else scramble(graph, seed)[0]


def _subsets(verdicts: Sequence[Verdict]) -> Iterator[Subset]:
    for name, kinds in _SUBSETS.items():
        if members := [verdict for verdict in verdicts if verdict.kind in kinds]:
            values = {"accuracy": 100 * sum(not v.fault for v in members) / len(members)}
            fair = [verdict.accepts_reference for verdict in members]
            if None not in fair:
                values["references_accepted"] = 100 * fair.count(True) / len(fair)
            if warned := [verdict.is_warned for verdict in members if verdict.fault]:
                values["failures_warned"] = 100 * sum(warned) / len(warned)
            scores = [Score(key, value, "judge:automatic") for key, value in values.items()]
            failed = sum(not (verdict.before and verdict.after) for verdict in members)
            yield Subset(name, len(members), failed, scores)
