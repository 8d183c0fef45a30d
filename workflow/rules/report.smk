# Scores and outputs to one page. `snakemake --report` packs that page and its figures.

from sem2text.pipeline.digests import templates_digest
from sem2text.report.run import describe_jobs


def presenting(function, settings, inputs, **fields):
    """A job that draws tables and fills templates. The call would lose the order of the tables."""
    tables = hashlib.sha256(json.dumps(CONFIG["tables"]).encode()).hexdigest()[:16]
    code = [code_digest(function.rpartition(".")[0]), tables]
    code += map(templates_digest, ["sem2text.report", "sem2text.explain"])
    context = {"tables": CONFIG["tables"], **fields.pop("context", {})}
    return Job(function, settings, inputs, context=context, code=" ".join(code), **fields)


def report_job():
    earlier = list(earlier_results())
    job = presenting(
        "sem2text.report.page.write_report",
        {"experiments": list(map(PLAN.describe, RUN + earlier))},
        {
            "scores": "results/scores.csv",
            "intervals": PLAN.outputs(RUN, "intervals"),
            "outputs": PLAN.outputs(RUN),
            "error_counts": PLAN.error_files(RUN, "counts.csv"),
            "by_nodes": ["results/bleu-by-size.svg"] if has_size_scores(RUN + earlier) else [],
        },
        watched=sorted(set(map(PLAN.model, RUN))),
    )
    return with_earlier(
        job,
        intervals=PLAN.outputs(earlier, "intervals"),
        outputs=PLAN.outputs(earlier),
        error_counts=PLAN.error_files(earlier, "counts.csv"),
    )


def report_context(wildcards, input, output):
    """The context, with the run's own jobs. A job on a cluster's node would see only itself."""
    return report_job().arguments(
        {**input, **output, **describe_jobs(workflow.dag, "write_report")}, 1
    )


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
