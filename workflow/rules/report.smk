# Scores and outputs to one page. `snakemake --report` packs that page and its figures.


report: "../report/workflow.rst"


rule report:
    input:
        "results/report.html",


rule bootstrap_texts:
    input:
        *inputs(PLAN.bootstrap),
    output:
        output="results/intervals/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/bootstrap/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/bootstrap/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text") + PLAN.using(writes="tokens")),
    conda:
        ENVIRONMENT
    params:
        **parameters(PLAN.bootstrap),
    shell:
        JOB


use rule bootstrap_texts as bootstrap_orders with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="order")),


rule write_report:
    input:
        *inputs(report_job),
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
    localrule: True
    conda:
        ENVIRONMENT
    params:
        call=lambda wildcards: report_job().call,
        context=report_context,
    shell:
        JOB
