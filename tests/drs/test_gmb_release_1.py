"""GMB 1.0.0, on an invented document."""

import random
import re
import zipfile

import pytest

from sem2text.drs.arranging import canonical_orders, renumber, reorder
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.segments import split_drs
from sem2text.realizer.drs.source import to_source
from sem2text.realizer.settings import DrsPreparation

TEXT = "Ada Quill fed an otter.\nShe says the harbour wall fell. The otter swam."
TOKENS = list(re.finditer(r"\w+|\.", TEXT))
ATTRIBUTES = {
    "pred": ("arg", "symbol", "type", "sense"),
    "named": ("arg", "symbol", "type"),
    "rel": ("symbol", "arg1", "arg2"),
    "card": ("arg", "value"),
    "eq": ("arg1", "arg2"),
    "prop": ("argument",),
}


def condition(text, *boxes):
    """`pred x1 otter n 0 @4` has the token of that number."""
    fields, _, token = text.partition(" @")
    tag, *values = fields.split()
    pairs = zip(ATTRIBUTES.get(tag, ()), values, strict=True)
    attributes = " ".join(f'{name}="{value}"' for name, value in pairs)
    index = f'<index pos="1">i{token}</index>' if token else ""
    return f"<{tag} {attributes}><indexlist>{index}</indexlist>{''.join(boxes)}</{tag}>"


def box(variables, text, *more, rng=None):
    conditions = [*map(condition, filter(None, text.split("; "))), *more]
    if rng:
        rng.shuffle(conditions)
    domain = "".join(f'<dr name="{name}"/>' for name in variables.split())
    return f'<drs type="normal"><dom>{domain}</dom><con>{"".join(conditions)}</con></drs>'


def segmented(boxes, *relations, start=0):
    parts = "".join(
        f'<constituent label="k{k}">{inner}</constituent>' for k, inner in enumerate(boxes, start)
    )
    links = "".join(
        f'<drel arg1="k{k}" arg2="k{k + 1}" sym="{name}"/>'
        for k, name in enumerate(relations, start)
    )
    return f"<sdrs><constituents>{parts}</constituents><relations>{links}</relations></sdrs>"


def document(presupposed, *sentences, words=()):
    text = segmented(sentences, *["continuation"] * (len(sentences) - 1), start=10)
    listed = "".join(f'<word xml:id="i{k}">{word}</word>' for k, word in enumerate(words))
    return f"<xdrs><words>{listed}</words>{segmented([presupposed, text], 'presupposition')}</xdrs>"


def past(event, time):
    return f"rel temp_included {event} {time}; rel temp_before {time} t0"


def story(rng=None):
    fall = box("e3 t3", f"pred e3 fall v 0 @11; rel Theme e3 x3; {past('e3', 't3')}", rng=rng)
    return document(
        box(
            "t0 x1 x3 x4",
            "pred t0 now a 1; pred x4 harbour n 0 @9; rel nn x4 x3; pred x3 wall n 0 @10; "
            "pred x1 female a 0; named x1 ada per @0; named x1 quill per @1",
            rng=rng,
        ),
        box(
            "e1 t1 x2",
            "pred e1 feed v 39070000 @2; pred x2 otter n 0 @4; rel agent e1 x1; "
            f"rel Recipient e1 x2; {past('e1', 't1')}",
            rng=rng,
        ),
        box(
            "e2 t2 p1",
            "pred e2 say v 0 @7; rel Agent e2 x1; rel Topic e2 p1; rel temp_included e2 t2; "
            "eq t2 t0",
            condition("prop p1", fall),
            rng=rng,
        ),
        box("e4 t4", f"pred e4 swim v 0 @15; rel Theme e4 x2; {past('e4', 't4')}", rng=rng),
        words=[token[0] for token in TOKENS],
    )


@pytest.fixture
def item(tmp_path):
    offsets = "".join(f"{t.start()} {t.end()} {k} {t[0]}\n" for k, t in enumerate(TOKENS))
    with zipfile.ZipFile(tmp_path / "gmb.zip", "w") as archive:
        for name, content in {"drs.xml": story(), "raw": TEXT, "tok.off": offsets}.items():
            archive.writestr(f"gmb-1.0.0/data/p20/d0001/en.{name}", content)
    [item] = read_file(tmp_path / "gmb.zip")
    return item


def test_a_document_has_its_id_text_tokens_and_spans(item):
    assert (item.id, item.text) == ("p20/d0001", TEXT.replace("\n", " "))
    assert item.tokens[:3] == ("Ada", "Quill", "fed")
    words = {c.arguments[-1]: item.text[slice(*s)] for c in item.drs.conditions() for s in c.spans}
    assert words['"quill"'] == "Quill"
    assert words['"swim.v.00"'] == "swam"


def test_a_presupposition_stands_in_the_lowest_box_of_its_first_use(item):
    drs = item.drs
    presupposed = [
        sorted(c.arguments[-1].strip('"') for c in box.conditions if c.pointer not in drs.boxes)
        for _, box in drs.walk()
    ]
    assert presupposed == [
        [],
        ["ada", "female.a.00", "now.a.01", "quill"],
        [],
        ["harbour.n.00", "wall.n.00", "x3"],
        [],
    ]
    assert {c.name for c in drs.boxes[drs.top].conditions} == {"CONTINUATION"}


@pytest.mark.parametrize("seed", range(5))
def test_the_stored_order_has_no_say(seed):
    first, second = (read_item(story(rng), "here").drs for rng in (None, random.Random(seed)))
    first, second = (renumber(reorder(drs, canonical_orders(drs))) for drs in (first, second))
    assert first == second


def test_presuppositions_that_nothing_uses_or_that_use_each_other_are_kept():
    presupposed = box("x1 x2", "pred x1 owl n 0; rel of x1 x2; rel of x2 x1; pred x2 elm n 0")
    drs = read_item(document(presupposed, box("e1", "pred e1 rain v 0")), "here").drs
    assert len(drs.conditions()) == 5


@pytest.mark.parametrize("is_segmented", [False, True])
def test_a_merge_keeps_both_boxes(is_segmented):
    owl, elm = box("x1", "pred x1 owl n 0"), box("x2", "pred x2 elm n 0")
    merge = f"<merge>{owl}{segmented([elm]) if is_segmented else elm}</merge>"
    drs = read_item(box("", "", condition("not", merge)), "here").drs
    assert sum(c.name == "Pred" for c in drs.conditions()) == 2


def sentences(xml):
    """What the realizer is to say in each sentence: its words, and its operators."""
    pieces = split_drs(in_pmb_terms(read_item(xml, "here").drs)[0], 70)
    sources = [to_source(piece, DrsPreparation(logic=True)) for piece in pieces]
    spoken = ("n", "v", "a", "name", "operator", "light")
    return [
        sorted(node.stem or node.predicate for node in source.nodes if node.word_class in spoken)
        for source in sources
    ]


def test_even_a_short_document_keeps_its_sentences_and_mentions_what_returns():
    assert sentences(story()) == [
        ["ada", "feed", "otter", "quill"],
        ["fall", "female.n.02", "harbour", "say", "wall"],
        ["otter", "swim"],
    ]


NOW = "pred t0 now a 1"
SWAM = f"pred e1 swim v 39070000; rel Theme e1 x1; {past('e1', 't1')}"
DIVED = f"pred e2 dive v 0; rel Theme e2 x3; {past('e2', 't2')}"


def test_other_is_no_negation():
    different = condition("not", box("", "eq x1 x2"))
    presupposed = box("t0 x2", f"{NOW}; pred x2 otter n 0")
    xml = document(presupposed, box("e1 t1 x1", f"pred x1 otter n 0; {SWAM}", different))
    assert sentences(xml) == [["OTHER", "otter", "swim"]]


def test_a_name_keeps_its_adjective():
    presupposed = box("t0 x1", f"{NOW}; named x1 ada per; pred x1 welsh a 0")
    assert sentences(document(presupposed, box("e1 t1", SWAM))) == [["ada", "swim", "welsh"]]


def test_a_noun_is_said_in_the_first_sentence_that_uses_it():
    first = box("e1 t1 x1 x3", f"pred x1 otter n 0; pred x3 grebe n 0; {SWAM}")
    xml = document(box("t0", NOW), first, box("e2 t2", DIVED))
    assert sentences(xml) == [["otter", "swim"], ["dive", "grebe"]]


def test_aspect_is_a_feature_of_its_verb():
    perfect = "pred e1 swim v 39070000; rel Theme e1 x1; rel temp_abut e1 e2"
    tense = "rel temp_included t1 e2; eq t1 t0"
    xml = document(box("t0", NOW), box("e1 e2 t1 x1", f"pred x1 otter n 0; {perfect}; {tense}"))
    source = to_source(in_pmb_terms(read_item(xml, "here").drs)[0], DrsPreparation(logic=True))
    [verb] = [node for node in source.nodes if node.stem == "swim"]
    assert {"is:Perfect +", "tense:TPR now"} <= {*verb.features}
