"""The shipped model, as a program uses it."""

import random
from itertools import islice
from pathlib import Path

import pytest
from delphin import dmrs, eds
from delphin.codecs import simplemrs
from safetensors import safe_open

import sem2text
from sem2text.data.mrs_sample import sample_items
from sem2text.model_folder import find_model
from sem2text.mrs.checks import MAX_NODES
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.scramble import scramble

EXAMPLES = Path(__file__).parents[1] / "examples"

CLAUSE = """[ TOP: h0 INDEX: e2 [ e SF: prop TENSE: {tense} MOOD: indicative PROG: - PERF: - ]
  RELS: < [ proper_q LBL: h4 ARG0: x3 [ x PERS: 3 NUM: sg IND: + ] RSTR: h5 BODY: h6 ]
    [ named LBL: h7 CARG: "{name}" ARG0: x3 ]
    [ _{verb}_v_1 LBL: h1 ARG0: e2 ARG1: x3 ARG2: x8 [ x PERS: 3 NUM: {number} IND: + ] ]
    [ _{determiner}_q LBL: h9 ARG0: x8 RSTR: h10 BODY: h11 ] [ _{noun}_n_1 LBL: h12 ARG0: x8 ] >
  HCONS: < h0 qeq h1 h5 qeq h7 h10 qeq h12 > ICONS: < > ]"""
PLAIN = dict(verb="paint", tense="past", name="Kim", noun="door", number="sg", determiner="the")  # noqa: C408


@pytest.fixture(scope="module")
def model():
    return sem2text.load("mrs-en")


def texts(results):
    return [result.text for result in results]


def test_the_examples_come_back(model):
    path = EXAMPLES / "sentences.mrs"
    comments = [line[2:] for line in path.read_text().splitlines() if line.startswith("# ")]
    # Commas are free: a graph does not record them.
    assert [text.replace(",", "") for text in texts(model.generate_file(path))] == comments


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"name": "Þórdís"}, "Þórdís painted the door."),
        ({"name": "McQuarrie-O'Shea"}, "McQuarrie-O'Shea painted the door."),
        ({"name": "Quarrie-O'Shea", "tense": "pres"}, "Quarrie-O'Shea paints the door."),
        ({"name": "O'Shea", "verb": "glorp"}, "O'Shea glorped the door."),
        ({"name": "XQ-17b"}, "XQ-17b painted the door."),
        ({"name": "iZorb"}, "iZorb painted the door."),
        ({"verb": "glorp"}, "Kim glorped the door."),
        ({"verb": "snarfle"}, "Kim snarfled the door."),
        ({"verb": "zombify", "tense": "pres"}, "Kim zombifies the door."),
        ({"noun": "wug", "number": "pl"}, "Kim painted the wugs."),
        ({"noun": "quatch", "number": "pl"}, "Kim painted the quatches."),
        ({"noun": "ocarina", "determiner": "a"}, "Kim painted an ocarina."),
        ({"noun": "hourglass", "determiner": "a"}, "Kim painted an hourglass."),
    ],
)
def test_unseen_words_and_names(model, changes, text):
    assert texts(model.generate([CLAUSE.format(**PLAIN | changes)])) == [text]


def test_words_are_traced_to_their_nodes(model):
    (result,) = model.generate([CLAUSE.format(**PLAIN | {"verb": "glorp"})])
    words = {span.node: result.text[span.start : span.end] for span in result.alignment}
    assert words == {"x3": "Kim", "e2": "glorped", "q8": "the", "x8": "door"}
    assert (result.unknown, result.missing, result.repeated) == (("_glorp_v_1",), (), ())


def assert_order_and_names_do_not_matter(model, stored, convert):
    expected = texts(model.generate(map(convert, stored)))
    assert sum(map(bool, expected)) > 0.9 * len(stored)
    for seed in range(3):
        rng = random.Random(seed)
        scrambled = [convert(scramble(semantics, rng)[0]) for semantics in stored]
        assert texts(model.generate(scrambled)) == expected


@pytest.mark.parametrize("convert", [simplemrs.encode, dmrs.from_mrs, eds.from_mrs])
def test_order_and_variable_names_do_not_matter(model, convert):
    stored = [simplemrs.decode(mrs) for _, mrs in sample_items(40, 1)]
    assert_order_and_names_do_not_matter(model, stored, convert)


@pytest.mark.parametrize("profile", ["wsj20", "ws212"])
def test_order_and_variable_names_do_not_matter_in_real_graphs(model, mirror, profile):
    items = islice(read_profile(mirror / "redwoods-2025" / profile), 50)
    stored = [simplemrs.decode(item.mrs) for item in items if item.mrs]
    assert_order_and_names_do_not_matter(model, stored, simplemrs.encode)


def test_the_grammars_negation_over_its_own_label_is_said(model, mirror):
    items = read_profile(mirror / "redwoods-2025" / "petet")
    (result,) = model.generate([item.mrs for item in items if item.id == 125])
    assert (result.error, result.missing) == (None, ())
    assert result.text


def test_bad_items_keep_their_places(model):
    good = CLAUSE.format(**PLAIN)
    results = model.generate(["[ LTOP: h0", good, None, "", good])
    assert texts(results) == ["", "Kim painted the door.", "", "", "Kim painted the door."]
    assert [result.error and result.error[:6] for result in results] == [
        *("item 1", None, "item 3", "item 4", None)
    ]


def test_items_before_an_unreadable_part_come_out(model, tmp_path):
    path = tmp_path / "latin.mrs"
    path.write_text(
        "\n".join(CLAUSE.format(**PLAIN | {"name": n}) for n in ("Kim", "Zoë")), "latin-1"
    )
    results = model.generate_file(path)
    assert next(results).text == "Kim painted the door."
    with pytest.raises(sem2text.InputError, match="not UTF-8"):
        list(results)


def test_alternatives_differ_and_fall_in_score(model):
    (result,) = model.generate([CLAUSE.format(**PLAIN)], nbest=4)
    assert result.nbest[0] == (result.text, result.score)
    assert len({text for text, _ in result.nbest}) == len(result.nbest) > 1
    assert sorted(result.nbest, key=lambda entry: -entry.score) == list(result.nbest)


def test_the_largest_graph_is_said_in_full_and_a_larger_one_refused(model):
    def adjectives(count):
        nodes = " ".join(f"{i} [_red_a_1 e];" for i in range(2, count + 1))
        links = " ".join(f"{i}:ARG1/EQ -> 1;" for i in range(2, count + 1))
        return f"dmrs {{ [top=1] 1 [_door_n_1 x]; {nodes} {links} }}"

    largest, larger = model.generate([adjectives(MAX_NODES), adjectives(MAX_NODES + 1)], beam=1)
    assert len(largest.alignment) == MAX_NODES
    assert "the limit is 1,000" in larger.error


def test_misuse(model):
    assert model.generate([]) == []
    with pytest.raises(TypeError, match="list of items"):
        model.generate(CLAUSE.format(**PLAIN))
    with pytest.raises(ValueError, match="beam"):
        model.generate([CLAUSE.format(**PLAIN)], beam=0)
    with pytest.raises(sem2text.ModelError, match="device 'abacus'"):
        sem2text.load(device="abacus")


@pytest.mark.parametrize("name", ["mrs-en", "drs-en", "drs-order"])
def test_every_shipped_model_has_a_checksum(name):
    with safe_open(find_model(name) / "weights.safetensors", "np") as stored:
        assert "crc32" in stored.metadata()
