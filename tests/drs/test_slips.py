"""A slip in layout, case or typography reads as the clean input does, or gets a message."""

import subprocess
import sys

import pytest

from sem2text.cli import main
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.reading.sbn import split
from sem2text.drs.reading.xml_elements import find_elements
from sem2text.errors import InputError

CLAUSES = 'b1 REF x1\nb1 otter "n.01" x1\n'
SBN = "otter.n.01 dive.v.01 Agent -1"
TREE = "DRS( otter( X1 ) )"
PRED = '<pred arg="x1" symbol="otter" type="n" sense="1"/>'
XML = (
    '<drs label="b1"><domain><dr label="b1" name="x1"/></domain>\n'
    f'<conds><cond label="b1">{PRED}</cond></conds></drs>\n'
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "input").write_bytes(content.encode())
        return list(read_file(tmp_path / "input"))

    return read


def drs(text):
    item = read_item(text, "here")
    assert item.error is None
    return item.drs


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "start",
    [
        ["sleep.v.01 Agent -1"],
        ["sleep.v.01 Agent +1"],
        ["otter.n.01 % Otters [0-6]"],
        ["otter.n.01", *["sleep.v.01 Agent -1"] * 5],
    ],
)
def test_the_first_lines_do_not_settle_the_layout_of_sbn(read, start, gap):
    lines = [*start, *[SBN] * 199]
    assert [item.drs for item in read(gap.join(lines))] == list(map(drs, lines))


def test_one_crowded_line_spoils_only_its_own_item(read):
    good = "otter.n.01 % Otters [0-6]\ndive.v.01 Agent -1 % dive [7-11]\n"
    first, second = read(f"{SBN} % both [12-20]\n{good}\n{good}")
    assert ("line 1 has several concepts" in first.error, second.drs) == (True, drs(good))


def test_an_ambiguous_layout_is_pointed_out(read):
    first, second = read("otter.n.01\nheron.n.01\n")
    assert ("ambiguous" in first.warnings[0], second.drs) == (True, drs("heron.n.01"))
    assert [item.warnings for item in read("otter.n.01\n\nheron.n.01\n")] == [(), ()]
    assert "is SBN too" in read(f"p01/d0001\n{SBN}\n{SBN}\n")[0].error


@pytest.mark.parametrize("texts", [[SBN], ["otter.n.01", "dive.v.01 Agent -1", ""]])
def test_a_plain_first_item_of_sbn_does_not_wait_for_the_second(texts):
    lines = (f"{text}\n" for text in [*texts, "unread"])
    assert next(split(lines)).parse([]) == drs(SBN)
    assert next(lines) == "unread\n"


BAD_TREES = ["DRS cat( X1 ) )", "drs( cat( X1 ) )", "not a tree", "DRS( NOT(", "DRS( cat( X1 )"]


@pytest.mark.parametrize("bad", BAD_TREES)
@pytest.mark.parametrize("good", [TREE, "DRS(\n  NOT(\n    DRS( otter( X1 ) )\n  )\n)"])
@pytest.mark.parametrize("place", range(5))
def test_a_bad_bare_tree_keeps_its_place(read, bad, good, place):
    trees = [good] * place + [bad] + [good] * (4 - place)
    expected = [drs(good) if tree == good else None for tree in trees]
    assert [item.drs for item in read("\n".join(trees))] == expected


@pytest.mark.parametrize("bad", BAD_TREES[:3])
def test_two_bad_trees_are_not_tokens_and_lemmas(read, bad):
    items = read("\n".join([bad, bad, TREE, TREE]))
    assert [item.drs for item in items] == [None, None, drs(TREE), drs(TREE)]


@pytest.mark.parametrize("indent", ["", "  "])
@pytest.mark.parametrize(
    "tree", [f"DRS( NOT(\n{TREE}\n) )", f"DRS( IMP( {TREE}\n{TREE} ) )", f"SDRS( K1(\n{TREE} ) )"]
)
def test_a_box_may_start_the_second_line_of_a_tree(read, tree, indent):
    items = read(tree.replace("\n", f"\n{indent}") + f"\n{TREE}")
    assert [item.drs for item in items] == [drs(tree.replace("\n", " ")), drs(TREE)]


NEGATED = 'b1 NOT b2\nb3 REF x1\nb3 otter "n.01" x1\nb2 Name x1 "Ada"\nb2 EQU x1 "a"'
SEGMENTED = f"b0 DRS b1\nb0 DRS b2\nb0 CONTRAST b1 b2\n{CLAUSES}b2 IMP b3 b4\nb3 REF x3\nb4 REF x4"
SAYING = "b1 REF e1\nb1 Proposition e1 b2\nb1 ATTRIBUTION b2\nb2 REF e2\nb3 PRESUPPOSITION b2"
ADA = 'female.n.02 Name "Ada Lee" NEGATION -1 swim.v.01 Agent -1 EQU now RESULT <1 tire.v.01'


@pytest.mark.parametrize(
    ("clean", "old", "new"),
    [
        *((NEGATED, old, old.lower()) for old in ("NOT", "REF", "EQU")),
        *((NEGATED, old, old.upper()) for old in ("n.01", "\nb2", "b2\n", "x1 ")),
        (NEGATED, '"Ada"', "“Ada”"),
        *((SEGMENTED, old, old.title()) for old in ("DRS", "CONTRAST", "IMP")),
        *((SAYING, old, old.swapcase()) for old in ("Proposition", "PRESUPPOSITION")),
        *((ADA, old, old.title()) for old in ("NEGATION", "EQU", "RESULT", ".n.", ".v.")),
        (ADA, "NEGATION", "negation"),
        (ADA, "-1", "\N{MINUS SIGN}1"),
        (ADA, '"Ada Lee"', "“Ada Lee”"),
        (f"DRS( NOT( {TREE} ) )", "NOT", "not"),
        *((XML, old, new) for old, new in [('"n"', '"N"'), ('cond label="b', 'cond label="B')]),
    ],
)
def test_case_and_typography_make_no_difference(clean, old, new):
    assert old in clean
    assert read_item(clean.replace(old, new), "here") == read_item(clean, "here")
    assert drs(clean)


def test_what_only_looks_like_a_slip_is_kept():
    item = read_item("quantity.n.01 EQU \N{MINUS SIGN}10 fall.v.01 Result -1 Theme 3", "here")
    _, number, _, result, _ = item.drs.boxes["b1"].conditions
    assert (number.arguments[1], result.name, item.warnings) == ('"\N{MINUS SIGN}10"', "Result", ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SBN.replace("Agent", "AGENT"), "AGENT is no known operator, and a role is spelled Agent"),
        (CLAUSES.replace("n.01", "s.01"), "part of speech of a sense is n, v, a or r"),
        (CLAUSES * 2, "is a blank line missing?"),
        (f'{CLAUSES}b1 Name x1 ""', "Name has a blank constant"),
        ('otter.n.01 Name " "', "Name has a blank constant"),
        ('otter.n.01 Name "a\x1bb"', "control character U+001B"),
        ("otter.n.01 Name “Ada", "quote is never closed"),
        (f'{CLAUSES}b1 Name x1 "a\\nb"', "control character U+000A"),
        ("DRS( ot\x7fter( X1 ) )", "control character U+007F"),
        (
            XML.replace("<conds>", f"<conds>{PRED}"),
            "a <pred> belongs in a <cond>, not in a <conds>",
        ),
        (XML.replace("<conds>", "<cond/><conds>"), "a <cond> belongs in a <conds>"),
        (XML.replace("<conds>", "<conds><alfa/>"), "a <conds> cannot hold a <alfa>"),
    ],
)
def test_a_slip_that_is_refused(text, message):
    assert message in read_item(text, "here").error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SBN.replace("-1", "1"), "Agent 1 has no + or -"),
        (f"{CLAUSES}b1 agent x1 x1", "roles are spelled like Agent"),
        (f"{CLAUSES}b1 AGENT x1 x1", "roles are spelled like Agent"),
        (f"{CLAUSES}b1 never b2\nb2 REF x2", "never is no known operator"),
    ],
)
def test_a_slip_that_gets_a_warning(text, message):
    (warning,) = read_item(text, "here").warnings
    assert message in warning


@pytest.mark.parametrize("body", [CLAUSES, "otter.n.01\ndive.v.01 Agent -1\n"])
def test_a_comment_inside_an_item_is_no_header(read, body):
    (item,) = read("%%% Otters dive\n" + body.replace("\n", "\n%%% a note\n"))
    assert (item.drs, item.tokens) == (drs(body), ("Otters", "dive"))


@pytest.mark.parametrize("line_end", ["\n\n", "\r\r\n"])
@pytest.mark.parametrize("body", [CLAUSES, "otter.n.01\nNEGATION -1\ndive.v.01 Agent -1\n"])
def test_double_spacing_is_named(read, body, line_end):
    errors = [item.error for item in read(body.replace("\n", line_end)) if item.error]
    assert ["double-spaced" in error for error in errors] == [True, True]


@pytest.mark.parametrize("failed", [[0], [1], [2], [0, 1, 2]])
def test_an_item_that_failed_earlier_keeps_its_place(read, failed):
    good = CLAUSES.replace("\n", "\n% failed: item 1 is only a comment here\n", 1)
    blocks = [f"% failed: in, item {k} (line 9): why\n" if k in failed else good for k in range(3)]
    items = read("\n".join(blocks))
    assert [item.drs is None for item in items] == [k in failed for k in range(3)]


@pytest.mark.parametrize("start", ["", '\n \n<?xml version="1.0"?>\n'])
def test_xml_documents_in_a_row(read, start):
    items = read((start + XML) * 3)
    assert [item.drs for item in items] == [drs(XML)] * 3
    assert items[2].where.endswith(f"(line {3 * start.count(chr(10)) + 5})")


@pytest.mark.parametrize("size", [1, 2, 7, 50, 1000])
def test_xml_documents_are_found_wherever_the_chunks_end(size):
    data = f'\n<?xml version="1.0"?>{XML}{XML}' * 2
    chunks = (data[k : k + size] for k in range(0, len(data), size))
    found = [(line, error) for line, _, error in find_elements(chunks, frozenset({"drs"}))]
    assert found == [(2, ""), (4, ""), (7, ""), (9, "")]


def test_broken_xml_says_that_the_rest_is_lost(read):
    _, second = read(XML + XML.replace("</conds>", "") + XML)
    assert "mismatched tag: line 4" in second.error
    assert "the rest of its file is not read" in second.error


@pytest.mark.parametrize("notation", ["TREE", "Relative"])
def test_our_own_trees_are_output_only(read, tmp_path, capsys, notation):
    (tmp_path / "in").write_text(f"{NEGATED}\n\n{SEGMENTED}\n\n{CLAUSES}")
    assert main(["convert", str(tmp_path / "in"), "--to", notation]) == 0
    assert ["output only" in item.error for item in read(capsys.readouterr().out)] == [True] * 3


def test_a_format_in_any_case(gmb_zip):
    assert read_item(SBN, "here", "SBN").drs == drs(SBN)
    assert next(read_file(gmb_zip, "GMB-XML")).drs


@pytest.mark.parametrize("command", ["convert - --to tree", "generate -", "order -", "score - x"])
def test_closed_standard_input(command):
    shell = ["sh", "-c", f'"$0" -m sem2text {command} <&-', sys.executable]
    done = subprocess.run(shell, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "sem2text: standard input: it is closed\n")


def test_closed_standard_input_in_python(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="standard input: it is closed"):
        next(read_file("-"))
