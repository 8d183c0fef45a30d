"""Starts a network from a trained realizer's weights, whose vocabulary may differ."""

from collections.abc import Container, Hashable, Sequence
from pathlib import Path

import torch
from torch import Tensor

from sem2text.errors import InputError
from sem2text.lang import lexicon
from sem2text.model_folder import load_weights, loading
from sem2text.realizer.forms import Form
from sem2text.realizer.network import Network
from sem2text.realizer.settings import Architecture
from sem2text.realizer.vocabulary import UNKNOWN_LINK, Vocabulary

# An inflection takes the weights of its regular ending from a model that has only edits.
_SUFFIXES = {**lexicon.ENDINGS, lexicon.ADVERB: "ly"}


@torch.no_grad()
def copy_weights(folder: Path, network: Network, vocabulary: Vocabulary) -> None:
    """Copy all weights. Features, labels and forms that are new keep their random ones."""
    with loading(folder) as (description, stored):
        known = Vocabulary.from_json(stored)
        weights = load_weights(folder, Network(Architecture(**description["model"]), known))
    known_forms = set(known.forms)
    forms = [form if form in known_forms else _as_edit(form) for form in vocabulary.forms]
    rows: dict[str, tuple[Sequence[Hashable], Sequence[Hashable]]] = {
        "encoder.features": (known.features, vocabulary.features),
        "encoder.relation_parts": (_relations(weights, known), _relations(network, vocabulary)),
        **dict.fromkeys(
            ("decoder.forms", "speller.forms", "speller.form_shapes"), (known.forms, forms)
        ),
    }
    old = weights.state_dict()
    new = network.state_dict()
    if _shapes(old, rows) != _shapes(new, rows):
        raise InputError(f"{folder}: to start from it, `model` must have its sizes")
    for name, tensor in new.items():
        if name in rows:
            _copy_rows(old[name], tensor, *rows[name])
        else:
            tensor.copy_(old[name])


def _shapes(weights: dict[str, Tensor], tables: Container[str]) -> dict[str, torch.Size]:
    return {name: tensor.shape[name in tables :] for name, tensor in weights.items()}


def _as_edit(form: Form) -> Form:
    return form._replace(inflection="", suffix=_SUFFIXES.get(form.inflection, form.suffix))


def _relations(network: Network, vocabulary: Vocabulary) -> list[Hashable]:
    """A key for each row of the encoder's table of relations."""
    _, *starts = network.encoder.relation_starts
    labels = [*range(UNKNOWN_LINK + 1), *vocabulary.labels]
    return [*range(starts[0]), *((part, label) for part in range(len(starts)) for label in labels)]


def _copy_rows(
    source: Tensor, target: Tensor, old: Sequence[Hashable], new: Sequence[Hashable]
) -> None:
    position = {key: i for i, key in enumerate(old)}
    shared = [i for i, key in enumerate(new) if key in position]
    target[shared] = source[[position[new[i]] for i in shared]].to(target.device)
