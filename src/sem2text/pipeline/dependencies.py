"""What a resolved experiment rests on, is scored on, and must not be trained on."""

from collections.abc import Callable, Iterable, Sequence

from sem2text.data.sources import SAMPLE
from sem2text.pipeline.corpus_entries import Entry, is_parsed
from sem2text.systems import MINIMAL_PAIRS, ROUND_TRIP, system_of

PLAIN_ORDER = r"stored|shuffled-\d+"  # an order that needs no model


def reachable(names: Iterable[str], successors: Callable[[str], Sequence[str]]) -> list[str]:
    """These names and all that they lead to, each once, depth first."""
    found: dict[str, None] = {}
    waiting = list(names)[::-1]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = None
            waiting += reversed(successors(name))
    return list(found)


def with_sources(names: Iterable[str], experiments: Entry) -> list[str]:
    """These experiments, and all whose weights, candidates, scores or texts they use."""
    return reachable(names, lambda n: _weights_used(n, experiments) + teachers(experiments[n]))


def teachers(experiment: Entry) -> list[str]:
    """The experiment that writes texts for this one to be trained on, or none."""
    distil = _drs_data(experiment).get("distil")
    return [distil["teacher"]] if distil else []


def corpora_used(names: Iterable[str], experiments: Entry) -> list[str]:
    """Every corpus that has to be read for these experiments."""
    corpora = set()
    for name in with_sources(names, experiments):
        experiment = experiments[name]
        corpora |= {*_training_corpora(experiment), *_drs_data(experiment).get("hold_out", ())}
    return sorted(corpora)


def is_synthetic(name: str, config: Entry) -> bool:
    """Whether the experiment rests on a sample that comes with the package."""
    corpora = corpora_used([name], config["experiments"])
    return any(config["corpora"][corpus]["source"] in ("sample", SAMPLE) for corpus in corpora)


def generated_inputs(experiment: Entry) -> dict[str, list[str]]:
    """For each split, the views or orders that an experiment has outputs for."""
    # Orders are named after experiments, which may have any name.
    no_outputs = (ROUND_TRIP, MINIMAL_PAIRS) if system_of(experiment).writes == "text" else ()
    return {
        split: [view for view in views if view not in no_outputs]
        for split, views in experiment["score"].items()
    }


def compared_scores(experiment: Entry, baseline: str, experiments: Entry) -> list[tuple[str, str]]:
    """The splits and orders on which the experiment is tested against the baseline.

    `NAME` is compared order for order. `NAME+ORDER` is held against a split's first order.
    """
    name, _, fixed = baseline.partition("+")
    theirs = generated_inputs(experiments[name])
    return [
        (split, order)
        for split, orders in generated_inputs(experiment).items()
        for order in (orders[:1] if fixed else orders)
        if (fixed or order) in theirs.get(split, ())
    ]


def held_out_splits(name: str, config: Entry) -> list[tuple[str, str]]:
    """Each corpus and split that these weights are tested on, in this run or in any other."""
    experiments = config["experiments"]
    held_out = {(corpus, "test") for corpus in _drs_data(experiments[name]).get("hold_out", ())}
    for other, user in experiments.items():
        if name in _weights_used(other, experiments):
            # DRS corpora repeat each other's texts, so holding out more would cost training items.
            only_scored = user["formalism"] == "drs" and other != name
            splits = user["score"] if only_scored else ("dev", "test")
            held_out |= {(user["corpus"], split) for split in splits}
    return sorted(pair for pair in held_out if _can_be_read(*pair, config))


def possible_leaks(name: str, config: Entry) -> list[str]:
    """A warning for each DRS model that this one rests on and that may have seen its test texts."""
    experiments = config["experiments"]
    corpus, problems = experiments[name]["corpus"], []
    for other in with_sources([name], experiments) if "test" in experiments[name]["score"] else ():
        source = experiments[other]
        if (
            source["formalism"] == "drs"
            and system_of(source).learns_text
            and source["weights"] == other
            and source["corpus"] != corpus
            and not (source["data"] and (corpus, "test") in held_out_splits(other, config))
        ):
            problems.append(
                f"experiments.{name}: {other!r} may be trained on its test texts; "
                f"give that one `data: {{hold_out: [{corpus}]}}`"
            )
    return problems


def drs_setup(name: str, config: Entry) -> Entry | None:
    """What the card of a model that learns text from DRSs needs of the config."""
    experiments = config["experiments"]
    experiment = experiments[name]
    system = system_of(experiment)
    if not (system.formalism == "drs" and system.learns_text and system.ships):
        return None
    return {
        "corpus": experiment["corpus"],
        "corpora": {corpus: config["corpora"][corpus] for corpus in _training_corpora(experiment)},
        "data": experiment["data"],
        "held_out": held_out_splits(name, config) if experiment["data"] else [],
        "order": experiment["preparation"]["order"],
        "logic": experiment["preparation"].get("logic", False),
        "users": [other for other, user in experiments.items() if user["weights"] == name],
    }


def shipped_reranker(name: str, config: Entry) -> str | None:
    """The first published reranker of this realizer that `--rerank` can stand in for."""
    for other in config["publish"]:
        entry = config["experiments"][other]
        if (
            entry.get("candidates") == name
            and entry["weights"] == other
            and (len(entry["model"]["language_models"]), entry["scorers"]) == (1, [])
        ):
            return str(other)
    return None


def _weights_used(name: str, experiments: Entry) -> list[str]:
    experiment = experiments[name]
    parts = [name, *map(experiment.get, ("start_from", "candidates"))]
    parts += experiment.get("scorers", ())
    return [experiments[part]["weights"] for part in parts if part]


def _training_corpora(experiment: Entry) -> list[str]:
    """Its own corpus, and the others that its training set draws on."""
    data = _drs_data(experiment)
    listed = [name for key in ("also", "silver", "pretrain_on") for name in data.get(key, ())]
    return [experiment["corpus"], *listed, *(data.get("distil") or {}).get("corpora", ())]


def _drs_data(experiment: Entry) -> Entry:
    """Its `data`, if that can name other corpora and experiments."""
    return experiment.get("data") or {} if experiment["formalism"] == "drs" else {}


def _can_be_read(name: str, split: str, config: Entry) -> bool:
    """Whether the corpus has this split, and the user has named any raw text that it needs."""
    corpus = config["corpora"][name]
    parsed = corpus[split] if is_parsed(corpus) else []
    return bool(corpus[split]) and all(config["silver"][entry]["files"] for entry in parsed)
