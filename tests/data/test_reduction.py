"""The graphs are invented in the ERG's manner, and the DRSs follow the conventions of PMB 5."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.data import treebanks
from sem2text.data.reduction import reduce_graph, write_reduced
from sem2text.data.reduction.sentence import UnfitError
from sem2text.drs.reading import read_item
from sem2text.drs.structure import DRS, condition_id
from sem2text.errors import InputError
from sem2text.mrs.graph import Edge, Graph, Node
from sem2text.parquet import DRS_EXAMPLES


def graph(text, description):
    """Nodes such as `_dive_v_1 dived TENSE=past ARG1/NEQ>1`, the top first. `~` is a space."""
    nodes, edges = [], []
    for number, line in enumerate(description.split(";")):
        head, words, *rest = line.split()
        predicate, _, constant = head.partition("=")
        start = text.index(words.replace("~", " "))
        properties = tuple(sorted(tuple(item.split("=")) for item in rest if "=" in item))
        is_entity = "_n_" in predicate or predicate in ("pron", "named", "dofw", "person")
        kind, span = "x" if is_entity else "e", (start, start + len(words))
        nodes.append(Node(str(number), predicate, kind, properties, constant or None, (), span))
        for label, target in (item.split(">") for item in rest if ">" in item):
            edges.append(Edge(number, int(target), *label.split("/")))
    return Graph("mrs", tuple(nodes), tuple(edges), 0)


def shape(drs):
    """Each box's conditions in order, with those that open a box last."""
    rows = {k: sorted(box.conditions, key=lambda c: bool(c.boxes)) for k, box in drs.boxes.items()}
    return {label: [*map(condition_id, row)] for label, row in rows.items()}


def reduced(text, description):
    return reduce_graph(graph(text, description), text)


DIVED = "_dive_v_1 dived TENSE=past ARG1/NEQ>1; _otter_n_1 otter; _the_q he RSTR/H>1"
CASES = {
    "The otter dived.": (DIVED, "otter.n.01 dive.v.01 Agent -1 Time +1 time.n.08 TPR now"),
    "Ada Byron has given up.": (
        (
            "_give_v_up given TENSE=pres PERF=+ ARG1/NEQ>1; named=Byron Byron;"
            "named=Ada Ada; compound Ada~Byron ARG1/EQ>1 ARG2/NEQ>2; proper_q Byron RSTR/H>1"
        ),
        'person.n.01 Name "Ada Byron" time.n.08 TPR now give_up.v.01 Agent -2 Time -1',
    ),
    "I can't lift my oar.": (
        (
            "neg can't ARG1/H>1; _can_v_modal can't TENSE=pres ARG1/H>2;"
            "_lift_v_1 lift ARG1/NEQ>3 ARG2/NEQ>4; pron I PERS=1; _oar_n_1 oar; pron my PERS=1;"
            "poss my ARG1/EQ>4 ARG2/NEQ>5"
        ),
        (
            "person.n.01 EQU speaker NEGATION <1 POSSIBILITY <1 lift.v.01 Agent -1 Theme +2 "
            "person.n.01 EQU speaker oar.n.01 User -1"
        ),
    ),
    "Each otter is quite calm.": (
        (
            "_calm_a_1 calm TENSE=pres ARG1/NEQ>1; _otter_n_1 otter; _each_q Each RSTR/H>1;"
            "_quite_x_deg quite ARG1/EQ>0"
        ),
        (
            "NEGATION <1 otter.n.01 NEGATION <1 time.n.08 EQU now quite.r.01 "
            "calm.a.01 AttributeOf -3 Time -2 Degree -1"
        ),
    ),
    "She will pay two hundred dollars on Monday.": (
        (
            "_pay_v_for pay TENSE=fut ARG1/NEQ>1 ARG2/NEQ>2; pron She GEND=f PERS=3;"
            "_dollar_n_1 dollars NUM=pl; card=2 two; card=100 hundred;"
            "times hundred ARG1/EQ>2 ARG2/HEQ>3 ARG3/HEQ>4; dofw=Mon Monday;"
            "_on_p_temp on ARG1/EQ>0 ARG2/NEQ>6"
        ),
        (
            "female.n.02 time.n.08 TSU now pay.v.01 Agent -2 Time -1 Theme +2 Time +3 "
            "quantity.n.01 EQU 200 dollar.n.01 Quantity -1 time.n.08 DayOfWeek monday"
        ),
    ),
    "You know that it sank.": (
        (
            "_know_v_1 know TENSE=pres ARG1/NEQ>1 ARG2/H>2; pron You PERS=2;"
            "_sink_v_1 sank TENSE=past ARG1/NEQ>3; pron it GEND=n PERS=3"
        ),
        (
            "person.n.01 EQU hearer know.v.01 Proposition >1 Experiencer -1 Time +1 "
            "time.n.08 EQU now CONTINUATION <0 "
            "entity.n.01 sink.v.01 Theme -1 Time +1 time.n.08 TPR now"
        ),
    ),
    "Who is under a bridge?": (
        (
            "_under_p under TENSE=pres ARG1/NEQ>1 ARG2/NEQ>3; person Who; which_q Who RSTR/H>1;"
            "_bridge_n_1 bridge"
        ),
        (
            "person.n.01 Name ? time.n.08 EQU now be.v.03 Theme -2 Time -1 Location +1 "
            "location.n.01 SZN +1 bridge.n.01"
        ),
    ),
    "No otter dived.": (
        DIVED.replace("_the_q he", "_no_q No"),
        "NEGATION <1 otter.n.01 dive.v.01 Agent -1 Time +1 time.n.08 TPR now",
    ),
    "Not every otter dived.": (
        DIVED.replace("_the_q he", "_every_q every") + "; _not_x_deg Not MOD/EQ>2",
        (
            "NEGATION <1 NEGATION <1 otter.n.01 NEGATION <1 dive.v.01 Agent -1 Time +1 "
            "time.n.08 TPR now"
        ),
    ),
    "We must not dive.": (
        (
            "_must_v_modal must ARG1/H>1; neg not ARG1/H>2; _dive_v_1 dive ARG1/NEQ>3;"
            "pron We PERS=1 NUM=pl"
        ),
        "person.n.01 Sub speaker NECESSITY <1 NEGATION <1 dive.v.01 Agent -1",
    ),
    "We need not dive.": (
        (
            "neg not ARG1/H>1; _need_v_qmodal need TENSE=pres ARG1/H>2; _dive_v_1 dive ARG1/NEQ>3;"
            "pron We PERS=1 NUM=pl"
        ),
        "person.n.01 Sub speaker NEGATION <1 NECESSITY <1 dive.v.01 Agent -1",
    ),
    "Otters dived or seals barked.": (
        (
            "_or_c or~ ARG1/EQ>1 ARG2/EQ>3; _dive_v_1 dived TENSE=past ARG1/NEQ>2;"
            "_otter_n_1 Otters; _bark_v_1 barked TENSE=past ARG1/NEQ>4; _seal_n_1 seals"
        ),
        (
            "NEGATION <1 NEGATION <1 otter.n.01 dive.v.01 Agent -1 Time +1 time.n.08 TPR now "
            "NEGATION <2 seal.n.01 bark.v.01 Agent -1 Time +1 time.n.08 TPR now"
        ),
    ),
    "Row to an island!": (
        (
            "_row_v_1 Row SF=comm TENSE=pres ARG1/NEQ>1; pron Row PT=zero PERS=2;"
            "_island_n_1 island; _to_p_dir to ARG1/EQ>0 ARG2/NEQ>2"
        ),
        "person.n.01 EQU hearer row.v.01 Agent -1 Destination +1 island.n.01",
    ),
}


@pytest.mark.parametrize("text", CASES)
def test_the_drs_is_what_the_pmb_would_write(text):
    description, sbn = CASES[text]
    drs, kept = reduced(text, description)
    assert kept == text
    assert shape(drs) == shape(read_item(sbn, "test").drs)


def test_quotation_marks_go_and_the_spans_move():
    drs, kept = reduced('The "otter" dived.', DIVED)
    assert kept == "The otter dived."
    assert [kept[slice(*span)] for r in drs.referents for span in r.spans] == ["otter", "dived"]


@pytest.mark.parametrize(
    ("text", "more", "word"),
    [
        ("The otter dived somehow.", "", "somehow"),
        (
            "The otter dived despite ice.",
            "; _despite_p despite ARG1/EQ>0 ARG2/NEQ>4; _ice_n_1 ice",
            "despite",
        ),
        (
            "The otter dived 3.5 times.",
            "; card=3.5 3.5 ARG1/EQ>4; _time_n_1 times; loc_nonsp 3.5~times ARG1/EQ>0 ARG2/NEQ>4",
            '"3.5"',
        ),
    ],
)
def test_a_word_with_no_rule_of_its_own_is_in_the_drs(text, more, word):
    drs, _ = reduced(text, DIVED + more)
    assert any(word in " ".join([c.name, *c.arguments]) for c in drs.conditions())


LOST, SCOPE, VALUE = "a word of logic with no box", "a doubtful scope", "another value"


@pytest.mark.parametrize(
    ("text", "description", "cause"),
    [
        ("The otter [a pup] dived.", DIVED, "other marks"),
        ("The otter dived", DIVED, "not punctuated"),
        ("The otter.", "unknown The~otter ARG/NEQ>1; _otter_n_1 otter", "no clause"),
        ("The otter never dived.", DIVED + "; _never_a_1 never ARG1/H>0", LOST),
        ("The otter would have dived.", DIVED + "; _would_v_modal would ARG1/H>0", LOST),
        (
            "The otter of every pond dived.",
            DIVED + "; _of_p of ARG1/EQ>1 ARG2/NEQ>4; _pond_n_1 pond; _every_q every RSTR/H>4",
            LOST,
        ),
        ("Any otter dived.", DIVED.replace("_the_q he", "_any_q Any"), SCOPE),
        (
            "Every otter has not dived.",
            DIVED.replace("_the_q he", "_every_q Every") + "; neg not ARG1/H>0",
            SCOPE,
        ),
        ("The otter dived, didn't it?", DIVED + "; neg didn't ARG1/H>0", SCOPE),
        ("The -5 otters dived.", DIVED + "; card=-5 -5 ARG1/EQ>1", VALUE),
        ("The twenty-first otter dived.", DIVED + "; ord=1 twenty-first ARG1/EQ>1", VALUE),
    ],
)
def test_a_sentence_that_would_teach_wrong_logic_or_no_english_is_refused(text, description, cause):
    with pytest.raises(UnfitError, match=cause):
        reduced(text, description)


def test_the_table_has_each_good_sentence_once(tmp_path, capsys):
    texts = ["The otter dived.", "The otter dived.", "The otter never dived."]
    rows = [{"id": k, "text": t, "graph": graph(t, DIVED).to_json()} for k, t in enumerate(texts)]
    rows.append({"id": 3, "text": "Unparsed.", "error": treebanks.NO_RESULT})
    pq.write_table(pa.Table.from_pylist(rows, treebanks.SCHEMA), tmp_path / "train")
    write_reduced(tmp_path / "train", tmp_path / "reduced")
    table = pq.read_table(tmp_path / "reduced")
    assert table.schema == DRS_EXAMPLES
    (row,) = table.to_pylist()
    assert row["tokens"] == ["The", "otter", "dived", "."]
    assert len(DRS.from_json(row["drs"]).referents) == 3
    report = capsys.readouterr().err
    assert all(f"'{cause}': 1" in report for cause in ("a repeated text", "no graph", "kept"))
    with pytest.raises(InputError, match="reduced: it has no graphs"):
        write_reduced(tmp_path / "reduced", tmp_path / "again")
