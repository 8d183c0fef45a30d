"""Our one-pass parser and conversion, against PyDelphin's codec and `dmrs.from_mrs`."""

import random
import warnings

import pytest
from delphin import dmrs, mrs
from delphin.codecs import simplemrs as codec
from delphin.exceptions import PyDelphinException

from sem2text.data.mrs_sample import sample_items
from sem2text.errors import InputError
from sem2text.mrs.checks import check
from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.reading import read_item, simplemrs


def parts(semantics):
    relations = [
        (ep.id, ep.predicate, ep.label, [*ep.args.items()], ep.lnk) for ep in semantics.rels
    ]
    constraints = semantics.hcons, semantics.icons
    return semantics.top, semantics.index, relations, constraints, [*semantics.variables.items()]


def is_parsed_alike(text):
    """False if either parser declines the text."""
    try:
        theirs, ours = codec.decode(text), simplemrs.decode(text)
    except (PyDelphinException, LookupError, StopIteration, ValueError):
        return False
    assert ours is None or parts(ours) == parts(theirs), text
    return ours is not None


def assert_converted_alike(semantics):
    try:
        graph = to_graph(semantics)
    except InputError:
        with pytest.raises(IndexError):
            dmrs.from_mrs(semantics)
        return
    # PyDelphin breaks ties by position, so it gets the predications in our order.
    ordered = [semantics[node.id] for node in graph.nodes]
    relations = [mrs.EP(ep.predicate, ep.label, ep.args, ep.lnk) for ep in ordered]
    rebuilt = mrs.MRS(
        semantics.top, semantics.index, relations, semantics.hcons, [], semantics.variables
    )
    with warnings.catch_warnings(action="ignore"):
        theirs = to_graph(dmrs.from_mrs(rebuilt))
    assert (graph.top, graph.index, graph.edges) == (
        theirs.top,
        theirs.index,
        tuple(sorted(theirs.edges)),
    )
    assert [node._replace(id="", unexpressed=()) for node in graph.nodes] == [
        node._replace(id="") for node in theirs.nodes
    ]


def assert_profile_alike(folder, step=1):
    texts = [item.mrs for item in read_profile(folder) if item.mrs][::step]
    plain = list(filter(is_parsed_alike, texts))
    assert len(plain) >= 0.9 * len(texts)
    for text in texts:
        try:
            semantics = codec.decode(text)
        except PyDelphinException:
            continue
        assert_converted_alike(semantics)
    return len(texts)


@pytest.mark.parametrize("profile", ["redwoods-2025/cb", "redwoods-2025/ws212", "jacy/tc-006"])
def test_real_profiles(mirror, profile):
    assert assert_profile_alike(mirror / profile, step=5) > 100


@pytest.mark.redwoods
def test_the_whole_of_redwoods(mirror):
    folders = [table.parent for table in mirror.glob("redwoods-2025/*/result*")]
    assert sum(map(assert_profile_alike, folders)) > 70_000


def test_damaged_texts_are_parsed_alike_or_declined():
    rng, alike = random.Random(0), 0
    texts = [text for _, text in sample_items(30, 1)]
    odd = [
        "",
        "X3",
        "ARG1:",
        "carg:",
        '"a\\"b"',
        "<1:2>",
        "<3#4>",
        "[",
        "]",
        ">",
        "'pron_rel",
        "\n",
    ]
    for _ in range(1500):
        words = rng.choice(texts).split(" ")
        for _ in range(rng.randint(1, 2)):
            words[rng.randrange(len(words))] = rng.choice(rng.choice([words, words, odd]))
        alike += is_parsed_alike(" ".join(words))
    assert alike > 100


def test_random_graphs_are_converted_alike():
    rng, sound = random.Random(0), 0
    for _ in range(1500):
        size = rng.randint(1, 7)
        labels, holes = [f"h{i}" for i in range(1, 6)], [f"h{i}" for i in range(10, 14)]
        variables = [f"{rng.choice('xeei')}{i}" for i in range(20, 21 + size)]
        relations = [
            mrs.EP(
                rng.choice("abc"),
                rng.choice(labels),
                {"ARG0": variables[i if rng.random() < 0.9 else 0]}
                | {
                    role: rng.choice(rng.choice([variables, variables, holes, labels]))
                    for role in rng.sample(["ARG1", "ARG2", "RSTR"], rng.randint(0, 2))
                },
            )
            for i in range(size)
        ]
        hcons = [mrs.HCons.qeq(hole, rng.choice(labels)) for hole in ("h0", *holes)]
        tenses = {name: {"TENSE": rng.choice(["past", "untensed"])} for name in variables}
        semantics = mrs.MRS("h0", variables[0], relations, hcons, [], tenses)
        try:
            check(semantics, loose=True)
        except InputError:
            continue
        assert_converted_alike(semantics)
        sound += 1
    assert sound > 500


PLAIN = """[ TOP: h0 INDEX: e2 [ e TENSE: past ] RELS: <
    [ _the_q LBL: h4 ARG0: x3 RSTR: h5 BODY: h6 ]
    [ _emu_n_1 LBL: h7 ARG0: x3 ] [ _eat_v_1 LBL: h1 ARG0: e2 ARG1: x3 ARG2: i8 ] >
    HCONS: < h0 qeq h1 h5 qeq h7 > ]"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LBL: h7 ARG0: x3", "ARG0: x3 LBL: h7"),
        ("LBL: h1 ARG0: e2 ARG1: x3 ARG2: i8", "ARG2: i8 ARG1: x3 ARG0: e2 LBL: h1"),
        ("ARG2: i8", "ARG2: *top*"),
        ("BODY: h6", "BODY: *TOP*"),
        ("TENSE: past", "TENSE: past PROG: *top*"),
        ("LBL: h7", "CARG: *top* LBL: h7"),
        ("LBL: h7 ARG0: x3", "ARG0: x3\n; a comment\nLBL: h7"),
    ],
)
def test_what_ace_accepts_is_read(old, new):
    assert read_item(PLAIN.replace(old, new), "here") == read_item(PLAIN, "here")


def test_a_predication_without_an_arg0_has_an_eds():
    text = """[ LTOP: u1 INDEX: e2 RELS: < [ _naku_v_1 LBL: h3 ARG0: e4 ]
        [ _neru_v_1 LBL: h5 ARG0: e2 ]
        [ _te_adjunct LBL: h6 L-HNDL: h7 R-HNDL: h8 ] > HCONS: < h7 qeq h3 h8 qeq h5 > ]"""
    graph, eds = to_graph_and_eds(simplemrs.decode(text))
    assert sorted(edge[:3] for edge in eds.edges) == [edge[:3] for edge in graph.edges] != []
