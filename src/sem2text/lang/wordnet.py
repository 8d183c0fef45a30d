"""What WordNet 3.0 knows of a concept, coarsely, and the adjectives of countries.

`wordnet.tsv.gz` is built by `wordnet_table`, and is under the licence in `wordnet.LICENSE`. Its
lines are a key and a value, sorted, so that it is searched as it lies and never parsed.
"""

import gzip
import re
from bisect import bisect_right
from functools import cache, lru_cache
from pathlib import Path

TABLE = Path(__file__).with_name("wordnet.tsv.gz")

# Keys are `dog.n`, with a number for each sense; `#NUMBER`, with its classes; and `@norway`.
CLASSES_KEY, PLACE_KEY = "#", "@"

_INDEX_SPACING = 2048  # bytes
_CONCEPT = re.compile(r"(.+)\.([nvasr])\.([0-9]{1,3})")
_PERSON = frozenset({"file:noun.person", "isa:person.n.01"})


@lru_cache(maxsize=16384)
def classes(concept: str) -> tuple[str, ...]:
    """The lexicographer file, a few general hypernyms, and a verb's sentence frames.

    They look like `file:verb.motion`, `isa:travel.v.01` and `frame:2`. An unknown sense counts as
    the first, and an unknown lemma has no classes.
    """
    parts = _CONCEPT.fullmatch(concept)
    senses = _lookup(f"{_joined(parts[1])}.{parts[2].replace('s', 'a')}").split() if parts else []
    if not parts or not senses:
        return ()
    sense = int(parts[3])
    return tuple(
        _lookup(CLASSES_KEY + senses[sense - 1 if 0 < sense <= len(senses) else 0]).split()
    )


def is_person(concept: str) -> bool:
    return not _PERSON.isdisjoint(classes(concept))


@lru_cache(maxsize=4096)
def nationality(name: str) -> str | None:
    """The adjective of a country, a continent or a region: `Dutch` for `the Netherlands`."""
    return _lookup(place_key(name)) or None


def place_key(name: str) -> str:
    return PLACE_KEY + _joined(name).removeprefix("the_").replace(".", "")


def _joined(words: str) -> str:
    return "_".join(words.lower().replace("~", " ").split())


@cache
def _table() -> tuple[bytes, list[bytes], list[int]]:
    """The text, and for some evenly spaced lines their keys and the line breaks before them."""
    text = b"\n" + gzip.decompress(TABLE.read_bytes())
    breaks = [text.rfind(b"\n", 0, at) for at in range(1, len(text) - 1, _INDEX_SPACING)]
    return text, [text[at + 1 : text.index(b"\t", at)] for at in breaks], [*breaks, len(text)]


def _lookup(key: str) -> str:
    """The key's value, or an empty string."""
    text, keys, breaks = _table()
    wanted = key.encode(errors="replace")
    part = max(bisect_right(keys, wanted) - 1, 0)
    start = text.find(b"\n" + wanted + b"\t", breaks[part], breaks[part + 1])
    return (
        "" if start < 0 else text[start + len(wanted) + 2 : text.index(b"\n", start + 1)].decode()
    )
