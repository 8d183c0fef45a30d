"""Files of DRSs with their texts to tables of examples."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from sem2text.data.sources import ALL, FIRST_NINE_TENTHS, LAST_TENTH, NOT_IN_TEST, WHOLE_LINES, Part
from sem2text.data.splits import HELD_OUT, SPLITS, belongs_to, for_training, with_advice
from sem2text.data.treebanks import NO_TEXT
from sem2text.drs.reading import Item, read_file, read_with_texts
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath, write_json
from sem2text.lang.markup import STRAIGHT_QUOTES
from sem2text.lang.sentences import HeldOut
from sem2text.lang.tokens import detokenize, is_english, tokenize
from sem2text.parquet import DRS_EXAMPLES, Row, write_rows

_UNREADABLE = "unreadable DRS"
_ODD_SPACES = "\t\xa0\u2009\u202f\u3000"
_ROW_GROUP = 1000  # so that later stages can read documents a few at a time


class _Example(NamedTuple):
    row: Row
    document: str  # such as p20/d0001, where the format has ids
    fault: str | None


def write_examples(
    parts: Mapping[str, Sequence[Mapping[str, Any]]],
    folder: StrPath,
    shares: Mapping[str, float] | None = None,
    language: str = "en",
    plain_spaces: bool = False,
) -> None:
    """Write a table for each split, and counts.json. `parts` lists each split's `Part`s.

    A split that has a share takes only that much of its parts, and train has the rest. A corpus
    that is only trained on has no parts for dev and test, whose tables are then empty.
    """
    shares = shares or {}
    spelling = str.maketrans(_ODD_SPACES, " " * len(_ODD_SPACES)) if plain_spaces else {}
    # Other languages have quotes of their own.
    spelling |= STRAIGHT_QUOTES if is_english(language) else {}
    read = cache(partial(_read, spelling))  # one file may serve several splits
    examples: dict[str, list[_Example]] = {split: [] for split in SPLITS}
    for split in reversed(SPLITS):
        for part in (Part(**fields) for fields in parts[split]):
            selected = _select(read(part.path, part.texts, part.format), part.items)
            if part.items == NOT_IN_TEST and split == "dev":
                in_test = HeldOut(example.row["text"] for example in examples["test"])
                selected = [e for e in selected if e.row["text"] not in in_test]
            if part.expected is not None:
                is_same = len(selected) == part.expected
                verdict = "as in the paper" if is_same else f"but the paper has {part.expected:,}"
                print(f"{split}: {len(selected):,} documents, {verdict}", file=sys.stderr)
            examples[split] += [e for e in selected if belongs_to(split, e.row["text"], shares)]
    held_out = HeldOut(example.row["text"] for example in examples["dev"] + examples["test"])
    counts: dict[str, Row] = {}
    for split, members in examples.items():
        skipped: Counter[str] = Counter()
        if split == "train":
            rows = for_training([(e.row, e.fault) for e in members], held_out, skipped)
        else:  # every item is scored, as a failure if it is unusable
            rows = [row | {"drs": row["drs"] and _without_spans(row["drs"])} for row, *_ in members]
        counts[split] = {"items": len(rows), "skipped": dict(sorted(skipped.items()))}
        if split != "train":
            counts[split]["failed"] = dict(Counter(sorted(e.fault for e in members if e.fault)))
        if all(row["error"] for row in rows) and (parts[split] or split == "train"):
            raise InputError(with_advice(_explain_empty(split, members), split, shares))
        write_rows(rows, DRS_EXAMPLES, Path(folder, f"{split}.parquet"), _ROW_GROUP)
        print(f"{split}: {counts[split]}", file=sys.stderr)
    write_json(Path(folder, "counts.json"), counts)


def _read(
    spelling: dict[int, int], path: str, texts: str | None, format_name: str | None
) -> list[_Example]:
    """A file's examples. `spelling` maps one character to one, so that spans stay true."""
    items = read_with_texts(path, texts, format_name) if texts else read_file(path, format_name)
    name = Path(path).name
    return [_example(item, number, name, spelling) for number, item in enumerate(items, 1)]


def _example(item: Item, number: int, profile: str, spelling: dict[int, int]) -> _Example:
    for warning in item.warnings:
        print(f"{item.where}: warning: {warning}", file=sys.stderr)
    tokens = [token.translate(spelling) for token in item.tokens or ()]
    text = (item.text or "").translate(spelling).rstrip() or detokenize(tokens)
    row = {"id": number, "profile": profile, "text": text, "tokens": tokens or tokenize(text)}
    if item.drs is not None and text:
        return _Example(row | {"drs": item.drs.to_json(), "error": None}, item.id or "", None)
    fault = _UNREADABLE if item.drs is None else NO_TEXT
    error = item.error or fault
    print(f"{item.where}: {error}", file=sys.stderr)
    return _Example(row | {"drs": None, "error": error}, item.id or "", fault)


def _select(examples: list[_Example], items: str) -> list[_Example]:
    cut = len(examples) - len(examples) // 10
    shares = {ALL: slice(None), FIRST_NINE_TENTHS: slice(cut), LAST_TENTH: slice(cut, None)}
    shares |= {WHOLE_LINES: slice(-1), NOT_IN_TEST: slice(None)}
    if items in shares:
        return examples[shares[items]]
    first, last = items.split("-")
    return [example for example in examples if first <= example.document.partition("/")[0] <= last]


def _without_spans(drs_json: str) -> str:
    drs = DRS.from_json(drs_json).map_conditions(lambda c: c._replace(spans=()))
    referents = tuple(referent._replace(spans=()) for referent in drs.referents)
    return drs._replace(referents=referents).to_json()


def _explain_empty(split: str, examples: list[_Example]) -> str:
    causes = Counter(example.fault or HELD_OUT for example in examples)
    listed = "; ".join(f"{cause}, {count:,}" for cause, count in causes.items()) or "it has none"
    hint = ": name a file of texts with `texts`" if NO_TEXT in causes else ""
    return f"the {split} split has no usable item ({listed}){hint}"
