"""The whole page, which needs no other file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sem2text.explain.markup import Html, tag, whole_page
from sem2text.io import StrPath, atomic, write_text
from sem2text.report.costs import costs_by_stage
from sem2text.report.elements import note, picture
from sem2text.report.experiments import Experiment
from sem2text.report.figures import bleu_by_domain, bleu_by_size, learning_curves
from sem2text.report.jobs import Cost
from sem2text.report.outputs import sampled_outputs
from sem2text.report.paper_tables import paper_tables
from sem2text.report.rule_graph import draw_rules
from sem2text.report.run import Run
from sem2text.report.scores import all_scores, summary


def write_report(
    experiments: Sequence[Sequence[Any]],
    scores: StrPath,
    intervals: Sequence[StrPath],
    outputs: Sequence[str],
    error_counts: Sequence[StrPath],
    by_nodes: Sequence[StrPath],
    rules: Mapping[str, Sequence[str]],
    costs: Sequence[Sequence[Any]],
    page: StrPath,
    figures: StrPath,
) -> None:
    """`experiments` and `costs` hold the fields of `Experiment` and `Cost`, as JSON has them.

    `by_nodes` is the figure of BLEU by the size of a DRS, if the run has one.
    """
    run = Run([Experiment(*fields) for fields in experiments], scores, intervals)
    corpora = {name: each.corpus for name, each in run.experiments.items()}
    with atomic(figures) as folder:
        sections = {
            "Summary": summary(run),
            "Tables": paper_tables(run, {Path(path).parent.name: path for path in error_counts}),
            "All scores": all_scores(run),
            "Learning curves": learning_curves(run, folder),
            "BLEU by size": bleu_by_size(run, folder, by_nodes),
            "BLEU by domain": bleu_by_domain(run, folder),
            "Outputs": sampled_outputs(corpora, outputs),
            "Time and memory": costs_by_stage([Cost(*fields) for fields in costs]),
            "Rules": _rules(rules, folder / "rules.svg"),
        }
    links = (tag("a", title, href=f"#{_anchor(title)}") for title in sections)
    parts = (tag("section", tag("h2", t), *body, id=_anchor(t)) for t, body in sections.items())
    body = [tag("nav", *links), tag("main", _header(run), *parts)]
    write_text(page, whole_page("sem2text report", body, __file__))


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _header(run: Run) -> Html:
    count = len(run.experiments)
    corpora = ", ".join(run.by_corpus())
    return tag(
        "header",
        tag("h1", "sem2text report"),
        note(f"{count} experiment{'s' * (count != 1)} on {corpora}."),
        _sample_warning(run),
    )


def _sample_warning(run: Run) -> str:
    names = [each.name for each in run.experiments.values() if each.is_synthetic]
    if not names:
        return ""
    whose = "This run's" if len(names) == len(run.experiments) else f"For {', '.join(names)}, the"
    return tag(
        "p",
        tag("b", f"{whose} scores mean nothing."),
        " They come from synthetic samples, which only show that every stage works. Do not compare"
        " them with the cited figures, or with each other.",
        class_="warning",
    )


def _rules(rules: Mapping[str, Sequence[str]], path: Path) -> list[Html]:
    write_text(path, draw_rules(rules))
    method = note(
        "Files flow downwards, and up a dashed line. A line is left out where a longer path joins"
        " the same two rules."
    )
    return [method, picture(path, "The rules that this page rests on")]
