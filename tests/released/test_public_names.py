"""What the release offered to programs."""

from pkgutil import resolve_name

import pytest

from sem2text.pipeline.launch import run_workflow

NAMES = """
    DRSModel Generation InputError Model ModelError Ordered OrderingModel Sem2TextError
    load load_orderer
    DRSModel.generate DRSModel.generate_drss DRSModel.generate_file DRSModel.generate_items
    Model.generate Model.generate_graphs Model.generate_file Model.generate_items
    OrderingModel.order OrderingModel.order_drss OrderingModel.order_file OrderingModel.order_items
    drs.clause_writer.to_clauses drs.dialects.in_pmb_terms drs.reading.read_file
    drs.reading.read_item drs.segments.split_drs drs.structure.DRS explain.explain_file
    mrs.reading.read_file scoring.minimal_pairs.failing_pairs
"""
RULES = """
    all assemble_model bootstrap_orders bootstrap_texts collect_scores compare_outputs compare_texts
    convert_profile count_coverage count_parsed_test_set describe_ace describe_given distil docs
    download download_given_texts download_meaning_bank download_profile error_sheet examples
    fetch_ace fine_tune generate generate_from_trees generate_split generate_with_ace
    keep_or_shuffle order order_split parse_shard plot_bleu_by_size plot_learning_curves prepare
    prepare_inputs publish publish_error_counts publish_figure publish_learning_curves
    publish_scores publish_training read_given_texts read_meaning_bank reduce_to_drss
    refuse_stand_in relative report sample_sentences score score_generation score_minimal_pairs
    score_ordering score_outputs score_round_trip score_texts select_for_teacher sentences ship
    ship_model silver split_corpus train train_counting train_model train_ordering train_seq2seq
    tree tune_reranker write_drs_sample write_drs_training_set write_error_sheet
    write_parsed_test_set write_relative write_report write_sample write_training_set write_trees
"""


@pytest.mark.parametrize("name", NAMES.split())
def test_a_function_or_class_is_still_there(name):
    assert callable(resolve_name(f"sem2text.{name}"))


def test_every_target_and_rule_is_still_there(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    assert run_workflow(["--list-rules", "--configfile", "workflow/configs/laptop.yaml"]) == 0
    assert set(RULES.split()) <= set(capfd.readouterr().out.split())
