"""A synthetic meaning bank from a small seeded grammar, so that the DRS stages run offline.

Its files are clauses in the layout of PMB 2.2.0, in the order of their words.
"""

import random
from collections import Counter
from pathlib import Path

from sem2text.io import StrPath, atomic

SPLIT_SIZES = {"train": 400, "dev": 30, "test": 30}

_NAMES = {"Ada": "female", "Bram": "male", "Cleo": "female", "Dov": "male", "Esme": "female"}
_PEOPLE = ("baker", "juggler", "pilot", "sailor", "tailor", "weaver")
_THINGS = ("basket", "drum", "kettle", "ladder", "lantern", "saddle")
_ADJECTIVES = ("blue", "heavy", "small", "wet")
_VERBS = ("borrow", "clean", "lift", "mend", "paint", "want")
_CONNECTIVES = {"and": "CONTINUATION", "but": "CONTRAST", "because": "EXPLANATION"}


class _Sentence:
    """A sentence and its clauses, built together word by word."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.text = ""
        self.tokens: list[str] = []
        self.lines: list[str] = []
        self.used: Counter[str] = Counter()

    def fresh(self, sort: str) -> str:
        self.used[sort] += 1
        return f"{sort}{self.used[sort]}"

    def say(self, word: str, *clauses: str) -> None:
        word = word if self.text else word.capitalize()
        self.text += " " if self.text and word != "." else ""
        alignment = f"% {word} [{len(self.text)}...{len(self.text) + len(word)}]"
        self.text += word
        self.tokens.append(word)
        self.lines += [f"{clause} {alignment}" for clause in clauses] or [alignment]

    def to_clauses(self, number: int) -> str:
        header = ["Synthetic", f"p00/d{number:04}", " ".join(self.tokens)]
        return "".join(f"{line}\n" for line in [*(f"%%% {h}" for h in header), *self.lines])


def write_sample(folder: StrPath) -> None:
    """Write SPLIT.txt with the clauses and SPLIT.txt.raw with the texts, for each split."""
    with atomic(folder) as draft:
        draft.mkdir()
        for seed, (split, size) in enumerate(SPLIT_SIZES.items()):
            rng = random.Random(seed)
            sentences = [_sentence(rng) for _ in range(size)]
            clauses = "\n".join(s.to_clauses(number) for number, s in enumerate(sentences))
            texts = "".join(f"{sentence.text}\n" for sentence in sentences)
            Path(draft, f"{split}.txt").write_text(clauses, encoding="utf-8")
            Path(draft, f"{split}.txt.raw").write_text(texts, encoding="utf-8")


def _sentence(rng: random.Random) -> _Sentence:
    sentence = _Sentence(rng)
    first = _statement(sentence)
    if rng.random() < 0.2:
        word = rng.choice(list(_CONNECTIVES))
        whole, second = sentence.fresh("b"), sentence.fresh("b")
        relation = f"{whole} {_CONNECTIVES[word]} {first} {second}"
        sentence.say(word, f"{whole} DRS {first}", f"{whole} DRS {second}", relation)
        _statement(sentence, second)
    sentence.say(".")
    return sentence


def _statement(sentence: _Sentence, box: str | None = None) -> str:
    rng = sentence.rng
    outer = box = box or sentence.fresh("b")
    agent, theme, event, time = map(sentence.fresh, "xxet")
    if rng.random() < 0.5:
        _name(sentence, agent)
    else:
        _noun_phrase(sentence, box, agent, rng.choice(_PEOPLE))
    verb, is_past = rng.choice(_VERBS), rng.random() < 0.5
    tense = [
        f"{box} REF {time}",
        f'{box} {"TPR" if is_past else "EQU"} {time} "now"',
        f'{box} time "n.08" {time}',
    ]
    form = verb + ("ed" if is_past else "s")
    if rng.random() < 0.25:
        box, form = sentence.fresh("b"), verb
        sentence.say("did" if is_past else "does", *tense)
        sentence.say("not", f"{outer} NOT {box}")
        tense = []
    roles = {"Agent": agent, "Theme": theme, "Time": time}
    links = [f"{box} {role} {event} {filler}" for role, filler in roles.items()]
    sentence.say(form, *tense, f"{box} REF {event}", *links, f'{box} {verb} "v.01" {event}')
    _noun_phrase(sentence, box, theme, rng.choice(_THINGS))
    return outer


def _name(sentence: _Sentence, referent: str) -> None:
    name, presupposed = sentence.rng.choice(list(_NAMES)), sentence.fresh("b")
    sentence.say(
        name,
        f"{presupposed} REF {referent}",
        f'{presupposed} Name {referent} "{name.lower()}"',
        f'{presupposed} {_NAMES[name]} "n.02" {referent}',
    )


def _noun_phrase(sentence: _Sentence, box: str, referent: str, noun: str) -> None:
    article = sentence.rng.choice(("a", "the"))
    if article == "the":
        box = sentence.fresh("b")  # a presupposition
    sentence.say(article, f"{box} REF {referent}")
    if sentence.rng.random() < 0.3:
        adjective, state = sentence.rng.choice(_ADJECTIVES), sentence.fresh("s")
        sentence.say(
            adjective,
            f"{box} REF {state}",
            f"{box} Attribute {referent} {state}",
            f'{box} {adjective} "a.01" {state}',
        )
    sentence.say(noun, f'{box} {noun} "n.01" {referent}')
