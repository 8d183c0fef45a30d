"""BLEU from EDS of ERG 1214, beside that from the same sentences' EDS of ERG 2025.

python benchmarks/erg_1214.py [results/corpora/erg-1214-eds]

The sentences are in Redwoods' training split, so both scores flatter the model. Their difference
is what the older analyses cost.
"""

import argparse
import json
from pathlib import Path

import pyarrow.parquet as pq
from reporting import report

import sem2text
from sem2text.io import read_lines
from sem2text.mrs.graph import Graph
from sem2text.mrs.reading import read_file
from sem2text.scoring.metrics import score_texts

GRAPHS, TEXTS = "wsj.pet.eds", "wsj.pet.mrp"  # the same items, in the same order


def measure(corpus: Path, examples: Path, model_name: str) -> list[dict[str, object]]:
    items = [json.loads(line) for line in read_lines(corpus / TEXTS)]
    texts = {int(item["id"]): item["input"] for item in items}
    old = dict(zip(texts, (item.graph for item in read_file(corpus / GRAPHS)), strict=True))
    table = pq.read_table(examples, columns=["id", "eds"], filters=[("id", "in", list(texts))])
    new = {row["id"]: Graph.from_json(row["eds"]) for row in table.drop_null().to_pylist()}
    model = sem2text.load(model_name)

    def row(grammar: str, sentences: str, graphs: dict[int, Graph]) -> dict[str, object]:
        results = model.generate_graphs(list(graphs.values()))
        bleu, *_ = score_texts([result.text for result in results], [texts[i] for i in graphs])
        return {
            "model": model_name,
            "grammar": grammar,
            "sentences": sentences,
            "items": len(graphs),
            "bleu": round(bleu.value, 1),
            "warned": sum(bool(result.warnings) for result in results),
        }

    return [
        row("1214", "all", old),
        row("1214", "in both", {i: old[i] for i in new}),
        row("2025", "in both", new),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    corpus, split = "results/corpora/erg-1214-eds", "results/examples/redwoods/train.parquet"
    parser.add_argument("corpus", type=Path, nargs="?", default=corpus, help=f"{GRAPHS}, {TEXTS}")
    parser.add_argument("--examples", type=Path, default=split, help="has the newer graphs")
    parser.add_argument("--model", default="mrs-en", help="a name or a folder")
    parser.add_argument("--output", type=Path, default="results/published/erg_1214.csv")
    options = parser.parse_args()
    for path in (options.corpus / GRAPHS, options.corpus / TEXTS, options.examples):
        if not path.is_file():
            parser.error(f"{path} is missing")
    report(measure(options.corpus, options.examples, options.model), options.output)


if __name__ == "__main__":
    main()
