"""Counting the training data, and the vocabulary that follows from the counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from sem2text.realizer.forms import COPY, Form, Step
from sem2text.realizer.settings import DrsPreparation, Preparation
from sem2text.realizer.source import LEXICAL, Source
from sem2text.realizer.vocabulary import (
    ANY_STEM,
    CONTENT,
    EXPECTED,
    NO_STEM,
    SILENT,
    Vocabulary,
    spelling_class,
    word_key,
)

# A kind's rate of being said starts from its class's, as if that had been seen this often.
_PRIOR_WEIGHT = 2
# `<math/>` stands for any formula, and `⌋` for any transliteration: to spell one is to invent it.
_PLACEHOLDER_ENDS = ("/>", "⌋")


@dataclass
class Counts:
    features: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)
    predicates: Counter[str] = field(default_factory=Counter)
    # spelling class, word key, whether the node has a stem, whether it is verbatim, form
    spellings: Counter[tuple[str, str, bool, bool, Form]] = field(default_factory=Counter)
    # word class, kind, whether the node was said
    kinds: Counter[tuple[str, str, bool]] = field(default_factory=Counter)

    def add(self, source: Source, steps: Sequence[Step], *, repeat: bool = False) -> None:
        """A `repeat` is another view of a counted sentence, so its words count no more."""
        self.features.update(
            feature
            for node in source.nodes
            for feature in node.features
            if not (repeat and feature.startswith(LEXICAL))
        )
        self.labels.update([*source.branches, *(label for *_, label in source.links)])
        self.predicates.update(node.predicate for node in source.nodes)
        said = {step.node for step in steps}
        for i, node in enumerate(source.nodes[1:], 1):
            self.kinds[node.word_class, node.kind, i in said] += 1
        for step in () if repeat else steps:
            node = source.nodes[step.node]
            word = spelling_class(node), word_key(node), bool(node.stem), node.verbatim
            self.spellings[*word, step.form] += 1

    def update(self, other: "Counts") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def vocabulary(
        self, settings: Preparation | DrsPreparation, articles: dict[str, bool]
    ) -> Vocabulary:
        least = settings.min_feature_count
        features = [feature for feature, count in self.features.items() if count >= least]
        spellings = self._spellings(settings.min_form_count)
        forms = [COPY, *sorted(set().union(*spellings.values()) - {COPY}, key=repr)]
        form_ids = {form: i for i, form in enumerate(forms)}
        return Vocabulary(
            sorted(features, key=lambda feature: (feature.startswith(LEXICAL), feature)),
            sorted(label for label, count in self.labels.items() if count >= least),
            forms,
            {key: sorted(map(form_ids.__getitem__, spellings[key])) for key in sorted(spellings)},
            self._duties(settings.content_rate),
            articles,
            sorted(self.predicates),
        )

    def _spellings(self, least: int) -> dict[str, set[Form]]:
        """An edit seen on enough words is open to their class. Other forms stay with their word."""
        spellings: dict[str, set[Form]] = {ANY_STEM: {COPY}, NO_STEM: set()}
        words_with: Counter[tuple[str, Form]] = Counter(
            (word_class, form)
            for word_class, _, has_stem, verbatim, form in self.spellings
            if has_stem and not form.literal and not (verbatim and form.cut)
        )
        for (word_class, form), words in words_with.items():
            if words >= least:
                spellings.setdefault(word_class, {COPY}).add(form)
        for (word_class, key, has_stem, verbatim, form), count in self.spellings.items():
            regular = spellings.get(word_class, {COPY} if has_stem else set())
            # One sighting of `forsook` is enough; one odd spelling of a name is not.
            needed = 1 if has_stem and not verbatim else 2 if has_stem else least
            if form not in regular and count >= needed and not key.endswith(_PLACEHOLDER_ENDS):
                spellings.setdefault(key, set(regular)).add(form)
        return spellings

    def _duties(self, content_rate: float) -> dict[str, int]:
        """Only the kinds that differ from their class are kept."""
        by_class: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        by_kind: defaultdict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
        for (word_class, kind, said), count in self.kinds.items():
            by_class[word_class][said] += count
            by_kind[word_class, kind][said] += count

        def duty(rate: float) -> int:
            return CONTENT if rate >= content_rate else EXPECTED if rate > 0.5 else SILENT

        rates = {name: seen[True] / seen.total() for name, seen in by_class.items()}
        duties = {name: duty(rate) for name, rate in rates.items()}
        for (word_class, kind), seen in by_kind.items():
            rate = (seen[True] + _PRIOR_WEIGHT * rates[word_class]) / (seen.total() + _PRIOR_WEIGHT)
            if kind != word_class and duty(rate) != duties[word_class]:
                duties[kind] = duty(rate)
        return dict(sorted(duties.items()))
