# Corpus files: fetched from pinned URLs or a mirror, or written by the package.
# These rules are local, since a cluster's nodes often have no network.

from sem2text.data.sources import SAMPLE, WHOLE_FILES, pinned_files
from sem2text.pipeline.corpus_entries import DOWNLOADS, GIVEN_DOWNLOADS, part_files
from sem2text.pipeline.plan import given_file

PINNED_FOLDERS = sorted({str(Path(path).parent) for path in WHOLE_FILES} - {SAMPLE})


def profile_files(corpus, profile):
    """What to watch for changes. Editing a file does not touch the folder that it is in."""
    if CORPORA[corpus]["source"] != "local":
        return [f"{DOWNLOADS}/{CORPORA[corpus]['source']}/{profile}"]
    file = CORPORA[corpus]["files"][profile]
    if file["texts"]:
        return [file["path"], file["texts"]]
    return sorted(str(path) for path in Path(file["path"]).glob("[!.]*") if path.is_file())


def corpus_files(name):
    """What to watch for changes: downloaded folders, or the user's own files."""
    corpus = CORPORA[name]
    if name in TREEBANKS:
        return [file for profile in corpus["folders"] for file in profile_files(name, profile)]
    if corpus["source"] != "local":
        return sorted({str(Path(path).parent) for path in part_files(corpus)})
    return [
        str(file)
        for path in map(Path, part_files(corpus))
        for file in (sorted(path.rglob("en.*")) if path.is_dir() else [path])
    ]


def download_job(**parts):
    """The checksums alone decide the result, so new download code fetches nothing again."""
    return Job(
        "sem2text.data.download.download",
        {"files": pinned_files("/".join(parts.values()))},
        context={"mirror": CONFIG["mirror"]},
        code="untracked",
    )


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
