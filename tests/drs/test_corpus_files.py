"""The real files, with their items and oddities as counted by other means."""

from collections import Counter
from itertools import islice

import pytest

from sem2text.drs.reading import READER, read_file, read_item, read_with_texts
from sem2text.errors import InputError

SIZES = {
    "gmb-sample/boxes.xml": 5,
    "gmb-sentences/dev.input": 5172,
    "gmb-sentences/test.input": 5440,
    "pmb-2.2.0/dev.txt": 682,
    "pmb-2.2.0/test.txt": 650,
    "pmb-3.0.0-clf/dev.txt": 885,
    "pmb-4.0.0-sbn/dev.0": 1147,
    "pmb-4.0.0-sbn/dev.txt": 1167,
    "pmb-4.0.0-sbn/test.0": 1042,
    "pmb-4.0.0-sbn/train.0": 8407,
    "pmb-5.1.0/en/test/long.sbn": 40,
    "pmb-5.1.0/de/train/silver.sbn": 6946,
    "pmb-5.1.0/it/train/gold.sbn": 776,
    "pmb-5.1.0/nl/dev/standard.sbn": 447,
}


def warned(items, words):
    return sorted(item.id for item in items for warning in item.warnings if words in warning)


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_every_item_is_found_and_a_sample_reads(mirror, name, size):
    pieces = list(READER.split_file(mirror / name, None))
    assert len(pieces) == size
    for piece in pieces[:: size // 100 + 1]:
        assert read_item(piece.parse([]), name).error is None


def test_pmb_2_has_one_main_box_each_and_spans_that_fit_its_texts(mirror):
    paths = [mirror / f"pmb-2.2.0/{split}.txt" for split in ("train", "dev", "test")]
    items = [item for path in paths for item in read_with_texts(path, f"{path}.raw")]
    assert [(item.error, item.warnings) for item in items] == [(None, ())] * 5929
    declared = [Counter(r.variable for r in item.drs.referents) for item in items]
    assert sum(max(counts.values(), default=0) > 1 for counts in declared) == 36
    aligned = [
        item.text[slice(*referent.spans[0])].split()[0] in item.tokens
        for item in items
        for referent in item.drs.referents
        if referent.spans and item.text[slice(*referent.spans[0])].strip()
    ]
    assert sum(aligned) > 0.99 * len(aligned) > 0


def test_the_oddities_of_pmb_4(mirror):
    items = list(read_file(mirror / "pmb-4.0.0-clf/dev.txt"))
    assert [item.error for item in items] == [None] * 1169
    assert warned(items, "has no clauses") == ["p10/d1901"]


def test_the_oddities_of_pmb_5(mirror):
    names = ("train/gold", "dev/standard", "test/standard")
    items = [item for name in names for item in read_file(mirror / f"pmb-5.1.0/en/{name}.sbn")]
    assert [item.error for item in items] == [None] * 11_950
    assert warned(items, "outside the item") == ["p17/d2285", "p82/d3242"]
    assert warned(items, "before the first box") == ["p05/d0919"] * 2 + ["p23/d2513", "p80/d1147"]


def test_the_two_forms_of_sbn_4_do_not_pair_by_position(mirror):
    folder = mirror / "pmb-4.0.0-sbn"
    (item,) = islice(read_with_texts(folder / "dev.0", folder / "dev.1"), 1)
    assert item.text
    with pytest.raises(InputError, match=r"has 1,167, and .* has 1,147"):
        read_with_texts(folder / "dev.txt", folder / "dev.1")


def test_the_gmb_sample_has_the_elements_that_the_file_has(mirror):
    path = mirror / "gmb-sample/boxes.xml"
    items = list(read_file(path))
    conditions = [c for item in items for _, box in item.drs.walk() for c in box.conditions]
    assert len(conditions) == path.read_text().count("<cond ") + path.read_text().count("<drel ")
    assert sum(len(item.tokens) for item in items) == path.read_text().count('type="tok"')
    assert conditions[0].spans == ((0, len(items[0].tokens[0])),)
