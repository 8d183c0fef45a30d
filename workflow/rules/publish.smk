# What git keeps: the published figures, the shipped models and the docs' tables.

from sem2text.pipeline.dependencies import drs_setup

PUBLISHING = "sem2text.pipeline.publish"
PUBLISHED_SCORES = "results/published/scores.csv"


def ace_records(experiment):
    """The files and folders that name the ACE behind any figure of the experiment."""
    baselines = [name.partition("+")[0] for name in EXPERIMENTS[experiment].get("compare_with", ())]
    names = list(filter(None, [experiment, PLAN.overlap_with(experiment), *baselines]))
    return sorted({*map(PLAN.model, PLAN.using(names, needs="ace")), *PLAN.coverage_files(names)})


def real_ace(*experiments):
    """What has to exist before these experiments write to results/published."""
    return [f"results/done/real-ace/{name}" for name in experiments if ace_records(name)]


def count_files(experiment):
    """The counts of the corpus, and of the weights' own training set if they have one."""
    entry = EXPERIMENTS[experiment]
    files = {"counts": f"results/examples/{entry['corpus']}/counts.json"}
    if EXPERIMENTS[entry["weights"]].get("data"):
        files["training_set"] = f"results/training-sets/{entry['weights']}/counts.json"
    return files


def refusal_job(experiment):
    records = {"records": ace_records(experiment)}
    return Job(f"{PUBLISHING}.refuse_stand_in", {"experiment": experiment}, records)


def published_scores_job():
    scores = {"score_files": PLAN.scores(PUBLISH)}
    return Job(f"{PUBLISHING}.publish_scores", inputs=scores, watched=real_ace(*PUBLISH))


def published_curves_job():
    """Draws the curves that this run publishes, and those that an earlier one did."""
    earlier = [path.parent.name for path in Path("results/published").glob("*/history.csv")]
    folders = curves("results/published", PUBLISH + earlier)
    histories = [f"{folder}/history.csv" for folder in folders.values()]
    return Job(f"{PLOTS}.plot_learning_curves", {"folders": folders}, watched=histories)


def published_errors_job(experiment):
    counts = {"source": f"results/errors/{experiment}/counts.csv"}
    return Job(f"{PUBLISHING}.publish_file", inputs=counts, watched=real_ace(experiment))


def published_training_job(experiment):
    files = count_files(experiment) | {"model": PLAN.model(experiment)}
    for entry in PLAN.parsed_silver(experiment):
        files["silver"] = f"results/silver/{entry}/coverage.json"
    return Job(
        f"{PUBLISHING}.publish_training",
        inputs=files,
        watched=real_ace(experiment),
        context={"folder": f"results/published/{experiment}"},
    )


def rebuild_command(experiment):
    """The command for a model's card, with paths that mean something on another machine."""
    paths = [Path(path).resolve() for path in workflow.config_settings.configfiles]
    names = [str(p.relative_to(ROOT)) if p.is_relative_to(ROOT) else p.name for p in paths]
    command = ["snakemake", "--cores", str(CONFIG["threads"]), "--configfile", *names]
    return shlex.join([*command, "--config", f"run=[{experiment}]"])


def shipping_job(experiment):
    corpus = CORPORA[EXPERIMENTS[experiment]["corpus"]]
    files = {"model": f"results/models/{experiment}", "scores": PUBLISHED_SCORES}
    return presenting(
        f"{PUBLISHING}.ship_model",
        {"corpus": corpus, "drs_setup": drs_setup(experiment, CONFIG)},
        count_files(experiment) | files,
        context={
            "folder": f"src/sem2text/models/{experiment}",
            "command": rebuild_command(experiment),
        },
    )


def docs_job():
    pages = ["README.md", *sorted(map(str, Path("docs").glob("*.md")))]
    files = {"scores": PUBLISHED_SCORES, "pages": pages}
    return presenting("sem2text.report.tables.update_docs", {}, files)


rule publish:
    input:
        # Named so that the published files of a fresh clone do not pass for a finished run.
        PLAN.scores(PUBLISH),
        PUBLISHED_SCORES if PUBLISH else [],
        "results/published/bleu-by-size.svg" if has_size_scores(PUBLISH) else [],
        "results/published/dev-bleu-by-minutes.svg" if curves("results/published", PUBLISH) else [],
        expand("results/published/{experiment}/history.csv", experiment=PUBLISH),
        [
            f"results/published/{name}/error-counts.csv"
            for name in PUBLISH
            if EXPERIMENTS[name].get("error_sheet")
        ],


# Only experiments that are listed under `publish` can write there.
if PUBLISH:

    rule refuse_stand_in:
        input:
            *inputs(refusal_job),
        output:
            touch("results/done/real-ace/{experiment}"),
        log:
            "results/logs/publish/real-ace/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/real-ace/{experiment}.tsv"
        conda:
            ENVIRONMENT
        params:
            **parameters(refusal_job),
        shell:
            JOB

    rule publish_scores:
        input:
            *inputs(published_scores_job),
        output:
            # Not deleted beforehand: it holds the rows of other experiments too.
            output=update(PUBLISHED_SCORES),
        log:
            "results/logs/publish_scores.log",
        benchmark:
            "results/benchmarks/publish_scores.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        params:
            **parameters(published_scores_job),
        shell:
            JOB

    rule publish_figure:
        input:
            *inputs(size_job(PUBLISHED_SCORES)),
        output:
            output=update("results/published/bleu-by-size.svg"),
        log:
            "results/logs/publish_figure.log",
        benchmark:
            "results/benchmarks/publish_figure.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        params:
            **parameters(size_job(PUBLISHED_SCORES)),
        shell:
            JOB

    rule publish_learning_curves:
        input:
            *inputs(published_curves_job),
        output:
            output=update("results/published/dev-bleu-by-minutes.svg"),
        log:
            "results/logs/publish_learning_curves.log",
        benchmark:
            "results/benchmarks/publish_learning_curves.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        params:
            **parameters(published_curves_job),
        shell:
            JOB

    rule publish_error_counts:
        input:
            *inputs(published_errors_job),
        output:
            output="results/published/{experiment}/error-counts.csv",
        log:
            "results/logs/publish/errors/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/errors/{experiment}.tsv"
        wildcard_constraints:
            experiment=one_of(PUBLISH),
        conda:
            ENVIRONMENT
        params:
            **parameters(published_errors_job),
        shell:
            JOB

    rule publish_training:
        input:
            *inputs(published_training_job),
        output:
            "results/published/{experiment}/counts.json",
            "results/published/{experiment}/history.csv",
            "results/published/{experiment}/training.json",
        log:
            "results/logs/publish/{experiment}.log",
        benchmark:
            "results/benchmarks/publish/{experiment}.tsv"
        wildcard_constraints:
            experiment=one_of(PUBLISH),
        conda:
            ENVIRONMENT
        params:
            **parameters(published_training_job),
        shell:
            JOB


# These targets change the checkout. They declare only a marker, since git keeps their files.
rule ship:
    input:
        expand("results/done/ship/{experiment}", experiment=SHIP),


rule ship_model:
    input:
        *inputs(shipping_job),
    output:
        touch("results/done/ship/{experiment}"),
    log:
        "results/logs/ship/{experiment}.log",
    benchmark:
        "results/benchmarks/ship/{experiment}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(shipping_job),
    shell:
        JOB


rule docs:
    input:
        *inputs(docs_job),
    output:
        touch("results/done/docs"),
    log:
        "results/logs/docs.log",
    benchmark:
        "results/benchmarks/docs.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **parameters(docs_job),
    shell:
        JOB
