import re
from collections import defaultdict

import pytest

from sem2text.lang import lexicon
from sem2text.lang.english import learn_articles, takes_an
from sem2text.lang.lexicon import OF_ADJECTIVES, OF_VERBS, PLURAL, standard_lexicon


@pytest.mark.parametrize(
    "forms",
    [
        "smite smites smote smitten smiting",
        "frolic frolics frolicked frolicked frolicking",
        "drag drags dragged dragged dragging",
        "lay lays laid laid laying",
        "obey obeys obeyed obeyed obeying",
        "overspend overspends overspent overspent overspending",
        "typeset typesets typeset typeset typesetting",
        "relay relays relayed relayed relaying",
        "expel expels expelled expelled expelling",
        "edit edits edited edited editing",
        "glorp glorps glorped glorped glorping",
        "zib zibs zibbed zibbed zibbing",
        "co-write co-writes co-wrote co-written co-writing",
    ],
)
def test_verbs(forms):
    lemma, *expected = forms.split()
    assert [standard_lexicon().spell(lemma, inflection) for inflection in OF_VERBS] == expected


@pytest.mark.parametrize(
    "forms",
    [
        "louse/lice",
        "penknife/penknives",
        "snowman/snowmen",
        "human/humans",
        "diagnosis/diagnoses",
        "monarch/monarchs",
        "deer/deer",
        "pliers/pliers",
        "lens/lenses",
        "coat of arms/coats of arms",
        "DVD/DVDs",
        "Welshman/Welshmen",
    ],
)
def test_nouns(forms):
    lemma, plural = forms.split("/")
    assert standard_lexicon().spell(lemma, PLURAL) == plural


@pytest.mark.parametrize(
    "forms",
    [
        "good/better/best/well",
        "hot/hotter/hottest/hotly",
        "gentle/gentler/gentlest/gently",
        "lazy/lazier/laziest/lazily",
        "fast/faster/fastest/fast",
        "tragic/more tragic/most tragic/tragically",
    ],
)
def test_adjectives(forms):
    lemma, *expected = forms.split("/")
    assert [standard_lexicon().spell(lemma, inflection) for inflection in OF_ADJECTIVES] == expected


@pytest.mark.parametrize("verb", ["deposit", "redeposit", "revisit", "transit"])
def test_a_verb_that_only_ends_like_sit_is_regular(verb):
    assert standard_lexicon().spell(verb, "past") == verb + "ed"


def test_a_corpus_decides_between_spellings():
    american = standard_lexicon().preferring(["We traveled with a bit of a drug, and a drug."])
    british = standard_lexicon().preferring(["We travelled."])
    assert [each.spell("travel", "past") for each in (american, british)] == [
        "traveled",
        "travelled",
    ]
    assert american.spell("bite", "participle") == "bitten"
    assert american.spell("drag", "past") == "dragged"


@pytest.mark.parametrize("lemma", ["", " ", "-", "%", "a\nb", "x of ", "İ"])
def test_an_odd_lemma_gets_some_spelling(lemma):
    for inflection in lexicon.INFLECTIONS:
        assert standard_lexicon().spell(lemma, inflection).removeprefix("mo") or not lemma


def test_articles_that_no_corpus_showed():
    table = learn_articles([])
    words = ["heirloom", "honorific", "eulogy", "unicycle", "unimportant", "utensil", "utter"]
    assert [word for word in words if takes_an(table, word)] == [
        "heirloom",
        "honorific",
        "unimportant",
        "utter",
    ]


def test_the_table_is_what_the_rule_builds(mirror, tmp_path):
    lexicon.write_table(mirror / "lexicons/erg-2025/irregs.tab", tmp_path / "table")
    assert (tmp_path / "table").read_text() == lexicon.TABLE.read_text()


def test_unimorph_agrees_on_the_grammars_verbs(mirror):
    tags = ["V;3;SG;PRS", "V;PST", "V;V.PTCP;PST", "V;V.PTCP;PRS"]
    inflections = dict(zip(tags, OF_VERBS, strict=True))
    verbs = set(re.findall("_([a-z]+)_v_", (mirror / "lexicons/erg-2025/surface.smi").read_text()))
    known = defaultdict(set)
    for line in (mirror / "lexicons/unimorph/eng").read_text().splitlines():
        lemma, word, tag = (*line.split("\t"), "", "")[:3]
        if lemma in verbs and tag in inflections:
            known[lemma, inflections[tag]].add(word)
    wrong = [key for key, words in known.items() if standard_lexicon().spell(*key) not in words]
    assert len(known) > 15_000
    assert len(wrong) < 0.004 * len(known)
