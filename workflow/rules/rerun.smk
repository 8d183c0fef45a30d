# `--forcerun STAGE`. A stage's own rule only names files, so forcing it alone would run nothing.

STAGES = {
    "download": """
        download_profile download_meaning_bank download_given_texts write_sample write_drs_sample
    """,
    "examples": """
        convert_profile split_corpus read_meaning_bank write_parsed_test_set count_parsed_test_set
    """,
    "sentences": "sample_sentences",
    "silver": "parse_shard count_coverage",
    "order": "keep_or_shuffle order_split",
    "tree": "write_trees",
    "relative": "write_relative",
    "prepare": """
        reduce_to_drss select_for_teacher distil write_training_set write_drs_training_set
        prepare_inputs
    """,
    "train": """
        train_model fine_tune tune_reranker describe_given describe_ace train_counting
        train_ordering train_seq2seq assemble_model
    """,
    "generate": "generate_split read_given_texts generate_with_ace generate_from_trees",
    "score": """
        score_outputs score_texts score_minimal_pairs score_round_trip score_ordering
        score_generation compare_outputs compare_texts collect_scores plot_learning_curves
        plot_bleu_by_size
    """,
    "error_sheet": "write_error_sheet",
    "report": "bootstrap_texts bootstrap_orders write_report",
    "publish": """
        refuse_stand_in publish_scores publish_figure publish_learning_curves publish_error_counts
        publish_training
    """,
    "ship": "ship_model",
    "lexicon": "write_lexicon_table",
    "wordnet": "write_lexicon_table",
}


def stage_parts(stage):
    """What to force of a stage. Snakemake would make a target of a rule without wildcards."""
    wanted = {file for file in getattr(rules, stage).input if not callable(file)}
    for part in workflow.rules:
        is_needed = part.has_wildcards() or wanted & set(part.output)
        if part.name in STAGES[stage].split() and is_needed:
            yield part.name
    # These stages also stand for tables that another stage's rules write.
    if stage in {"prepare", "generate"}:
        # An order that a generator is trained on stays, or `generate` would train it again.
        yield from set(map(str, wanted)) - set(PLAN.tree_tables("ordered", RUN))


def prepare_dag_with_stages(*arguments, prepare_dag=workflow._prepare_dag, **options):
    """Add the forced stages' parts. Snakemake knows what is forced only once it has read this."""
    settings = workflow.dag_settings
    forced = {*settings.forcerun, *(settings.targets if settings.forcetargets else ())}
    parts = {part for stage in forced & set(STAGES) for part in stage_parts(stage)}
    settings.forcerun = frozenset({*settings.forcerun, *parts})
    prepare_dag(*arguments, **options)


workflow._prepare_dag = prepare_dag_with_stages
