import shutil
from functools import partial

import pyarrow.parquet as pq
import pytest
import torch
from safetensors.torch import load_file

import sem2text
from sem2text.baselines.pretrained.generator import load
from sem2text.data.distil import write_distilled
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import SCHEMA, make_example
from sem2text.drs.reading import read_item
from sem2text.drs.structure import DRS
from sem2text.errors import InputError, ModelError
from sem2text.io import read_json
from sem2text.mrs.profiles import ProfileItem
from sem2text.parquet import DRS_EXAMPLES
from sem2text.pipeline import generating
from sem2text.systems import find_system
from sem2text.training import evaluation

generate_split = partial(generating.generate_split, find_system("pretrained", "drs").load, "drs")


def test_a_split_gets_its_texts_and_a_row_for_each_failure(model, examples, rows, tmp_path):
    generate_split(model, examples, tmp_path / "out", "stored", {}, 1)
    outputs = pq.read_table(tmp_path / "out").to_pylist()
    assert [row["text"] for row in outputs] == [*(row["text"] for row in rows), ""]
    assert outputs[-1]["error"] == "unread"


def test_alternatives_are_ranked_and_copied_words_aligned(model, rows):
    (result,) = sem2text.load(model).generate([DRS.from_json(rows[0]["drs"])], beam=2, nbest=3)
    assert result.nbest[0] == ("Ada fed the otter.", result.score)
    assert result.score > result.nbest[1].score >= result.nbest[2].score
    assert (0, 3, 'Name(x1,"Ada")') in [span[:3] for span in result.alignment]


def test_a_long_drs_is_written_piece_by_piece(model):
    sentence = 'female.n.02 Name "{}" feed.v.02 Agent -1 Time +1 Theme +2 time.n.08 TPR now {}.n.01'
    sbn = f"{sentence.format('Bo', 'heron')} CONTINUATION <1 {sentence.format('Ada', 'otter')}"
    drss = [read_item(sbn, "here").drs]
    (result,) = load(model).generate(drss, {"max_conditions": 12})
    assert result.text == "Bo fed the heron. Ada fed the otter."


def test_characters_that_cannot_be_written_are_warned_of(model, rows):
    drs = DRS.from_json(rows[0]["drs"].replace("Ada", "東京"))
    assert "東京" in sem2text.load(model).generate_drss([drs])[0].warnings[-1]


def test_the_embeddings_stay_as_they_were(model, tiny):
    before = load_file(f"{tiny('flan')}/model.safetensors")
    after = load_file(model / "network/model.safetensors")
    same = {name for name in before if torch.equal(before[name].half(), after[name])}
    assert same == {"shared.weight", "lm_head.weight"}


def test_training_counts_what_it_leaves_out(tiny, rows, write, fine_tune):
    texts = ["Ada fed the otter.", "the " * 30, "東京"]
    table = write([*(rows[0] | {"text": text} for text in texts), rows[0] | {"drs": None}])
    counts = read_json(
        fine_tune(table, 1, name=tiny("t5"), order="stored", max_pieces=25) / "model.json"
    )["items"]
    assert counts == dict.fromkeys(
        ["kept", "too long", "characters that the tokenizer lacks", "no graph"], 1
    )
    with pytest.raises(InputError, match=r"no item to train on \(too long: 3"):
        fine_tune(table, 1, name=tiny("t5"), max_pieces=2)


def test_bart_is_fine_tuned_on_mrs(tiny, write, fine_tune, tmp_path):
    items = sorted(sample_items(40, 0), key=lambda item: len(item[1]))[:3]
    table = write([make_example(ProfileItem(0, *item), "sample", 0) for item in items], SCHEMA)
    model = fine_tune(table, 2, name=tiny("bart"))
    loader = find_system("pretrained", "mrs").load
    generating.generate_split(loader, "mrs", model, table, tmp_path / "out", "eds", {"beam": 1}, 1)
    outputs = pq.read_table(tmp_path / "out")
    assert outputs.schema == evaluation.OUTPUTS
    assert outputs["error"].null_count == 3
    assert isinstance(sem2text.load(model), sem2text.Model)


def test_distilling_gives_a_sample_of_drss_the_teachers_texts(model, rows, write, tmp_path):
    blank = [row | {"text": "?", "tokens": ["?"]} for row in rows]
    tables = [write(blank[:5]), write([{"id": 99, "error": "unread"}, *blank[5:]])]
    write_distilled(model, tables, tmp_path / "out", 9, {"beam": 1}, 1)
    distilled = pq.read_table(tmp_path / "out")
    assert (distilled.schema, len(distilled)) == (DRS_EXAMPLES, 9)
    for row in distilled.to_pylist():
        assert (row["text"], row["tokens"]) == (rows[row["id"]]["text"], rows[row["id"]]["tokens"])


def test_a_translation_of_a_held_out_item_is_not_distilled(model, rows, write, tmp_path):
    def row(number, sbn):
        return rows[0] | {"id": number, "drs": read_item(sbn, "here").drs.to_json()}

    held_out = write([row(0, 'male.n.02 Name "Bo" feed.v.02 Agent -1 Theme +1 otter.n.01')])
    translation = row(1, 'person.n.01 Name "Beau" feed.v.01 Agent -1 Theme +1 otter.n.01')
    other = row(2, 'male.n.02 Name "Bo" feed.v.02 Agent -1 Theme +1 heron.n.01')
    sources = [write([translation, other])]
    write_distilled(model, sources, tmp_path / "out", 0, {"beam": 1}, 1, held_out=[held_out])
    assert pq.read_table(tmp_path / "out")["id"].to_pylist() == [2]


@pytest.mark.parametrize("name", ["tokenizer.json", "model.safetensors", "config.json"])
def test_a_damaged_folder_is_named(model, name, tmp_path):
    shutil.copytree(model, tmp_path / "copy")
    for damage in (lambda path: path.write_text("{"), lambda path: path.unlink()):
        damage(tmp_path / "copy/network" / name)
        with pytest.raises(ModelError, match="copy"):
            sem2text.load(tmp_path / "copy")
