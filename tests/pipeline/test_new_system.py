"""A new generator takes one module and one entry in the registry, as docs/architecture.md says."""

import csv

SAMPLE = None

MODULE = '''
"""A generator that lists a graph's lemmas."""

from sem2text.generation import Generation, Generator, scored_texts
from sem2text.io import atomic
from sem2text.model_folder import write_description, write_record


class Lemmas(Generator):
    def generate(self, graphs, search, nbest=1):
        lemmas = ([n.predicate.split("_") for n in graph.nodes] for graph in graphs)
        words = ([parts[1] for parts in each if not parts[0]] for each in lemmas)
        found = (scored_texts([(" ".join(sorted(each)), 0.0)], nbest) for each in words)
        return [Generation(*texts[0], nbest=texts) for texts in found]


def train(train, folder):
    with atomic(folder) as draft:
        write_description(draft, generator="lemmas", input="mrs")
        write_record(draft, {"train_minutes": 0, "hardware": "none"})


def load(folder, device):
    return Lemmas()
'''
ENTRY = """SYSTEMS = [
    System(
        "lemmas",
        "mrs",
        train="sem2text.baselines.lemmas.train",
        load="sem2text.baselines.lemmas.load",
        keys=("score", "compare_with"),
        inputs=("mrs", "eds"),
    ),
"""
GENERATE = """
from sem2text.cli import main
main(["generate", "graph.eds", "--model", "results/models/list"])
"""


def test_it_runs_through_the_pipeline_and_the_command(checkout):
    (checkout / "src/sem2text/baselines/lemmas.py").write_text(MODULE)
    registry = checkout / "src/sem2text/systems.py"
    registry.write_text(registry.read_text().replace("SYSTEMS = [\n", ENTRY))

    experiment = "experiments={list: {corpus: sample, system: lemmas, score: {test: [eds]}}}"
    checkout.run("--config", "run=[list]", experiment)

    with (checkout / "results/scores.csv").open() as file:
        scores = {row["metric"]: row for row in csv.DictReader(file)}
    assert (scores["chrf"]["system"], scores["chrf"]["input"]) == ("lemmas", "scrambled eds")
    assert 20 < float(scores["chrf"]["value"]) < 80
    assert "list" in (checkout / "results/report.html").read_text()
    (checkout / "graph.eds").write_text("{e2: x3:_emu_n_1[] e2:_run_v_1[ARG1 x3]}")
    assert checkout.python(GENERATE) == "emu run\n"
