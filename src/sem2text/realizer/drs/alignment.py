"""Which words of a text copy a node's stem. These are the sure links; the rest are induced."""

from collections.abc import Iterator, Sequence

from sem2text.drs.structure import DRS
from sem2text.generation import Span
from sem2text.lang.english import readings
from sem2text.realizer.alignment import TOKEN, Claims
from sem2text.realizer.drs.source import BEARER, COUNTRY, NAME, NEGATION, to_source
from sem2text.realizer.forms import Form, find_edit, joinings, literal_form
from sem2text.realizer.settings import DrsPreparation
from sem2text.realizer.source import SourceNode

# With these, even a short stem is surely the word's. Other endings need a long one.
_INFLECTIONS = frozenset({"s", "es", "ies", "d", "ed", "ied", "ing", "er", "est", "ier", "iest"})
_NEGATIVES = ("not", "n't", "never", "no", "nobody", "nothing", "none", "nowhere", "neither", "nor")
_LONG_STEM = 4
_LONGEST_ENDING = 6


def copied_words(drs: DRS, text: str) -> list[Span]:
    """Where the text says a lemma, regularly inflected, or a name or a number."""
    nodes = to_source(drs, DrsPreparation()).nodes
    claims = sorted(claim_copies(nodes, text).items())
    return [
        Span(*span, nodes[i].id, nodes[i].predicate) for span, (i, _) in claims if nodes[i].stem
    ]


def claim_copies(nodes: Sequence[SourceNode], text: str) -> Claims:
    """Give nodes the words that copy their stems: the smallest edits first, then the nearest."""
    tokens = [token.span() for token in TOKEN.finditer(text)]
    starts: dict[str, list[int]] = {}
    for number, (start, _) in enumerate(tokens):
        starts.setdefault(text[start].lower(), []).append(number)
    matches = []
    for i, node in enumerate(nodes):
        for preference, base in enumerate(_bases(node)):
            spelled = base.spell(node.stem).lower()
            for first in starts.get(spelled[:1], ()):
                start = tokens[first][0]
                for _, end in tokens[first : first + len(spelled)]:
                    if end - start > len(spelled) + _LONGEST_ENDING:
                        break
                    if form := _match(node, base, spelled, text[start:end]):
                        strays = bool(node.span) and not overlaps(node.span, (start, end))
                        edit = form.cut + len(form.suffix)
                        distance = abs(node.place - start / len(text))
                        rank = strays, node.word_class == BEARER, edit, -len(spelled), preference
                        matches.append((rank, distance, start, end, i, form))
    claims: Claims = {}
    said = set()
    for *_, start, end, i, form in sorted(matches, key=lambda match: match[:-1]):
        if i not in said and not any(overlaps(claimed, (start, end)) for claimed in claims):
            claims[start, end] = i, form
            said.add(i)
    return claims


def overlaps(first: tuple[int, int] | None, second: tuple[int, int]) -> bool:
    return first is not None and first[0] < second[1] and second[0] < first[1]


def _bases(node: SourceNode) -> Iterator[Form]:
    if node.stem:
        yield from joinings(node.stem)
        yield from (Form(reading=name) for name in readings(node.stem))
    elif node.predicate == NEGATION:
        yield from map(literal_form, _NEGATIVES)


def _match(node: SourceNode, base: Form, spelled: str, word: str) -> Form | None:
    if word.lower() == spelled:
        return base
    is_fixed = node.word_class == NAME or base.reading or base.literal
    if is_fixed or not (word[-1].isalpha() and spelled[-1].isalpha()):
        return None
    form = find_edit(base, node.stem, word)
    if form is None or not word[len(spelled) - form.cut :].isalpha():
        return None
    if form.suffix in _INFLECTIONS and (not form.cut or spelled[-form.cut :] in ("e", "y")):
        return form if len(spelled) > 2 or form.suffix in ("ing", "es") else None
    is_near = form.cut <= (2 if node.word_class == COUNTRY else 1) and len(form.suffix) <= 3
    return form if is_near and len(spelled) - form.cut >= _LONG_STEM else None
