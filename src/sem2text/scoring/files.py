"""Scoring a user's files, whose references may lie in a profile or beside their DRSs."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.formalisms import DRSS, Item
from sem2text.inputs import formalism_in, split_inputs
from sem2text.io import StrPath, describe_lines, input_name, is_stdin, read_lines
from sem2text.lang.markup import HTML_PROFILES, clean
from sem2text.lang.tokens import detokenize
from sem2text.scoring.metrics import Score, score_meteor, score_rouge_l, score_texts

Warn = Callable[[str], None]


class _Reference(NamedTuple):
    text: str
    id: str | None = None
    has_graph: bool = True


def score_files(
    outputs: StrPath,
    references: StrPath,
    metrics: Sequence[str] = ("bleu", "chrf", "exact_match"),
    warn: Warn = lambda _: None,
) -> list[Score]:
    """Score outputs against references, of which one may be `-`. An empty output is a failure."""
    if is_stdin(outputs) and is_stdin(references):
        raise InputError("only one of the outputs and the references can be standard input")
    is_profile = not is_stdin(outputs) and os.path.isdir(outputs)  # noqa: PTH112
    lines = [] if is_profile else read_lines(outputs)
    listed = _references(references, warn)
    wanted = [reference for reference in listed if reference.has_graph]
    if is_profile:
        lines = _surfaces(outputs, wanted)
    elif len(lines) == len(listed):
        lines = [line for line, each in zip(lines, listed, strict=True) if each.has_graph]
    if len(lines) != len(wanted):
        counted = describe_lines([reference.text for reference in listed])
        raise InputError(
            f"{input_name(outputs)} has {describe_lines(lines)} but {input_name(references)} has "
            f"{counted if listed[0].id is None else f'{len(listed)} items'}: "
            "each item needs one line in both"
        )
    for number, reference in enumerate(wanted, start=1):
        # Scoring it would count a stray blank line as a failure, or hide swapped arguments.
        if not reference.text.strip():
            fault = (
                f"item {reference.id} has no sentence"
                if reference.id
                else f"line {number} is empty"
            )
            raise InputError(f"{input_name(references)}: {fault}, but every item needs a reference")
    if unparsed := len(listed) - len(wanted):
        warn(f"{input_name(references)}: {unparsed} items without an MRS are left out")
    texts = [reference.text for reference in wanted]
    scores = score_texts(lines, texts)
    scores += [score_meteor(lines, texts, warn)] if "meteor" in metrics else []
    scores += [score_rouge_l(lines, texts)] if "rouge_l" in metrics else []
    return [score for score in scores if score.metric in metrics]


def _references(path: StrPath, warn: Warn) -> list[_Reference]:
    """The sentences of an input whose graphs come with them, or else the file's lines."""
    is_folder = not is_stdin(path) and os.path.isdir(path)  # noqa: PTH112
    formalism = None if is_stdin(path) else formalism_in(path)
    items: list[Item] = []
    if formalism is DRSS and Path(f"{os.fspath(path)}.raw").is_file():
        from sem2text.drs.reading import read_with_texts

        items += read_with_texts(path, f"{os.fspath(path)}.raw")
    elif formalism or is_folder:
        items += (
            f.parse(piece) for f, run in split_inputs([path], None, None, warn) for piece in run
        )
    # A sentence can look like the start of a graph, but a file of sentences has no sound one.
    if not is_folder and 2 * sum(not item.error for item in items) <= len(items):
        return list(map(_Reference, read_lines(path)))
    return list(map(_reference, items))


def _reference(item: Item) -> _Reference:
    from sem2text.mrs.reading import NOT_IN_PROFILE

    name = item.id or str(item.number)
    if hasattr(item, "tokens"):
        return _Reference(item.text or detokenize(item.tokens or ()), name)
    text = clean(item.text or "", is_html=Path(item.file or "").name in HTML_PROFILES).text
    return _Reference(text, name, has_graph=item.error != NOT_IN_PROFILE)


def _surfaces(folder: StrPath, references: Sequence[_Reference]) -> list[str]:
    """Each reference's text in a profile that a generator has filled."""
    from sem2text.mrs.profiles import read_profile

    found = {str(item.id): item.mrs or "" for item in read_profile(folder, "surface")}
    if references and references[0].id is None:
        return list(found.values())
    if not any(found.get(reference.id or "") for reference in references):
        raise InputError(f"{os.fspath(folder)}: it has no generated text for any of the references")
    return [found.get(reference.id or "", "") for reference in references]
