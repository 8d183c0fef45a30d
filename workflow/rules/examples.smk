# Profiles and files of DRSs to tables of examples.


rule examples:
    input:
        [
            f"results/examples/{corpus}/{split}.parquet"
            for corpus in corpora_of(RUN)
            for split in SPLITS
            if CORPORA[corpus][split]
        ],
        expand("results/examples/{corpus}/counts.json", corpus=corpora_of(RUN)),


rule convert_profile:
    input:
        lambda wildcards: profile_files(wildcards.corpus, wildcards.profile),
    output:
        "results/profiles/{corpus}/{profile}.parquet",
    log:
        "results/logs/convert/{corpus}/{profile}.log",
    benchmark:
        "results/benchmarks/convert/{corpus}/{profile}.tsv"
    conda:
        ENVIRONMENT
    params:
        call=conversion_call,
        context=conversion_context,
    shell:
        JOB


rule split_corpus:
    input:
        unpack(converted_profiles),
    output:
        tables=[f"results/examples/{{corpus}}/{split}.parquet" for split in SPLITS],
        counts="results/examples/{corpus}/counts.json",
    log:
        "results/logs/split/{corpus}.log",
    benchmark:
        "results/benchmarks/split/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(TREEBANKS),
    conda:
        ENVIRONMENT
    params:
        # In `call`, because moving a profile to another split leaves the set of inputs the same.
        call=lambda wildcards: call(
            "sem2text.data.splits.write_splits",
            profiles=converted_profiles(wildcards),
            shares=CORPORA[wildcards.corpus]["shares"],
            guesses_spans=CORPORA[wildcards.corpus]["source"] == "local",
        ),
        context=lambda wildcards, output: context(folder=str(Path(output.counts).parent)),
    shell:
        JOB


rule read_meaning_bank:
    input:
        lambda wildcards: corpus_files(wildcards.corpus),
    output:
        tables=[f"results/examples/{{corpus}}/{split}.parquet" for split in SPLITS],
        counts="results/examples/{corpus}/counts.json",
    log:
        "results/logs/split/{corpus}.log",
    benchmark:
        "results/benchmarks/split/{corpus}.tsv"
    wildcard_constraints:
        corpus=one_of(MEANING_BANKS),
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.data.meaning_banks.write_examples",
            parts=CORPORA[wildcards.corpus]["parts"],
            shares=CORPORA[wildcards.corpus]["shares"],
            language=CORPORA[wildcards.corpus]["language"],
            plain_spaces=CORPORA[wildcards.corpus]["source"] == "local",
        ),
        context=lambda wildcards, output: context(folder=str(Path(output.counts).parent)),
    shell:
        JOB
