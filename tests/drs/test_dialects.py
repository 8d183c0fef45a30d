from sem2text.baselines.liu.ordering.nodes import canonical_boxes
from sem2text.baselines.liu.source import to_source
from sem2text.drs.reading import read_item
from sem2text.drs.tree import to_tree

CLAUSES = """
b1 REF x1
b1 otter "n.01" x1
b1 {} b2
b2 {} b3
b3 {} b4
b4 REF e1
b4 dive "v.01" e1
b4 Agent e1 x1
"""


def test_models_see_one_spelling_of_each_operator():
    old = read_item(CLAUSES.format("NOT", "POS", "NEC"), "2.2").drs
    new = read_item(CLAUSES.format("NEGATION", "POSSIBILITY", "NECESSITY"), "4.0").drs
    assert old != new
    assert canonical_boxes(old, context=True) == canonical_boxes(new, context=True)
    for encoder in ("Sibling", "Graph"):
        assert to_source(to_tree(old), encoder) == to_source(to_tree(new), encoder)
