"""The stand-in fails PyDelphin's unguarded client in the ways that ACE is known to."""

import subprocess
import sys
from unittest.mock import patch

import pytest

# The import would set this process's locale, and fail if the user's is not installed.
with patch("locale.setlocale"):
    from delphin import ace
from sem2text.data.mrs_sample import sample_items

pytestmark = pytest.mark.usefixtures("deadline")


def test_the_unguarded_client_reads_it(stand_in):
    stand_in.knows("Ann", Bo="ram")
    with ace.ACEParser(stand_in.grammar, executable=stand_in.executable) as parser:
        parsed, stopped, skipped = map(parser.interact, ["Ann left.", "Bo left.", "Cy left."])
        assert parser.ace_version == (0, 9, 34)
        assert parser.run_info["grammar"] == "stand-in"
    assert parsed.result(0).mrs().rels[1].carg == "Ann"
    assert [token.form for token in parsed.tokens("initial").tokens] == ["Ann", "left", "."]
    assert stopped["error"] == "ran out of RAM while building forest"
    assert (skipped["results"], skipped["readings"], skipped["total"]) == ([], 0, 7)
    with ace.ACEGenerator(stand_in.grammar, executable=stand_in.executable) as generator:
        assert generator.interact(stand_in.mrs("Ann")).result(0)["surface"] == "Ann left."


@pytest.mark.parametrize("first", ["Ann left.\nAnn left.", "Bo left.", "Cy left.", "a" * 11_000])
def test_the_unguarded_client_falls_out_of_step(stand_in, first):
    stand_in.knows("Ann", "Dee", Bo="twice", Cy="long-ending")
    with ace.ACEParser(stand_in.grammar, executable=stand_in.executable) as parser:
        parser.interact(first)
        assert "Dee" not in str(parser.interact("Dee left.")["results"])


@pytest.mark.parametrize(("sentences", "status"), [([], 0), (["Ann left."], 0), (["No."], 255)])
def test_its_exit_status(stand_in, sentences, status):
    parser = ace.ACEParser(stand_in.knows("Ann").grammar, executable=stand_in.executable)
    for sentence in sentences:
        parser.interact(sentence)
    assert parser.close() == status


def test_a_written_grammar_is_replayed(stand_in, tmp_path):
    writer = stand_in.executable.with_name("write_grammar.py")
    options = ["--sample", "3", "--seed", "9", "--sentences", tmp_path / "raw"]
    subprocess.run([sys.executable, writer, stand_in.grammar, *options], check=True)
    with ace.ACEParser(stand_in.grammar, executable=stand_in.executable) as parser:
        texts = (tmp_path / "raw").read_text().splitlines()
        assert [(t, parser.interact(t).result(0)["mrs"]) for t in texts] == sample_items(3, 9)
