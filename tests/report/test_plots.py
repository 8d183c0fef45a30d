"""The figures that are published beside the scores."""

from xml.etree import ElementTree

import pytest

from sem2text.errors import InputError
from sem2text.io import write_json, write_text
from sem2text.report.plots import plot_bleu_by_size, plot_learning_curves


def test_the_figure_shows_scrambled_test_scores_and_is_repeatable(scores, tmp_path):
    runs = [
        ("sibling", "dev", "scrambled pmb-counting"),
        ("sibling", "test", "scrambled pmb-bigraph"),
        ("sibling", "test", "stored"),
        ("graph", "test", "scrambled shuffled-1"),
    ]
    with scores.open("a") as stream:
        stream.writelines(
            f"{name},Sibling,bank,{split},{subset},{given},bleu_lower,50,650,2,7.00,abacus,\n"
            for name, split, given in runs
            for subset in ("all", "nodes 101-1500", "nodes 20-100")
        )
    first, second = tmp_path / "first.svg", tmp_path / "second.svg"
    plot_bleu_by_size(scores, first)
    plot_bleu_by_size(scores, second)
    assert first.read_bytes() == second.read_bytes()
    texts = [element.text for element in ElementTree.parse(first).iterfind(".//{*}text")]
    assert [text for text in texts if "+" in text] == [
        "sibling + pmb-bigraph",
        "graph + shuffled-1",
    ]
    assert [text for text in texts if "–" in text] == ["20–100", "101–1,500"]


def test_no_figure_without_drs_scores(scores, tmp_path):
    with pytest.raises(InputError, match="no DRS generator has scores"):
        plot_bleu_by_size(scores, tmp_path / "figure.svg")


def test_learning_curves_name_their_threads_and_are_repeatable(tmp_path):
    folders = {"realizer": tmp_path / "a", "bilstm": tmp_path / "b"}
    for threads, folder in enumerate(folders.values(), 1):
        write_json(folder / "training.json", {"threads": threads})
        write_text(folder / "history.csv", f"minutes,dev_bleu\n1.5,20\n{30 * threads},80.5\n")
    first, second = tmp_path / "first.svg", tmp_path / "second.svg"
    plot_learning_curves(folders, first)
    plot_learning_curves(folders, second)
    assert first.read_bytes() == second.read_bytes()
    texts = [element.text for element in ElementTree.parse(first).iterfind(".//{*}text")]
    assert texts[-2:] == ["realizer, 1 thread", "bilstm, 2 threads"]

    write_text(tmp_path / "b/history.csv", "minutes,dev_accuracy\n1,20\n")
    with pytest.raises(InputError, match=r"b/history\.csv: there is no dev_bleu"):
        plot_learning_curves(folders, first)
