"""The operators that the meaning banks are known to use, which are read in any letter case."""

# Each holds one box. In PMB 2, the discourse relations among them relate two segments instead.
ONE_BOX = frozenset({
    "NOT", "POS", "NEC", "NEGATION", "POSSIBILITY", "NECESSITY", "ALTERNATION", "ATTRIBUTION",
    "BACKGROUND", "COMMENTARY", "CONDITION", "CONJUNCTION", "CONSEQUENCE", "CONTINUATION",
    "CONTRAST", "ELABORATION", "EXPLANATION", "NARRATION", "PARALLEL", "PRECONDITION", "RESULT",
    "SOURCE",
})  # fmt: skip
WITH_BOXES = ONE_BOX | {"IMP", "DIS", "DUP", "PRP"}
COMPARISONS = frozenset({
    "EQU", "NEQ", "APX", "LES", "LEQ", "MOR", "TOP", "BOT", "ESU", "EPR", "ANA", "TPR", "TSU",
    "TAB", "TIN", "TCT", "SZP", "SZN", "SXP", "SXN", "STI", "STO", "SY1", "SY2", "SXY",
})  # fmt: skip
