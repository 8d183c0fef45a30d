"""Builds the package's table of WordNet from a database folder, such as Debian's `wordnet-base`."""

import gzip
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, read_lines, write_text
from sem2text.lang.wordnet import CLASSES_KEY, place_key

DEFAULT_FOLDER = "/usr/share/wordnet"

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_PART_OF_KEY = dict(zip("12345", "nvara", strict=True))
_NOUN_FILES = """
    Tops act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state
    substance time
"""
_VERB_FILES = """
    body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather
"""
_FILES = (
    "adj.all", "adj.pert", "adv.all", *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()), "adj.ppl",
)  # fmt: skip
# A synset gets its nearest hypernym among this many of the most frequent, for each number.
_LEVELS = {"n": (24, 72, 216), "v": (24, 96)}
_HYPERNYMS, _PERTAINYM, _MEMBER = ("@", "@i"), "\\", "%m"
_SHARED_LETTERS = 3
# Where WordNet has no adjective, a wrong one, or no counts to tell the usual one.
_CORRECTIONS = {
    "Afghanistan": "Afghan", "Antarctica": "Antarctic", "Babylonia": "Babylonian",
    "Burundi": "Burundian", "Cyprus": "Cypriot", "Czech_Republic": "Czech",
    "Czechoslovakia": "Czechoslovak", "Kosovo": "Kosovar", "Mauritania": "Mauritanian",
    "Mauritius": "Mauritian", "Montenegro": "Montenegrin", "Morocco": "Moroccan",
    "Niger": "Nigerien", "Philippines": "Filipino", "Saudi_Arabia": "Saudi", "Saxony": "Saxon",
    "Scotland": "Scottish", "Slovakia": "Slovak", "Somalia": "Somali",
    "Puerto_Rico": "Puerto Rican", "United_Arab_Emirates": "Emirati",
}  # fmt: skip

_Id = tuple[str, str]  # a part of speech and an offset


class _Synset(NamedTuple):
    file: str
    words: list[str]
    pointers: list[tuple[str, _Id]]
    frames: list[tuple[int, int]]  # each with the number of its word, or 0 for all


class _WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[_Id, _Synset] = {}
        self.senses: dict[tuple[str, str], list[_Id]] = {}  # by lemma and part of speech
        self.counts: Counter[tuple[str, _Id]] = Counter()  # of lemmas in the tagged corpora
        for part, name in _PARTS.items():
            for row in _rows(folder / f"data.{name}"):
                self.synsets[part, row[0]] = _synset(row)
            for lemma, _, count, *rest in _rows(folder / f"index.{name}"):
                self.senses[lemma, part] = [(part, offset) for offset in rest[-int(count) :]]
        for key, sense, count in _rows(folder / "cntlist.rev"):
            lemma, _, rest_of_key = key.partition("%")
            senses = self.senses.get((lemma, _PART_OF_KEY[rest_of_key[0]]), [])
            for synset in senses[int(sense) - 1 : int(sense)]:
                self.counts[lemma, synset] += int(count)
        self.ancestors = cache(self._ancestors)

    def _ancestors(self, synset: _Id) -> frozenset[_Id]:
        found, waiting = {synset}, [synset]
        while waiting:
            parents = set(self.targets(waiting.pop(), *_HYPERNYMS)) - found
            found |= parents
            waiting += parents
        return frozenset(found)

    def targets(self, synset: _Id, *symbols: str) -> list[_Id]:
        return [target for symbol, target in self.synsets[synset].pointers if symbol in symbols]

    def name(self, synset: _Id) -> str:
        lemma, part = self.synsets[synset].words[0].lower(), synset[0]
        return f"{lemma}.{part}.{self.senses[lemma, part].index(synset) + 1:02}"


def write_table(output: StrPath, folder: StrPath | None = None) -> None:
    """Write the table, and WordNet's licence beside it. `folder` defaults to `WNSEARCHDIR`."""
    database = Path(folder or os.environ.get("WNSEARCHDIR") or DEFAULT_FOLDER)
    if not (database / "data.noun").is_file():
        raise InputError(
            f"{database} holds no WordNet; install wordnet-base, or set WNSEARCHDIR to its folder"
        )
    notice = [line for line in read_lines(database / "data.adv") if line.startswith(" ")]
    if not any("WordNet 3.0 " in line for line in notice):
        raise InputError(f"{database} is not WordNet 3.0, by which the PMB numbers its senses")
    wordnet = _WordNet(database)
    rows = sorted([*_class_rows(wordnet), *_place_rows(wordnet)])
    text = "".join(f"{key}\t{value}\n" for key, value in rows)
    with atomic(output) as draft:
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
    licence = "".join(re.sub("^ +[0-9]+", "", line).strip() + "\n" for line in notice)
    write_text(Path(output).with_name("wordnet.LICENSE"), licence)


def _rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without its gloss. The lines of the licence start with a space."""
    return (line.partition(" | ")[0].split() for line in read_lines(path) if line[:1].strip())


def _synset(row: list[str]) -> _Synset:
    first = 5 + 2 * int(row[3], 16)
    end = first + 4 * int(row[first - 1])
    return _Synset(
        _FILES[int(row[1])],
        [word.partition("(")[0] for word in row[4 : first - 1 : 2]],
        [(row[i], (row[i + 2].replace("s", "a"), row[i + 1])) for i in range(first, end, 4)],
        [(int(row[i + 1]), int(row[i + 2], 16)) for i in range(end + 1, len(row), 3)],
    )


def _class_rows(wordnet: _WordNet) -> Iterator[tuple[str, str]]:
    frequency: Counter[_Id] = Counter()
    for (_, sense), count in wordnet.counts.items():
        frequency.update(dict.fromkeys(wordnet.ancestors(sense), count))
    # A hyponym can be as frequent as its hypernym, and must still come after it.
    ranked = sorted(frequency, key=lambda s: (-frequency[s], len(wordnet.ancestors(s)), s))
    ranks = {s: i for part in _LEVELS for i, s in enumerate(s for s in ranked if s[0] == part)}
    numbers: dict[str, int] = {}
    for (lemma, part), senses in sorted(wordnet.senses.items()):
        own = []
        for sense in senses:
            synset, above = wordnet.synsets[sense], wordnet.ancestors(sense) & ranks.keys()
            levels = ([s for s in above if ranks[s] < size] for size in _LEVELS.get(part, ()))
            nearest = dict.fromkeys(max(level, key=ranks.__getitem__) for level in levels if level)
            word = [word.lower() for word in synset.words].index(lemma) + 1
            frames = sorted({frame for frame, of in synset.frames if of in (0, word)})
            found = [f"file:{synset.file}", *(f"isa:{wordnet.name(s)}" for s in nearest)]
            found += [f"frame:{frame}" for frame in frames]
            own.append(numbers.setdefault(" ".join(found), len(numbers)))
        yield f"{lemma}.{part}", " ".join(map(str, own))
    yield from ((f"{CLASSES_KEY}{number}", found) for found, number in numbers.items())


def _place_rows(wordnet: _WordNet) -> Iterator[tuple[str, str]]:
    """Each name of a place with its adjective: one that starts like it, and then the commonest."""
    adjectives = _adjectives_of_places(wordnet)
    choices: defaultdict[str, list[tuple[tuple[int, ...], str]]] = defaultdict(list)
    for place in adjectives:
        names = wordnet.synsets[place].words
        # `British` pertains to the island of Great Britain, which is also a name of the country.
        namesakes = dict.fromkeys(s for name in names for s in wordnet.senses[name.lower(), "n"])
        for name, other in product(names, namesakes):
            for order, (word, count) in enumerate(adjectives.get(other, ())):
                rank = _is_alike(name, word), count, other == place, -order
                choices[place_key(name)].append((rank, word.replace("_", " ")))
    return ((key, max(found)[1]) for key, found in choices.items())


def _adjectives_of_places(wordnet: _WordNet) -> dict[_Id, list[tuple[str, int]]]:
    """For each named region or land that is no town, its adjectives with their counts."""
    kinds = {wordnet.senses["region", "n"][2], wordnet.senses["land", "n"][3]}
    town = wordnet.senses["municipality", "n"][0]
    found: dict[_Id, list[tuple[str, int]]] = {
        place: []
        for place in wordnet.synsets
        if wordnet.targets(place, "@i")
        if kinds & wordnet.ancestors(place) and town not in wordnet.ancestors(place)
    }
    for adjective, synset in wordnet.synsets.items():
        words = [(w, wordnet.counts[w.lower(), adjective]) for w in synset.words if w[0].isupper()]
        for place in found.keys() & wordnet.targets(adjective, _PERTAINYM):
            found[place] += words
    for place, own in found.items():
        names = wordnet.synsets[place].words
        if corrected := [(_CORRECTIONS[name], 0) for name in names if name in _CORRECTIONS]:
            own[:] = corrected
        elif not own:  # the word for a native, such as `Puerto Rican`, is often the adjective too
            members = (wordnet.synsets[member] for member in wordnet.targets(place, _MEMBER))
            natives = (word for m in members if m.file == "noun.person" for word in m.words)
            own += [(w, 0) for w in natives if _is_alike(names[0], w) and w.endswith(("an", "ese"))]
    return found


def _is_alike(name: str, adjective: str) -> bool:
    return any(word.startswith(adjective[:_SHARED_LETTERS]) for word in name.split("_"))
