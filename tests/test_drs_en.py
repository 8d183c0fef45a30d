"""The shipped DRS generator, as users meet it."""

import gc
import json
import re
from pathlib import Path

import pytest

import sem2text
from sem2text.chunks import in_chunks
from sem2text.cli import main
from sem2text.drs.arranging import scramble
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.structure import condition_id

EXAMPLES = Path(__file__).parents[1] / "examples"
FILES = ["sentences.clf", "discourse.clf", "sentences.sbn", "modal.sbn", "document.xml"]


@pytest.fixture(scope="module")
def model():
    return sem2text.load("drs-en")


@pytest.mark.parametrize("name", FILES)
def test_every_format_gets_it_by_default_and_words_point_at_conditions(name, capsys):
    assert main(["generate", str(EXAMPLES / name), "--json"]) == 0
    results = map(json.loads, capsys.readouterr().out.splitlines())
    for item, result in zip(read_file(EXAMPLES / name, None), results, strict=True):
        ids = {condition_id(c) for _, box in item.drs.walk() for c in box.conditions}
        assert len(result["alignment"]) >= 2
        assert {span["node"] for span in result["alignment"]} <= ids | {*item.drs.boxes}
        assert not result["missing"]


def test_the_order_of_conditions_cannot_matter(model):
    drss = [item.drs for name in FILES for item in read_file(EXAMPLES / name, None)]
    texts = [result.text for result in model.generate(drss)]
    for seed in "abc":
        assert [r.text for r in model.generate([scramble(d, seed)[0] for d in drss])] == texts


@pytest.mark.parametrize(
    ("sbn", "pattern"),
    [
        (
            'female.n.02 Name "Zoë O\'Qux" blorp.v.01 Agent -1 Time +1 time.n.08 TPR now',
            r"Zoë O'Qux (has |was )?blorp+(ed|ing)\.",
        ),
        (
            "male.n.02 NEGATION <1 time.n.08 TSU now sing.v.02 Agent -2 Time -1",
            r"He (won't|will not|'ll not|is not going to) sing\.",
        ),
        (
            "male.n.02 own.v.01 Pivot -1 Time +1 Theme +2 time.n.08 EQU now goat.n.01 Quantity 7",
            r"He owns (seven|7) goats\.",
        ),
        (
            "male.n.02 arrive.v.01 Theme -1 Time +1 time.n.08 ClockTime 15:00 TPR now",
            r"He arrived at (3|three|15).*",
        ),
        (
            "male.n.02 die.v.01 Patient -1 Time +1 time.n.08 MonthOfYear 3 TPR now",
            r"He died in March\.",
        ),
    ],
)
def test_meaning_survives(model, sbn, pattern):
    assert re.fullmatch(pattern, model.generate([sbn])[0].text)


NOT, NOW = "NEGATION <1", "time.n.08 EQU now"
ADA = 'female.n.02 Name "Ada"'
SINGS = f"{NOW} sing.v.02 Agent -2 Time -1"
HOURS = "measure.n.02 Quantity 4.5 Unit +1 hour.n.01"
LOGIC = [
    (f"{NOT} {NOT} wren.n.01 {NOT} {SINGS}", r"Not (every wren sings|all( the)? wrens sing)\."),
    (f"{NOT} wren.n.01 {SINGS}", r"No wrens? (sings?|is singing|are singing)\."),
    (
        f"{ADA} {NOT} NECESSITY <1 row.v.01 Agent -1",
        r"Ada (do(es)?n't|does not|didn't|did not) have to row\.|Ada need not row\.",
    ),
    (f"{ADA} POSSIBILITY <1 {NOT} row.v.01 Agent -1", r"Ada (may|might) not row\."),
    (
        f"{ADA} row.v.01 Agent -1 Time +1 Duration +2 time.n.08 TPR now {HOURS}",
        r"Ada .*row.* (4\.5|four and a half) hours\.",
    ),
    (
        'musical_organization.n.01 Name "The Wrens" time.n.08 TPR now sing.v.02 Agent -2 Time -1',
        r"The Wrens (sang|have sung|has sung|were singing)\.",
    ),
]


@pytest.mark.parametrize(("sbn", "pattern"), LOGIC)
def test_logic_survives(model, sbn, pattern):
    [result] = model.generate([sbn], strict=True)
    assert re.fullmatch(pattern, result.text)
    assert 0 < result.confidence <= 1


def test_a_drs_is_a_statement_unless_a_question_is_asked_for(tmp_path, capsys):
    (tmp_path / "a.sbn").write_text(f"{ADA} time.n.08 TPR now row.v.01 Agent -2 Time -1")
    for flags, pattern in [([], r"Ada .*row.*\."), (["--question"], r"(Did|Has|Was) Ada row.*\?")]:
        assert main(["generate", str(tmp_path / "a.sbn"), *flags]) == 0
        assert re.fullmatch(pattern, capsys.readouterr().out.strip())


def test_a_sentence_that_is_taken_out_of_a_scope_gets_a_warning(model):
    rest = f" CONTINUATION <1 wren.n.01 {SINGS}" * 6
    [result] = model.generate([f"{ADA} {NOT} {SINGS}{rest}"])
    assert result.text.count(".") == 7
    assert "outside that scope" in result.warnings[-1]


def test_an_unknown_role_gets_a_warning(model):
    [result] = model.generate([f"{ADA} {SINGS.replace('Agent', 'Agnet')}"])
    assert "did you mean Agent?" in result.warnings[0]


@pytest.mark.parametrize("name", ["now", "speaker", "hearer", "007"])
def test_a_name_that_looks_like_something_else_is_a_name(model, name):
    sbn = f'magazine.n.01 Name "{name}" close.v.01 Patient -1 Time +1 time.n.08 TPR now'
    assert name in model.generate([sbn])[0].text.lower()


@pytest.mark.parametrize("is_enabled", [False, True])
def test_generating_leaves_the_garbage_collector_as_it_was(model, is_enabled):
    (gc.enable if is_enabled else gc.disable)()
    try:
        with pytest.raises(ValueError, match="beam"):
            model.generate(["otter.n.01"], beam=0)
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()


def test_a_document_is_said_sentence_by_sentence(model):
    sentence = 'female.n.02 Name "Ada{}" laugh.v.01 Agent -1 Time +1 time.n.08 TPR now'
    names = [first + second for first in "bcdfghjklm" for second in "aeiou"]
    [result] = model.generate([" CONTINUATION <1 ".join(map(sentence.format, names))])
    assert re.findall(r"Ada(\w+) [a-z ]*laugh", result.text) == names
    said = [result.text[span.start : span.end] for span in result.alignment]
    assert said[-2:] == ["Adamu", "laughed"]


def test_one_huge_segment_is_refused_and_its_neighbours_survive(model):
    herons = "heron.n.01 Of -1 " * 200
    huge = f"otter.n.01 {herons} NEGATION <1 {herons}"
    first, refused, last = model.generate(["otter.n.01", huge, "heron.n.01"])
    assert "the limit is 600" in refused.error
    assert "otter" in first.text.lower()
    assert "heron" in last.text.lower()


def test_long_drss_come_fewer_to_a_chunk(model):
    short, long = (read_item("heron.n.01 " * count, "item") for count in (3, 100))
    for item, most in [(short, 2000), (long, 500)]:
        chunks = in_chunks([item] * 2100, model.chunk_items, model.chunk_places)
        assert len(next(chunks)) == most
