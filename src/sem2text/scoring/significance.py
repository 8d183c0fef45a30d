"""Whether two systems differ by more than the choice of test items explains."""

from collections.abc import Mapping

from sacrebleu.significance import PairedTest

from sem2text.errors import InputError
from sem2text.files import StrPath
from sem2text.scoring.metrics import Score
from sem2text.scoring.rows import Subset, has_failed, output_tokens, read_items, write_subsets
from sem2text.scoring.token_bleu import as_lines, token_metric


def compare_outputs(
    outputs: StrPath, baseline: StrPath, model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write the p value of sacrebleu's paired bootstrap on lower-cased BLEU, as one row.

    It does not say which system is ahead. `labels` includes the `subset`, such as `vs seq`.
    """
    ours, theirs = (
        read_items(path, ["reference_tokens", "tokens"]) for path in (outputs, baseline)
    )
    references = [item["reference_tokens"] for item in ours]
    if references != [item["reference_tokens"] for item in theirs]:
        raise InputError(f"{outputs} and {baseline} are not outputs for the same items")
    score = _paired_bootstrap(
        as_lines(output_tokens(ours)), as_lines(output_tokens(theirs)), as_lines(references)
    )
    subset = Subset(labels["subset"], len(ours), sum(map(has_failed, ours)), [score])
    write_subsets([subset], model, output, labels)


def _paired_bootstrap(outputs: list[str], baseline: list[str], references: list[str]) -> Score:
    systems = [("baseline", baseline), ("system", outputs)]
    signatures, results = PairedTest(systems, {"BLEU": token_metric()}, [references], "bs")()
    theirs, ours = results["BLEU"]
    # No resample exceeds a difference that is always zero, which sacrebleu takes for significance.
    p_value = 1.0 if ours.score == theirs.score else ours.p_value
    return Score("p_value", p_value, str(signatures["BLEU"]))
