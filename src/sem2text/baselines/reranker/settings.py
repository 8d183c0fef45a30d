"""The reranker's settings. Each class is a section of an experiment in the config."""

from collections.abc import Sequence
from dataclasses import dataclass

from sem2text.training.settings import bounded

DEFAULT_LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M"  # of `--rerank`


@dataclass(frozen=True)
class Model:
    language_models: Sequence[str] = ()  # causal models: names on the hub, or folders
    nbest: int = bounded(12, gt=0)  # the realizer's texts to choose from
    # Texts this far below the realizer's best, in nats, are not considered.
    margin: float = bounded(6.0, gt=0)
    # A language model reads only so many pieces past each difference; 0 reads whole texts.
    window: int = 0
    proposals: bool = True  # each pretrained generator adds its own best text to them
    tuning_items: int = 0  # tune on a fixed random sample of so many dev items; 0 takes all


@dataclass(frozen=True)
class Search:
    nbest: int = 0  # 0 takes the number that the weights were tuned for
