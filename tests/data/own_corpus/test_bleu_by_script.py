import pytest
import sacrebleu

from sem2text.scoring.metrics import score_texts


@pytest.mark.parametrize(
    ("output", "reference", "tokenizer"),
    [
        ("老师看见了两只猫。", "老师看见了两只狗。", "zh"),
        ("先生が猫を追った。", "先生が犬を追った。", "char"),
        ("ครูเห็นแมวสองตัว", "ครูเห็นหมาสองตัว", "char"),
        ("선생님이 큰 고양이 두 마리를 보았다.", "선생님이 큰 고양이 두 마리를 잡았다.", "13a"),
        ("The word 猫 means a dog here.", "The word 猫 means a cat here.", "13a"),
    ],
)
def test_the_references_pick_the_tokenizer(output, reference, tokenizer):
    bleu = score_texts([output], [reference])[0]
    assert (
        bleu.value == sacrebleu.corpus_bleu([output], [[reference]], tokenize=tokenizer).score > 30
    )
    assert f"|tok:{tokenizer}|" in bleu.signature
