"""A reference text as the steps that say it, each node at most once."""

import re
from unicodedata import category

from sem2text.lang.english import readings
from sem2text.lang.tokens import token_pattern
from sem2text.realizer.forms import (
    Form,
    Step,
    find_case,
    find_edit,
    in_case,
    joinings,
    literal_form,
)
from sem2text.realizer.source import SourceNode

TOKEN = re.compile(
    r"[^\W\d_]+?(?=n't\b)|n't\b|can(?=not\b)|(?<=\w)'(?:s|re|ve|ll|d|m)\b"
    r"|[^\W\d_]+|\d+|\.\.\.|\. \. \.|--+|\S",
    re.IGNORECASE,
)
_SAYABLE = re.compile(r"[\w$%&#/+=@£€]|^'s?$")

Claims = dict[tuple[int, int], tuple[int, Form]]  # by span of the text: its node and form


def align(nodes: list[SourceNode], text: str, *, english_tokens: bool = True) -> list[Step]:
    """Give each node the surest match inside its span; the other tokens go to the root."""
    aligner = _Aligner(nodes, text, english_tokens)
    aligner.claim_stems(exact=True)
    if english_tokens:
        aligner.claim_readings()
    aligner.claim_prefixes()
    aligner.claim_stems(exact=False)
    aligner.claim_literals()
    return _steps(nodes, text, aligner.claims, aligner.tokens)


def steps_of(nodes: list[SourceNode], text: str, claims: Claims) -> list[Step]:
    """The claimed words from their nodes, and every other token from the root."""
    free = [token.span() for token in TOKEN.finditer(text) if not is_claimed(token.span(), claims)]
    return _steps(nodes, text, claims, free)


def overlaps(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def is_claimed(span: tuple[int, int], claims: Claims) -> bool:
    return any(overlaps(span, claimed) for claimed in claims)


def _steps(
    nodes: list[SourceNode], text: str, claims: Claims, free: list[tuple[int, int]]
) -> list[Step]:
    rest = {(a, b): (0, literal_form(text[a:b])) for a, b in free}
    steps = []
    for (start, end), (i, form) in sorted((claims | rest).items()):
        word, spelled = text[start:end], form.spell(nodes[i].stem)
        case = find_case(spelled, word)
        # The grammar's `Mccarthy` is `McCarthy` in no regular case.
        exact = form if in_case(spelled, case) == word else literal_form(word)
        steps.append(Step(i, exact, case, start == 0 or text[start - 1] == " "))
    return steps


class _Aligner:
    def __init__(self, nodes: list[SourceNode], text: str, english_tokens: bool) -> None:
        self.nodes = nodes
        self.text = text
        self.english_tokens = english_tokens
        pattern = TOKEN if english_tokens else token_pattern()
        self.tokens = [token.span() for token in pattern.finditer(text)]  # those still unclaimed
        self.open = {i: node.span for i, node in enumerate(nodes) if node.span}
        self.claims: Claims = {}

    def claim_stems(self, *, exact: bool) -> None:
        matches = []
        for i, (first, last) in self.open.items():
            stem = self.nodes[i].stem
            if not stem:
                continue
            bases = joinings(stem)
            for start, end in self._runs(i, stem):
                word = self.text[start:end]
                for preference, base in enumerate(bases):
                    form = find_edit(base, stem, word)
                    if form and (form == base if exact else self._ends_in_letter(word)):
                        cost = form.cut + len(form.suffix) + preference
                        matches.append((cost, -len(stem), last - first, start, end, i, form))
        for *_, start, end, i, form in sorted(matches, key=lambda match: match[:-1]):
            if i in self.open and not is_claimed((start, end), self.claims):
                self._claim(i, start, end, form)

    def claim_readings(self) -> None:
        """Claim readings such as `sixteenth` for 16, which then serve unseen numbers too."""
        for i in list(self.open):
            stem = self.nodes[i].stem
            found = (
                (start, end, Form(reading=name))
                for name, spelled in readings(stem).items()
                for start, end in self._runs(i, spelled)
                if self.text[start:end].lower() == spelled.lower()
            )
            if longest := max(found, key=lambda match: match[1] - match[0], default=None):
                self._claim(i, *longest)

    def claim_prefixes(self) -> None:
        """Split `rebuilt` between `re` and `build`, and `nontoxic` between `neg` and `toxic`."""
        for i, span in list(self.open.items()):
            prefix = "non" if self.nodes[i].predicate == "neg" else self.nodes[i].stem
            if not prefix or list(self.open.values()).count(span) < 2:
                continue
            for start, end in self._inside(i):
                cut = start + len(prefix)
                rest = self.text[cut:end].lower()
                if self.text[start:cut].lower() == prefix.lower() and any(
                    len(rest) > 1 and self.nodes[other].stem[:1].lower() == rest[:1]
                    for other, other_span in self.open.items()
                    if other != i and other_span == span
                ):
                    self._claim(i, start, cut, Form("" if self.nodes[i].stem else prefix))
                    self.tokens = sorted([*self.tokens, (cut, end)])
                    break

    def claim_literals(self) -> None:
        """Claim the words that look nothing like a stem: irregular forms, pronouns, `n't`."""
        for i in sorted(self.open, key=self._literal_priority):
            node, (first, last) = self.nodes[i], self.open[i]
            if not node.stem and " " in self.text[first:last]:
                continue
            inside = self._inside(i)
            words = [(a, b) for a, b in inside if _SAYABLE.search(self.text[a:b])]
            is_placeholder = node.stem.endswith("/>")  # stands for a formula or a piece of code
            if is_placeholder or (not words and node.stem and len(inside) == 1):
                words = inside
            if not words:
                continue
            start, end = words[0]
            shares_span = any(
                other != i and first <= a and b <= last and self.nodes[other].stem
                for other, (a, b) in self.open.items()
            )
            if node.stem and not shares_span and not self.text.endswith("n't", 0, words[-1][1]):
                claimed = any(start < a < words[-1][1] for a, _ in self.claims)
                end = end if claimed else words[-1][1]
            elif node.predicate == "neg":
                start, end = words[-1]
            self._claim(i, start, end, literal_form(self.text[start:end]))

    def _ends_in_letter(self, word: str) -> bool:
        """Whether it ends in a letter or, outside English, a mark such as an Indic vowel sign."""
        return category(word[-1])[0] in ("L" if self.english_tokens else "LM")

    def _literal_priority(self, i: int) -> tuple[bool, int, bool, bool, str]:
        node, (first, last) = self.nodes[i], self.open[i]
        is_quantifier = node.predicate.endswith("_q")
        return not node.stem, last - first, node.predicate != "pron", is_quantifier, node.predicate

    def _inside(self, i: int) -> list[tuple[int, int]]:
        return [token for token in self.tokens if overlaps(token, self.open[i])]

    def _runs(self, i: int, stem: str) -> list[tuple[int, int]]:
        """The stretches of tokens in a node's span that start like its stem."""
        inside = self._inside(i)
        return [
            (start, end)
            for position, (start, _) in enumerate(inside)
            if self.text[start].lower() == stem[0].lower()
            for _, end in inside[position:]
            if end - start <= len(stem) + 6
        ]

    def _claim(self, i: int, start: int, end: int, form: Form) -> None:
        self.claims[start, end] = (i, form)
        self.tokens = [(a, b) for a, b in self.tokens if b <= start or end <= a]
        del self.open[i]
