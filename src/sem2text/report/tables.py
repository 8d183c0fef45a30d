"""The one engine that makes a table from its definition and the scores, and fills the docs' tables.

Frames hold text, so that a figure is shown with the decimals that it was published with.
"""

import fnmatch
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, variance
from typing import Any, NamedTuple

import pandas as pd

from sem2text.errors import InputError
from sem2text.io import StrPath, read_text, write_text
from sem2text.report.definitions import METRICS, TEST_FIELDS, Column, Filter, Table, fields_in
from sem2text.scoring.tables import SCHEMA

Score = dict[str, Any]  # one row of a frame
Definitions = Mapping[str, Mapping[str, Any]]  # the config's `tables`; the order of keys counts

LINE = ["experiment", "split", "input", "subset"]  # what the scores on one line share
_UNITS = {"none": "tokens", "char": "characters"}
_NO_FACTS = dict.fromkeys(("formalism", "order", "variables", "trained_on"), "")
# A table stops short of the next opening marker, so a lost end marker cannot swallow prose.
_MARKED_TABLE = re.compile(
    r"^<!-- table: (?P<name>\S+) -->$(?P<body>(?:(?!<!-- table: ).)*?<!-- end -->)?",
    re.DOTALL | re.MULTILINE,
)


class Cells(NamedTuple):
    frame: pd.DataFrame  # of Markdown, which has only `code` and <br>
    labels: int  # the columns that are words, before those that are figures
    has_scores: bool  # or only cited figures, if any

    def markdown(self) -> str:
        alignment = ["left" if i < self.labels else "right" for i in range(self.frame.shape[1])]
        frame = self.frame.map(_within_cell).rename(columns=_within_cell)
        return str(frame.to_markdown(index=False, disable_numparse=True, colalign=alignment))


class _Line(NamedTuple):
    scores: list[Score]  # one for each of its inputs
    label: str
    shows_tests: bool = True


def read_scores(path: StrPath) -> pd.DataFrame:
    """Read a scores.csv, with the columns that only a config can fill left empty."""
    return pd.read_csv(path, dtype=str, keep_default_na=False).assign(**_NO_FACTS)


def read_error_counts(paths: Iterable[StrPath]) -> pd.DataFrame:
    """Read error sheets' counts, each in its experiment's folder, as if they were scores."""
    rows = [
        {"experiment": Path(path).parent.name, "subset": band, "input": kind, "value": f"{count:,}"}
        for path in paths
        for (band, kind), count in pd.read_csv(path, index_col="band").stack().items()
    ]
    frame = pd.DataFrame(rows, columns=[*SCHEMA.names, *_NO_FACTS], dtype=str).fillna("")
    return frame.assign(split="dev", metric="count")


def matching(scores: pd.DataFrame, wanted: Filter) -> pd.DataFrame:
    """The scores that pass a filter."""
    for key, patterns in wanted.items():
        names = scores[key].unique().tolist()
        listed = [patterns] if isinstance(patterns, str) else patterns
        scores = scores[scores[key].isin([n for p in listed for n in fnmatch.filter(names, p)])]
    return scores


def bleu_kind(score: Score) -> str:
    """What sets this BLEU apart from others, as in `cased, 13a`. Other metrics have no kind."""
    found = re.search(r"case:(\w+).*tok:(\w+)", score["signature"])
    if not (found and score["metric"].startswith("bleu")):
        return ""
    return f"{'cased' if found[1] == 'mixed' else 'lower-cased'}, {_UNITS.get(found[2], found[2])}"


def make_table(table: Table, scores: pd.DataFrame) -> Cells:
    """Fill a table from these scores. If none fit, it has only its cited lines.

    Where the scores have intervals, each is shown, and so is each BLEU's kind.
    """
    columns = {
        heading: Column(text=column) if isinstance(column, str) else column
        for heading, column in table.columns.items()
    }
    cells, headings = [], {}
    if lines := list(_lines(table, scores)):
        lookup = _Lookup(table, scores)
        lines = [shown for line in lines for shown in (line, *lookup.baselines(line))]
        cells = [[lookup.cell(column, line) for column in columns.values()] for line in lines]
        headings = {name: lookup.heading(name, column, lines) for name, column in columns.items()}
    frame = pd.DataFrame(cells + table.cited_lines, columns=list(columns), dtype=str)
    for heading, column in columns.items():
        if column.once:
            frame[heading] = frame[heading].mask(frame[heading] == frame[heading].shift(), "")
        if column.optional and frame[heading].eq("").all():
            del frame[heading]
    frame = frame.rename(columns=headings)
    if table.transpose and not frame.columns.empty:
        corner = frame.columns[0]
        frame = frame.set_index(corner).T.reset_index(names=corner, allow_duplicates=True)
    return Cells(frame, table.labels, bool(lines))


def _lines(table: Table, scores: pd.DataFrame) -> Iterator[_Line]:
    chosen = matching(scores[scores["metric"] != "p_value"], table.where)
    for unwanted in table.unless:
        chosen = chosen.drop(matching(chosen, unwanted).index)
    if chosen.empty:
        return
    parts = []
    for number, row in enumerate(table.rows):
        found = matching(chosen, row.where)
        if row.best_on:
            rivals = matching(scores, {"subset": "all", **row.best_on, "metric": "bleu"})
            best = rivals.astype({"value": float}).nlargest(1, "value")
            found = found[found["experiment"].isin(best["experiment"])]
        inputs = "" if row.mean_of else found["input"]
        parts.append(found.assign(row=number, inputs=inputs, companion=row.companion))
    lines = pd.concat(parts).drop_duplicates(LINE).sort_index()
    lines = lines[lines["system"].isin(lines["system"][~lines["companion"]])]
    groups = lines.sort_values(table.sort, kind="stable").groupby(
        ["row", "experiment", "split", "inputs", "subset"], sort=False
    )
    for (number, *_), group in groups:
        row, merged = table.rows[number], group.to_dict("records")
        if len(merged) >= row.mean_of:
            yield _Line(merged, row.label.format_map(merged[0]))


class _Lookup:
    """The fields of a line's cells, which may lie anywhere among the scores."""

    def __init__(self, table: Table, scores: pd.DataFrame) -> None:
        self._table, self._scores = table, scores
        self._values = scores.set_index([*LINE, "metric"])["value"].to_dict()
        self._whole = {}
        if "low" in scores:
            self._whole = {
                tuple(s[key] for key in (*LINE, "metric")): s for s in scores.to_dict("records")
            }
        self._scored = {key[:3] for key in self._values}
        self._tests = matching(scores, {"metric": "p_value"}).to_dict("records")
        self._bleus = matching(scores, {"metric": "bleu", "subset": "all"}).to_dict("records")
        sizes = matching(scores, {"metric": "parameters"}).to_dict("records")
        self._networks = {size["experiment"]: size for size in sizes if float(size["value"])}

    def cell(self, column: Column, line: _Line) -> str:
        scores = _moved(column, line)
        if (whole := self._lone_score(column, line)) and whole["low"] <= whole["high"]:
            decimals = len(whole["value"].partition(".")[2])
            return (
                f"{whole['value']}<br>[{whole['low']:.{decimals}f}, {whole['high']:.{decimals}f}]"
            )
        fields = self._fields(line) | {
            metric: self._figure(scores, metric) for metric in (*METRICS, "count")
        }
        if fields_in(column.text).isdisjoint(TEST_FIELDS):
            return column.text.format_map(fields)
        return "<br>".join(
            column.text.format_map(fields | test)
            for test in self._tests_of(scores)
            if line.shows_tests and column.against in ("", test["baseline"])
        )

    def heading(self, name: str, column: Column, lines: list[_Line]) -> str:
        metric = column.text.strip("{}")
        keys = ((*(_moved(column, line)[0][key] for key in LINE), metric) for line in lines)
        kinds = dict.fromkeys(bleu_kind(self._whole[key]) for key in keys if key in self._whole)
        return f"{name}<br>({' or '.join(kinds)})" if any(kinds) else name

    def _lone_score(self, column: Column, line: _Line) -> Score | None:
        """The score with its interval, if the cell shows one figure and no mean."""
        score, *others = _moved(column, line)
        key = (*(score[key] for key in LINE), column.text.strip("{}"))
        return None if others else self._whole.get(key)

    def baselines(self, line: _Line) -> Iterator[_Line]:
        """The lines that the table's `baselines` puts under this one."""
        if self._table.baselines:
            allowed = set(matching(self._scores, self._table.baselines)["experiment"])
            for test in self._tests_of(line.scores):
                if test["baseline"] in allowed and test["baseline_score"]:
                    yield _Line([test["baseline_score"]], line.label, shows_tests=False)

    def _fields(self, line: _Line) -> Score:
        score = line.scores[0]
        name, view = score["experiment"], score["input"].partition(" ")[2]
        own, orderer = self._networks.get(name), self._networks.get(view)
        sizes = [f"{float(each['value']) / 1e6:.2f}M" if each else "" for each in (own, orderer)]
        minutes = [_minutes(each) if each else "" for each in (score, orderer)]
        is_ordered = score["order"] not in ("", "stored", "shuffled")  # by a model
        return score | {
            "label": line.label,
            "cited": self._cited(line),
            "view": view or "mrs",
            "model": f"`{name}`" + ", stored" * (score["input"] == "stored"),
            "models": f"`{name}`" + f", `{view}`" * is_ordered,
            "items": _most(line.scores, "items"),
            "failed": _most(line.scores, "failed"),
            "size": sizes[0],
            "minutes": minutes[0],
            "total_size": " + ".join(filter(None, sizes)),
            "total_minutes": " + ".join(filter(None, minutes)),
        }

    def _figure(self, scores: list[Score], metric: str) -> str:
        keys = ((*(score[key] for key in LINE), metric) for score in scores)
        values: list[str] = [self._values[key] for key in keys if key in self._values]
        if len(values) < 2:
            return "".join(values)
        numbers = list(map(float, values))
        return f"{fmean(numbers):.2f} ({variance(numbers):.2f})"

    def _cited(self, line: _Line) -> str:
        figure, split = self._table.cited.get(line.label, ""), self._table.cited_split
        score = line.scores[0]
        if not figure or split in ("", score["split"]):
            return figure
        has_line = (score["experiment"], split, score["input"]) in self._scored
        return "" if has_line else f"{figure} on {split}"

    def _tests_of(self, scores: list[Score]) -> Iterator[Score]:
        """The fields of each paired test. Of those on several inputs, the weakest counts."""
        runs = {(score["experiment"], score["split"], score["input"]) for score in scores}
        tests = [t for t in self._tests if (t["experiment"], t["split"], t["input"]) in runs]
        weakest = {t["subset"]: t for t in sorted(tests, key=lambda t: float(t["value"]))}
        for comparison, test in sorted(weakest.items()):
            # As in `vs NAME+INPUT`. Without an input, the baseline has the test's own.
            name, _, given = comparison.removeprefix("vs ").partition("+")
            inputs = (given, f"scrambled {given}") if given else (test["input"],)
            ours = self._bleu(test["experiment"], test["split"], [test["input"]])
            theirs = self._bleu(name, test["split"], inputs)
            lead = ours and theirs and f"{float(ours['value']) - float(theirs['value']):+.2f}"
            fields = {"baseline": name, "comparison": comparison, "p": test["value"]}
            yield fields | {"difference": lead or "", "baseline_score": theirs}

    def _bleu(self, experiment: str, split: str, inputs: Iterable[str]) -> Score | None:
        runs = {(experiment, split, given) for given in inputs}
        found = (s for s in self._bleus if (s["experiment"], s["split"], s["input"]) in runs)
        return next(found, None)


def _moved(column: Column, line: _Line) -> list[Score]:
    moved = {key: place for key in ("split", "subset") if (place := getattr(column, key))}
    return [score | moved for score in line.scores]


def _within_cell(text: str) -> str:
    """Keep a bar or a line break from ending a Markdown table's cell."""
    return text.strip().replace("|", r"\|").replace("\n", "<br>")


def _minutes(score: Score) -> str:
    return f"{float(score['train_minutes']):.1f}" if score["train_minutes"] else ""


def _most(scores: list[Score], column: str) -> str:
    return f"{max(int(score[column]) for score in scores):,}" if scores[0][column] else ""


def update_docs(scores: StrPath, pages: Sequence[StrPath], *, tables: Definitions) -> None:
    """Rewrite each table between `<!-- table: NAME -->` and `<!-- end -->`, or none on an error."""
    counts = sorted(Path(scores).parent.glob("*/error-counts.csv"))
    sources = {"scores": read_scores(scores), "errors": read_error_counts(counts)}

    def fill(page: StrPath, marker: re.Match[str]) -> str:
        name = marker["name"]
        if name not in tables:
            raise InputError(f"{page}: unknown table {name!r}; choose from {', '.join(tables)}")
        if marker["body"] is None:
            raise InputError(f"{page}: table {name!r} has no <!-- end -->")
        table = Table.model_validate(tables[name])
        if table.source == "errors" and not counts:
            raise InputError(f"{page}: no experiment has a published error-counts.csv for {name!r}")
        cells = make_table(table, sources[table.source])
        if not (cells.has_scores or table.cited_lines):
            raise InputError(f"{page}: there are no scores for table {name!r} in {scores}")
        return f"<!-- table: {name} -->\n{cells.markdown()}\n<!-- end -->"

    updated = [_MARKED_TABLE.sub(partial(fill, page), read_text(page)) for page in pages]
    for page, text in zip(pages, updated, strict=True):
        write_text(page, text)
