"""The registry of systems: all that the config, the pipeline and `load` know about each one.

Functions are named and not imported, so that no system waits for another's code, or for torch.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from sem2text.baselines.hajdik import settings as hajdik
from sem2text.baselines.liu.ordering import settings as ordering
from sem2text.baselines.pretrained import settings as pretrained
from sem2text.baselines.reranker import settings as reranker
from sem2text.baselines.seq2seq import settings as seq2seq
from sem2text.mrs.views import VIEWS
from sem2text.realizer import settings as realizer
from sem2text.training.settings import Training

# Inputs that a job makes by itself from a split, so that they have scores and no outputs.
ROUND_TRIP, MINIMAL_PAIRS = "round-trip", "minimal-pairs"
DRS_VIEWS = ("scrambled", "stored")

_LEARNER_KEYS = ("score", "data", "weights", "compare_with")
_MRS_KEYS = (*_LEARNER_KEYS, "overlap", "error_sheet")


@dataclass(frozen=True)
class System:
    """One kind of experiment on one formalism. docs/architecture.md says how to add one."""

    name: str  # the config's `system`, and the `generator` of its model.json
    formalism: str
    train: str  # writes the model folder
    load: str | None = None  # (folder, device) -> Generator
    prepare: str | None = None  # writes what `train` reads in place of the training table
    generate: str = "sem2text.pipeline.generating.generate_split"
    # Text from examples; or, as in Liu et al., tokens from trees, or the order of conditions.
    writes: Literal["text", "tokens", "order"] = "text"

    sections: Mapping[str, type] = field(default_factory=dict)  # its settings dataclasses
    keys: tuple[str, ...] = _LEARNER_KEYS  # its other keys in the config
    inputs: tuple[str, ...] = ()  # the views that `score` may list, if it writes text
    not_english: Mapping[str, bool] = field(default_factory=dict)  # defaults of `preparation`
    ships: bool = False  # whether `ship` has a card for it
    needs: Literal["transformers", "ace"] | None = None

    # Cluster profiles give resources by these names.
    train_rule: str = "train_model"
    generate_rule: str = "generate_split"
    # What training runs only for dev scores, which decide nothing without `patience`.
    search_code: tuple[str, ...] = ()
    unused_code: tuple[str, ...] = ()  # what its stages import and never run

    @property
    def learns_text(self) -> bool:
        """Whether it trains a generator on a table of examples."""
        return "data" in self.keys


_REALIZER = System(
    "realizer",
    "mrs",
    prepare="sem2text.realizer.prepare.prepare",
    train="sem2text.realizer.train.train",
    load="sem2text.realizer.generator.load",
    sections={
        "preparation": realizer.Preparation,
        "model": realizer.Architecture,
        "training": Training,
        "search": realizer.Search,
    },
    keys=(*_MRS_KEYS, "start_from"),
    inputs=(*VIEWS, MINIMAL_PAIRS),
    not_english={"english_articles": False, "english_tokens": False},
    ships=True,
    search_code=(
        "sem2text.realizer.generator",
        "sem2text.realizer.drs.generator",
        "sem2text.realizer.torch_runtime",
        "sem2text.training.evaluation",
    ),
)
_PRETRAINED = System(
    "pretrained",
    "mrs",
    train="sem2text.baselines.pretrained.train.train",
    load="sem2text.baselines.pretrained.generator.load",
    sections={"model": pretrained.Model, "training": Training, "search": pretrained.Search},
    keys=_MRS_KEYS,
    inputs=(*VIEWS, "stored"),
    needs="transformers",
    train_rule="fine_tune",
)
_RERANKER = System(
    "reranker",
    "mrs",
    train="sem2text.baselines.reranker.tune.tune",
    load="sem2text.baselines.reranker.generator.load",
    sections={"model": reranker.Model, "search": reranker.Search},
    keys=("score", "candidates", "scorers", "weights", "compare_with"),
    inputs=_REALIZER.inputs,
    needs="transformers",
    train_rule="tune_reranker",
)
_COUNTING = System(
    "counting",
    "drs",
    train="sem2text.baselines.liu.ordering.counting.train",
    generate="sem2text.baselines.liu.ordering.orderer.order_split",
    writes="order",
    sections={"model": ordering.Counting},
    keys=("score",),
    ships=True,
    unused_code=("sem2text.drs.tree",),
    train_rule="train_counting",
    generate_rule="order_split",
)

SYSTEMS = [
    _REALIZER,
    replace(
        _REALIZER,
        formalism="drs",
        prepare="sem2text.realizer.drs.prepare.prepare",
        load="sem2text.realizer.drs.generator.load",
        sections={**_REALIZER.sections, "preparation": realizer.DrsPreparation},
        keys=(*_LEARNER_KEYS, "start_from"),
        inputs=(*DRS_VIEWS, MINIMAL_PAIRS),
        not_english={"english_articles": False, "translate": True},
    ),
    System(
        "bilstm",
        "mrs",
        prepare="sem2text.baselines.hajdik.prepare.prepare",
        train="sem2text.baselines.hajdik.train.train",
        load="sem2text.baselines.hajdik.generator.load",
        sections={
            "preparation": hajdik.Preparation,
            "model": hajdik.Architecture,
            "training": Training,
            "search": hajdik.Search,
        },
        keys=_MRS_KEYS,
        inputs=(*VIEWS, "stored", ROUND_TRIP),
    ),
    _PRETRAINED,
    replace(_PRETRAINED, formalism="drs", keys=_LEARNER_KEYS, inputs=(*DRS_VIEWS, MINIMAL_PAIRS)),
    _RERANKER,
    replace(_RERANKER, formalism="drs", inputs=(*DRS_VIEWS, MINIMAL_PAIRS)),
    System(
        "given",
        "drs",
        train="sem2text.baselines.given.describe",
        generate="sem2text.baselines.given.write_given",
        keys=("texts", "input", "note", "compare_with"),
        inputs=DRS_VIEWS,
        train_rule="describe_given",
        generate_rule="read_given_texts",
    ),
    System(
        "ace",
        "mrs",
        train="sem2text.ace.generation.describe",
        generate="sem2text.ace.generation.generate_split",
        keys=("score", "compare_with", "error_sheet"),
        inputs=("mrs",),
        needs="ace",
        train_rule="describe_ace",
        generate_rule="generate_with_ace",
    ),
    _COUNTING,
    replace(
        _COUNTING,
        name="ordering",
        train="sem2text.baselines.liu.ordering.train.train",
        sections={"model": ordering.Architecture, "training": Training, "search": ordering.Search},
        keys=("score", "weights"),
        train_rule="train_ordering",
    ),
    System(
        "seq2seq",
        "drs",
        train="sem2text.baselines.liu.train.train",
        load="sem2text.baselines.liu.generator.load",
        generate="sem2text.baselines.liu.generator.generate_split",
        writes="tokens",
        sections={
            "preparation": seq2seq.Preparation,
            "model": seq2seq.Architecture,
            "training": Training,
            "search": seq2seq.Search,
        },
        keys=("score", "train_on", "ordering", "compare_with", "weights"),
        ships=True,
        unused_code=("sem2text.baselines.liu.ordering",),
        train_rule="train_seq2seq",
        generate_rule="generate_from_trees",
    ),
]


def find_system(name: str, formalism: str) -> System | None:
    return next((s for s in SYSTEMS if (s.name, s.formalism) == (name, formalism)), None)


def system_of(experiment: Mapping[str, str]) -> System:
    """The system of a resolved entry of `experiments`."""
    system = find_system(experiment["system"], experiment["formalism"])
    assert system is not None
    return system
