# Outputs to scores, and all the scores of a run to one CSV file. The scoring rules share one body.

import hashlib
from dataclasses import replace
from functools import cache

from sem2text.pipeline.dependencies import generated_inputs
from sem2text.pipeline.launch import up_to_date

PLOTS = "sem2text.report.plots"


def curves(folder, experiments):
    """Where each of these experiments that `learning_curves` lists keeps its dev scores."""
    return {
        name: f"{folder}/{name}"
        for name in CONFIG["learning_curves"]
        if name in experiments and EXPERIMENTS[name]["training"]["evaluations"]
    }


def has_size_scores(experiments):
    """Whether BLEU by size can be drawn, from scores for trees of a scrambled test set."""
    return any(
        order != "stored"
        for name in PLAN.using(experiments, writes="tokens")
        for order in EXPERIMENTS[name]["score"].get("test", ())
    )


def offering(view):
    return one_of(name for name in EXPERIMENTS if view in PLAN.system(name).inputs)


@cache
def earlier_results():
    """What other runs have left here, as far as Snakemake finds it up to date for this config."""
    # Whether the jobs ran under conda does not make their results old.
    triggers = {each.item_to_choice() for each in workflow.dag_settings.rerun_triggers}

    def query(files, run):
        selection = {"run": run, "publish": [], "ship": []}
        return up_to_date(
            files, config | selection, sorted(triggers - {"software-env"}) or ["mtime"]
        )

    return PLAN.earlier_results(query)


def with_earlier(job, **files):
    """The job, with the current files of earlier runs added to these lists of its inputs."""
    current = {file for kept in earlier_results().values() for file in kept}
    files = {key: [file for file in own if file in current] for key, own in files.items()}
    times = {file: os.stat(file).st_mtime_ns for own in files.values() for file in own}
    digest = hashlib.sha256(json.dumps(times, sort_keys=True).encode()).hexdigest()[:16]
    context = {key: [*job.inputs[key], *own] for key, own in files.items()}
    return replace(job, context={**job.context, **context}, code=f"{job.code} {digest}")


def collection_job():
    job = Job(
        "sem2text.scoring.tables.write_csv",
        inputs={"score_files": PLAN.scores(RUN)},
        code=code_digest("sem2text.scoring.tables"),
    )
    return with_earlier(job, score_files=PLAN.scores(earlier_results()))


def curves_job():
    folders = curves("results/models", RUN)
    return Job(f"{PLOTS}.plot_learning_curves", {"folders": folders}, watched=folders.values())


def sheet_job(experiment):
    view = generated_inputs(EXPERIMENTS[experiment])["dev"][0]
    outputs = f"results/outputs/{experiment}/dev/{view}.parquet"
    return Job("sem2text.scoring.error_sheet.write_error_sheet", {"seed": 0}, {"outputs": outputs})


def size_job(scores="results/scores.csv"):
    return Job(f"{PLOTS}.plot_bleu_by_size", inputs={"scores": scores})


rule score:
    input:
        "results/scores.csv",
        "results/bleu-by-size.svg" if has_size_scores(RUN) else [],
        "results/dev-bleu-by-minutes.svg" if curves("results/models", RUN) else [],


rule error_sheet:
    input:
        PLAN.error_files(RUN, "sheet.csv"),


rule score_outputs:
    input:
        *inputs(PLAN.score),
    output:
        output="results/scores/{experiment}/{split}/{view}.parquet",
    log:
        "results/logs/score/{experiment}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/score/{experiment}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text", formalism="mrs")),
        view=VIEWS,
    conda:
        ENVIRONMENT
    threads: threads_of(PLAN.score)
    params:
        **parameters(PLAN.score),
    shell:
        JOB


use rule score_outputs as score_texts with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text", formalism="drs")),
        view=VIEWS,


use rule score_outputs as score_minimal_pairs with:
    wildcard_constraints:
        experiment=offering(MINIMAL_PAIRS),
        view=MINIMAL_PAIRS,


use rule score_outputs as score_round_trip with:
    wildcard_constraints:
        experiment=offering(ROUND_TRIP),
        view=ROUND_TRIP,


use rule score_outputs as score_ordering with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="order")),
        view="scrambled",


use rule score_outputs as score_generation with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="tokens")),
        view="[^/]+",


rule compare_outputs:
    input:
        *inputs(PLAN.compare),
    output:
        output="results/comparisons/{experiment}/{baseline}/{split}/{view}.parquet",
    log:
        "results/logs/compare/{experiment}/{baseline}/{split}/{view}.log",
    benchmark:
        "results/benchmarks/compare/{experiment}/{baseline}/{split}/{view}.tsv"
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="tokens")),
    conda:
        ENVIRONMENT
    params:
        **parameters(PLAN.compare),
    shell:
        JOB


use rule compare_outputs as compare_texts with:
    wildcard_constraints:
        experiment=one_of(PLAN.using(writes="text")),


rule collect_scores:
    input:
        *inputs(collection_job),
    output:
        output="results/scores.csv",
    log:
        "results/logs/collect_scores.log",
    benchmark:
        "results/benchmarks/collect_scores.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(collection_job),
    shell:
        JOB


rule plot_learning_curves:
    input:
        *inputs(curves_job),
    output:
        output="results/dev-bleu-by-minutes.svg",
    log:
        "results/logs/plot_learning_curves.log",
    benchmark:
        "results/benchmarks/plot_learning_curves.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(curves_job),
    shell:
        JOB


rule plot_bleu_by_size:
    input:
        *inputs(size_job),
    output:
        output="results/bleu-by-size.svg",
    log:
        "results/logs/plot_bleu_by_size.log",
    benchmark:
        "results/benchmarks/plot_bleu_by_size.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(size_job),
    shell:
        JOB


rule write_error_sheet:
    input:
        *inputs(sheet_job),
    output:
        sheet="results/errors/{experiment}/sheet.csv",
        counts="results/errors/{experiment}/counts.csv",
    log:
        "results/logs/errors/{experiment}.log",
    benchmark:
        "results/benchmarks/errors/{experiment}.tsv"
    wildcard_constraints:
        experiment=one_of(name for name in EXPERIMENTS if EXPERIMENTS[name].get("error_sheet")),
    conda:
        ENVIRONMENT
    params:
        **parameters(sheet_job),
    shell:
        JOB
