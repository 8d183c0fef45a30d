"""Finding the words of English outputs that are no words, such as `bited` and `Thewhere`."""

import re
from collections.abc import Collection, Iterable, Iterator

from sem2text.drs.structure import DRS, constant_text, is_constant
from sem2text.errors import InputError
from sem2text.io import StrPath, read_lines
from sem2text.mrs.graph import Graph
from sem2text.parquet import Row, read_batches, read_column
from sem2text.scoring.metrics import normalized
from sem2text.scoring.pairs import concepts_of, conditions_of
from sem2text.scoring.pairs.spelling import derived_from, forms_of, plurals_of
from sem2text.scoring.tables import output_texts, read_items

_WORD = re.compile(r"[^\W_]+(?:'t\b)?")  # `willn't` is one word
_CLITIC = re.compile(r"(?<=\w)'(?:s|d|ll|m|re|ve)\b", re.IGNORECASE)
_SHORTEST_STEM = 3
_STEM_ENDS = ("", "e", "y", "l", "le", "f", "fe")  # what an ending can replace


def words_of(text: str) -> list[str]:
    """The words without digits. Those of `dog-owner's` are `dog` and `owner`."""
    words = _WORD.findall(_CLITIC.sub("", normalized([text])[0]))
    return [word for word in words if not any(map(str.isdigit, word))]


def known_words(train: StrPath, word_lists: Iterable[StrPath]) -> set[str]:
    """The words of the training texts, and of lists with a word or a UniMorph entry on a line."""
    entries = (" ".join(line.split("\t")[:2]) for path in word_lists for line in read_lines(path))
    return {
        word
        for texts in (read_column(train, "text"), entries)
        for text in texts
        for word in words_of(text.lower())
    }


def find_non_words(text: str, known: Collection[str], own: Collection[str] = ()) -> list[str]:
    """The words that are in neither collection, nor a plural, -er, -est or -ly of one that is."""

    def is_word(word: str) -> bool:
        stems = (word[:-cut] + end for cut in range(1, 6) for end in _STEM_ENDS)
        return any(word in words for words in (known, own)) or any(
            word in (*plurals_of(stem), *derived_from(stem))
            for stem in stems
            if len(stem) >= _SHORTEST_STEM and (stem in known or stem in own)
        )

    return [word for word in words_of(text) if not is_word(word.lower())]


def own_words(example: Row) -> set[str]:
    """The words of an example's reference and graph, with the right forms of the graph's lemmas."""
    names: list[str] = []
    lemmas: list[tuple[str, str]] = []  # each with its part of speech
    if example.get("graph"):
        nodes = Graph.from_json(example["graph"]).nodes
        names = [f"{node.predicate} {node.constant or ''}" for node in nodes]
        lemmas = [each for node in nodes for each in re.findall("^_(.+?)_([nv])", node.predicate)]
    elif example.get("drs"):
        drs = DRS.from_json(example["drs"])
        terms = (term for condition in conditions_of(drs) for term in condition.arguments)
        names = [constant_text(term) for term in terms if is_constant(term)]
        lemmas = list(concepts_of(drs).values())
    words = set(words_of(" ".join([example["text"], *names]).lower()))
    for lemma, part_of_speech in lemmas:
        for word in words_of(lemma.lower()):
            words.update(forms_of(word) if part_of_speech == "v" else plurals_of(word))
    return words


def judge_outputs(
    outputs: StrPath, examples: StrPath, known: Collection[str]
) -> Iterator[tuple[int, list[str]]]:
    """For each output, its number of words and its non-words. `examples` has the inputs."""
    items = read_items(outputs, ["id", "reference", "text"])
    batches = read_batches(examples, ["id", "text", "graph", "drs"])
    rows = [row for batch in batches for row in batch.to_pylist()]
    if [(row["id"], row["text"]) for row in rows] != [(i["id"], i["reference"]) for i in items]:
        raise InputError(f"{outputs} does not have the outputs for {examples}")
    for row, text in zip(rows, output_texts(items), strict=True):
        yield len(words_of(text)), find_non_words(text, known, own_words(row))
