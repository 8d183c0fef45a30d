from importlib import import_module
from pathlib import Path

import pytest
from delphin import dmrs, eds
from delphin.codecs import simplemrs

from sem2text.canonical import canonical_order
from sem2text.mrs import NOTATIONS
from sem2text.mrs.reading import read_file


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def sentences(examples):
    """A negation, a passive, a question with an unknown word, and a coordination."""
    lines = (examples / "sentences.mrs").read_text().splitlines()
    return simplemrs.loads("\n".join(line for line in lines if not line.startswith("#")))


@pytest.fixture(
    params=[name for name in NOTATIONS if name not in ("ace", "export", "mrp", "mrs-prolog")]
)
def format_name(request):
    return request.param


@pytest.fixture
def codec(format_name):
    return import_module(f"delphin.codecs.{format_name.replace('-', '')}")


@pytest.fixture
def formalism(codec):
    return codec.CODEC_INFO["representation"]


@pytest.fixture
def convert(formalism):
    """An MRS as the kind of object that the codec writes."""
    return {"mrs": lambda semantics: semantics, "dmrs": dmrs.from_mrs, "eds": eds.from_mrs}[
        formalism
    ]


@pytest.fixture
def texts(codec, convert, sentences):
    return [codec.encode(convert(m), properties=True, indent=None) for m in sentences]


@pytest.fixture
def read(tmp_path):
    def read_text(text, format_name=None):
        path = tmp_path / "input"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(read_file(path, format_name))

    return read_text


@pytest.fixture(scope="session")
def shape():
    """A graph without its ids, spans, index and order."""

    def shape_of(graph):
        labels = [
            repr((node._replace(id="", span=None), i == graph.top))
            for i, node in enumerate(graph.nodes)
        ]
        links = [(e.source, e.target, f"{e.role}/{e.post}") for e in graph.edges]
        links += [(s, s if t is None else t, relation) for s, t, relation in graph.icons or ()]
        order = canonical_order(labels, links)
        return (
            graph.formalism,
            [labels[i] for i in order],
            sorted((order.index(s), order.index(t), label) for s, t, label in links),
        )

    return shape_of
