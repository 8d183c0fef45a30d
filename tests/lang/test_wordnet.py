import gzip
import random
from pathlib import Path

import pytest

from sem2text.errors import InputError
from sem2text.lang import wordnet
from sem2text.lang.wordnet import classes, is_person, nationality
from sem2text.lang.wordnet_table import DEFAULT_FOLDER, write_table
from sem2text.realizer.forms import NATIONALS, Form


def test_a_sense_has_its_file_its_hypernyms_and_its_frames():
    assert {"file:noun.animal", "isa:animal.n.01"} <= set(classes("dog.n.01"))
    assert "file:noun.person" in classes("dog.n.03")
    assert {"file:verb.motion", "isa:travel.v.01", "frame:2"} <= set(classes("run.v.01"))
    assert "file:verb.competition" in classes("give_up.v.03")
    assert classes("Happy.s.01") == classes("happy.a.01") == ("file:adj.all",)


def test_an_unknown_sense_is_the_first():
    assert classes("dog.n.99") == classes("dog.n.00") == classes("dog.n.01")


@pytest.mark.parametrize("text", ["wug.n.01", "dog.r.01", "dog", "", "\ud800.n.01", "a\tb\n.n.01"])
def test_what_is_unknown_has_nothing(text):
    assert (classes(text), is_person(text), nationality(text)) == ((), False, None)


def test_people():
    assert all(map(is_person, ["person.n.01", "male.n.02", "teacher.n.01", "child.n.01"]))
    assert not any(map(is_person, ["dog.n.01", "entity.n.01", "company.n.01", "teach.v.01"]))


def test_nationalities():
    pairs = """
        Norway=Norwegian, Netherlands=Dutch, the Netherlands=Dutch, Wales=Welsh, USA=American,
        united~states=American, U.S.=American, UK=British, Great Britain=British, Britain=British,
        Turkey=Turkish, poland=Polish, Greece=Greek, France=French, Europe=European, China=Chinese,
        Taiwan=Taiwanese, South Korea=South Korean, puerto_rico=Puerto Rican, Mauritius=Mauritian,
        Scotland=Scottish, Niger=Nigerien, Nigeria=Nigerian, Republic of Zimbabwe=Zimbabwean
    """
    expected = dict(pair.strip().split("=") for pair in pairs.split(","))
    assert {name: nationality(name) for name in expected} == expected
    assert [nationality(name) for name in ("Paris", "Mars", "Darwin")] == [None] * 3


def test_bisection_finds_every_line_and_the_classes_are_few():
    lines = gzip.decompress(wordnet.TABLE.read_bytes()).decode().splitlines()
    for line in [lines[0], lines[-1], *random.Random(0).sample(lines, 2000)]:
        key, value = line.split("\t")
        assert wordnet._lookup(key) == value
        assert not wordnet._lookup(f"{key}?")
    names = {name for line in lines if line[0] == wordnet.CLASSES_KEY for name in line.split()[1:]}
    assert 200 < len(names) < 500
    assert wordnet.TABLE.stat().st_size < 1_500_000


def test_a_folder_without_wordnet_3_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(InputError, match="holds no WordNet"):
        write_table(tmp_path / "table")
    for name in ("data.noun", "data.adv"):
        (tmp_path / name).write_text("  1 WordNet 3.1 Copyright\n")
    with pytest.raises(InputError, match=r"is not WordNet 3\.0"):
        write_table(tmp_path / "table")


@pytest.mark.skipif(not Path(DEFAULT_FOLDER, "data.noun").exists(), reason="needs wordnet-base")
def test_the_table_is_what_wordnet_gives(tmp_path):
    write_table(tmp_path / "table", DEFAULT_FOLDER)
    built, shipped = (gzip.decompress(p.read_bytes()) for p in (tmp_path / "table", wordnet.TABLE))
    assert built.splitlines() == shipped.splitlines()
    licence = wordnet.TABLE.with_name("wordnet.LICENSE").read_text()
    assert licence == (tmp_path / "wordnet.LICENSE").read_text()
    assert "Copyright 2006 by Princeton University" in licence


@pytest.mark.parametrize(
    ("country", "people"), [("Greece", "Greeks"), ("Iraq", "Iraqis"), ("Finland", "Finnish people")]
)
def test_only_some_nationalities_have_a_plural(country, people):
    assert Form(reading=NATIONALS).spell(country) == people
