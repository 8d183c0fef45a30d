"""Simplified Box Notation, as in releases 4 and 5 of the Parallel Meaning Bank."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sem2text.drs.checks import MAX_NODES, TOO_LARGE, excerpt
from sem2text.drs.reading.lines import Line
from sem2text.drs.reading.naming import sort_of_concept
from sem2text.drs.reading.operators import COMPARISONS
from sem2text.drs.reading.sbn_words import (
    INDEX,
    MINUS,
    OPERATOR,
    SYNSET,
    is_operator,
    plain_name,
    split_words,
)
from sem2text.drs.structure import CONCEPT, DRS, Box, Condition, Referent, Spans, constant
from sem2text.errors import InputError

NO_CONCEPTS = "it has no concepts"
OUTSIDE = "points outside the item"

# No PMB file gives these a bare number, as some do to Theme and to the comparisons.
_NOT_NUMERIC = frozenset(
    {"Agent", "Co-Agent", "Patient", "Experiencer", "Stimulus", "Recipient", "Time", "Proposition"}
)
_ROLE = re.compile("[A-Z][A-Za-z0-9_-]*")
_SPAN = re.compile(r"\[([0-9]{1,9})-([0-9]{1,9})\]")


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
        raise InputError(NO_CONCEPTS)
    variables = [f"{sort_of_concept(concept)}{k}" for k, concept in enumerate(concepts, 1)]
    labels, parents = _link_boxes(steps, warnings)
    is_sbn_5 = any(step.argument[0] in "<>" for step in steps)
    conditions: list[tuple[int, Condition]] = []  # each after the number of its step
    for number, step in enumerate(steps):
        label = labels[step.box]
        if not OPERATOR.fullmatch(step.name):
            value = _value(step, variables, labels, is_sbn_5, warnings)
            condition = Condition(label, step.name, (variables[step.concept], value))
        elif label in parents and label == _label(step.box):
            condition = Condition(parents[label], step.name, (), (label,))
        else:
            continue
        conditions.append((number, condition._replace(spans=step.spans)))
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
        found, comment = split_words(line.text)
        size += len(found)
        if size > MAX_NODES:
            raise InputError(TOO_LARGE)
        spans = tuple((int(start), int(end)) for start, end in _SPAN.findall(comment))
        words = iter(found)
        for word in words:
            if SYNSET.fullmatch(word):
                concept += 1
                yield _Step(CONCEPT, word, spans, box, concept)
                continue
            argument = next(words, "")
            name = plain_name(word, argument)
            if fault := _find_fault(name, argument, concept):
                raise InputError(f"malformed SBN: {fault} (line {line.number})")
            box += bool(OPERATOR.fullmatch(name))
            yield _Step(name, argument, spans, box, concept)


def _find_fault(word: str, argument: str, concept: int) -> str | None:
    name = excerpt(word)
    if not _ROLE.fullmatch(word) or word == CONCEPT:
        return f"expected a concept like cat.n.01, a role or an operator, not {name}"
    if OPERATOR.fullmatch(word):
        if not is_operator(word, argument):
            return f"{name} is no known operator, and a role is spelled {name.title()}"
        is_link = INDEX.fullmatch(argument) and argument[0] not in "+>"
        return None if is_link else f"{name} needs an earlier box, such as <1"
    if concept < 0:
        return f"{name} comes before any concept"
    if not argument or (SYNSET.fullmatch(argument) and argument[0] != '"'):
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
        if OPERATOR.fullmatch(step.name):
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
    if step.name != CONCEPT and INDEX.fullmatch(word):
        offset = int(word[1:]) * (1 if word[0] in "+>" else -1)
        means_box = word[0] in "<>" or (step.name == "Proposition" and not is_sbn_5)
        terms, start = (labels, step.box) if means_box else (variables, step.concept)
        if 0 <= start + offset < len(terms):
            return terms[start + offset]
        if word[0] != MINUS or step.name not in COMPARISONS:  # or else it is a negative number
            warnings.append(f"{excerpt(step.name)} {word} {OUTSIDE}; read as a constant")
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
    outer = dict(parents)  # a shortcut towards each box's root
    for number, condition in conditions:
        for label in condition.arguments[1:]:
            if label[0] == "b" and label not in parents:
                root = condition.pointer
                while root in outer:
                    outer[root] = outer.get(outer[root], outer[root])
                    root = outer[root]
                if root != label:
                    parents[label] = outer[label] = condition.pointer
                    link = Condition(condition.pointer, "CONTINUATION", (), (label,))
                    links.append((number, link))
    return links
