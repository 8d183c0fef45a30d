# Scores and outputs to one page. `snakemake --report` packs that page and its figures.

import hashlib

from sem2text.pipeline.digests import SOURCE_ROOT
from sem2text.report.experiments import describe
from sem2text.report.jobs import describe_jobs

OUTPUTS = scored_files("outputs", using(*WRITERS, "seq2seq", among=RUN))
# Round trips and minimal pairs keep no outputs to resample.
INTERVALS = [path.replace("outputs", "intervals", 1) for path in scored_files("outputs", RUN)]
PAGE_CODE = code_digest("sem2text.report.page") + "".join(
    hashlib.sha256((SOURCE_ROOT / "sem2text/report" / name).read_bytes()).hexdigest()[:8]
    for name in ("page.css", "page.js")
)


report: "../report/workflow.rst"


rule report:
    input:
        "results/report.html",


rule bootstrap_texts:
    input:
        unpack(overlap_outputs),
        outputs="results/outputs/{experiment}/{split}/{view}.parquet",
        scores="results/scores/{experiment}/{split}/{view}.parquet",
    output:
        output="results/intervals/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/bootstrap/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/bootstrap/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(using(*WRITERS, "seq2seq")),
        view="[^/]+",
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.scoring.bootstrap.bootstrap_texts",
            subsets=(
                subsets_of(wildcards)
                if EXPERIMENTS[wildcards.experiment]["formalism"] == "mrs"
                else {}
            ),
        ),
        context=named_files,
    shell:
        JOB


use rule bootstrap_texts as bootstrap_orders with:
    input:
        ordered=lambda wildcards: table(
            "ordered", wildcards.experiment, wildcards.split, wildcards.experiment
        ),
        scores="results/scores/{experiment}/{split}/{view}.parquet",
    wildcard_constraints:
        experiment=one_of(using(*ORDERERS)),
    params:
        call=lambda wildcards: call("sem2text.scoring.bootstrap.bootstrap_orders"),
        context=named_files,


rule write_report:
    input:
        scores="results/scores.csv",
        intervals=INTERVALS,
        outputs=OUTPUTS,
        error_counts=expand("results/errors/{experiment}/counts.csv", experiment=with_sheets(RUN)),
        by_nodes=["results/bleu-by-size.svg"] if has_size_scores(RUN) else [],
        models=sorted(set(map(model_folder, RUN))),
    output:
        page=report("results/report.html", caption="../report/page.rst", category="Report"),
        figures=report(
            directory("results/figures"),
            patterns=["{figure}.svg"],
            caption="../report/figure.rst",
            category="Figures",
        ),
    log:
        "results/logs/report.log",
    benchmark:
        "results/benchmarks/report.tsv"
    # A job on a cluster's node would see a DAG of only itself.
    localrule: True
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: call(
            "sem2text.report.page.write_report",
            PAGE_CODE,
            experiments=[describe(name, CONFIG, model_folder(name)) for name in RUN],
        ),
        context=lambda wildcards, input, output: context(
            **{name: files for name, files in input.items() if name != "models"},
            **output,
            **describe_jobs(workflow.dag, "write_report"),
        ),
    shell:
        JOB
