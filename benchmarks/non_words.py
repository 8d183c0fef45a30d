"""How many words of a model's English outputs are no words, and which.

python benchmarks/non_words.py results/outputs/mrs-en/dev/mrs.parquet \
    results/examples/redwoods/train.parquet unimorph/eng

A word counts unless a list, the training texts, or the item's input or reference has it. A rare
word can count wrongly, so read the list.
"""

import argparse
from pathlib import Path

from reporting import report

from sem2text.scoring.non_words import judge_outputs, known_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("outputs", type=Path)
    parser.add_argument("train", type=Path)
    parser.add_argument("word_lists", type=Path, nargs="+")
    parser.add_argument(
        "--examples", type=Path, help="the inputs; by default the outputs' split, beside TRAIN"
    )
    parser.add_argument("--output", type=Path, default="results/published/non_words.csv")
    options = parser.parse_args()
    split = options.outputs.resolve().parent
    examples = options.examples or options.train.with_stem(split.name)
    known = known_words(options.train, options.word_lists)
    judged = list(judge_outputs(options.outputs, examples, known))
    found = [word for _, words in judged for word in words]
    row = {
        "outputs": f"{split.parent.name}/{split.name}/{options.outputs.stem}",
        "items": len(judged),
        "words": sum(count for count, _ in judged),
        "non_words": len(found),
        "found": " ".join(sorted(set(found))),
    }
    report([row], options.output)


if __name__ == "__main__":
    main()
