"""Simplified Box Notation, as in releases 4 and 5 of the Parallel Meaning Bank."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice, pairwise
from typing import NamedTuple

from sem2text.drs.checks import MAX_NODES, TOO_LARGE
from sem2text.drs.discourse import CONTINUATION, DisjointSets
from sem2text.drs.reading.building import COMPARISONS, ONE_BOX, sort_of_concept
from sem2text.drs.reading.joins import is_aligned, likely_joins, unglued, with_gaps
from sem2text.drs.reading.lines import (
    DOCUMENT_ID,
    DOUBLE_SPACED,
    Block,
    Line,
    is_comment,
    is_text,
    split_blocks,
    to_lines,
)
from sem2text.drs.structure import CONCEPT, DRS, Box, Condition, Referent, Spans, constant, is_label
from sem2text.errors import InputError
from sem2text.reading import LOOKAHEAD, Piece, excerpt

SIGN = re.compile(
    r"(?:[^\t]*\t\s*)?(?:[A-Za-z]{4,}\s+[<\u2212-][0-9]+(?:\s+|$))*+"
    r'[^\s"]+\.[nvarNVAR]\.[0-9]+(?:\s|$)'
)

_PLAIN_LINE = re.compile(
    r"(?=(?:[A-Z]{4,} [<-]\d )*+[a-z_]++\.[nvar]\.\d\d )"
    r'(?:(?:[a-z_]++\.[nvar]\.\d\d|[A-Z][-A-Za-z]*+ (?:[-+<>]?\d++|[a-z]++|"[ !#-~]*+"))(?: |\Z))++'
)
_MINUS = "\N{MINUS SIGN}"
_SYNSET = re.compile(r'(?!")[^\x00-\x1f]+\.[nvarNVAR]\.[0-9]+')
_OPERATOR = re.compile("[A-Z]{4,}")
_INDEX = re.compile(f"[-+<>{_MINUS}][0-9]{{1,9}}")

# An unclosed quote takes the rest of the line, which keeps the time linear.
_WORD = re.compile(
    r'(?P<comment>%(?!\S*\.[nvarNVAR]\.[0-9]).*)|".*?(?:"(?!\S)|$)'
    r'|(?!\S*\.[nvar]\.[0-9])[“„”].*?(?:["”“](?!\S)|$)|\S+'
)
_CURLY = re.compile(r'[“„”](.*)["”“]|\u2018(.*)\u2019')
_ALSO_ROLES = frozenset({"RESULT", "SOURCE", "PRECONDITION"})

_NO_CONCEPTS = "it has no concepts"
_OUTSIDE = "points outside the item"

# No PMB file gives these a bare number, as some do to Theme and to the comparisons.
_NOT_NUMERIC = frozenset(
    {"Agent", "Co-Agent", "Patient", "Experiencer", "Stimulus", "Recipient", "Time", "Proposition"}
)
_ROLE = re.compile("[A-Z][A-Za-z0-9_-]*")
_SPAN = re.compile(r"\[([0-9]{1,9})-([0-9]{1,9})\]")

_LAYOUT_LINES = 100  # lines in which the layout has to show
_CLEAR_LEAD = 3  # of the lines that are whole items over those that are parts of one
_AMBIGUOUS = (
    "the layout is ambiguous, and each line is read as an item; "
    "if these lines are one item, write them on one line"
)


@lru_cache(maxsize=4)  # a line is split to find the layout, and then to be read
def _split_words(text: str) -> tuple[list[str], str]:
    """Split a line into words and comment. It stops where an item would be too large anyway."""
    found = list(islice(_WORD.finditer(text), MAX_NODES + 1))
    comment = found.pop()[0] if found and found[-1]["comment"] else ""
    return [_plain(word[0]) for word in found], comment


@lru_cache(maxsize=4096)
def _plain_name(word: str, argument: str) -> str:
    """Put a known operator in capitals. `Result -1` is a role, and `Result <1` an operator."""
    name = word.upper()
    if name in _ALSO_ROLES:
        return name if argument.startswith("<") else word
    return name if name in COMPARISONS or _is_operator(name, "") else word


def _is_operator(name: str, argument: str) -> bool:
    """Whether it is an operator. An unknown one shows by its `<`: `AGENT -1` may be a role."""
    is_link = argument.startswith("<") and name != "PROPOSITION"
    return bool(_OPERATOR.fullmatch(name)) and (name in ONE_BOX or is_link)


def _count_heads(words: list[str]) -> int:
    """Count the concepts and operators."""
    return sum(
        bool(_SYNSET.fullmatch(word))
        or (bool(_INDEX.fullmatch(after)) and _is_operator(_plain_name(word, after), after))
        for word, after in pairwise([*words, ""])
    )


@lru_cache(maxsize=16384)
def _plain(word: str) -> str:
    if quoted := _CURLY.fullmatch(word):
        return f'"{quoted[1] or quoted[2] or ""}"'
    if _SYNSET.fullmatch(word):
        lemma, part_of_speech, sense = word.rsplit(".", 2)
        return f"{lemma}.{part_of_speech.lower()}.{sense}"
    return word


class _Step(NamedTuple):
    """A concept, whose name is CONCEPT, or a role or an operator with its argument."""

    name: str
    argument: str
    spans: Spans
    box: int  # the current one; for an operator, the one that it opens
    concept: int  # the latest one


def parse(lines: list[Line], warnings: list[str]) -> DRS:
    steps = list(_read_steps(lines))
    concepts = [step.argument for step in steps if step.name == CONCEPT]
    if not concepts:
        raise InputError(_NO_CONCEPTS)
    variables = [f"{sort_of_concept(concept)}{k}" for k, concept in enumerate(concepts, 1)]
    labels, parents = _link_boxes(steps, warnings)
    is_sbn_5 = any(step.argument[0] in "<>" for step in steps)
    conditions: list[tuple[int, Condition]] = []  # each after the number of its step
    for number, step in enumerate(steps):
        label = labels[step.box]
        if not _OPERATOR.fullmatch(step.name):
            value = _value(step, variables, labels, is_sbn_5, warnings)
            condition = Condition(
                label, step.name, (variables[step.concept], value), (), step.spans
            )
        elif label in parents and label == _label(step.box):
            condition = Condition(parents[label], step.name, (), (label,), step.spans)
        else:
            continue
        conditions.append((number, condition))
    conditions += _link_propositions(conditions, parents)
    rows: dict[str, list[Condition]] = {label: [] for label in labels}
    for _, condition in sorted(conditions, key=lambda numbered: numbered[0]):
        rows[condition.pointer].append(condition)
    boxes = {label: Box(tuple(row)) for label, row in rows.items()}
    referents = tuple(
        Referent(variables[step.concept], labels[step.box], step.spans)
        for step in steps
        if step.name == CONCEPT
    )
    mains = tuple(label for label in boxes if label not in parents)
    if len(mains) == 1:
        return DRS(mains[0], boxes, referents)
    return DRS("b0", {"b0": Box((), mains), **boxes}, referents)


def _read_steps(lines: list[Line]) -> Iterator[_Step]:
    box, concept, size = 0, -1, 0
    for line in lines:
        found, comment = _split_words(line.text)
        size += len(found)
        if size > MAX_NODES:
            raise InputError(TOO_LARGE)
        spans = tuple((int(start), int(end)) for start, end in _SPAN.findall(comment))
        words = iter(found)
        for word in words:
            if _SYNSET.fullmatch(word):
                concept += 1
                yield _Step(CONCEPT, word, spans, box, concept)
                continue
            argument = next(words, "")
            name = _plain_name(word, argument)
            if fault := _find_fault(name, argument, concept >= 0):
                raise InputError(f"malformed SBN: {fault} (line {line.number})")
            box += bool(_OPERATOR.fullmatch(name))
            yield _Step(name, argument, spans, box, concept)


@lru_cache(maxsize=4096)
def _find_fault(word: str, argument: str, follows_concept: bool) -> str | None:
    name = excerpt(word)
    if not _ROLE.fullmatch(word) or word == CONCEPT:
        return f"expected a concept like cat.n.01, a role or an operator, not {name}"
    if _OPERATOR.fullmatch(word):
        if not _is_operator(word, argument):
            return f"{name} is no known operator, and a role is spelled {name.title()}"
        is_link = _INDEX.fullmatch(argument) and argument[0] not in "+>"
        return None if is_link else f"{name} needs an earlier box, such as <1"
    if not follows_concept:
        return f"{name} comes before any concept"
    if not argument or (_SYNSET.fullmatch(argument) and argument[0] != '"'):
        return f"{name} lacks its argument"
    if argument[0] in '"“„' and not argument[1:].endswith('"'):
        return f"the quote is never closed in {excerpt(argument)}"
    return None


def _label(box: int) -> str:
    return f"b{box + 1}"


def _link_boxes(steps: list[_Step], warnings: list[str]) -> tuple[list[str], dict[str, str]]:
    """The label for each box number, and the parents that the operators give."""
    labels, parents = [_label(0)], {}
    for step in steps:
        if _OPERATOR.fullmatch(step.name):
            source = step.box - int(step.argument[1:])
            if source < 0:
                link = f"{excerpt(step.name)} {step.argument}"
                warnings.append(f"{link} points before the first box, and is linked to that")
            labels.append(_label(step.box))
            if step.name == "CONJUNCTION":  # it resumes an earlier box
                labels[-1] = labels[max(source, 0)]
            elif source < step.box:
                parents[labels[-1]] = labels[max(source, 0)]
    return labels, parents


def _value(
    step: _Step, variables: list[str], labels: list[str], is_sbn_5: bool, warnings: list[str]
) -> str:
    word = step.argument
    if step.name != CONCEPT and _INDEX.fullmatch(word):
        offset = int(word[1:]) * (1 if word[0] in "+>" else -1)
        means_box = word[0] in "<>" or (step.name == "Proposition" and not is_sbn_5)
        terms, start = (labels, step.box) if means_box else (variables, step.concept)
        if 0 <= start + offset < len(terms):
            return terms[start + offset]
        if word[0] != _MINUS or step.name not in COMPARISONS:  # or else it is a negative number
            warnings.append(f"{excerpt(step.name)} {word} {_OUTSIDE}; read as a constant")
    elif step.name in _NOT_NUMERIC and word.isdecimal():
        warnings.append(f"{step.name} {excerpt(word)} has no + or -; read as a constant")
    is_quoted = len(word) > 1 and word[0] == word[-1] and word[0] in "\"'"
    return constant(word[1:-1] if is_quoted else word)


def _link_propositions(
    conditions: list[tuple[int, Condition]], parents: dict[str, str]
) -> list[tuple[int, Condition]]:
    """Put a box without a link inside the box whose Proposition it is, as release 4 does.

    Side by side, the two would show whether the quotation comes before "she said" or after it.
    """
    links = []
    trees = DisjointSets()  # each goes by its root
    for label, parent in parents.items():
        trees.join(parent, label)
    for number, condition in conditions:
        for label in filter(is_label, condition.arguments[1:]):
            if label not in parents and trees.find(condition.pointer) != label:
                parents[label] = condition.pointer
                trees.join(condition.pointer, label)
                links.append((number, Condition(condition.pointer, CONTINUATION, (), (label,))))
    return links


def split(chunks: Iterable[str]) -> Iterator[Piece]:
    """Split into items, which are on one line, with or without their text, or on several."""
    lines = unglued(to_lines(chunks))
    start, layout = _find_layout(lines)
    lines = chain(start, lines)
    if layout == "three lines":
        return _split_threes(lines)
    if layout == "many lines":
        return split_blocks(with_gaps(lines), _parse_many_lines)
    pieces = (one_line(line) for line in lines if _holds_something(line.text))
    if layout is None and any(all(_holds_something(x.text) for x in xs) for xs in pairwise(start)):
        first = next(pieces)
        return chain([first._replace(parser=partial(_parse_ambiguous, first))], pieces)
    return pieces


def is_plain_line(text: str) -> bool:
    """Whether the text is one item on one line, with nothing to normalise or cut."""
    return len(text) < LOOKAHEAD and bool(_PLAIN_LINE.fullmatch(text))


def _parse_ambiguous(piece: Piece, warnings: list[str]) -> DRS:
    warnings.append(_AMBIGUOUS)
    drs: DRS = piece.parse(warnings)
    return drs


def _find_layout(lines: Iterator[Line]) -> tuple[list[Line], str | None]:
    """The lines that it took to tell, and the layout that most of them have, if any shows.

    It stops as soon as it can, so that a pipe is answered as it is written.
    """
    start = []
    wholes = parts = seen = run = 0  # `run` counts the lines since the last blank one
    has_header = False
    for line in islice(lines, _LAYOUT_LINES):
        start.append(line)
        has_header |= line.text.startswith("%%%")
        if not line.text:
            if parts > wholes and run > 1:
                break
            run = 0
        elif DOCUMENT_ID.fullmatch(line.text):
            return start, "three lines"
        elif _holds_something(line.text):
            words, comment = _split_words(line.text)
            has_span = comment.endswith("]")
            if _starts_with_text(line.text) or _count_heads(words) > 1:
                wholes += 1
                if wholes - parts >= _CLEAR_LEAD or not (parts or has_header or has_span):
                    break
            elif _count_heads(words):
                # Alone on a line it can only point to other lines, and the first has none above.
                signs = {word[0] for word in words if _INDEX.fullmatch(word)}
                parts += has_span or bool(signs if seen else signs & {"+", ">"})
            seen, run = seen + 1, run + 1
    if wholes > parts:
        return start, "one line"
    return start, "many lines" if has_header or (parts and seen > 1) else None


def _holds_something(text: str) -> bool:
    return bool(text) and (not is_comment(text) or _starts_with_text(text))


def _is_sbn(text: str) -> bool:
    first, second, *_ = [*text.split(maxsplit=2), "", ""]
    return bool(
        _SYNSET.fullmatch(first) or (_INDEX.fullmatch(second) and _count_heads([first, second]))
    )


def _starts_with_text(text: str) -> bool:
    _, tab, rest = text.partition("\t")
    return bool(tab) and not _is_sbn(text) and (not is_comment(text) or _is_sbn(rest))


def one_line(line: Line) -> Piece:
    text, _, sbn = (
        line.text.partition("\t") if _starts_with_text(line.text) else ("", "", line.text)
    )
    piece = Block(line).to_piece(parse, [line._replace(text=sbn)])
    return piece._replace(text=text.strip() if text and is_text(text) else None, is_one_line=True)


def _parse_many_lines(lines: list[Line], warnings: list[str]) -> DRS:
    try:
        drs = parse(lines, warnings)
    except InputError as error:
        if len(lines) == 1 and str(error) == _NO_CONCEPTS:
            raise InputError(f"{error}; {DOUBLE_SPACED}") from None
        raise
    if len(lines) == 1 and any(_OUTSIDE in warning for warning in warnings):
        raise InputError(f"its only line {_OUTSIDE}; {DOUBLE_SPACED}")
    for line in lines:
        # Items of one line each would otherwise be joined without a word.
        if len(lines) > 1 and _count_heads(_split_words(line.text)[0]) > 1:
            raise InputError(
                f"the layout is ambiguous: line {line.number} has several concepts, and others "
                "have one each; write every item on one line, or every concept on its own"
            )
    if not is_aligned(lines) and (joins := likely_joins(lines)):
        warnings.append(
            f"nothing links line {lines[joins[0]].number} and what follows to the lines above; "
            "if another item starts there, put a blank line before it"
        )
    return drs


def _split_threes(lines: Iterable[Line]) -> Iterator[Piece]:
    """Split into id, text and SBN. An id always starts an item, so a lost line spoils only one."""
    group: list[Line] = []
    for line in lines:
        if group and DOCUMENT_ID.fullmatch(line.text):
            yield _three_lines(group)
            group = []
        if line.text and (len(group) == 1 or not is_comment(line.text)):
            group.append(line)
        if len(group) == 3:
            yield _three_lines(group)
            group = []
    if group:
        yield _three_lines(group)


def _three_lines(group: list[Line]) -> Piece:
    name, text, *_ = [line.text if is_text(line.text) else None for line in group] + [None]
    if len(group) < 3:
        cause = f"expected three lines (id, text and SBN), but it has {len(group)}"
        return Piece(group[0].number, error=cause, id=name)
    if _is_sbn(group[1].text):
        cause = f"expected three lines (id, text and SBN), but line {group[1].number} is SBN too"
        return Piece(group[0].number, error=cause, id=name)
    return Block(*group).to_piece(parse, group[2:])._replace(id=name, text=text)
