# Profiles and files of DRSs to tables of examples.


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
