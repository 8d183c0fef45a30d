"""A finished run, as the parts of the page read it."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

import pyarrow.parquet as pq

from sem2text.io import StrPath
from sem2text.report.experiments import Experiment
from sem2text.report.score_tables import Row, read_scores
from sem2text.scoring.bootstrap import KEY
from sem2text.scoring.rows import Item

_key = itemgetter(*KEY)


class Run:
    def __init__(
        self, experiments: Sequence[Experiment], scores: StrPath, intervals: Iterable[StrPath]
    ) -> None:
        self.experiments = {experiment.name: experiment for experiment in experiments}
        self.scores = [
            row | {"formalism": self.experiments[row["experiment"]].formalism}
            for row in read_scores(scores)
        ]
        self._intervals: dict[tuple[str, ...], Item] = {
            _key(row): row for path in intervals for row in pq.read_table(path).to_pylist()
        }

    def by_corpus(self) -> dict[str, list[Experiment]]:
        corpora: dict[str, list[Experiment]] = {}
        for experiment in self.experiments.values():
            corpora.setdefault(experiment.corpus, []).append(experiment)
        return corpora

    def interval(self, score: Row) -> Item | None:
        return self._intervals.get(_key(score))

    def main_scores(self, experiment: str) -> list[Row]:
        """On all items of the first input of its test set, or of dev if it has none."""
        rows = [r for r in self.scores if r["experiment"] == experiment and r["subset"] == "all"]
        rows = list(filter(self.interval, rows))
        rows = [row for row in rows if row["split"] == "test"] or rows
        return [row for row in rows if row["input"] == rows[0]["input"]]

    def bleu_by_subset(self, experiment: str) -> list[Item]:
        """The rows of the table of intervals, for the split and input of its main scores."""
        main = [row for row in self.main_scores(experiment) if row["metric"] == "bleu"]
        wanted = {(experiment, row["split"], row["input"], "bleu") for row in main}
        return [row for key, row in self._intervals.items() if (*key[:3], key[4]) in wanted]
