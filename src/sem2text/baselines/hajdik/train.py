"""Trains the BiLSTM on a prepared folder."""

from pathlib import Path
from typing import Any

import numpy as np

from sem2text.baselines.hajdik.network import Network
from sem2text.baselines.hajdik.settings import Architecture, Preparation
from sem2text.baselines.hajdik.vocabulary import Arrays, Vocabulary
from sem2text.baselines.seq2seq.encoded import Encoded, Ids
from sem2text.baselines.seq2seq.network import Objective
from sem2text.formalisms import MRSS
from sem2text.io import StrPath, read_json
from sem2text.model_folder import save_network
from sem2text.parquet import DiskRows, read_batches
from sem2text.training.batching import epoch_of, shards_for
from sem2text.training.evaluation import dev_scorer
from sem2text.training.gradients import Evaluate
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.prepared import COPIES_TABLE, ITEMS, SETTINGS, VOCABULARY, prepared_files
from sem2text.training.record import fingerprint, report_sizes
from sem2text.training.settings import Training


class Items:
    """The prepared items, read from disk as they are asked for."""

    def __init__(self, folder: StrPath) -> None:
        self._path = Path(folder, ITEMS)
        self._rows = DiskRows(self._path)
        self.source_lengths = self._rows.lengths("labels")
        self.target_lengths = self._rows.lengths("pieces")

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int) -> Encoded:
        return Arrays(*(values.astype(np.int64) for values in self._rows[row])).encoded([])

    def count_labels(self, labels: int) -> Ids:
        counts = np.zeros(labels, np.int64)
        for batch in read_batches(self._path, ["labels"]):
            counts += np.bincount(batch["labels"].flatten().to_numpy(), minlength=labels)
        return counts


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
    report_sizes(len(items), "items", network)

    epoch = epoch_of(Path(prepared, COPIES_TABLE))
    label_counts = items.count_labels(network.embedding.num_embeddings)
    objective = Objective(network, items, label_counts=label_counts)
    shards = shards_for(settings, items.source_lengths[epoch], items.target_lengths[epoch])

    def scorer() -> Evaluate:
        # This needs sacremoses, and training does not.
        from sem2text.baselines.hajdik.generator import BilstmGenerator

        generator = BilstmGenerator(network, vocabulary, preparation)
        return dev_scorer(dev, generator, MRSS, preparation.order, {"beam": 1})  # for speed

    def save(draft: Path) -> None:
        stored = {"generator": "bilstm", "input": "mrs", "model": sizes}
        save_network(draft, network, vocabulary.to_json(), **stored, preparation=preparation)

    task = objective.task(
        (epoch[shard] for shard in shards),
        scores_if_installed(scorer),
        fingerprint([*prepared_files(prepared), dev], network, sizes, settings),
    )
    tokens = int(items.target_lengths[epoch].sum())
    train_into(
        folder, task, settings, save=save, resume=resume, threads=threads, epoch_tokens=tokens
    )
