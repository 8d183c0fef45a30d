# Corpus files -> examples -> model inputs -> model -> outputs -> scores -> report.
# See docs/pipeline.md.

from pathlib import Path


configfile: Path(workflow.basedir, "config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/recovery.smk"
include: "workflow/rules/environment.smk"
include: "workflow/rules/generators_common.smk"
include: "workflow/rules/mrs_common.smk"
include: "workflow/rules/ace_common.smk"
include: "workflow/rules/drs_common.smk"
include: "workflow/rules/drs_data_common.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/examples.smk"
include: "workflow/rules/ace.smk"
include: "workflow/rules/order.smk"
include: "workflow/rules/trees.smk"
include: "workflow/rules/drs_data.smk"
include: "workflow/rules/prepare.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/generate.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/analyse.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/release.smk"


rule all:
    default_target: True
    input:
        rules.score.input,
        rules.error_sheet.input,
        rules.report.input,
        coverage_files(RUN),
        expand("results/models/{experiment}", experiment=using(*DRS_SYSTEMS, among=RUN)),
        rules.publish.input if set(PUBLISH) <= set(RUN) else [],
