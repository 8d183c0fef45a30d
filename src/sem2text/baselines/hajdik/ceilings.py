"""What a generator would score if it wrote each anonymized reference without a fault."""

from collections.abc import Mapping
from pathlib import Path

from sem2text.baselines.hajdik.anonymize import anonymize, guess_forms, restore
from sem2text.baselines.hajdik.folder import load_generator
from sem2text.baselines.hajdik.source import graph_with_spans
from sem2text.io import StrPath
from sem2text.scoring.metrics import score_texts
from sem2text.scoring.rows import Subset, has_failed, read_items, write_subsets


def score_ceilings(
    model: StrPath, examples: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Restore the placeholders from the reference's own words, and from the graph alone."""
    generator = load_generator(Path(model))
    split_hyphens, usual = generator.preparation.split_words, generator.vocabulary.forms
    items = read_items(examples, ["text", "graph", "stored"])
    own, guessed = [""] * len(items), [""] * len(items)
    for i, item in enumerate(items):
        if not has_failed(item):
            line = generator.source(graph_with_spans(item)).line
            tokens, forms = anonymize(item["text"], line, split_hyphens=split_hyphens)
            own[i] = restore(tokens, forms)
            guessed[i] = restore(tokens, guess_forms(tokens, line.placeholders, usual))
    references, failed = [item["text"] for item in items], sum(map(has_failed, items))
    subsets = [
        Subset(name, len(items), failed, score_texts(texts, references))
        for name, texts in (("own forms", own), ("graph only", guessed))
    ]
    write_subsets(subsets, model, output, labels)
