# What the rules that run ACE share. ACE and raw text are looked for only once a job needs them.

from contextlib import contextmanager

from sem2text.pipeline.silver_entries import FETCHED, grammar_digest, raw_files

ACE, SILVER = CONFIG["ace"], CONFIG["silver"]
ACE_PATHS = {key: ACE[key] for key in FETCHED}


@contextmanager
def or_exit():
    """Snakemake would wrap an error of an input function in a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"sem2text: {error}")


def installed_ace(wildcards):
    """No files: were ACE an input, moving it would parse everything again."""
    with or_exit():
        grammar_digest(**ACE_PATHS)
    return []


def ace_call(function, **settings):
    """As `call`, with the grammar's content counted as code."""
    code = code_digest(function.rpartition(".")[0], ("sem2text.ace.install",))
    return call(function, code=f"{code} {grammar_digest(**ACE_PATHS)}", **settings)


def ace_limits(without):
    return {key: value for key, value in ACE["limits"].items() if key != without}


def raw_text(wildcards):
    with or_exit():
        return raw_files(SILVER[wildcards.silver], f"silver.{wildcards.silver}")


def silver_files(name):
    """This file of each entry that has raw text. If none has, the first entry will say so."""
    if not SILVER:
        sys.exit("sem2text: the config has no entry under `silver`; see docs/config.md")
    entries = [entry for entry in SILVER if SILVER[entry]["files"]] or SILVER
    return [f"results/silver/{entry}/{name}" for entry in entries]


def parsed_shards(entries):
    return [
        f"results/silver/{name}/parsed/{shard:05}.parquet"
        for name in entries
        for shard in range(SILVER[name]["shards"])
    ]


def parsed_test_shards(wildcards):
    return parsed_shards(CORPORA[wildcards.corpus]["test"])


def training_coverage(experiment):
    return {
        "silver": f"results/silver/{name}/coverage.json" for name in training_silver(experiment)
    }


def coverage_files(experiments):
    """Of the silver data that they are trained on, and of the parsed sets that test them."""
    return [
        *(path for name in experiments for path in training_coverage(name).values()),
        *(f"results/examples/{c}/counts.json" for c in corpora_of(experiments) if c in PARSED),
    ]


def overlap_with(experiment):
    """Only a run that includes ACE's generator has its overlap, so no other run needs ACE."""
    other = EXPERIMENTS[experiment].get("overlap")
    return other if other in RUN + PUBLISH else None


def overlap_outputs(wildcards):
    other = overlap_with(wildcards.experiment)
    if other and wildcards.split in EXPERIMENTS[other]["score"]:
        return {"overlap": f"results/outputs/{other}/{wildcards.split}/mrs.parquet"}
    return {}


def ace_records(experiment):
    """The files and folders that name the ACE behind any figure of the experiment."""
    baselines = [name.partition("+")[0] for name in EXPERIMENTS[experiment].get("compare_with", ())]
    names = list(filter(None, [experiment, overlap_with(experiment), *baselines]))
    return sorted({*map(model_folder, using("ace", among=names)), *coverage_files(names)})


def real_ace(experiments):
    """What has to exist before these experiments write to results/published."""
    return [f"results/done/real-ace/{name}" for name in experiments if ace_records(name)]
