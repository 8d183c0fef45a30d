# Corpus files: fetched from pinned URLs or a mirror, or written by the package.
# These rules are local, since a cluster's nodes often have no network.

from sem2text.pipeline.drs_entries import GIVEN_DOWNLOADS


rule download:
    input:
        [corpus_files(corpus) for corpus in corpora_of(RUN) if corpus not in PARSED],
        [
            given_file(name, split)
            for name in using("given", among=RUN)
            for split in EXPERIMENTS[name]["texts"]
        ],


rule download_profile:
    output:
        directory("results/corpora/{source}/{profile}"),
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
        # The checksums alone decide the result, so new download code fetches nothing again.
        call=lambda wildcards: call(
            "sem2text.data.download.download",
            code="untracked",
            files=pinned_files(f"{wildcards.source}/{wildcards.profile}"),
        ),
        context=lambda wildcards, output: context(folder=output[0], mirror=CONFIG["mirror"]),
    shell:
        JOB


use rule download_profile as download_meaning_bank with:
    output:
        directory(f"{DOWNLOADS}/{{folder}}"),
    log:
        "results/logs/download/{folder}.log",
    benchmark:
        "results/benchmarks/download/{folder}.tsv"
    wildcard_constraints:
        folder=one_of(PINNED_FOLDERS),
    params:
        call=lambda wildcards: call(
            "sem2text.data.download.download",
            code="untracked",
            files=pinned_files(wildcards.folder),
        ),
        context=lambda wildcards, output: context(folder=output[0], mirror=CONFIG["mirror"]),


use rule download_meaning_bank as download_given_texts with:
    output:
        directory(f"{GIVEN_DOWNLOADS}/{{folder}}"),
    log:
        "results/logs/download/given/{folder}.log",
    benchmark:
        "results/benchmarks/download/given/{folder}.tsv"
    wildcard_constraints:
        folder=".+",


rule write_sample:
    output:
        [directory(f"results/corpora/sample/sample-{split}") for split in SPLITS],
    log:
        "results/logs/download/sample.log",
    benchmark:
        "results/benchmarks/download/sample.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call("sem2text.data.mrs_sample.write_sample"),
        context=lambda wildcards, output: context(folder=str(Path(output[0]).parent)),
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
        call=lambda wildcards: call("sem2text.data.drs_sample.write_sample"),
        context=named_files,
    shell:
        JOB
