"""The realizer's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.mrs.graph import Graph
from sem2text.mrs.views import NodeAttributes, ablate
from sem2text.training.settings import Training, later

__all__ = ["Architecture", "DrsPreparation", "Preparation", "Search", "Training"]


@dataclass(frozen=True)
class Preparation:
    min_feature_count: int = 5  # rarer node features are ignored
    min_form_count: int = 3  # rarer function words and inflections are not learned
    content_rate: float = 0.97  # a kind of node said at least this often must be said
    max_steps: int = 90  # longer training sentences are left out
    english_articles: bool = True  # choose `a` or `an` from the next word
    seed: int = 0
    node_attributes: NodeAttributes = "all"
    edge_features: bool = True
    poorer_views: bool = True  # false takes half the time, and makes a model for whole MRSs only
    english_tokens: bool = True  # false splits words as any script needs, with or without spaces

    def visible(self, graph: Graph) -> Graph:
        """What the model may see of a graph, in training and ever after."""
        return ablate(graph, self.node_attributes, self.edge_features)


@dataclass(frozen=True)
class DrsPreparation:
    min_feature_count: int = 2
    min_form_count: int = 3
    content_rate: float = 0.97
    max_steps: int = 60
    english_articles: bool = True
    order: Literal["scrambled", "stored"] = "scrambled"  # `stored` reads the order of conditions
    translate: bool = False  # the texts are not English: learn a stem for each concept
    pretraining_steps: int = 0  # if set, `pretraining` sentences are shown only for this long


@dataclass(frozen=True)
class Architecture:
    width: int = 160
    heads: int = 5
    encoder_layers: int = 4
    decoder_layers: int = 2
    feed_forward: int = 320
    embedding_width: int = 96
    dropout: float = 0.06
    word_dropout: float = 0.1  # how often training hides which word a node is
    poorer_share: float = 0.15  # how often training shows a graph in a poorer view
    label_smoothing: float = later(0.0)  # of the choice of a node, and of its form


@dataclass(frozen=True)
class Search:
    beam: int = 5
    margin: float = 3.0  # hypotheses this far below the best, in nats, leave the beam early
    step_bonus: float = 0.5  # offsets the search's liking for short outputs
    capital_bonus: float = 1.5  # for starting with a capital, which some training text does not
    unbalanced_penalty: float = 1.0  # for a bracket or quote that is not closed, or not opened
