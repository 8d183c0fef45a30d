import re
from itertools import islice

import pyarrow.parquet as pq
import pytest
from delphin import itsdb, mrs
from delphin.codecs import simplemrs

from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import NO_RESULT, SCHEMA, UNREADABLE, convert_profile, make_example
from sem2text.errors import InputError
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import ProfileItem, read_profile

ITEMS = [ProfileItem(i, text, item) for i, (text, item) in enumerate(sample_items(30, seed=3))]


def covered_text(example):
    nodes = Graph.from_json(example["graph"]).nodes
    return [(node, example["text"][slice(*node.span)]) for node in nodes if node.span]


def test_scrambling_keeps_the_meaning_and_hides_the_order():
    for item in ITEMS:
        scrambled = make_example(item, "sample", seed=1)["mrs"]
        assert mrs.is_isomorphic(simplemrs.decode(scrambled), simplemrs.decode(item.mrs))
        assert not re.search(r"<\d+:\d+>", scrambled)


def test_the_seed_decides_the_scrambling():
    first, again, other = (make_example(ITEMS[0], "sample", seed)["mrs"] for seed in (1, 1, 2))
    assert first == again != other


def test_each_node_keeps_the_words_of_its_predication():
    for item in ITEMS:
        relations = simplemrs.decode(item.mrs).rels
        stored = [(ep.predicate, item.text[ep.cfrom : ep.cto]) for ep in relations]
        covered = covered_text(make_example(item, "sample", seed=1))
        assert sorted((node.predicate, words) for node, words in covered) == sorted(stored)


def test_the_eds_has_the_same_nodes():
    for item in ITEMS:
        example = make_example(item, "sample", seed=1)
        graph, eds = (Graph.from_json(example[column]).nodes for column in ("graph", "eds"))
        assert [(n.id, n.predicate) for n in graph] == [(n.id, n.predicate) for n in eds]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(None, NO_RESULT), ("no MRS", UNREADABLE), (ITEMS[0].mrs[:150], UNREADABLE)],
)
def test_an_item_without_a_usable_mrs_keeps_its_text_and_says_why(stored, cause):
    example = make_example(ProfileItem(5, "A ⌊>key>⌋.", stored), "sample", seed=1)
    assert example == {"id": 5, "profile": "sample", "text": "A key.", "error": cause}


@pytest.mark.parametrize(("profile", "text"), [("wlb03", "Hi"), ("ws206", "<b>Hi</b>")])
def test_html_is_markup_only_in_the_blog_profiles(profile, text):
    assert make_example(ProfileItem(1, "<b>Hi</b>", None), profile, seed=1)["text"] == text


def test_a_folder_that_is_no_profile_is_named_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match=re.escape(str(tmp_path))):
        convert_profile(tmp_path, tmp_path / "out.parquet", seed=1)
    assert list(tmp_path.iterdir()) == []


def test_a_real_profile_gives_the_items_that_pydelphin_reads(mirror, tmp_path):
    folder = mirror / "redwoods-2025" / "mrs"
    convert_profile(folder, tmp_path / "mrs.parquet", seed=1)
    table = pq.read_table(tmp_path / "mrs.parquet")
    assert table.schema == SCHEMA
    for row, item in zip(table.to_pylist(), itsdb.TestSuite(folder).processed_items(), strict=True):
        assert (row["id"], row["text"], row["error"]) == (item["i-id"], item["i-input"], None)
        assert mrs.is_isomorphic(simplemrs.decode(row["mrs"]), item.result(0).mrs())


def test_spans_still_cover_names_once_real_markup_is_gone(mirror):
    items = read_profile(mirror / "redwoods-2025" / "ws201")
    marked = islice((item for item in items if item.mrs and "⌊>" in item.text), 100)
    names = [
        (node.constant, words)
        for item in marked
        for node, words in covered_text(make_example(item, "ws201", seed=1))
        if node.predicate == "named" and node.constant.isalpha()
    ]
    assert len(names) > 20
    assert [(name, words) for name, words in names if name.lower() not in words.lower()] == []
