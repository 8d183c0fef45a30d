import pytest

from sem2text.errors import InputError
from sem2text.report.tables import update_docs
from tests.report.conftest import ROOT, TABLES

PAGE = """Before.
<!-- table: headline -->
stale
<!-- end -->
Between.
<!-- table: views -->
<!-- end -->
After.
"""


def test_tables_are_rewritten_and_prose_is_kept(tmp_path, scores):
    page = tmp_path / "page.md"
    page.write_text(PAGE)
    update_docs(scores, [page], tables=TABLES)
    lines = page.read_text().splitlines()
    assert [line for line in lines if not line.startswith("|")] == [
        line for line in PAGE.splitlines() if line != "stale"
    ]
    assert [line.replace("|", "").split()[1:] for line in lines if "`toy`" in line] == [
        ["all", "1,200", "3", "20.50", "21.50", "22.50", "23.50"],
        ["news", "1,200", "3", "30.50", "31.50", "32.50", "33.50"],
        ["mrs", "1,200", "3", "20.50", "21.50", "22.50", "23.50"],
        ["eds", "1,200", "3", "40.50", "41.50", "42.50", "43.50"],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PAGE.replace("views", "speed"), "unknown table 'speed'"),
        (PAGE.replace("<!-- end -->", "", 1), "table 'headline' has no <!-- end -->"),
        (PAGE.replace("views", "drs-data"), "there are no scores for table 'drs-data'"),
        (PAGE.replace("views", "hajdik-table-5"), "no experiment has a published error-counts"),
    ],
)
def test_a_bad_marker_changes_no_page(tmp_path, scores, text, message):
    good, bad = tmp_path / "good.md", tmp_path / "bad.md"
    good.write_text(PAGE)
    bad.write_text(text)
    with pytest.raises(InputError, match=f"bad.md: {message}"):
        update_docs(scores, [good, bad], tables=TABLES)
    assert (good.read_text(), bad.read_text()) == (PAGE, text)


@pytest.mark.parametrize("name", ["README.md", "docs/results.md"])
def test_our_own_tables_show_the_published_scores(name, tmp_path):
    page, copy = (ROOT / name).read_text(encoding="utf-8"), tmp_path / "page.md"
    copy.write_text(page, encoding="utf-8")
    update_docs(ROOT / "results/published/scores.csv", [copy], tables=TABLES)
    assert page == copy.read_text(encoding="utf-8"), "run `snakemake docs`"
