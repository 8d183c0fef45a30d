"""T5-small under CTranslate2 int8, with every choice made in favour of its speed."""

import re
from collections.abc import Sequence
from pathlib import Path

import ctranslate2  # type: ignore[import-untyped]
from sentencepiece import SentencePieceProcessor

from sem2text.io import atomic, read_json
from sem2text.mrs.graph import Graph, Node

MODEL = "google-t5/t5-small"
_TOKENIZER = "spiece.model"
_ROLE = re.compile(r" :\S+")
_SILENT_QUANTIFIERS = frozenset({"udef_q", "proper_q", "pronoun_q", "number_q"})
# The values that change the wording. The others are defaults, which a model can do without.
_MARKED_VALUES = frozenset({"pl", "past", "pres", "fut", "ques", "comm", "1", "2", "m", "f"})
_MARKED_ASPECTS = frozenset({("PROG", "+"), ("PERF", "+")})


def convert_once(folder: Path) -> None:
    if not folder.exists():
        converter = ctranslate2.converters.TransformersConverter(MODEL, copy_files=[_TOKENIZER])
        with atomic(folder) as draft:
            converter.convert(str(draft), quantization="int8")


class T5:
    """Decodes as many steps as a model that had learned the references would.

    CTranslate2's length limits hold for a whole batch. To stop each sentence at its own length,
    its reference is forced as a prefix, and whatever token follows counts as the end. The beams
    are computed at every step all the same, and a finished sentence leaves its batch.
    """

    def __init__(self, folder: Path, *, workers: int, threads: int, batch_tokens: int) -> None:
        self.settings = f"workers:{workers}|threads each:{threads}|batch tokens:{batch_tokens}"
        self._batch_tokens = batch_tokens
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=workers, intra_threads=threads
        )
        self._tokenizer = SentencePieceProcessor(str(folder / _TOKENIZER), num_threads=1)
        self._vocabulary = read_json(folder / "shared_vocabulary.json")

    def tokenize(self, texts: Sequence[str]) -> list[list[str]]:
        return list(self._tokenizer.encode(list(texts), out_type=str))

    def tokenize_inputs(self, lines: Sequence[str]) -> list[list[str]]:
        return [[*tokens, "</s>"] for tokens in self.tokenize(lines)]

    def generate(
        self, lines: Sequence[str], references: Sequence[list[str]], beam: int
    ) -> list[str]:
        # translate_batch sorts by length before it cuts batches.
        results = self._translator.translate_batch(
            self.tokenize_inputs(lines),
            target_prefix=references,
            end_token=self._vocabulary,
            return_end_token=True,
            beam_size=beam,
            batch_type="tokens",
            max_batch_size=self._batch_tokens,
            max_input_length=0,
            min_decoding_length=0,
            max_decoding_length=max(map(len, references)) + 1,
        )
        outputs = [result.hypotheses[0][:-1] for result in results]
        if list(map(len, outputs)) != list(map(len, references)):
            raise RuntimeError("CTranslate2 did not stop each output at its reference's length")
        return list(self._tokenizer.decode(outputs))


def to_lines(graphs: Sequence[Graph]) -> list[str]:
    """A role is one token, as if added to the vocabulary: spelt out, it takes five or more."""
    return [_ROLE.sub(":", linearize(graph)) for graph in graphs]


def linearize(graph: Graph) -> str:
    """DMRS as PENMAN without variables, senses, scope marks or default properties."""
    unsaid = {i for i, node in enumerate(graph.nodes) if node.predicate not in _SILENT_QUANTIFIERS}
    edges = [edge for edge in graph.edges if {edge.source, edge.target} <= unsaid]
    links: dict[int, list[tuple[int, str, int]]] = {i: [] for i in unsaid}
    for number, edge in enumerate(edges):
        links[edge.source].append((number, edge.role, edge.target))
    for number, edge in enumerate(edges):
        links[edge.target].append((number, f"{edge.role}-of", edge.source))
    followed = set()

    def write(position: int) -> str:
        node = graph.nodes[position]
        if position not in unsaid:
            return _concept(node)
        unsaid.remove(position)
        branches = []
        for number, role, neighbour in links[position]:
            if number not in followed:
                followed.add(number)
                branches.append(f":{role} {write(neighbour)}")
        label = " ".join([_concept(node), *_marks(node)])
        return f"({label} {' '.join(branches)})" if branches else label

    roots = sorted(unsaid, key=lambda position: position != graph.top)
    return " ".join(write(root) for root in roots if root in unsaid)


def _concept(node: Node) -> str:
    if node.constant:
        return node.constant
    if not node.predicate.startswith("_"):
        return node.predicate.split("_")[0]
    return node.predicate.split("_")[1].split("/")[0].replace("+", " ")


def _marks(node: Node) -> list[str]:
    values = [value for _, value in node.properties if value in _MARKED_VALUES]
    return values + [pair[0].lower() for pair in node.properties if pair in _MARKED_ASPECTS]
