# Profiles and files of DRSs to tables of examples.

EXAMPLE_FILES = [*(f"{split}.parquet" for split in SPLITS), "counts.json"]


def conversion_job(corpus, profile):
    """The published treebanks are known to be sound. A user's own is checked, item by item."""
    entry, files = CORPORA[corpus], profile_files(corpus, profile)
    if entry["source"] != "local":
        settings = {"seed": entry["seed"], "folder": files[0]}
        return Job("sem2text.data.treebanks.convert_profile", settings, watched=files)
    settings = {"name": profile, "seed": entry["seed"], "language": entry["language"]}
    settings |= entry["files"][profile]
    return Job("sem2text.data.treebanks.convert_treebank", settings, watched=files)


def split_job(corpus):
    entry = CORPORA[corpus]
    profiles = {
        split: [f"results/profiles/{corpus}/{profile}.parquet" for profile in entry[split]]
        for split in SPLITS
    }
    is_local = entry["source"] == "local"
    return Job(
        "sem2text.data.splits.write_splits",
        {"profiles": profiles, "shares": entry["shares"], "guesses_spans": is_local},
        watched=[path for paths in profiles.values() for path in paths],
        context={"folder": f"results/examples/{corpus}"},
    )


def meaning_bank_job(corpus):
    entry = CORPORA[corpus]
    settings = {key: entry[key] for key in ("parts", "shares", "language")}
    return Job(
        "sem2text.data.meaning_banks.write_examples",
        settings | {"plain_spaces": entry["source"] == "local"},
        watched=corpus_files(corpus),
        context={"folder": f"results/examples/{corpus}"},
    )


rule examples:
    input:
        [
            f"results/examples/{corpus}/{split}.parquet"
            for corpus in corpora_used(RUN, EXPERIMENTS)
            for split in SPLITS
            if CORPORA[corpus][split]
        ],
        expand("results/examples/{corpus}/counts.json", corpus=corpora_used(RUN, EXPERIMENTS)),


rule convert_profile:
    input:
        *inputs(conversion_job),
    output:
        output="results/profiles/{corpus}/{profile}.parquet",
    log:
        "results/logs/convert/{corpus}/{profile}.log",
    benchmark:
        "results/benchmarks/convert/{corpus}/{profile}.tsv"
    conda:
        ENVIRONMENT
    params:
        **parameters(conversion_job),
    shell:
        JOB


rule split_corpus:
    input:
        *inputs(split_job),
    output:
        [f"results/examples/{{corpus}}/{name}" for name in EXAMPLE_FILES],
    log:
        "results/logs/split/{corpus}.log",
    benchmark:
        "results/benchmarks/split/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(TREEBANKS),
    conda:
        ENVIRONMENT
    params:
        **parameters(split_job),
    shell:
        JOB


rule read_meaning_bank:
    input:
        *inputs(meaning_bank_job),
    output:
        [f"results/examples/{{corpus}}/{name}" for name in EXAMPLE_FILES],
    log:
        "results/logs/split/{corpus}.log",
    benchmark:
        "results/benchmarks/split/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(MEANING_BANKS),
    conda:
        ENVIRONMENT
    params:
        **parameters(meaning_bank_job),
    shell:
        JOB
