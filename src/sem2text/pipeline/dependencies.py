"""Which experiments and corpora an experiment rests on, and which it must not be trained on."""

from collections.abc import Iterable

from sem2text.errors import InputError
from sem2text.pipeline.corpus_entries import Entry, is_parsed
from sem2text.pipeline.drs_entries import DRS_LEARNERS
from sem2text.systems import MINIMAL_PAIRS, ROUND_TRIP

PLAIN_ORDER = r"stored|shuffled-\d+"  # an order that needs no model


def with_sources(names: Iterable[str], experiments: Entry) -> list[str]:
    """These experiments, and all that lend them weights, candidates, scores or texts."""
    found: dict[str, None] = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = None
            waiting += [*_runs_weights_of(name, experiments), *_teachers(experiments[name])]
    return list(found)


def check_no_cycle(name: str, experiments: Entry) -> None:
    if name in with_sources(_teachers(experiments[name]), experiments):
        raise InputError(f"experiments.{name}.data.distil.teacher: it needs {name!r} trained first")


def corpora_used(names: Iterable[str], experiments: Entry) -> list[str]:
    """Every corpus that has to be read for these experiments."""
    corpora = set()
    for name in with_sources(names, experiments):
        experiment = experiments[name]
        corpora.add(experiment["corpus"])
        if data := _drs_data(experiment):
            corpora |= {*training_corpora(data), *data["hold_out"]}
    return sorted(corpora)


def training_corpora(data: Entry) -> list[str]:
    """The corpora that a DRS training set draws on, apart from the experiment's own."""
    distilled = data["distil"]["corpora"] if data["distil"] else []
    return [*data["also"], *data["silver"], *data["pretrain_on"], *distilled]


def generated_inputs(experiment: Entry) -> dict[str, list[str]]:
    """For each split, the views or orders that an experiment of any kind has outputs for."""
    # A seq2seq's orders are named after experiments, which may have any name.
    no_outputs = () if experiment["system"] == "seq2seq" else (ROUND_TRIP, MINIMAL_PAIRS)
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
    """Each corpus and split that these weights are tested on, in this run or in any other.

    A corpus whose raw text the user has not named yet cannot be tested on.
    """
    if config["experiments"][name]["formalism"] == "drs":
        return held_out_drs_splits(name, config["experiments"])
    users = [other for other in config["experiments"].values() if other["weights"] == name]
    corpora = {corpus: config["corpora"][corpus] for corpus in {user["corpus"] for user in users}}
    return sorted(
        (label, split)
        for label, corpus in corpora.items()
        for split in ("dev", "test")
        if corpus[split]
        and (not is_parsed(corpus) or all(config["silver"][s]["files"] for s in corpus[split]))
    )


def held_out_drs_splits(name: str, experiments: Entry) -> list[tuple[str, str]]:
    """Each corpus and split that these weights are tested on, in this run or in any other."""
    experiment = experiments[name]
    held_out = {(experiment["corpus"], "dev"), (experiment["corpus"], "test")}
    held_out |= {(corpus, "test") for corpus in experiment["data"]["hold_out"]}
    for other, user in experiments.items():
        if name in _runs_weights_of(other, experiments):
            held_out |= {(user["corpus"], split) for split in user["score"]}
    return sorted(held_out)


def possible_leaks(name: str, experiments: Entry) -> list[str]:
    """Where a DRS model that this one rests on was not kept from its test texts."""
    experiment, problems = experiments[name], []
    test = (experiment["corpus"], "test")
    for other in with_sources([name], experiments) if "test" in experiment["score"] else ():
        source = experiments[other]
        if (
            source["formalism"] == "drs"
            and source["system"] in DRS_LEARNERS
            and source["weights"] == other
            and source["corpus"] != experiment["corpus"]
            and not (source["data"] and test in held_out_drs_splits(other, experiments))
        ):
            problems.append(
                f"experiments.{name}: {other!r} may be trained on its test texts; "
                f"give that one `data: {{hold_out: [{experiment['corpus']}]}}`"
            )
    return problems


def drs_setup(name: str, config: Entry) -> Entry | None:
    """What the card of a realizer for DRSs needs of the config."""
    experiments = config["experiments"]
    experiment = experiments[name]
    if (experiment["system"], experiment["formalism"]) != ("realizer", "drs"):
        return None
    data = experiment["data"]
    corpora = [experiment["corpus"], *(training_corpora(data) if data else ())]
    return {
        "corpus": experiment["corpus"],
        "corpora": {corpus: config["corpora"][corpus] for corpus in corpora},
        "data": data,
        "held_out": held_out_drs_splits(name, experiments) if data else [],
        "order": experiment["preparation"]["order"],
        "users": [other for other, user in experiments.items() if user["weights"] == name],
    }


def _runs_weights_of(name: str, experiments: Entry) -> list[str]:
    experiment = experiments[name]
    parts = [name, experiment.get("candidates"), *experiment.get("scorers", ())]
    return [experiments[part]["weights"] for part in parts if part]


def _drs_data(experiment: Entry) -> Entry:
    return experiment.get("data") or {} if experiment["formalism"] == "drs" else {}


def _teachers(experiment: Entry) -> list[str]:
    distil = _drs_data(experiment).get("distil")
    return [distil["teacher"]] if distil else []
