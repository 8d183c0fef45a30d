import gzip

import pytest
from delphin import tsdb

from sem2text.errors import InputError
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.reading import read_file

COLUMNS = {
    "item": ("i-id", "i-input"),
    "parse": ("parse-id", "i-id"),
    "preference": ("parse-id", "t-version", "result-id"),
    "result": ("parse-id", "result-id", "mrs"),
}


def mrs(lemma):
    return f"[ TOP: h1 RELS: < [ _{lemma}_v_1 LBL: h1 ARG0: e2 ] > ]"


@pytest.fixture
def profile(tmp_path):
    rows = {
        "item": [(10, "a@b"), (20, "No parse."), (30, "Two\nlines."), (40, "Broken.")],
        "parse": [(1, 10), (2, 20), (3, 30), (4, 40)],
        "preference": [(1, 10, 1), (1, 9, 0)],
        "result": [
            (3, 0, mrs("snow")),
            (1, 0, mrs("hail")),
            (3, 1, mrs("pour")),
            (1, 1, mrs("rain")),
            (4, 0, "[ TOP: h1"),
        ],
    }
    schema = "".join(
        f"{table}:\n" + "".join(f"  {column} :string\n" for column in columns) + "\n"
        for table, columns in COLUMNS.items()
    )
    (tmp_path / "relations").write_text(schema)
    for table, records in rows.items():
        lines = ["@".join(tsdb.escape(str(field)) for field in record) for record in records]
        (tmp_path / table).write_text("\n".join(lines) + "\n")
    return tmp_path


def test_items_get_the_latest_preference_or_else_the_first_result(profile):
    assert list(read_profile(profile))[:3] == [
        (10, "a@b", mrs("rain")),
        (20, "No parse.", None),
        (30, "Two\nlines.", mrs("snow")),
    ]


def test_preferences_are_optional(profile):
    (profile / "preference").unlink()
    assert next(read_profile(profile)).mrs == mrs("hail")


def test_tables_may_be_compressed_and_a_truncated_one_is_reported(profile):
    expected = list(read_profile(profile))
    compressed = gzip.compress((profile / "result").read_bytes())
    (profile / "result").unlink()
    (profile / "result.gz").write_bytes(compressed)
    assert list(read_profile(profile)) == expected
    (profile / "result.gz").write_bytes(compressed[:-20])
    with pytest.raises(InputError, match=r"result\.gz: it cannot be unpacked"):
        list(read_profile(profile))


def test_a_folder_is_read_with_one_item_for_each_sentence(profile):
    items = list(read_file(profile))
    predicates = [item.graph and item.graph.nodes[0].predicate for item in items]
    assert predicates == ["_rain_v_1", None, "_snow_v_1", None]
    assert items[1][:3:2] == (f"{profile}, item 2 (i-id 20)", "the profile has no parse for it")


def test_other_folders_and_formats_are_refused(profile):
    with pytest.raises(InputError, match="read as a profile, not as eds"):
        list(read_file(profile, "eds"))
    (profile / "item").write_text("")
    with pytest.raises(InputError, match="no items"):
        list(read_file(profile))
    (profile / "relations").unlink()
    with pytest.raises(InputError, match="no file named relations"):
        list(read_file(profile))


def test_a_table_with_old_line_ends_is_not_taken_for_one_row(profile):
    (profile / "item").write_bytes((profile / "item").read_bytes().replace(b"\n", b"\r"))
    with pytest.raises(InputError, match="the lines of `item` end in CR"):
        list(read_profile(profile))


def test_a_real_profile_is_read_whole(mirror):
    items = list(read_file(mirror / "redwoods-2025" / "mrs"))
    assert [item.error for item in items] == [None] * 107
