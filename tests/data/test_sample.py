import re

import pytest
from delphin import mrs
from delphin.codecs import simplemrs

from sem2text.data.mrs_sample import (
    PROFILE_SIZES,
    Clause,
    CommonPhrase,
    Noun,
    Sentence,
    sample_items,
    say_clause,
    write_sample,
)
from sem2text.mrs.profiles import read_profile

ITEMS = sample_items(300, seed=7)


def test_a_seed_decides_the_items():
    assert sample_items(20, seed=7) == ITEMS[:20]
    assert sample_items(20, seed=8) != ITEMS[:20]


def test_every_mrs_is_well_formed():
    assert [text for text, item in ITEMS if not mrs.is_well_formed(simplemrs.decode(item))] == []


def test_spans_cover_the_words_that_predications_stand_for():
    for text, item in ITEMS:
        for ep in simplemrs.decode(item).rels:
            covered = text[ep.cfrom : ep.cto]
            assert re.fullmatch(r"\w+( \w+)*", covered)
            assert covered in text.rstrip(".?").split() or ep.predicate == "udef_q"
            if ep.predicate == "named":
                assert covered == ep.carg
            elif re.match(r"_\w+_[anv]_", ep.predicate):
                assert covered[0].lower() == ep.predicate[1]


@pytest.mark.parametrize(
    "construction",
    [" topic ", "[ neg<", "SF: ques", "[ card<", "[ poss<", "TENSE: fut", "PERF: +", "_p_state"],
)
def test_the_grammar_covers(construction):
    assert any(construction in item for _, item in ITEMS)


def test_profiles_read_back_and_can_be_written_again(tmp_path):
    write_sample(tmp_path)
    write_sample(tmp_path)
    profiles = {path.name: list(read_profile(path)) for path in tmp_path.iterdir()}
    assert {name: len(items) for name, items in profiles.items()} == PROFILE_SIZES
    assert [(item.text, item.mrs) for item in profiles["sample-dev"]] == sample_items(100, seed=1)


BARK = "bark"
CHASE = "chase"
THE_DOG = CommonPhrase(Noun("dog", "1"), False, "the", None, None)
PLAIN = Clause(BARK, THE_DOG, None, "past", False, False, False, False, False)


@pytest.mark.parametrize(
    "clause",
    [
        PLAIN._replace(is_question=True),
        PLAIN._replace(tense="fut"),
        PLAIN._replace(tense="pres", is_perfect=True),
        PLAIN._replace(tense="pres", is_progressive=True),
        PLAIN._replace(subject=THE_DOG._replace(adjective="old")),
        PLAIN._replace(verb=CHASE, subject="Abrams", complement="Browne"),
        PLAIN._replace(verb=CHASE, complement="Browne", is_passive=True),
    ],
)
def test_clauses_get_the_mrs_that_the_erg_gives_them(clause, mirror):
    sentence = Sentence()
    say_clause(sentence, clause)
    gold = {item.text[:-1]: item.mrs for item in read_profile(mirror / "redwoods-2025" / "mrs")}
    ours, theirs = map(simplemrs.decode, (sentence.to_simplemrs(), gold[sentence.text]))
    assert mrs.is_isomorphic(ours, theirs)
    assert len(ours.icons) == len(theirs.icons)
