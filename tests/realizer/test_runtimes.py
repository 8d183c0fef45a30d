"""The shipped models in NumPy, against the network that training builds."""

from pathlib import Path

import numpy as np
import pytest

from sem2text.data.mrs_sample import sample_items
from sem2text.drs import reading as drs_reading
from sem2text.model_folder import find_model
from sem2text.mrs import reading as mrs_reading
from sem2text.realizer import generator as mrs_realizer
from sem2text.realizer.drs import generator as drs_realizer
from sem2text.realizer.numpy_runtime import _log_softmax
from sem2text.realizer.torch_runtime import load_runtime

EXAMPLES = Path(__file__).parents[2] / "examples"


def assert_alike(name, graphs, nbest=1):
    load = mrs_realizer.load if name == "mrs-en" else drs_realizer.load
    realizer = load(find_model(name))
    in_numpy = realizer.generate(graphs, {}, nbest)
    realizer._speaker.runtime = load_runtime(find_model(name), "cpu")
    for ours, torchs in zip(in_numpy, realizer.generate(graphs, {}, nbest), strict=True):
        assert [text for text, _ in ours.nbest] == [text for text, _ in torchs.nbest] != []
        assert ours.score == pytest.approx(torchs.score, abs=0.00101)  # both are rounded to 0.001
        assert (ours.alignment, ours.warnings) == (torchs.alignment, torchs.warnings)


def test_on_the_projects_own_inputs():
    graphs = [mrs_reading.read_item(mrs, "sample").graph for _, mrs in sample_items(40, 7)]
    assert_alike("mrs-en", graphs, nbest=3)
    drss = [item.drs for item in drs_reading.read_file(EXAMPLES / "sentences.clf")]
    assert_alike("drs-en", drss, nbest=3)


def test_on_real_sentences(mirror):
    items = list(mrs_reading.read_file(mirror / "redwoods-2025" / "ws212"))[:150]
    assert_alike("mrs-en", [item.graph for item in items if item.graph])
    items = list(drs_reading.read_file(mirror / "pmb-4.0.0-sbn" / "dev.0"))[:300]
    assert_alike("drs-en", [item.drs for item in items])


@pytest.mark.parametrize("shift", [0, 500, -500])
def test_softmax_holds_for_scores_of_any_size(shift):
    scores = np.log(np.float32([[0.5, 0.25, 0.25], [0.125, 0.125, 0.75]]))
    assert _log_softmax(scores + np.float32([[0], [shift]])) == pytest.approx(scores, abs=1e-4)
