"""A synthetic treebank from a small seeded grammar, so that the workflow runs offline."""

import random
from pathlib import Path

from delphin import tsdb

from sem2text.data.sample.grammar import random_sentence
from sem2text.io import StrPath, atomic

PROFILE_SIZES = {"sample-train": 1200, "sample-dev": 100, "sample-test": 100}

_KEY = (":key",)
_SCHEMA = {
    "item": [tsdb.Field("i-id", ":integer", _KEY), tsdb.Field("i-input", ":string")],
    "parse": [tsdb.Field("parse-id", ":integer", _KEY), tsdb.Field("i-id", ":integer", _KEY)],
    "result": [
        tsdb.Field("parse-id", ":integer", _KEY),
        tsdb.Field("result-id", ":integer"),
        tsdb.Field("mrs", ":string"),
    ],
}


def sample_items(count: int, seed: int) -> list[tuple[str, str]]:
    """Sentences with their SimpleMRS. A larger count extends the same list."""
    rng = random.Random(seed)
    sentences = (random_sentence(rng) for _ in range(count))
    return [(sentence.text, sentence.to_simplemrs()) for sentence in sentences]


def write_sample(folder: StrPath) -> None:
    """Write the three [incr tsdb()] profiles of `PROFILE_SIZES` into the folder."""
    for seed, (name, size) in enumerate(PROFILE_SIZES.items()):
        items = list(enumerate(sample_items(size, seed), start=1))
        tables = {
            "item": [(number, text) for number, (text, _) in items],
            "parse": [(number, number) for number, _ in items],
            "result": [(number, 0, mrs) for number, (_, mrs) in items],
        }
        with atomic(Path(folder, name)) as profile:
            tsdb.initialize_database(profile, _SCHEMA)
            for table, rows in tables.items():
                tsdb.write(profile, table, rows)
