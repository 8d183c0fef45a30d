import pytest
import torch

from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import make_example
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import ProfileItem
from sem2text.realizer.alignment import align
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.network import Network
from sem2text.realizer.numpy_runtime import NumpyRuntime
from sem2text.realizer.settings import Architecture, Preparation
from sem2text.realizer.torch_runtime import TorchRuntime
from sem2text.realizer.vocabulary import Counts


@pytest.fixture(scope="session")
def aligned():
    """Sample sentences, each as its text, source and steps."""
    triples = []
    for number, (text, mrs) in enumerate(sample_items(120, 3)):
        example = make_example(ProfileItem(number, text, mrs), "sample", 0)
        source = to_source(Graph.from_json(example["graph"]))
        triples.append((text, source, align(source.nodes, text)))
    return triples


@pytest.fixture(scope="session")
def vocabulary(aligned):
    counts = Counts()
    for _, source, steps in aligned:
        counts.add(source, steps)
    return counts.vocabulary(Preparation(min_feature_count=2, min_form_count=2), {})


@pytest.fixture(scope="session")
def encoded(aligned, vocabulary):
    return [vocabulary.encode(source, steps) for _, source, steps in aligned]


@pytest.fixture(scope="session")
def sizes():
    return Architecture(width=32, heads=2, encoder_layers=2, feed_forward=48, embedding_width=16)


@pytest.fixture(scope="session")
def network(sizes, vocabulary):
    """Untrained, so that whatever holds for it is owed to the code."""
    torch.manual_seed(0)
    return Network(sizes, vocabulary).requires_grad_(False)


@pytest.fixture(scope="session", params=["numpy", "torch"])
def runtime(request, network, sizes, vocabulary):
    if request.param == "torch":
        return TorchRuntime(network)
    return NumpyRuntime(sizes, vocabulary, {k: v.numpy() for k, v in network.state_dict().items()})
