"""How a model's outputs differ from their references, counted by kind over a whole split.

python benchmarks/error_kinds.py results/outputs/mrs-en/dev/mrs.parquet

An error sheet samples bands of sentence BLEU, so it cannot tell which kinds are the largest.
"""

import argparse
from collections import Counter
from pathlib import Path

from reporting import report

from sem2text.scoring.differences import find_differences
from sem2text.scoring.metrics import normalized
from sem2text.scoring.tables import output_texts, read_items


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("outputs", type=Path)
    parser.add_argument("--output", type=Path, default="results/published/error_kinds.csv")
    options = parser.parse_args()
    items = read_items(options.outputs, ["reference", "text"])
    references = normalized([item["reference"] for item in items])
    kinds = [
        [difference.kind for difference in find_differences(reference, text)]
        for reference, text in zip(references, normalized(output_texts(items)), strict=True)
    ]
    differences = Counter(kind for of_item in kinds for kind in of_item)
    if not differences:
        parser.exit(message="Every output equals its reference.\n")
    affected = Counter(kind for of_item in kinds for kind in set(of_item))
    rows = [
        {"kind": kind, "differences": count, "items": affected[kind], "of_items": len(items)}
        for kind, count in differences.most_common()
    ]
    report(rows, options.output)


if __name__ == "__main__":
    main()
