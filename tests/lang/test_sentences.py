import pytest

from sem2text.lang.sentences import HeldOut

SHARING = [
    ("It's an otter.", "IT \u2019S  AN OTTER !"),
    ("The seal slept. An otter swam by.", "an otter swam by"),
    ("The seal slept. An otter swam by.", "An otter swam by. Rain fell."),
    ("The seal slept . An otter swam by .", "An otter swam by."),
    ("“The seal slept.” An otter swam by.", "The seal slept!"),
    ("The seal slept. An otter swam.", "the seal slept, an otter swam"),
    ("The seal slept.An otter swam by.", "The seal slept ."),
    ("Seals left the U.S. Otters stayed.", "Seals left the U.S."),
    ("The seal's pup\nslept. An otterswam by.", "An otter swam by . Rain fell ."),
    ("Yes.", "Yes. An otter swam by."),
    ("See Fig. 3 here. It shows an otter.", "Rain fell. See Fig. 3 here."),
    ("The seal slept. 20 otters swam by.", "20 otters swam by."),
    ("Die Straße ist naß.", "DIE STRASSE IST NASS"),
    ("Un café.", "Un cafe\u0301."),
    ("Llueve. ¿Dónde está la nutria?", "Dónde está la nutria"),
    ("Выдра спит. Идёт дождь.", "идёт дождь"),
    ("猫が寝た。犬が走った。", "犬が走った\uff01"),
    ("वह आया। बारिश हुई।", "बारिश हुई"),
    ("Tom ran. It rained.", "Seals slept. Tom ran. Otters swam."),
    ("tom ran. it rained.", "It rained."),
    ("tom ran. it rained.", "it rained. seals slept."),
    ("MR. ABE RAN. IT RAINED.", "Mr. Abe ran. Seals slept."),
    ("Tom ran. it rained.", "It rained. Seals slept."),
    ("Otters\nIt rained.", "Seals\r\n\r\nIt rained."),
    ("tom ran\nit rained", "Seals slept. It rained."),
    ("Seals slept. Tom met\nMary.", "Tom met Mary."),
    ('He said, "Go home." It rained.', "'It rained.' Seals slept."),
    ("Yes. Tom ran.", "Yes. Seals slept."),
    ("Stop. It rained.", "Tom ran. Stop."),
    ("Thanks. Tom ran.", "Thanks. Seals slept."),
    ("No. Tom ran.", "Tom ran."),
    ("So did I. Tom ran.", "Seals slept. Tom ran."),
    ("Tom is 30. It rained.", "Mary is 40. It rained."),
    ("他来了\uff01下雨了。", "下雨了。猫睡了。"),
    ("他说“你好。”下雨了。", "下雨了。"),
    ("???", "???"),
    ("1999.", "1999"),
]
APART = [
    ("An otter swam.", "An otter swam by."),
    ("Mr. Abe swam.", "Mr."),
    ("Mr . Abe swam .", "Mr . Bell slept ."),
    ("mr. abe swam.", "Abe swam."),
    ("MR. ABE SWAM.", "ABE SWAM."),
    ("Mr.\nAbe swam.", "Abe swam."),
    ("John F. Abe swam.", "Abe swam."),
    ("the u.s. and peru met.", "the u.s. is large."),
    ("Abe et al. saw otters.", "Abe et al. saw seals."),
    ('"Why?" he asked.', "He asked."),
    ("No. 5 won.", "No."),
    ("Otters swam\nlast year.", "Seals slept\nlast year."),
    ("Hr. Abe schwamm.", "Hr. Bell schlief."),
    ("See Fig. 3 for otters.", "See Fig. 4 for seals."),
    ("Am 3. Mai schwamm er.", "Am 3. Juni schlief er."),
    ("And so... Otters swam.", "And so... Seals slept."),
    ("1. Otters", "1."),
    ("「はい。」と言った。", "「いいえ。」と言った。"),
    ("वह आया", "वह आयी"),
    ("???", "..."),
    ("猫が寝た。", "犬が走った。"),
    ("", ""),
    (" ", " "),
]


@pytest.mark.parametrize(("one", "other"), SHARING + APART)
def test_a_text_is_held_out_if_it_shares_a_sentence(one, other):
    shares = (one, other) in SHARING
    assert (one in HeldOut([other, None])) == shares
    assert (other in HeldOut([one])) == shares
