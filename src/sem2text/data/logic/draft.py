"""A DRS and its text, written side by side."""

import re
from collections import defaultdict
from collections.abc import Mapping

from sem2text.drs.reading.building import sort_of_concept
from sem2text.drs.structure import DRS, Box, Condition, Referent, Spans, concept, constant
from sem2text.lang.english import takes_an

TOP = "b1"
NEGATION = "NEGATION"


class Draft:
    def __init__(self, articles: Mapping[str, bool]) -> None:
        self.is_silent = False  # while it is set, conditions are added and words are not
        self._articles = articles
        self._text = ""
        self._spans: dict[str, Spans] = defaultdict(tuple)  # of each variable and box
        self._boxes: dict[str, list[Condition]] = {TOP: []}
        self._homes: dict[str, str] = {}
        self._count = 0

    def say(self, words: str, *terms: str) -> None:
        """Add words to the text, as the span of these variables and boxes."""
        if self.is_silent or not words:
            return
        if self._text[-2:].strip() == "a" and takes_an(self._articles, words):
            self._text += "n"
        self._text += " " * (bool(self._text) and words != ",") + words
        for term in terms:
            self._spans[term] += ((len(self._text) - len(words), len(self._text)),)

    def box(self, parent: str, operator: str = NEGATION) -> str:
        label = f"b{len(self._boxes) + 1}"
        self._boxes[label] = []
        self._boxes[parent].append(Condition(parent, operator, (), (label,)))
        return label

    def variable(self, synset: str) -> str:
        """A variable that has no box yet, for a word whose scope a later word decides."""
        self._count += 1
        return f"{sort_of_concept(synset)}{self._count}"

    def referent(self, box: str, synset: str, words: str = "", variable: str = "") -> str:
        variable = variable or self.variable(synset)
        self._homes[variable] = box
        self._boxes[box].append(concept(box, variable, constant(synset)))
        self.say(words, variable)
        return variable

    def relate(self, variable: str, role: str, term: str) -> None:
        box = self._homes[variable]
        self._boxes[box].append(Condition(box, role, (variable, term)))

    def move(self, variable: str, box: str = "") -> None:
        """Move a referent with its conditions to another box, by default the latest."""
        old, box = self._homes[variable], box or next(reversed(self._boxes))
        own = [c for c in self._boxes[old] if c.arguments[:1] == (variable,)]
        self._boxes[old] = [c for c in self._boxes[old] if c not in own]
        self._boxes[box] += [c._replace(pointer=box) for c in own]
        self._homes[variable] = box

    def finish(self, stop: str) -> tuple[DRS, str]:
        """The pair, with each box's conditions in word order, as the PMB has them."""
        boxes = {}
        for label, conditions in self._boxes.items():
            placed = [
                c._replace(spans=self._spans[(c.boxes or c.arguments)[0]]) for c in conditions
            ]
            # What has no word stays behind the condition before it.
            starts = [0]
            for c in placed:
                starts.append(c.spans[0][0] if c.spans else starts[-1])
            order = sorted(range(len(placed)), key=lambda k: starts[k + 1])
            boxes[label] = Box(tuple(placed[k] for k in order))
        referents = tuple(Referent(v, box, self._spans[v]) for v, box in self._homes.items())
        text = self._text[0].upper() + re.sub(r"\.\.$", ".", self._text[1:] + stop)
        return DRS(TOP, boxes, referents), text
