import random

import pytest

from sem2text.scoring.differences import KINDS, find_differences

LEARNING = (
    "For such cases, machine learning techniques emulate human {} and learn from training examples"
    " to predict future events."
)
WORDS = "amber bridge copper dune ferry glacier harbor island jungle kettle lantern meadow"


def described(reference, output):
    return [f"{kind} {lost}>{new}" for _, kind, lost, new in find_differences(reference, output)]


def test_the_papers_examples():
    contracted = described("I think I'd like a Sony.", "I think I would like a Sony.")
    assert contracted == ["contraction 'd>would"]
    swapped = described(LEARNING.format("cognition"), LEARNING.format("linguistics"))
    assert swapped == ["swapped cognition>linguistics"]


@pytest.mark.parametrize(
    ("reference", "output", "expected"),
    [
        ("He said that it fell.", "He said it fell.", ["dropped that>"]),
        ("The man who left", "The man which left", ["swapped who>which"]),
        ("Kim saw a boy.", "Kim sees a boys.", ["inflection saw>sees", "inflection boy>boys"]),
        ("It has broken.", "It has broke.", ["inflection broken>broke"]),
        ("It doesn't fit.", "It don't fit.", ["inflection does>do"]),
        ("There's two.", "There are two.", ["inflection 's>are"]),
        ("Buy two Sonys.", "Buy two Sony.", ["inflection Sonys>Sony"]),
        ("Call it a gift.", "Call it as gift.", ["swapped a>as"]),
        ("See the one.", "See thing one.", ["swapped the>thing"]),
        ("We won't go.", "We will not go.", ["contraction n't>not"]),
        ("We can't go.", "We cannot go.", ["contraction n't>not"]),
        ("We won't go.", "We will go.", ["dropped n't>"]),
        ("We won't go.", "We willn't go.", ["spelling wo>will"]),
        ("It rose (a bit).", "It rose a bit.", ["punctuation (>", "punctuation )>"]),
        ("a well-known fact", "a well known fact", ["punctuation ->"]),
        ("Wait . . . now", "Wait -- now", ["punctuation . . .>--"]),
        ("It is 5 %.", "It is 5%.", ["spacing  %>%"]),
        ("Send an e-mail.", "Send an email.", ["spelling e-mail>email"]),
        ("The US agreed.", "The U.S. agreed.", ["spelling US>U.S."]),
        ("Ask the US.", "Ask the U.S.", ["spelling US>U.S"]),
        ("Take 3 colours.", "Take three colors.", ["spelling 3>three", "spelling colours>colors"]),
        ("Shop at Joe's.", "Shop at Joes.", ["spelling Joe's>Joes"]),
        ("Take four.", "Take for.", ["swapped four>for"]),
        ("It costs 3.5 now.", "It costs 35 now.", ["swapped 3.5>35"]),
        ("do you sell sony?", "Do you sell Sony?", ["case do>Do", "case sony>Sony"]),
        ("Today we sail home.", "We sail home today.", ["moved Today>today"]),
        ("I ran to Rome, Italy by the calm sea.", "I ran by the calm sea to Rome, Italy.",
         ["moved to Rome, Italy>to Rome, Italy"]),
        ("Do tell how much it does cost", "Tell how much it do cost",
         ["dropped Do>", "inflection does>do"]),
        ("Cats sleep.", "", ["dropped Cats sleep>", "punctuation .>"]),
    ],
)  # fmt: skip
def test_kinds(reference, output, expected):
    assert described(reference, output) == expected


def test_separate_edits_are_each_found_where_they_were_made():
    edits = {
        "added": lambda word: f"zebra {word}",
        "dropped": lambda word: "",
        "swapped": lambda word: "quartz",
        "inflection": lambda word: "ferries" if word == "ferry" else f"{word}s",
        "punctuation": lambda word: f"({word}",
        "spelling": lambda word: f"{word[:2]}-{word[2:]}",
        "case": str.upper,
    }
    draw = random.Random(0)
    for _ in range(200):
        words = draw.sample(WORDS.split(), 12)
        made = [(place, draw.choice(list(edits))) for place in (1, 4, 7, 10) if draw.random() < 0.7]
        output = list(words)
        for place, kind in made:
            output[place] = edits[kind](words[place])
        found = find_differences(" ".join(words), " ".join(filter(None, output)))
        assert [(difference.place, difference.kind) for difference in found] == made


def test_any_two_texts_have_differences_unless_they_are_equal():
    pieces = [*"  aAi.,-\"'$3é_", "the ", "The ", "n't", "wo", "will", "'s", " is", "U.S.", "cats"]
    draw = random.Random(0)
    for _ in range(1500):
        reference = draw.choices(pieces, k=draw.randint(0, 9))
        output = list(reference)
        for _ in range(draw.randint(0, 3)):
            start = draw.randint(0, len(output))
            output[start : start + draw.randint(0, 2)] = draw.choices(pieces, k=draw.randint(0, 2))
        texts = [" ".join("".join(text).split()) for text in (reference, output)]
        kinds = {difference.kind for difference in find_differences(*texts)}
        assert bool(kinds) == (texts[0] != texts[1]), texts
        assert kinds <= set(KINDS)
