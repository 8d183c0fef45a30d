# Corpus files -> examples -> model inputs -> model -> outputs -> scores -> report.
# See docs/pipeline.md.

from pathlib import Path


configfile: Path(workflow.basedir, "workflow/tables.yaml")
configfile: Path(workflow.basedir, "config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus_jobs.smk"
include: "workflow/rules/model_jobs.smk"
include: "workflow/rules/result_jobs.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/examples.smk"
include: "workflow/rules/ace.smk"
include: "workflow/rules/order.smk"
include: "workflow/rules/prepare.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/generate.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/lexicon.smk"
include: "workflow/rules/rerun.smk"


rule all:
    default_target: True
    input:
        rules.score.input,
        rules.error_sheet.input,
        rules.report.input,
        PLAN.coverage_files(RUN),
        rules.train.input,
        rules.publish.input if set(PUBLISH) <= set(RUN) else [],
