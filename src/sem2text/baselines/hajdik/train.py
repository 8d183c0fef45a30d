"""Prepared data to a model folder."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sem2text.baselines.hajdik.network import Network
from sem2text.baselines.hajdik.settings import Architecture, Preparation
from sem2text.baselines.hajdik.vocabulary import COPIES, SETTINGS, VOCABULARY, Items, Vocabulary
from sem2text.baselines.seq2seq.network import Objective
from sem2text.formalisms import MRSS
from sem2text.io import StrPath, read_json
from sem2text.model_folder import save_network
from sem2text.training.batching import (
    epoch_of,
    shards_for,
)
from sem2text.training.evaluation import dev_scorer
from sem2text.training.gradients import Evaluate, Task
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.record import fingerprint
from sem2text.training.settings import Training


def train(
    prepared: StrPath,
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Train, going on from the checkpoint in `resume` if the same data and settings left one."""
    sizes, settings = Architecture(**model), Training(**training)
    place = set_up(settings, threads, device)
    vocabulary = Vocabulary(**read_json(Path(prepared, VOCABULARY)))
    network, items = Network(sizes, vocabulary).to(place), Items(prepared)
    preparation = Preparation(**read_json(Path(prepared, SETTINGS)))
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(items)} items, {parameters} parameters", file=sys.stderr)

    epoch = epoch_of(Path(prepared, COPIES))
    label_counts = items.count_labels(network.embedding.num_embeddings)
    objective = Objective(network, items, label_counts=label_counts)
    shards = shards_for(settings, items.source_lengths[epoch], items.target_lengths[epoch])

    def scorer() -> Evaluate:
        # This needs sacremoses, and training does not.
        from sem2text.baselines.hajdik.generator import BilstmGenerator

        generator = BilstmGenerator(network, vocabulary, preparation)
        return dev_scorer(dev, generator, MRSS, preparation.order, {"beam": 1})  # for speed

    def save(draft: Path) -> None:
        sections = {"model": asdict(sizes), "preparation": asdict(preparation)}
        save_network(
            draft, network, vocabulary.to_json(), generator="bilstm", input="mrs", **sections
        )

    task = Task(
        network,
        (epoch[shard] for shard in shards),
        objective.loss,
        scores_if_installed(scorer),
        fingerprint([*sorted(Path(prepared).glob("[!.]*")), dev], network, sizes, settings),
        objective.prepare,
    )
    train_into(
        folder,
        task,
        settings,
        save=save,
        resume=resume,
        threads=threads,
        epoch_tokens=int(items.target_lengths[epoch].sum()),
    )
