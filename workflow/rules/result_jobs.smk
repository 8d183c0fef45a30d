# The jobs of score.smk, report.smk and publish.smk, apart from those of the plan.

import hashlib
from functools import cache

from sem2text.pipeline.dependencies import drs_setup, generated_inputs, shipped_reranker
from sem2text.pipeline.digests import templates_digest
from sem2text.pipeline.earlier_runs import EarlierRuns
from sem2text.report.run import describe_jobs

PLOTS = "sem2text.report.plots"
PUBLISHING = "sem2text.pipeline.publish"
PUBLISHED_SCORES = "results/published/scores.csv"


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
def earlier_runs():
    settings = workflow.dag_settings
    triggers = {each.item_to_choice() for each in settings.rerun_triggers}
    forced = [*settings.forcerun, *(settings.targets if settings.forcetargets else ())]
    forcing = ["--forceall"] if settings.forceall else ["--forcerun", *forced]
    return EarlierRuns(PLAN, config, triggers, forcing)


def collection_job():
    job = Job(
        "sem2text.scoring.tables.write_csv",
        inputs={"score_files": PLAN.scores(RUN)},
        code=code_digest("sem2text.scoring.tables"),
    )
    return earlier_runs().added_to(job, score_files=PLAN.scores(earlier_runs().experiments))


def curves_job():
    folders = curves("results/models", RUN)
    return Job(f"{PLOTS}.plot_learning_curves", {"folders": folders}, watched=folders.values())


def sheet_job(experiment):
    view = generated_inputs(EXPERIMENTS[experiment])["dev"][0]
    outputs = f"results/outputs/{experiment}/dev/{view}.parquet"
    return Job("sem2text.scoring.error_sheet.write_error_sheet", {"seed": 0}, {"outputs": outputs})


def size_job(scores="results/scores.csv"):
    return Job(f"{PLOTS}.plot_bleu_by_size", inputs={"scores": scores})


def presenting(function, settings, inputs, **fields):
    """A job that draws tables and fills templates. The call would lose the order of the tables."""
    tables = hashlib.sha256(json.dumps(CONFIG["tables"]).encode()).hexdigest()[:16]
    code = [code_digest(function.rpartition(".")[0]), tables]
    code += map(templates_digest, ["sem2text.report", "sem2text.explain"])
    context = {"tables": CONFIG["tables"], **fields.pop("context", {})}
    return Job(function, settings, inputs, context=context, code=" ".join(code), **fields)


def report_job():
    earlier = earlier_runs().experiments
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
    return earlier_runs().added_to(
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
    settings = {"corpus": corpus, "drs_setup": drs_setup(experiment, CONFIG)}
    if PLAN.system(experiment).writes == "text":
        settings["search"] = EXPERIMENTS[experiment]["search"]
    if reranker := shipped_reranker(experiment, CONFIG):
        files["reranker"] = PLAN.model(reranker)
    return presenting(
        f"{PUBLISHING}.ship_model",
        settings,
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
