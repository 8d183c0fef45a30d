import pytest

from sem2text.baselines.hajdik.anonymize import FormCounts, anonymize, guess_forms, restore
from sem2text.data.treebanks import make_example
from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.linearize import as_in_paper, linearize, to_penman
from sem2text.mrs.profiles import read_profile
from sem2text.scoring.metrics import score_texts


def line_of(text, *marked):
    """Each node is a predicate, a constant, and the words of the text that it spans."""
    nodes = [
        Node("", predicate, constant=constant, span=(text.index(w), text.index(w) + len(w)))
        for predicate, constant, w in marked
    ]
    return linearize(to_penman(Graph("dmrs", tuple(nodes), (), 0), keep_order=True), ())


@pytest.mark.parametrize(
    ("text", "marked", "expected"),
    [
        ("Kim sees a boy.", [("named", "Kim", "Kim")], "named0 sees a boy ."),
        # The spans of ERG 1214 include punctuation.
        ('"Bo," I said to Al.', [("named", "Bo", '"Bo,"'), ("named", "Al", "Al.")],
         '" named0 , " I said to named1 .'),
        ("On Sept. 3 it isn't Al's.", [("mofy", "Sep", "Sept."), ("named", "Al", "Al")],
         "On mofy0 3 it isn 't named0 's ."),
        ("Walk 5km & stop.", [("card", "5", "5km"), ("_kilometer_n_1", None, "5km")],
         "Walk card0 @@ km & stop ."),
        ("Both left.", [("card", "2", "Both"), ("_both_q", None, "Both")], "Both left ."),
        ("Wugs sleep.", [("_wugs/nns_u_unknown", None, "Wugs")], "UNK0 sleep ."),
        ("A 401(k) at -5.", [("named", "401(k)", "401(k)"), ("card", "-5", "-5.")],
         "A named0 at card0 ."),
        ("AT&T <b> sells.", [("named", "AT&T", "AT&T")], "named0 < b > sells ."),
    ],
)  # fmt: skip
def test_placeholders_take_the_place_of_their_words(text, marked, expected):
    tokens, forms = anonymize(text, line_of(text, *marked))
    assert " ".join(tokens) == expected
    assert restore(tokens, forms) == text.replace("<b>", "< b >")


def test_hyphens_are_split_on_request():
    text = "An Oslo-based, two-year plan"
    line = line_of(text, ("named", "Oslo", "Oslo-"))
    plain, split = anonymize(text, line), anonymize(text, line, split_hyphens=True)
    assert " ".join(plain.tokens) == "An named0 @@ -based , two-year plan"
    assert " ".join(split.tokens) == "An named0 @-@ based , two @-@ year plan"
    assert restore(*plain) == restore(*split) == text


def test_a_text_that_looks_like_the_mask_is_left_whole():
    text = "QXZ7Q met Al."
    assert restore(*anonymize(text, line_of(text, ("named", "Al", "Al")))) == text


def test_a_constant_comes_back_in_its_commonest_form_or_as_itself():
    counts = FormCounts()
    for text, word in [("Ten left.", "Ten"), ("I saw ten.", "ten"), ("I saw 10.", "10")] + [
        ("It costs $10.", "10")
    ] * 3:
        line = line_of(text, ("card", "10", word))
        counts.add(anonymize(text, line), line.placeholders)
    placeholders = {
        "card0": Node("", "card", constant="10"),
        "card1": Node("", "card", constant="11"),
        "named0": Node("", "named", constant="Los_Lobos"),
        "named1": Node("", "named", constant="al_b@example.org"),
    }

    def restored(text):
        return restore(text.split(), guess_forms(text.split(), placeholders, counts.usual()))

    assert restored("I saw card0 or card1 .") == "I saw ten or 11."
    assert restored("card0 saw named0") == "Ten saw Los Lobos"
    assert restored("named1 paid card0 %") == "al_b@example.org paid 10%"


def test_an_abbreviation_at_the_end_has_one_period():
    assert restore(["in", "the", "named0", "."], {"named0": "U.K."}) == "in the U.K."


@pytest.mark.parametrize("profile", ["wsj21", "ws214", "vm32"])
def test_real_references_survive_the_round_trip(mirror, profile):
    items = [item for item in read_profile(mirror / "redwoods-2025" / profile) if item.mrs][:70]
    references, restored, replaced = [], [], 0
    for example in (make_example(item, profile, 0) for item in items):
        line = linearize(to_penman(as_in_paper(Graph.from_json(example["graph"]))), ())
        tokens, forms = anonymize(example["text"], line)
        references.append(example["text"])
        restored.append(restore(tokens, forms))
        replaced += len(forms)
    assert replaced > 30
    assert score_texts(restored, references)[0].value >= 99
