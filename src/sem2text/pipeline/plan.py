"""The plan of a run: which files its experiments have, and the jobs that make them.

The rules of the workflow only name their outputs, and take all else from here.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sem2text.ace.install import FETCHED, grammar_digest
from sem2text.formalisms import FORMALISMS
from sem2text.pipeline.config import Entry
from sem2text.pipeline.corpus_entries import holds_drss, is_parsed
from sem2text.pipeline.dependencies import (
    compared_scores,
    corpora_used,
    generated_inputs,
    held_out_splits,
    is_synthetic,
)
from sem2text.pipeline.digests import code_digest
from sem2text.pipeline.job import Job
from sem2text.report.run import Experiment
from sem2text.systems import MINIMAL_PAIRS, ROUND_TRIP, System, system_of

_TRAINING_SET = "sem2text.data.training_set"

# Stages import these beside the code that they run, and their digests leave them out.
_READERS = ("sem2text.reading", "sem2text.mrs.reading", "sem2text.drs.reading")
_FORMAT_NAMES = ("sem2text.mrs.__init__", "sem2text.drs.__init__")
_OTHER_FORMALISM = {"mrs": ("sem2text.drs", "sem2text.realizer.drs"), "drs": ("sem2text.mrs",)}
MRS_READERS = ("sem2text.mrs.reading", "sem2text.mrs.__init__")
_MRS_SWAPS = ("sem2text.data.rewrites",)
_DRS_SWAPS = ("sem2text.data.swaps", "sem2text.data.logic")
MRS_DATA_CODE = ("sem2text.mrs", "sem2text.data.treebanks", "sem2text.data.spans", *_MRS_SWAPS)
# Training uses the metrics to pick its weights, but a new metric should not cost new weights.
_SCORING = ("sem2text.scoring",)


class Plan:
    def __init__(self, config: Entry) -> None:
        """`config` is resolved. Methods that return a `Job` take a rule's wildcards."""
        self.config = config
        self.corpora, self.experiments = config["corpora"], config["experiments"]
        self.ace_paths = {key: config["ace"][key] for key in FETCHED}

    def system(self, experiment: str) -> System:
        return system_of(self.experiments[experiment])

    def using(self, among: Iterable[str] | None = None, **fields: Any) -> list[str]:
        """The experiments whose system has these values, as in `using(writes="order")`."""
        return [
            name
            for name in (self.experiments if among is None else among)
            if all(getattr(self.system(name), key) == value for key, value in fields.items())
        ]

    def trainers(self, experiments: Iterable[str]) -> list[str]:
        """The experiments that train the weights which these use."""
        return list(dict.fromkeys(self.experiments[name]["weights"] for name in experiments))

    # Files

    def examples(self, experiment: str, split: str) -> str:
        return f"results/examples/{self.experiments[experiment]['corpus']}/{split}.parquet"

    def weights(self, experiment: str) -> str:
        """The folder that training writes, and that the later stages read."""
        stage = "models" if self.system(experiment).writes == "text" else "trained"
        return f"results/{stage}/{self.experiments[experiment]['weights']}"

    def model(self, experiment: str) -> str:
        """The folder for users. Liu et al.'s systems have a copy, with their ordering model."""
        is_copy = self.system(experiment).writes != "text"
        return f"results/models/{experiment}" if is_copy else self.weights(experiment)

    def table(self, stage: str, experiment: str, split: str, order: str) -> str:
        """The `ordered`, `trees` or `relative` table of a split of the experiment's corpus."""
        return f"results/{stage}/{self.experiments[experiment]['corpus']}/{split}/{order}.parquet"

    def trees(self, experiment: str, split: str, order: str) -> str:
        is_relative = self.experiments[experiment]["preparation"]["variables"] == "relative"
        return self.table("relative" if is_relative else "trees", experiment, split, order)

    def tree_tables(self, stage: str, experiments: Iterable[str]) -> list[str]:
        """The tables of a stage that the generators from trees are trained and scored on."""
        tables = set()
        for name in self.using(experiments, writes="tokens"):
            orders, scored = self.experiments[name]["train_on"], self.experiments[name]["score"]
            for split, used in [("train", orders), ("dev", orders[:1]), *scored.items()]:
                tables |= {self.table(stage, name, split, order) for order in used}
        return sorted(tables)

    def orderer_outputs(self, experiments: Iterable[str]) -> list[str]:
        return [
            self.table("ordered", name, split, name)
            for name in self.using(experiments, writes="order")
            for split in self.experiments[name]["score"]
        ]

    def outputs(self, experiments: Iterable[str], stage: str = "outputs") -> list[str]:
        """The tables of texts. With the stage `intervals`, those of the ordering models too."""
        return [
            f"results/{stage}/{name}/{split}/{view}.parquet"
            for name in experiments
            if stage != "outputs" or self.system(name).writes != "order"
            for split, views in generated_inputs(self.experiments[name]).items()
            for view in views
        ]

    def scores(self, experiments: Iterable[str]) -> list[str]:
        """Each experiment's tables of scores, with its comparisons to others."""
        files = []
        for name in experiments:
            entry = self.experiments[name]
            for split, views in entry["score"].items():
                files += [f"results/scores/{name}/{split}/{view}.parquet" for view in views]
            files += [
                f"results/comparisons/{name}/{baseline}/{split}/{view}.parquet"
                for baseline in entry.get("compare_with", ())
                for split, view in compared_scores(entry, baseline, self.experiments)
            ]
        return files

    def error_files(self, experiments: Iterable[str], file: str) -> list[str]:
        names = [name for name in experiments if self.experiments[name].get("error_sheet")]
        return [f"results/errors/{name}/{file}" for name in names]

    def training_table(self, experiment: str) -> str:
        if self.experiments[experiment].get("data"):
            return f"results/training-sets/{experiment}/train.parquet"
        return self.examples(experiment, "train")

    def parsed_shards(self, entries: Iterable[str]) -> list[str]:
        return [
            f"results/silver/{name}/parsed/{shard:05}.parquet"
            for name in entries
            for shard in range(self.config["silver"][name]["shards"])
        ]

    def parsed_silver(self, experiment: str) -> list[str]:
        """The entries of `silver` that the experiment's weights are trained on: one, or none."""
        trainer = self.experiments[self.experiments[experiment]["weights"]]
        silver = (trainer.get("data") or {}).get("silver")
        return [silver] if isinstance(silver, str) else []

    def coverage_files(self, experiments: list[str]) -> list[str]:
        """ACE's coverage of the silver data that trains them, and of the sets that test them."""
        silver = [entry for name in experiments for entry in self.parsed_silver(name)]
        corpora = corpora_used(experiments, self.experiments)
        return [
            *(f"results/silver/{entry}/coverage.json" for entry in silver),
            *(f"results/examples/{c}/counts.json" for c in corpora if is_parsed(self.corpora[c])),
        ]

    def overlap_with(self, experiment: str) -> str | None:
        """The ACE experiment whose items are a subset, if this run has it: no other needs ACE."""
        other = self.experiments[experiment].get("overlap")
        return other if other in self.config["run"] + self.config["publish"] else None

    def describe(self, experiment: str) -> Experiment:
        """What the report needs to know of an experiment that its scores do not say."""
        entry = self.experiments[experiment]
        on_trees = self.system(experiment).writes == "tokens"
        orders = [order for orders in entry["score"].values() for order in orders if on_trees]

        def kind(order: str) -> str:
            plain = order.partition("-")[0]
            return self.system(order).name if order in self.experiments else plain

        return Experiment(
            name=experiment,
            corpus=entry["corpus"],
            formalism=entry["formalism"],
            is_synthetic=is_synthetic(experiment, self.config),
            trains_weights=entry["weights"] == experiment,
            model=self.weights(experiment),
            variables=entry["preparation"]["variables"] if on_trees else "",
            trained_on=list(map(kind, entry.get("train_on", ()))),
            orders={order: kind(order) for order in orders},
        )

    # Jobs

    def training_set(self, experiment: str) -> Job:
        data = self.experiments[experiment]["data"]
        sources = {"train": self.examples(experiment, "train"), **self._held_out(experiment)}
        if self.system(experiment).formalism == "mrs":
            inputs = sources | {"silver": self.parsed_shards(self.parsed_silver(experiment))}
            swaps = () if data["mix"]["swaps"] else _MRS_SWAPS
            code = code_digest(_TRAINING_SET, leave_out=(*MRS_READERS, *_DRS_SWAPS, *swaps))
            settings = {"data": data["mix"], "profiles": data["profiles"]}
            return Job(f"{_TRAINING_SET}.write_training_set", settings, inputs, code=code)
        distilled = [self._distillation(experiment)[0]] if data["distil"] else []
        sources |= {
            "also": self._train_tables(data["also"]),
            "silver": self._train_tables(data["silver"]),
            "pretraining": self._train_tables(data["pretrain_on"]),
            "distilled": [f"results/distilled/{name}/train.parquet" for name in distilled],
        }
        return self._drs_training_set(data["mix"], sources)

    @property
    def distillations(self) -> dict[str, Entry]:
        """What each teacher is asked for. Experiments that ask for the same texts share them."""
        data = {name: entry.get("data") or {} for name, entry in self.experiments.items()}
        return dict(self._distillation(name) for name in data if data[name].get("distil"))

    def select_for_teacher(self, distillation: str) -> Job:
        request = self.distillations[distillation]
        train, *also = self._train_tables(request["corpora"])
        sources = {"train": train, "also": also, "held_out": request["held_out"]}
        return self._drs_training_set({}, sources)

    def distil(self, distillation: str) -> Job:
        request = self.distillations[distillation]
        teacher = request["teacher"]
        return Job(
            "sem2text.data.distil.write_distilled",
            {"items": request["items"], "search": self.experiments[teacher]["search"]},
            {
                "model": self.weights(teacher),
                "examples": [f"results/distilled/{distillation}/sources.parquet"],
                "held_out": request["held_out"],
            },
            **self._runs_network(teacher),
        )

    def prepare(self, experiment: str) -> Job:
        entry, function = self.experiments[experiment], str(self.system(experiment).prepare)
        return Job(
            function,
            {"preparation": entry["preparation"]},
            {"train": self.training_table(experiment)},
            code=self._code(experiment, function),
            threads=entry["threads"],
        )

    def train(self, experiment: str) -> Job:
        """Call the system's `train` with `folder`, its data, and its sections but `search`.

        One with `model` also gets `dev`, `threads` and `device`, and one with `training` `resume`.
        """
        entry, system = self.experiments[experiment], self.system(experiment)
        if system.needs == "ace":
            return self.ace_job(system.train)
        skipped = {"search", "preparation"} if system.prepare else {"search"}
        settings = {key: entry[key] for key in system.sections if key not in skipped}
        inputs: dict[str, Any] = {}
        if "texts" in entry:
            settings["note"] = entry["note"]
        elif system.writes == "tokens":
            inputs["tables"] = [self.trees(experiment, "train", o) for o in entry["train_on"]]
            inputs["dev"] = self.trees(experiment, "dev", entry["train_on"][0])
            settings |= inputs  # their order counts
        elif "candidates" in entry:
            inputs["candidates"] = self.weights(entry["candidates"])
            inputs["scorers"] = list(map(self.weights, entry["scorers"]))
            settings |= inputs | {"search": self.experiments[entry["candidates"]]["search"]}
        elif system.prepare:
            inputs["prepared"] = f"results/prepared/{experiment}"
        else:
            inputs["train"] = self.training_table(experiment)
        if "start_from" in entry:
            inputs["start_from"] = self.weights(entry["start_from"])
        code = self._training_code(experiment)
        if "model" not in settings:
            return Job(system.train, settings, inputs, code=code)
        inputs.setdefault("dev", self.examples(experiment, "dev"))
        running = self._runs_network(experiment)
        if "training" in settings:
            # The checkpoint is no output, because a finished training leaves none.
            running["context"]["resume"] = f"results/checkpoints/{experiment}/code-{code}"
            running["shards"] = entry["training"]["shards"]
        return Job(system.train, settings, inputs, code=code, **running)

    def order(self, corpus: str, split: str, experiment: str) -> Job:
        function = self.system(experiment).generate
        examples = f"results/examples/{corpus}/{split}.parquet"
        return Job(
            function,
            {"search": self.experiments[experiment]["search"]},
            {"model": self.weights(experiment), "examples": examples},
            code=self._code(experiment, function),
            **self._runs_network(experiment),
        )

    def generate(self, experiment: str, split: str, view: str) -> Job:
        """Write the outputs for one view of a split, or for one order of its trees."""
        entry, system = self.experiments[experiment], self.system(experiment)
        inputs = {"examples": self.examples(experiment, split)}
        if system.needs == "ace":
            return self.ace_job(system.generate, inputs, ace=self.ace_limits(without="max_words"))
        if "texts" in entry:
            file = entry["texts"][split]
            return Job(system.generate, {"texts": file["path"]}, inputs, [given_file(file)])
        settings = {"search": entry["search"]}
        if system.writes == "tokens":
            inputs = {"trees": self.trees(experiment, split, view)}
        else:
            settings |= {"load": system.load, "formalism": system.formalism, "view": view}
        return Job(
            system.generate,
            settings,
            inputs | {"model": self.weights(experiment)},
            code=self._code(experiment, system.generate, str(system.load), leave_out=_SCORING),
            **self._runs_network(experiment),
        )

    def score(self, experiment: str, split: str, view: str) -> Job:
        system = self.system(experiment)
        settings: dict[str, Any] = {"labels": self._labels(experiment, split, view)}
        inputs = {"model": self.weights(experiment)} | self._scored(experiment, split, view)
        if system.writes == "order":
            return Job("sem2text.scoring.tables.score_ordering", settings, inputs)
        if system.writes == "tokens":
            return Job("sem2text.scoring.tables.score_generation", settings, inputs)
        if view not in (ROUND_TRIP, MINIMAL_PAIRS):
            settings["subsets"] = self._subsets(experiment, split)
            return Job("sem2text.scoring.tables.score_outputs", settings, inputs)
        inputs = {"model": inputs["model"], "examples": self.examples(experiment, split)}
        if view == ROUND_TRIP:
            return Job("sem2text.baselines.hajdik.generator.score_round_trip", settings, inputs)
        function = "sem2text.pipeline.generating.score_minimal_pairs"
        return Job(
            function,
            settings | {"load": system.load},
            inputs,
            code=self._code(experiment, function, str(system.load), leave_out=("sem2text.api",)),
            **self._runs_network(experiment),
        )

    def compare(self, experiment: str, baseline: str, split: str, view: str) -> Job:
        other, _, fixed = baseline.partition("+")
        labels = self._labels(experiment, split, view) | {"subset": f"vs {baseline}"}
        on_tokens = self.system(experiment).writes == "tokens"
        return Job(
            f"sem2text.scoring.bootstrap.compare_{'outputs' if on_tokens else 'texts'}",
            {"labels": labels},
            {
                "outputs": f"results/outputs/{experiment}/{split}/{view}.parquet",
                "baseline": f"results/outputs/{other}/{split}/{fixed or view}.parquet",
                "model": self.weights(experiment),
            },
        )

    def bootstrap(self, experiment: str, split: str, view: str) -> Job:
        inputs = self._scored(experiment, split, view)
        inputs["scores"] = f"results/scores/{experiment}/{split}/{view}.parquet"
        if "ordered" in inputs:
            return Job("sem2text.scoring.bootstrap.bootstrap_orders", inputs=inputs)
        settings = {"subsets": self._subsets(experiment, split)}
        return Job("sem2text.scoring.bootstrap.bootstrap_texts", settings, inputs)

    def ace_job(
        self,
        function: str,
        inputs: Mapping[str, str] | None = None,
        watched: Iterable[str] = (),
        **settings: Any,
    ) -> Job:
        """A job that runs ACE. The grammar's content counts as code, and its path does not."""
        code = code_digest(function.rpartition(".")[0], leave_out=("sem2text.ace.install",))
        code += f" {grammar_digest(**self.ace_paths)}"
        return Job(function, settings, inputs or {}, watched, self.ace_paths, code)

    def ace_limits(self, without: str) -> dict[str, Any]:
        return {key: value for key, value in self.config["ace"]["limits"].items() if key != without}

    def _code(self, experiment: str, *functions: str, leave_out: tuple[str, ...] = ()) -> str:
        system = self.system(experiment)
        leave_out += _READERS + _FORMAT_NAMES + _OTHER_FORMALISM[system.formalism]
        leave_out += system.unused_code
        return code_digest(*(name.rpartition(".")[0] for name in functions), leave_out=leave_out)

    def _training_code(self, experiment: str) -> str:
        """The digest of a training. With `patience`, the search picks the weights that are kept."""
        system = self.system(experiment)
        if not self.experiments[experiment].get("training", {}).get("patience"):
            return self._code(experiment, system.train, leave_out=_SCORING + system.search_code)
        # Dev scores are taken with the default settings, which no job is given.
        defaults = hashlib.sha256(repr(system.sections["search"]()).encode()).hexdigest()
        return self._code(experiment, system.train, leave_out=_SCORING) + defaults[:4]

    def _runs_network(self, experiment: str) -> dict[str, Any]:
        """The fields of a job that runs a network. It finds out itself what `auto` means."""
        return {
            "context": {"device": self.config["device"]},
            "threads": self.experiments[experiment]["threads"],
            "needs": self.system(experiment).needs,
        }

    def _drs_training_set(self, mix: Entry, sources: Entry) -> Job:
        # They are settings too: moving a corpus to another list leaves the set of files the same.
        code = code_digest(_TRAINING_SET, leave_out=MRS_DATA_CODE)
        return Job(
            f"{_TRAINING_SET}.write_training_set", {"data": mix} | sources, sources, code=code
        )

    def _held_out(self, experiment: str) -> dict[str, Any]:
        splits = held_out_splits(experiment, self.config)
        return {"held_out": [f"results/examples/{c}/{split}.parquet" for c, split in splits]}

    def _train_tables(self, corpora: Iterable[str]) -> list[str]:
        """The corpora's training items as DRSs, to which those of MRSs are reduced."""
        stages = {c: "examples" if holds_drss(self.corpora[c]) else "reduced" for c in corpora}
        return [f"results/{stages[corpus]}/{corpus}/train.parquet" for corpus in corpora]

    def _distillation(self, experiment: str) -> tuple[str, Entry]:
        request = self.experiments[experiment]["data"]["distil"] | self._held_out(experiment)
        digest = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        return f"{request['teacher']}-{digest[:8]}", request

    def _scored(self, experiment: str, split: str, view: str) -> dict[str, str]:
        """The tables that an experiment's scores are taken from."""
        if self.system(experiment).writes == "order":
            return {"ordered": self.table("ordered", experiment, split, experiment)}
        tables = {"outputs": f"results/outputs/{experiment}/{split}/{view}.parquet"}
        if (other := self.overlap_with(experiment)) and split in self.experiments[other]["score"]:
            tables["overlap"] = f"results/outputs/{other}/{split}/mrs.parquet"
        return tables

    def _subsets(self, experiment: str, split: str) -> dict[str, list[str]]:
        corpus = self.corpora[self.experiments[experiment]["corpus"]]
        subsets = {} if holds_drss(corpus) else corpus["subsets"]
        return {name: own for name, own in subsets.items() if set(own) & set(corpus[split])}

    def _labels(self, experiment: str, split: str, view: str) -> dict[str, str]:
        """The columns of the scores that say what was scored."""
        entry, system = self.experiments[experiment], self.system(experiment)
        name, inputs = system.name, {FORMALISMS[system.formalism].scrambled: "scrambled"}
        if system.writes == "text":
            inputs |= {ROUND_TRIP: "round trip", MINIMAL_PAIRS: "minimal pairs"}
        else:  # the name of its row in Liu et al.'s tables
            model = entry.get("model", {})
            name = model.get("encoder") or model.get("edges") or name.capitalize()
        return {
            "experiment": experiment,
            "system": name,
            "corpus": entry["corpus"],
            "split": split,
            "input": view if view == "stored" else inputs.get(view, f"scrambled {view}"),
        }


def given_file(file: Entry) -> str:
    """What to watch of a `given` system's texts: a downloaded folder, or the user's own file."""
    return str(Path(file["path"]).parent if file["download"] else file["path"])
