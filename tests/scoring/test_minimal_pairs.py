from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.drs.arranging import canonical_orders, renumber, reorder
from sem2text.drs.checks import check
from sem2text.drs.reading import read_item, read_with_texts
from sem2text.drs.structure import constant_text
from sem2text.errors import InputError
from sem2text.generation import Generation
from sem2text.io import write_json
from sem2text.model_folder import write_description
from sem2text.parquet import DRS_EXAMPLES
from sem2text.pipeline.generating import score_minimal_pairs
from sem2text.scoring import minimal_pairs
from sem2text.scoring.minimal_pairs import CHANGES, LOGIC, build_pairs
from sem2text.scoring.pairs import conditions_of
from sem2text.systems import find_system

ADA = 'female.n.02 Name "Ada"'
FED = "time.n.08 TPR now feed.v.01 Agent -2 Time -1 Recipient +1 otter.n.01 Quantity 3"
BO = 'female.n.02 Name "Bo" NEGATION <1 ' + FED.replace("TPR", "TSU").replace(" 3", " 12")


def rows_of(*texts):
    drss = (read_item(text, "an example").drs.to_json() for text in texts)
    return [
        {"id": i, "profile": "a", "text": "Ada fed three otters.", "drs": drs}
        for i, drs in enumerate(drss)
    ]


def meaning(drs):
    return renumber(reorder(drs, canonical_orders(drs)))


def edits_of(text, *others):
    return {
        p.kind: p.after.graph for row, p in build_pairs(rows_of(text, *others)) if not row["id"]
    }


@pytest.mark.parametrize(
    "negated",
    [
        f"{ADA} NEGATION <1 {FED}",
        f"{ADA} NEGATION <1 POSSIBILITY <1 dive.v.01 Agent -1",
        f"{ADA} dive.v.01 Agent -1 Time +1 time.n.08 EQU now RESULT <1 male.n.02 NEGATION <1 {FED}",
    ],
)
def test_negation_goes_where_sbn_has_it(negated):
    plain = negated.replace("NEGATION <1 ", "")
    assert meaning(edits_of(plain)["negation added"]) == meaning(read_item(negated, "").drs)
    assert meaning(edits_of(negated)["negation removed"]) == meaning(read_item(plain, "").drs)


def test_edits_are_spelt_as_in_the_old_clauses():
    subject = 'b9 REF x1\nb9 Name x1 "ada"\nb9 female "n.02" x1\n'
    tense = 'b1 REF t1\nb1 TPR t1 "now"\nb1 time "n.08" t1\n'
    verb = 'b2 REF e1\nb2 Time e1 t1\nb2 Agent e1 x1\nb2 put "v.01" e1\n'
    negated = f"{subject}{tense}b1 NOT b2\n{verb}"
    edits = edits_of(subject + tense + verb.replace("b2", "b1"), negated)
    assert meaning(edits["negation added"]) == meaning(read_item(negated, "").drs)
    assert ("TPR", ('"now"', "t1")) in [c[1:3] for c in conditions_of(edits["tense"])]
    (name,) = (c.arguments[1] for c in conditions_of(edits["unseen names"]) if c.name == "Name")
    assert name.islower()


def test_a_universal_keeps_its_negations():
    kinds = edits_of(f"NEGATION <1 person.n.01 NEGATION <1 {FED}")
    assert set(kinds) == {"tense", "unseen numbers"}


def say(drs, deaf_to=""):
    """A generator for the DRSs above, which may ignore one kind of condition."""
    values = {"Name": '"Ada"', "Quantity": '"3"'}
    values |= {
        c.name: c.arguments[-1:] and c.arguments[-1]
        for c in conditions_of(drs)
        if c.name not in deaf_to
    }
    auxiliary = "will" if "TSU" in values else "does" if "EQU" in values else "did"
    name, count = (constant_text(values[role]) for role in ("Name", "Quantity"))
    return Generation(f"{name} {auxiliary}{' not' * ('NEGATION' in values)} feed {count} otters.")


@pytest.mark.parametrize(
    ("deaf_to", "failing"),
    [
        ("", set()),
        ("NEGATION", {"negation added", "negation removed", "all"}),
        ("TSU EQU", {"tense", "all"}),
        ("Name", {"name", "all", "unseen names", "unseen"}),
        ("Quantity", {"number", "all", "unseen numbers", "unseen"}),
    ],
)
def test_a_generator_fails_where_it_ignores_the_edit(tmp_path, monkeypatch, deaf_to, failing):
    def generate(drss, search, nbest=1):
        stored = [c.name for c in conditions_of(read_item(BO, "").drs)]
        assert stored not in [[c.name for c in conditions_of(drs)] for drs in drss]
        return [say(drs, deaf_to) for drs in drss]

    load = find_system("realizer", "drs").load
    monkeypatch.setattr(load, lambda *_: SimpleNamespace(generate=generate))
    write_description(tmp_path, generator="realizer", input="drs")
    examples, output = tmp_path / "dev.parquet", tmp_path / "scores.parquet"
    pq.write_table(pa.Table.from_pylist(rows_of(f"{ADA} {FED}", BO), DRS_EXAMPLES), examples)
    write_json(tmp_path / "training.json", {"train_minutes": 1, "hardware": "abacus"})
    score_minimal_pairs(load, tmp_path, examples, output, {"experiment": "toy"}, 1)
    rows = [row for row in pq.read_table(output).to_pylist() if row["metric"] == "accuracy"]
    rows = [row for row in rows if row["subset"] not in (*LOGIC, "logic and values")]
    assert {row["subset"]: row["items"] for row in rows} == {
        "negation added": 1,
        "negation removed": 1,
        "tense": 2,
        "number": 2,
        "name": 2,
        "all": 8,
        "unseen names": 2,
        "unseen numbers": 6,
        "unseen": 8,
    }
    assert {row["subset"] for row in rows if row["value"] < 100} == failing
    kinds = {verdict.kind for verdict in minimal_pairs.failing_pairs(tmp_path, examples)}
    assert kinds - {*LOGIC} == failing - {"all", "unseen"}


def test_an_empty_output_fails_and_a_split_without_pairs_is_refused(tmp_path):
    def judged(text):
        pq.write_table(pa.Table.from_pylist(rows_of(text), DRS_EXAMPLES), tmp_path / "dev.parquet")
        return minimal_pairs.judge_pairs(
            lambda drss: [Generation(error="too large")] * len(drss), tmp_path / "dev.parquet"
        )

    assert all(verdict.fault for verdict in judged(BO))
    with pytest.raises(InputError, match=r"dev\.parquet: no edit applies"):
        judged("otter.n.01")


@pytest.mark.parametrize(
    "files",
    [
        ("pmb-4.0.0-sbn/dev.0", "pmb-4.0.0-sbn/dev.1"),
        ("pmb-2.2.0/dev.txt", "pmb-2.2.0/dev.txt.raw"),
    ],
)
def test_real_references_pass_for_their_own_drs_and_fail_for_the_edited_one(mirror, files):
    items = islice(read_with_texts(*(mirror / name for name in files)), 400)
    rows = [
        {"id": i, "profile": "", "text": item.text, "drs": item.drs.to_json()}
        for i, item in enumerate(items)
    ]
    pairs, own, edited = Counter(), Counter(), Counter()
    for row, (kind, before, after, _) in build_pairs(rows):
        check(after.graph)
        pairs[kind] += 1
        own[kind] += before.accepts(row["text"])
        edited[kind] += after.accepts(row["text"])
    for kind in CHANGES:
        assert own[kind] > 0.9 * pairs[kind] > 10, kind
        assert edited[kind] < 0.05 * pairs[kind], kind
