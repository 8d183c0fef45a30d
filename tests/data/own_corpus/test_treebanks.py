"""Treebanks of other grammars and languages, as their users have them."""

import re
from unicodedata import normalize

import pyarrow.parquet as pq
import pytest
from delphin import dmrs, eds, tsdb
from delphin.codecs import dmrsjson, mrx, simpledmrs, simplemrs
from delphin.codecs import eds as native_eds

from sem2text.data.spans import guess_spans
from sem2text.data.treebanks import convert_treebank
from sem2text.errors import InputError
from sem2text.mrs.graph import Graph
from sem2text.mrs.reading import read_item
from sem2text.mrs.views import ablate
from sem2text.realizer.alignment import align
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.rendering import render

SPAN = re.compile(r"<(-?\d+):(-?\d+)>")
OLDER = """[ LTOP: h0 INDEX: e2 [ e TENSE: PAST ] RELS: <
  [ pron_rel<0:2> LBL: h4 ARG0: x3 [ x PRONTYPE: std_pron ] ]
  [ pronoun_q_rel<0:2> LBL: h5 ARG0: x3 RSTR: h6 ]
  [ "_lachen_v_rel"<3:9> LBL: h7 ARG0: e8 ARG1: x3 ]
  [ _und_c_rel<10:13> LBL: h1 ARG0: e2 L-HNDL: h7 L-INDEX: e8 R-HNDL: h9 R-INDEX: e10 ]
  [ "_spielen_v_rel"<14:21> LBL: h9 ARG0: e10 ARG1: x3 ]
  [ focus_d_rel<0:22> LBL: h1 ARG0: e11 ARG1: e2 ARG2: x3 ] > HCONS: < h0 qeq h1 h6 qeq h4 > ]"""


def words_of(row):
    """Each surface predicate and name, with the text in its span."""
    nodes = [n for n in Graph.from_json(row["graph"]).nodes if n.constant or n.predicate[0] == "_"]
    return sorted(
        (n.constant or n.predicate, n.span and row["text"][slice(*n.span)]) for n in nodes
    )


def as_the_model_sees(graph):
    source = to_source(graph)
    return [node.features for node in source.nodes], source.links


@pytest.mark.parametrize(
    "write",
    [
        simplemrs.encode,
        mrx.encode,
        lambda m: simpledmrs.encode(dmrs.from_mrs(m)),
        lambda m: dmrsjson.encode(dmrs.from_mrs(m)),
        lambda m: native_eds.encode(eds.from_mrs(m)),
    ],
)
def test_training_sees_each_graph_as_generating_will(convert, german, write):
    graphs = [write(simplemrs.decode(graph)) for graph in [german[0][0], OLDER]]
    rows = convert(graphs, [german[1][0], "Er lachte und spielte."])
    for row, graph in zip(rows, graphs, strict=True):
        trained_on, given = Graph.from_json(row["graph"]), read_item(graph, "", loose=True).graph
        assert as_the_model_sees(trained_on) == as_the_model_sees(given)
        assert Graph.from_json(row["eds"]).formalism == "eds"
    assert words_of(rows[0]) == [
        *(("Anna", "Anna"), ("_def_q", "die"), ("_lieben_v", "liebte"), ("_taube_n", "Taube"))
    ]


def test_a_held_out_dmrs_tells_nothing_of_word_order(splits, german):
    graphs = [simpledmrs.encode(dmrs.from_mrs(simplemrs.decode(graph))) for graph in german[0]]
    rows = splits(graphs, german[1])["dev"]
    assert not any(node.span for row in rows for node in Graph.from_json(row["graph"]).nodes)
    assert len({row["stored"][0][0] for row in rows}) > 2
    assert not any("10000" in row["graph"] + row["eds"] for row in rows)


def test_a_profile_gives_the_same_examples_as_two_files(convert, german, tmp_path):
    graphs, texts = (lines[:5] for lines in german)
    fields = {"item": "i-id i-input", "parse": "parse-id i-id", "result": "parse-id result-id mrs"}
    schema = {table: [tsdb.Field(f, ":string") for f in fields[table].split()] for table in fields}
    profile = tmp_path / "profile"
    tsdb.initialize_database(profile, schema)
    tsdb.write(profile, "item", enumerate(texts, 1))
    tsdb.write(profile, "parse", [(i, i) for i in range(1, 6)])
    tsdb.write(profile, "result", [(i, 0, graph) for i, graph in enumerate(graphs, 1)])
    convert_treebank(profile, None, None, "own", 0, "de", tmp_path / "profile.parquet")
    assert pq.read_table(tmp_path / "profile.parquet").to_pylist() == convert(graphs, texts)


def counting(unit, separator=":"):
    def recount(graph, text):
        return SPAN.sub(
            lambda m: f"<{unit(text[: int(m[1])])}{separator}{unit(text[: int(m[2])])}>", graph
        )

    return recount


@pytest.mark.parametrize(
    ("spoil", "guessed"),
    [
        (lambda graph, _: SPAN.sub("", graph), True),
        (lambda graph, _: SPAN.sub("<1 2>", graph), True),
        (counting(lambda before: len(before.split())), True),
        (counting(lambda before: len(before.split()), "#"), False),
        (counting(lambda before: 2 * len(before.split()), "#"), True),
    ],
)
def test_missing_and_other_spans_come_to_the_same_words(splits, german, spoil, guessed):
    german = [lines[:40] for lines in german]
    truth = [words_of(row) for row in splits(*german)["train"]]
    spoilt = splits(list(map(spoil, *german)), german[1])
    assert spoilt["counts"]["train"]["guessed_spans"] == guessed * len(truth)
    found = [[(p, word and word.rstrip(".")) for p, word in words_of(r)] for r in spoilt["train"]]
    assert found == truth


@pytest.mark.parametrize("has_spans", [True, False])
@pytest.mark.parametrize("language", ["zh", "ja", "hi"])
def test_each_word_is_said_by_its_node_in_any_script(splits, invented, language, has_spans):
    graphs, texts, spellings = invented(language)
    graphs = graphs if has_spans else [SPAN.sub("", graph) for graph in graphs]
    for row in splits(graphs, texts, language)["train"]:
        nodes = to_source(Graph.from_json(row["graph"])).nodes
        text, spans = render(nodes, align(nodes, row["text"], english_tokens=False), {})
        said = {span.predicate.split("_")[1]: text[span.start : span.end] for span in spans}
        assert (text, said) == (row["text"], spellings[row["id"] - 1])


def test_guessed_spans_are_those_of_a_real_treebank(mirror, tmp_path):
    convert_treebank(mirror / "redwoods-2025/mrs", None, None, "mrs", 0, "en", tmp_path / "t")
    rows = [row for row in pq.read_table(tmp_path / "t").to_pylist() if row["graph"]]
    gold = [Graph.from_json(row["graph"]) for row in rows]
    bare = [g._replace(nodes=tuple(n._replace(span=None) for n in g.nodes)) for g in gold]
    hits = [
        bool(span) and span[0] < node.span[1] and node.span[0] < span[1]
        for graph, spans in zip(gold, guess_spans(bare, [r["text"] for r in rows]), strict=True)
        for node, span in zip(graph.nodes, spans, strict=True)
        if node.span and (node.constant or node.predicate[0] == "_")
    ]
    assert sum(hits) > 0.9 * len(hits) > 250


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \t\n\n").encode(),
        lambda text: text.replace("\n", "\n\ufeff").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: normalize("NFD", text).encode(),
    ],
)
def test_files_as_editors_save_them(convert, german, save):
    graphs, texts = (lines[:20] for lines in german)
    assert not "".join(graphs).isascii()
    saved = convert(*(save("\n".join(lines) + "\n") for lines in (graphs, texts)))
    assert [row | {"mrs": normalize("NFC", row["mrs"])} for row in saved] == convert(graphs, texts)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_named(convert, german, encoding):
    with pytest.raises(InputError, match=r"texts: line \d+ is not UTF-8"):
        convert(german[0], "\n".join(german[1]).encode(encoding))


def test_a_bad_item_costs_only_itself(convert, german, capsys):
    graphs, texts = (lines[:4] for lines in german)
    graphs[1], texts[2] = graphs[1][:-30], ""
    errors = [row["error"] for row in convert(graphs, texts)]
    assert errors == [None, "unreadable MRS", "no text", None]
    assert "graphs, item 2 (line 2): the item is never closed" in capsys.readouterr().err


def test_what_ace_could_not_parse_keeps_its_line(convert, german):
    answers = ["SKIP: Der der.\n\n", f"SENT: {german[1][0]}\n{german[0][0]}\n\n"]
    rows = convert(answers, ["Der der.", german[1][0]])
    assert [row["error"] for row in rows] == ["no result", None]


def test_files_that_do_not_pair_are_noticed(convert, german, capsys):
    graphs, texts = german
    with pytest.raises(InputError, match=r"has 120 graphs but .* has 119 lines"):
        convert(graphs, texts[1:])
    convert(graphs, texts)
    assert "warning" not in capsys.readouterr().err
    convert(graphs, texts[1:] + texts[:1])
    assert "is each paired with its own text?" in capsys.readouterr().err


def test_only_english_gets_straight_quotes(convert, german):
    texts = [convert(german[0][1:2], ["„Paul“ lacht."], code)[0]["text"] for code in ("de", "en")]
    assert texts == ["„Paul“ lacht.", '„Paul" lacht.']


def test_a_forgotten_language_is_noticed(convert, invented, capsys):
    convert(*invented("zh")[:2], "en")
    assert "give the corpus a `language`" in capsys.readouterr().err


def test_shares_part_the_corpus_and_keep_their_items_as_it_grows(splits, german):
    def texts(tables):
        return [{row["text"] for row in tables[split]} for split in ("train", "dev", "test")]

    whole, half = texts(splits(*german)), texts(splits(*(lines[::2] for lines in german)))
    assert sorted(text for split in whole for text in split) == sorted(german[1])
    assert all(smaller < larger for smaller, larger in zip(half, whole, strict=True))
    with pytest.raises(InputError, match="raise its share"):
        splits(*(lines[:2] for lines in german))


def test_number_and_tense_are_found_under_their_paths(german):
    graph = ablate(read_item(german[0][0], "").graph, "num-tense", edge_features=True)
    assert {name for node in graph.nodes for name, _ in node.properties} == {"E.TENSE", "PNG.NUM"}
