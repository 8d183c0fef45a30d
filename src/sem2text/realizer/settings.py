"""The realizer's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.mrs.graph import Graph
from sem2text.mrs.views import NodeAttributes, ablate
from sem2text.training.settings import Training, bounded, later

__all__ = ["Architecture", "DrsPreparation", "Preparation", "Search", "Training"]


@dataclass(frozen=True)
class Preparation:
    min_feature_count: int = 5  # rarer node features are ignored
    min_form_count: int = 3  # rarer function words and inflections are not learned
    content_rate: float = 0.97  # a kind of node said at least this often must be said
    max_steps: int = bounded(90, gt=0)  # longer training sentences are left out
    english_articles: bool = True  # choose `a` or `an` from the next word
    seed: int = 0
    node_attributes: NodeAttributes = "all"
    edge_features: bool = True
    poorer_views: bool = True  # false takes half the time, and makes a model for whole MRSs only
    english_tokens: bool = True  # false splits words as any script needs, with or without spaces

    @property
    def is_english(self) -> bool:
        """Whether the lexicon and the rules of English apply."""
        return self.english_tokens

    def visible(self, graph: Graph) -> Graph:
        """What the model may see of a graph, in training and ever after."""
        return ablate(graph, self.node_attributes, self.edge_features)


@dataclass(frozen=True)
class DrsPreparation:
    min_feature_count: int = 2
    min_form_count: int = 3
    content_rate: float = 0.97
    max_steps: int = bounded(60, gt=0)
    english_articles: bool = True
    order: Literal["scrambled", "stored"] = "scrambled"  # `stored` reads the order of conditions
    translate: bool = False  # the texts are not English: learn a stem for each concept
    pretraining_steps: int = 0  # if set, `pretraining` sentences are shown only for this long
    logic: bool = False  # for English: read operators before the network does, and check each text
    wordnet: bool = False  # give each concept its classes in WordNet as features

    @property
    def is_english(self) -> bool:
        return not self.translate


@dataclass(frozen=True)
class Architecture:
    width: int = bounded(160, gt=0)
    heads: int = bounded(5, gt=0)
    encoder_layers: int = bounded(4, gt=0)
    decoder_layers: int = bounded(2, gt=0)
    feed_forward: int = bounded(320, gt=0)
    embedding_width: int = bounded(96, gt=0)
    dropout: float = bounded(0.06, ge=0, lt=1)
    word_dropout: float = bounded(0.1, ge=0, lt=1)  # how often training hides which word a node is
    poorer_share: float = 0.15  # how often training shows a graph in a poorer view
    label_smoothing: float = later(0.0, ge=0, lt=1)  # of the choice of a node, and of its form

    def __post_init__(self) -> None:
        if self.width % self.heads:
            raise ValueError(f"width {self.width} is no multiple of heads {self.heads}")


@dataclass(frozen=True)
class Search:
    beam: int = bounded(5, gt=0)
    # Hypotheses this far below the best, in nats, leave the beam early.
    margin: float = bounded(3.0, gt=0)
    step_bonus: float = 0.5  # offsets the search's liking for short outputs
    capital_bonus: float = 1.5  # for starting with a capital, which some training text does not
    unbalanced_penalty: float = 1.0  # for a bracket or quote that is not closed, or not opened
    checks: bool = True  # for English: complete an MRS, and test each text against its graph
    question: bool = False  # say each DRS as a question; its model needs `preparation.logic`
