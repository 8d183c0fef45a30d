"""Our MRS generation scores, as Tables 1 to 4 of Hajdik et al. (2019) and beside their figures.

An experiment's name places it: the word `amr` or `bare` in Table 4, `wsj` in Table 2, the ending of
an ablation in Table 3, and none of these in Table 1. A row without scores is left out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.report import hajdik_cited as cited
from sem2text.report.score_tables import Row, is_on_drss, markdown_table, mrs_test_rows
from sem2text.scoring.rows import OVERLAP

_ENDINGS = ("-all-attributes", "-no-attributes", "-num-tense", "-no-edge-features")  # as in TABLE_3


class _Run(NamedTuple):
    """The test scores of one experiment on one input."""

    experiment: str
    input: str
    rows: list[Row]

    @property
    def label(self) -> str:
        return f"`{self.experiment}`" + (", stored" if self.input == "stored" else "")

    @property
    def items(self) -> str:
        return f"{int(self.rows[0]['items']):,}"

    @property
    def minutes(self) -> str:
        return f"{float(self.rows[0]['train_minutes']):.1f}"

    @property
    def p_values(self) -> str:
        tests = [row for row in self.rows if row["metric"] == "p_value"]
        # What follows a plus sign is the baseline's input.
        return "<br>".join(f"{row['value']} {row['subset'].partition('+')[0]}" for row in tests)

    def value(self, metric: str, subset: str = "all") -> str:
        wanted = (row for row in self.rows if (row["metric"], row["subset"]) == (metric, subset))
        return next((row["value"] for row in wanted), "")


def systems_table(scores: Sequence[Row]) -> str:
    lines = [
        [
            *(f"`{run.experiment}`", run.input, run.items),
            *(run.value("bleu", subset) for subset in ("all", "wsj", OVERLAP)),
            *(run.value("exact_match", subset) for subset in ("all", OVERLAP)),
            *(run.value("coverage"), run.minutes, run.p_values),
        ]
        for run in _of_table(1, scores)
    ]
    lines += [
        [f"Cited: {name}", "", "", *bleu, "", exact, coverage, "", ""]
        for name, (*bleu, exact, coverage) in cited.TABLE_1.items()
    ]
    headers = ["Model", "Input", "Items", "BLEU", "BLEU, WSJ", "BLEU, overlap", "Exact %"]
    headers += ["Exact %, overlap", "Coverage %", "Minutes", "p"]
    return markdown_table(headers, lines, labels=2)


def domains_table(scores: Sequence[Row]) -> str:
    """Each model that was trained on WSJ stands beside the same one trained on every domain."""
    runs = _of_table(2, scores)
    for family in dict.fromkeys(run.experiment.partition("-wsj")[0] for run in runs):
        runs += _ablated(family, _ENDINGS[0], scores)
    lines = [
        [domain, *(run.value("bleu", domain.lower()) for run in runs), *figures]
        for domain, figures in cited.TABLE_2.items()
    ]
    lines.append(["Minutes of training", *(run.minutes for run in runs), "", ""])
    headers = ["Test domain", *(run.label for run in runs), "Cited: WSJ", "Cited: WSJ + Gigaword"]
    return markdown_table(headers, lines, labels=1)


def attributes_table(scores: Sequence[Row]) -> str:
    """Each model's ablations together, in the paper's order."""
    families = dict.fromkeys(
        run.experiment.removesuffix(ending)
        for run in _of_table(3, scores)
        for ending in _ENDINGS
        if run.experiment.endswith(ending)
    )
    lines = [
        [
            *(ablation, run.label, run.value("bleu"), *figures),
            *(run.value("exact_match"), run.minutes, run.p_values),
        ]
        for family in families
        for (ablation, figures), ending in zip(cited.TABLE_3.items(), _ENDINGS, strict=True)
        for run in _ablated(family, ending, scores)
    ]
    if not lines:
        raise InputError("there are no test scores of ablated attributes")
    headers = ["Ablation", "Model", "BLEU", "Cited", "Exact %", "Minutes", "p"]
    return markdown_table(headers, lines, labels=2)


def amr_table(scores: Sequence[Row]) -> str:
    # The `bare` models are trained for this table, but their own scores are on Redwoods.
    runs = [run for run in _of_table(4, scores) if "amr" in run.experiment.split("-")]
    lines = [[run.label, run.items, run.value("bleu"), run.p_values] for run in runs]
    lines += [
        [f"Cited: {name}, trained on {data}", "", bleu, ""]
        for name, figures in cited.TABLE_4.items()
        for data, bleu in zip(("gold", "gold + silver"), figures, strict=True)
    ]
    return markdown_table(["Model", "Items", "BLEU", "p"], lines, labels=1)


def anonymization_table(scores: Sequence[Row]) -> str:
    """What the test references score after they are anonymized and restored."""
    lines = [
        [run.label, subset, run.items, run.value("bleu", subset), run.value("exact_match", subset)]
        for run in _runs(scores, ["round trip"])
        for subset in ("own forms", "graph only")
    ]
    if not lines:
        raise InputError("there are no test scores of a round trip")
    return markdown_table(["Model", "Restored from", "Items", "BLEU", "Exact %"], lines, labels=2)


TABLES = {
    "hajdik-table-1": systems_table,
    "hajdik-table-2": domains_table,
    "hajdik-table-3": attributes_table,
    "hajdik-table-4": amr_table,
    "anonymization": anonymization_table,
}


def _table_of(experiment: str) -> int:
    words = experiment.split("-")
    if "amr" in words or "bare" in words:
        return 4
    if "wsj" in words:
        return 2
    return 3 if experiment.endswith(_ENDINGS) else 1


def _of_table(number: int, scores: Sequence[Row]) -> list[_Run]:
    return [run for run in _runs(scores) if _table_of(run.experiment) == number]


def _ablated(family: str, ending: str, scores: Sequence[Row]) -> list[_Run]:
    names = [family + ending]
    if ending == _ENDINGS[0]:
        names.append(f"paper-{family}-stored")  # paper.yaml ablates its model of Table 1
    return [run for run in _runs(scores) if run.experiment in names]


def _runs(scores: Sequence[Row], inputs: Sequence[str] = ("scrambled", "stored")) -> list[_Run]:
    runs: dict[tuple[str, str], list[Row]] = {}
    for row in mrs_test_rows(scores):
        if row["input"] in inputs and row["system"] != "pretrained" and not is_on_drss(row):
            runs.setdefault((row["experiment"], row["input"]), []).append(row)
    return [_Run(*key, rows) for key, rows in runs.items()]
