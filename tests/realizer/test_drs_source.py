from itertools import islice

import pytest

from sem2text.drs.arranging import scramble
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.reading import read_file, read_item, read_with_texts
from sem2text.drs.structure import condition_id
from sem2text.realizer.alignment import overlaps, steps_of
from sem2text.realizer.drs.alignment import (
    Pair,
    claim_by_cooccurrence,
    claim_copies,
    copied_words,
    learn_stems,
    translated,
)
from sem2text.realizer.drs.sentences import pieces_for, with_sentences
from sem2text.realizer.drs.source import to_source
from sem2text.realizer.rendering import render
from sem2text.realizer.settings import DrsPreparation

PLAIN, STORED = DrsPreparation(), DrsPreparation(order="stored")


def drs_of(text):
    return read_item(text, "item", None).drs


def seen(source):
    """All that the network gets."""
    nodes = [node._replace(id="", span=None, place=0) for node in source.nodes]
    return source._replace(nodes=[node._replace(features=sorted(node.features)) for node in nodes])


def pair_of(drs, text, settings=PLAIN):
    source = to_source(drs, settings)
    return Pair(source, text, claim_copies(source.nodes, text))


@pytest.mark.parametrize(
    "path",
    [
        "pmb-2.2.0/dev.txt",
        "pmb-4.0.0-clf/dev.txt",
        "pmb-5.1.0/en/dev/standard.sbn",
        "gmb-sentences/dev.input",
        "gmb-sample/boxes.xml",
    ],
)
def test_neither_order_nor_names_reach_the_model(mirror, path):
    for item in islice(read_file(mirror / path, None), 40 if "gmb" in path else 150):
        stored, scrambled = item.drs, scramble(item.drs, item.where)[0]
        first, second = (seen(to_source(in_pmb_terms(d)[0], PLAIN)) for d in (stored, scrambled))
        assert first == second, item.where


def test_a_model_for_stored_order_tells_a_question_from_a_statement():
    statement = drs_of("otter.n.01 time.n.08 TPR now dive.v.01 Agent -2 Time -1")
    question = drs_of("time.n.08 TPR now otter.n.01 dive.v.01 Agent -1 Time -2")
    assert seen(to_source(statement, PLAIN)) == seen(to_source(question, PLAIN))
    assert seen(to_source(statement, STORED)) != seen(to_source(question, STORED))


def test_nodes_are_named_after_conditions():
    drs = drs_of(
        'male.n.02 Name "Bo Li" NEGATION <1 give_up.v.01 Agent -1 Time +1 time.n.08 TPR now'
    )
    nodes = to_source(drs, PLAIN).nodes[1:]
    conditions = {condition_id(c) for _, box in drs.walk() for c in box.conditions}
    assert {node.id for node in nodes} - conditions == {drs.top}
    assert sorted(node.stem for node in nodes if node.stem) == ["Bo Li", "give", "up"]


@pytest.mark.parametrize(
    ("sbn", "text", "words"),
    [
        ("otter.n.01 Quantity 3 swim.v.01 Agent -1", "Three otters were swimming.", None),
        ("time.n.08 ClockTime 15:00 MonthOfYear 3", "At 3 p.m. in March.", ["3 p.m.", "March"]),
        ("hand_in.v.01 Theme +1 essay.n.01", "Hand the essays in!", ["Hand", "essays", "in"]),
        ("be.v.01 Theme +1 car.n.01", "The carpet is a bed.", []),
        ('male.n.02 Name "Tim"', "Time for Tim.", ["Tim"]),
    ],
)
def test_copied_words(sbn, text, words):
    found = [text[span.start : span.end] for span in copied_words(drs_of(sbn), text)]
    assert found == (["Three", "otters", "swimming"] if words is None else words)


def test_induced_alignments_agree_with_the_corpus_and_spell_its_texts(mirror):
    items = list(
        read_with_texts(mirror / "pmb-2.2.0/dev.txt", mirror / "pmb-2.2.0/dev.txt.raw", None)
    )
    gold = [to_source(item.drs, PLAIN) for item in items]
    pairs = []
    for item, source in zip(items, gold, strict=True):
        bare = source._replace(nodes=[node._replace(span=None) for node in source.nodes])
        pairs.append(Pair(bare, item.text, claim_copies(bare.nodes, item.text)))
    copied = [set(pair.claims) for pair in pairs]
    claim_by_cooccurrence(pairs)
    agreed = {True: [], False: []}
    for source, pair, sure in zip(gold, pairs, copied, strict=True):
        for span, (i, _) in pair.claims.items():
            if source.nodes[i].span:
                agreed[span in sure].append(overlaps(source.nodes[i].span, span))
        steps = steps_of(source.nodes, pair.text, pair.claims)
        assert render(source.nodes, steps, {})[0] == " ".join(pair.text.split())
    assert sum(agreed[True]) > 0.98 * len(agreed[True]) > 1400
    assert sum(agreed[False]) > 0.8 * len(agreed[False]) > 300


def test_another_language_gets_its_own_stems():
    animals = {"otter": "lontra", "heron": "airone", "badger": "tasso"}
    actions = {"sleep": "dorme", "sing": "canta", "run": "corre"}
    settings = DrsPreparation(translate=True)
    pairs = [
        pair_of(drs_of(f"{noun}.n.01 {verb}.v.01 Agent -1"), f"Un {nome} {verbo}.", settings)
        for noun, nome in animals.items()
        for verb, verbo in actions.items()
    ]
    claim_by_cooccurrence(pairs, is_english=False)
    other_senses = to_source(drs_of("heron.n.02 run.v.07 Agent -1 Goal +1 dam.n.01"), settings)
    stems = {node.stem for node in translated(other_senses, learn_stems(pairs)).nodes}
    assert stems == {"", "airone", "corre", "dam"}


def test_a_long_training_document_is_cut_at_its_sentences():
    text, lines = "", []
    for k in range(20):
        start = len(text)
        text += f"Otters dived {k} times.\n"
        lines += ["CONTINUATION <1"] * (k > 0) + [
            f"otter.n.01 % Otters [{start}-{start + 6}]",
            f"dive.v.01 Agent -1 Time +1 Frequency {k} % dived [{start + 7}-{start + 12}]",
            "time.n.08 TPR now",
        ]
    sentences = with_sentences(pieces_for(DrsPreparation(), drs_of("\n".join(lines))), text.strip())
    assert [sentence for _, sentence in sentences] == text.splitlines()
    for k, (piece, sentence) in enumerate(sentences):
        nodes = {node.stem: node for node in to_source(piece, PLAIN).nodes}
        assert str(k) in nodes
        assert sentence[slice(*nodes["dive"].span)] == "dived"
