"""Texts as Moses tokens with placeholders, and back: appendix A of Hajdik et al. (2019)."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from sacremoses import MosesDetokenizer, MosesTokenizer

from sem2text.lang.markup import GML_MARK
from sem2text.mrs.graph import Node
from sem2text.mrs.linearize import Linearization, unknown_word

HYPHEN = "@-@"  # Moses's token for a hyphen within a word
GLUE = "@@"  # joins a placeholder to the rest of its token, as in `card0 @@ km`

_MASK = "QXZ"  # with a number, it stands for a placeholder, and looks like a name to Moses
_EDGE_PUNCTUATION = " \"'()[]{},;:!?-–—"
_NAME_OF_WORDS = re.compile(r"_?[A-Z][A-Za-z.']*(?:[_+][A-Za-z.']+)*")
_WORD = re.compile(r"\w")
_KEEP_THEIR_CASE = ("named", "quoted")

_tokenizer, _detokenizer = cache(MosesTokenizer), cache(MosesDetokenizer)


class Anonymized(NamedTuple):
    tokens: list[str]
    forms: dict[str, str]  # the text that each placeholder replaced


def anonymize(text: str, line: Linearization, *, split_hyphens: bool = False) -> Anonymized:
    """Tokenize the text, with placeholders for the spans of those nodes that have words."""
    spans = _own_spans(text, line)
    names, parts, done = list(spans), [], 0
    mask = _MASK + "Z" * text.count("Z")  # the text cannot hold this
    for i, (start, end) in enumerate(spans.values()):
        parts += [text[done:start], f"{mask}{i}Q"]
        done = end
    masked = "".join([*parts, text[done:]])
    tokens: list[str] = []
    for token in _tokenizer().tokenize(masked, aggressive_dash_splits=split_hyphens, escape=False):
        pieces = re.split(rf"{mask}(\d+)Q", token)
        pieces[1::2] = [names[int(number)] for number in pieces[1::2]]
        tokens += f" {GLUE} ".join(filter(None, pieces)).split()
    return Anonymized(tokens, {name: text[start:end] for name, (start, end) in spans.items()})


def restore(tokens: Sequence[str], forms: Mapping[str, str]) -> str:
    words: list[str] = []
    is_glued = False
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if token == "." and forms.get(previous, "").endswith("."):
            continue  # the period of `Inc.` ends the sentence too
        if token != GLUE:
            word = forms.get(token, token)
            words[-1:] = [words[-1] + word] if is_glued and words else [*words[-1:], word]
        is_glued = token == GLUE
    return str(_detokenizer().detokenize(words, unescape=False))


def guess_forms(
    tokens: Sequence[str], placeholders: Mapping[str, Node], usual: Mapping[str, str]
) -> dict[str, str]:
    """The words for each placeholder when only the graph is known."""
    forms = {name: usual.get(_key(node)) or _spelled(node) for name, node in placeholders.items()}
    forms |= {name: _spelled(placeholders[name]) for name in _amounts(tokens, placeholders)}
    first = _first_word(tokens)
    if first in forms and not placeholders[first].predicate.startswith(_KEEP_THEIR_CASE):
        forms[first] = forms[first][:1].upper() + forms[first][1:]
    return forms


class FormCounts:
    """How training texts write each constant: `10` is `ten` in some, and `Sep` is `Sept.`."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str, bool]] = Counter()

    def add(self, text: Anonymized, placeholders: Mapping[str, Node]) -> None:
        first, amounts = _first_word(text.tokens), _amounts(text.tokens, placeholders)
        for name, form in text.forms.items():
            node = placeholders[name]
            if node.constant and name not in amounts:
                is_raised = name == first and not node.constant[0].isupper()
                word = form[0].lower() + form[1:] if is_raised else form
                self.counts[_key(node), word, word == _spelled(node)] += 1

    def usual(self) -> dict[str, str]:
        """The commonest form of each constant, where that is not the constant itself."""
        forms = defaultdict(list)
        for (key, form, is_plain), count in self.counts.items():
            forms[key].append((count, is_plain, form))
        best = {key: max(forms[key]) for key in sorted(forms)}
        return {key: form for key, (_, is_plain, form) in best.items() if not is_plain}


def _own_spans(text: str, line: Linearization) -> dict[str, tuple[int, int]]:
    """Each placeholder's span, in order. Of nodes that share one, each keeps its own letters."""
    nodes = {token.node for token in line.tokens if token.node and token.node.span}
    said = [n.span for n in nodes if n.span and (n.constant or n.predicate.startswith("_"))]
    found = []
    for name, node in line.placeholders.items():
        if not node.span:
            continue
        start, end = node.span
        own = re.compile(re.escape(_spelled(node)), re.IGNORECASE).search(text, start, end)
        if sum(a < end and start < b for a, b in said) > 1:
            start, end = own.span() if own else (0, 0)
        start, end = _trimmed(text, start, end)
        if own and start < end:  # the punctuation of `401(k)` and `-5` is their own
            is_cut = own[0].endswith(("-", "."))  # a prefix's hyphen, or the text's last period
            start, end = min(start, own.start()), end if is_cut else max(end, own.end())
        if start < end:
            found.append((start, end, name))
    spans, done = {}, 0
    for start, end, name in sorted(found):
        if start >= done:
            spans[name], done = (start, end), end
    return spans


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without outer punctuation. A last period stays, unless it ends the text."""
    rest = text[start:end].lstrip(_EDGE_PUNCTUATION)
    word = rest.rstrip(_EDGE_PUNCTUATION + ("" if _WORD.search(text, end) else "."))
    return end - len(rest), end - len(rest) + len(word)


def _spelled(node: Node) -> str:
    word = " ".join(GML_MARK.sub("", unknown_word(node) or node.constant or "").split())
    return re.sub("[_+]", " ", word).strip() if _NAME_OF_WORDS.fullmatch(word) else word


def _key(node: Node) -> str:
    return f"{node.predicate} {node.constant}"


def _amounts(tokens: Sequence[str], placeholders: Mapping[str, Node]) -> set[str]:
    """The numbers beside `$` or `%`, which are in digits however they are written elsewhere."""
    beside = {b if a == "$" else a for a, b in pairwise(tokens) if a == "$" or b == "%"}
    return {name for name in beside & placeholders.keys() if placeholders[name].predicate == "card"}


def _first_word(tokens: Sequence[str]) -> str:
    return next((token for token in tokens if _WORD.search(token)), "")
