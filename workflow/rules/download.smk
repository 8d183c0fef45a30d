# Corpus files: fetched from pinned URLs or a mirror, or written by the package.
# These rules are local, since a cluster's nodes often have no network.


rule download:
    input:
        [corpus_files(name) for name in corpora_used(RUN, EXPERIMENTS) if name not in PARSED],
        [given_file(file) for name in RUN for file in EXPERIMENTS[name].get("texts", {}).values()],


rule download_profile:
    output:
        folder=directory("results/corpora/{source}/{profile}"),
    log:
        "results/logs/download/{source}/{profile}.log",
    benchmark:
        "results/benchmarks/download/{source}/{profile}.tsv"
    wildcard_constraints:
        source="(?!sample/)[^/]+",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(download_job),
    shell:
        JOB


use rule download_profile as download_meaning_bank with:
    output:
        folder=directory(f"{DOWNLOADS}/{{folder}}"),
    log:
        "results/logs/download/{folder}.log",
    benchmark:
        "results/benchmarks/download/{folder}.tsv"
    wildcard_constraints:
        folder=one_of(PINNED_FOLDERS),


use rule download_profile as download_given_texts with:
    output:
        folder=directory(f"{GIVEN_DOWNLOADS}/{{folder}}"),
    log:
        "results/logs/download/given/{folder}.log",
    benchmark:
        "results/benchmarks/download/given/{folder}.tsv"
    wildcard_constraints:
        folder=".+",


rule write_sample:
    output:
        [directory(f"{DOWNLOADS}/sample/sample-{split}") for split in SPLITS],
    log:
        "results/logs/download/sample.log",
    benchmark:
        "results/benchmarks/download/sample.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(
            Job("sem2text.data.mrs_sample.write_sample", context={"folder": f"{DOWNLOADS}/sample"})
        ),
    shell:
        JOB


rule write_drs_sample:
    output:
        folder=directory(f"{DOWNLOADS}/{SAMPLE}"),
    log:
        "results/logs/download/drs-sample.log",
    benchmark:
        "results/benchmarks/download/drs-sample.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(Job("sem2text.data.drs_sample.write_sample")),
    shell:
        JOB
