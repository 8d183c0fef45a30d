"""What an entry under the config's `tables` may say. workflow/tables.yaml has the bundled ones.

The Snakefile validates the config with this module, so it imports neither pandas nor matplotlib.
"""

from string import Formatter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

METRICS = {
    "bleu": "BLEU",
    "bleu_lower": "Lower-cased BLEU",
    "chrf": "chrF",
    "exact_match": "Exact %",
    "said_once": "Said once %",
    "coverage": "Coverage %",
    "words_differ": "Words differ %",
    "warned": "Warned %",
    "confidence_auc": "AUC",
    "differing_in_lower_half": "In the lower half %",
    "accuracy": "Accuracy %",
    "box_accuracy": "Box %",
    "tau": "Tau",
    "references_accepted": "References accepted %",
    "failures_warned": "Failures warned %",
    "parameters": "Parameters",
    "p_value": "p",
}

# What a cell can show, besides a metric.
NAME_FIELDS = ("experiment", "system", "corpus", "split", "subset", "input")
TEST_FIELDS = ("baseline", "comparison", "difference", "p")
_LINE_FIELDS = (
    *("label", "cited", "view", "model", "models", "items", "failed", "count"),
    *("size", "minutes", "total_size", "total_minutes"),
)

# The last four come from the config, which only the report has. Elsewhere they are empty.
Key = Literal[
    "experiment", "system", "corpus", "split", "subset", "input", "metric",
    "formalism", "order", "variables", "trained_on",
]  # fmt: skip
Filter = dict[Key, str | list[str]]


def fields_in(text: str) -> set[str]:
    """What stands in braces, which must be bare names: figures keep their published decimals."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        raise ValueError("a brace lacks its partner; write {{ or }} to show one") from None
    for _, name, style, conversion in parts:
        if style or conversion:
            raise ValueError(f"a field takes no format; write {{{name}}}")
    return {name for _, name, _, _ in parts if name is not None}


def _using(*known: str) -> AfterValidator:
    def check(text: str) -> str:
        if unknown := fields_in(text).difference(known):
            raise ValueError(f"unknown field {{{min(unknown)}}}; choose from {', '.join(known)}")
        return text

    return AfterValidator(check)


_Cell = Annotated[str, _using(*NAME_FIELDS, *_LINE_FIELDS, *METRICS, *TEST_FIELDS)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Column(_Entry):
    """A column that needs more than its text."""

    text: _Cell = Field(description="The cell, with fields in braces, as in `{bleu}`.")
    subset: str = Field(default="", description="Take metrics from this subset, not the line's.")
    split: str = Field(default="", description="Take metrics from this split, not the line's.")
    against: str = Field(
        default="", description="Show only the paired test against this experiment."
    )
    once: bool = Field(default=False, description="Leave out a cell that repeats the one above it.")
    optional: bool = Field(default=False, description="Leave the column out if it is empty.")


class Row(_Entry):
    """Some of a table's lines. A line belongs to the first row that it matches."""

    where: Filter = Field(default={}, description="Which of the table's scores these lines show.")
    label: Annotated[str, _using(*NAME_FIELDS)] = Field(
        default="", description="The field `{label}` of these lines, and their key in `cited`."
    )
    mean_of: int = Field(
        default=0,
        ge=0,
        description="Merge an experiment's inputs into one line of mean and variance, and leave it"
        " out if they are fewer than this.",
    )
    best_on: Filter = Field(
        default={}, description="Keep only the experiment with the highest BLEU among these scores."
    )
    companion: bool = Field(
        default=False, description="Show a line only if another row has one of the same system."
    )


class Table(_Entry):
    """A table of scores, with a line for each experiment, split, input and subset."""

    title: str = Field(
        default="", description="Its heading in the report. The default is its name."
    )
    note: str = Field(default="", description="A remark under that heading.")
    report: bool = Field(default=True, description="Whether the report shows it, if it has lines.")
    per_corpus: bool = Field(
        default=False, description="Whether the report has one for each corpus."
    )
    source: Literal["scores", "errors"] = Field(
        default="scores",
        description="`errors` reads the error sheets' counts: what is counted is the `input`, the"
        " band is the `subset`, and the figure is `{count}`.",
    )
    where: Filter = Field(
        default={},
        description="Which scores get a line: for each key a name, or a list of them, in which `*`"
        " stands for any text.",
    )
    unless: list[Filter] = Field(
        default=[], description="Scores that match any of these get no line."
    )
    rows: list[Row] = Field(default=[Row()], min_length=1, description="The lines, group by group.")
    sort: list[Key | Literal["row"]] = Field(
        default=["row"], description="What orders the lines. Ties keep the order of the scores."
    )
    baselines: Filter = Field(
        default={},
        description="Under each line, add those that it is tested against and that match this.",
    )
    columns: dict[str, _Cell | Column] = Field(
        min_length=1,
        description="The cell under each heading, with fields in braces. One with a field of a"
        " paired test is repeated for each test.",
    )
    labels: int = Field(
        default=1, ge=0, description="How many columns are words, and aligned left."
    )
    cited: dict[str, str] = Field(
        default={}, description="The field `{cited}`, by the line's label."
    )
    cited_split: str = Field(
        default="",
        description="The split of those figures. Another split's line gets them, and says so, only"
        " if its experiment lacks this one.",
    )
    cited_lines: list[list[str]] = Field(default=[], description="Whole lines to add at the end.")
    transpose: bool = Field(default=False, description="Whether to turn the lines into columns.")

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if any(len(line) != len(self.columns) for line in self.cited_lines):
            raise ValueError(f"each of cited_lines needs {len(self.columns)} cells, one a column")
        if self.source == "errors" and any(row.mean_of for row in self.rows):
            raise ValueError("mean_of is for scores, and not for the source errors")
        return self
