"""Checking an experiment's `data`: what its training set is made of."""

import math

from sem2text.corpora.training_settings import Data
from sem2text.errors import InputError
from sem2text.pipeline.corpus_entries import Entry
from sem2text.pipeline.sections import require, resolve_settings


def resolve_data(given: Entry, corpus: Entry, where: str) -> Entry:
    """`mix` holds the fields of `Data`."""
    mix = resolve_settings(Data, given, where, other_keys=("profiles", "silver"))
    profiles, silver = given.get("profiles"), given.get("silver")
    require("training profile", profiles or (), corpus["train"], f"{where}.profiles")
    if not mix["gold"] and not silver:
        raise InputError(f"{where}: without gold, name an entry of `silver` to train on")
    if math.isinf(mix["silver_per_gold"]):
        raise InputError(f"{where}.silver_per_gold: for silver alone, set `gold: false`")
    return {"profiles": profiles and sorted(profiles), "silver": silver, "mix": mix}
