"""What the realizer knows of features, forms and kinds of node, and sources as numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sem2text.lang.english import is_number_phrase
from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.forms import CASES, COPY, Form, Step
from sem2text.realizer.inflection import open_inflections
from sem2text.realizer.settings import DrsPreparation, Preparation
from sem2text.realizer.source import LEXICAL, Source, SourceNode

Integers = NDArray[np.int32]

# How surely a node is said. Model folders call this its duty.
SILENT, EXPECTED, CONTENT = range(3)
# A shape is a letter case and a space. One more stands before the first step.
SHAPES = 2 * len(CASES)
NO_LINK, UNKNOWN_LINK = range(2)
# The spellings of nodes whose class training never met.
ANY_STEM, NO_STEM = "<stem>", "<no stem>"

# Each mark flips a bit of the state of what is open.
_BRACKET_BITS = {'"': 1, "(": 2, ")": 2, "[": 4, "]": 4}
BRACKET_STATES = 8

_OPTIONAL = ("stems", "irregular")
# A kind's rate of being said starts from its class's, as if that had been seen this often.
_PRIOR_WEIGHT = 2
_DETERMINERS = ("a", "the", "every")  # function words where a view lacks their quantifier
_NUMBERS, _NAMES = ("card", "ord", "number"), ("named", "named_n", "name")  # classes
# `<math/>` stands for any formula, and `⌋` for any transliteration: to spell one is to invent it.
_PLACEHOLDER_ENDS = ("/>", "⌋")


class Encoded(NamedTuple):
    features: Integers  # of all nodes, one after another
    nodes: Integers  # [nodes, 6]: feature count, size, branch, spelling, duty, keeps its case
    links: Integers  # [links, 3]: from, to, label
    steps: Integers  # [steps, 4]: node, form, shape, open brackets; empty outside training


@dataclass
class Vocabulary:
    features: list[str]  # the lexical ones last
    labels: list[str]
    forms: list[Form]  # COPY first
    spellings: dict[str, list[int]]  # the forms open to a word, or else to its class
    duties: dict[str, int]  # by kind of node, or else by class
    articles: dict[str, bool]
    predicates: list[str]  # all that training showed, however rare
    stems: dict[str, str] = field(default_factory=dict)  # for concepts, in a language not English
    # The table of a `Lexicon`. Without one, the forms are edits and no inflections.
    irregular: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.first_lexical = sum(not feature.startswith(LEXICAL) for feature in self.features)
        self.bracket_bits = [_BRACKET_BITS.get(form.literal, 0) for form in self.forms]
        self._predicates = frozenset(self.predicates)
        self._feature_ids = {feature: i for i, feature in enumerate(self.features)}
        self._label_ids = {label: i for i, label in enumerate(self.labels, UNKNOWN_LINK + 1)}
        self._form_ids = {form: i for i, form in enumerate(self.forms)}
        self._spelling_ids = {key: i for i, key in enumerate(self.spellings)}

    def to_json(self) -> dict[str, Any]:
        """The stored form. It omits unused parts, as older checkpoints hold a digest of it."""
        forms = [f if f.inflection else f[:-1] if f.reading else f[:-2] for f in self.forms]
        value = asdict(self) | {"forms": forms}
        return {key: part for key, part in value.items() if part or key not in _OPTIONAL}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Vocabulary":
        fields: dict[str, Any] = {**value, "forms": [Form(*form) for form in value["forms"]]}
        return cls(**fields)

    def encode(self, source: Source, steps: Sequence[Step] = ()) -> Encoded:
        feature_ids, label_ids = self._feature_ids, self._label_ids
        features: list[int] = []
        nodes = []
        for node, size, branch in zip(source.nodes, source.sizes, source.branches, strict=True):
            known = [i for i in map(feature_ids.get, node.features) if i is not None]
            features += known
            spelling = self._spelling(node)
            duty = self.duty(node)
            is_new_name = node.verbatim and not node.stem.islower() and self._is_new(node)
            branch_id = label_ids.get(branch, UNKNOWN_LINK)
            nodes.append((len(known), size, branch_id, spelling, duty, is_new_name))
        links = [(a, b, label_ids.get(label, UNKNOWN_LINK)) for a, b, label in source.links]
        return Encoded(
            np.array(features, np.int32),
            np.array(nodes, np.int32),
            np.array(links, np.int32).reshape(-1, 3),
            np.array(self._encode_steps(source, steps), np.int32).reshape(-1, 4),
        )

    def decode_step(self, node: int, form: int, shape: int) -> Step:
        return Step(node, self.forms[form], shape // 2, bool(shape % 2))

    def duty(self, node: SourceNode) -> int:
        """How surely the node is said: `SILENT`, `EXPECTED` or `CONTENT`."""
        unseen = CONTENT if node.stem else SILENT
        return self.duties.get(node.kind, self.duties.get(node.word_class, unseen))

    def knows(self, node: SourceNode) -> bool:
        return node.predicate in self._predicates

    @cached_property
    def allowed_forms(self) -> NDArray[np.bool_]:
        """Which forms each spelling may take: [spellings, forms]."""
        allowed = np.zeros((len(self.spellings), len(self.forms)), np.bool_)
        rows = np.arange(len(allowed)).repeat(list(map(len, self.spellings.values())))
        allowed[rows, list(chain.from_iterable(self.spellings.values()))] = True
        return allowed

    @cached_property
    def has_forms(self) -> NDArray[np.bool_]:
        """Whether a node of each spelling can be said at all."""
        return np.array(list(map(bool, self.spellings.values())))

    @cached_property
    def suffixed(self) -> NDArray[np.bool_]:
        return np.array([bool(form.suffix) for form in self.forms])

    @cached_property
    def bracket_flips(self) -> NDArray[np.int64]:
        return np.array(self.bracket_bits)

    def _encode_steps(self, source: Source, steps: Sequence[Step]) -> list[tuple[int, ...]]:
        """The steps as numbers. A form too rare to learn becomes a plain copy, or is left out."""
        encoded: list[tuple[int, ...]] = []
        brackets = 0
        for step in steps:
            node = source.nodes[step.node]
            form = self._form_ids.get(step.form)
            if form is None or not self.allowed_forms[self._spelling(node), form]:
                if not node.stem:
                    continue
                form = 0
            brackets ^= self.bracket_bits[form]
            encoded.append((step.node, form, 2 * step.case + step.space, brackets))
        return encoded

    def _spelling(self, node: SourceNode) -> int:
        ids = self._spelling_ids
        for key in (_word_key(node), _spelling_class(node), node.word_class):
            if key in ids:
                return ids[key]
        return ids[ANY_STEM if node.stem else NO_STEM]

    def _is_new(self, node: SourceNode) -> bool:
        return f"{LEXICAL}stem:{node.stem.lower()}" not in self._feature_ids


def _spelling_class(node: SourceNode) -> str:
    """The key of the nodes that share their regular forms."""
    return node.word_class + node.paradigm


def _word_key(node: SourceNode) -> str:
    """The key of the nodes that share their irregular forms, as all senses of a verb do."""
    word_class = _spelling_class(node) if node.verbatim else node.word_class
    return f"{word_class} {node.stem.lower() or node.predicate}"


def _keeps_value(word_class: str, constant: str, form: Form) -> bool:
    """Whether a form is the same number, or the same name, perhaps abbreviated.

    Other constants are codes for words, as `Tue` is, and may be said in any way.
    """
    word, word_class = form.spell(constant).lower(), word_class.partition(":")[0]
    if word_class in _NUMBERS:
        is_words = constant.isdigit() and word.replace(" ", "").isalpha()
        return not is_words or is_number_phrase(word)
    whole, short = (re.sub(r"[\W_]", "", text) for text in (constant, word))
    letters = iter(whole)
    return word_class not in _NAMES or all(letter in letters for letter in short)


@dataclass
class Counts:
    """What the training data holds, from which a vocabulary follows."""

    features: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)
    predicates: Counter[str] = field(default_factory=Counter)
    # spelling class, word key, whether the node has a stem, whether it is verbatim, form
    spellings: Counter[tuple[str, str, bool, bool, Form]] = field(default_factory=Counter)
    # word class, kind, whether the node was said
    kinds: Counter[tuple[str, str, bool]] = field(default_factory=Counter)

    def add(self, source: Source, steps: Sequence[Step], *, repeat: bool = False) -> None:
        """Count a sentence. A `repeat` is another view of one, so its words count no more."""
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
        for step in steps:
            if repeat and (step.node or step.form.literal not in _DETERMINERS):
                continue
            node = source.nodes[step.node]
            word = _spelling_class(node), _word_key(node), bool(node.stem), node.verbatim
            self.spellings[*word, step.form] += 1

    def update(self, other: "Counts") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def vocabulary(
        self,
        settings: Preparation | DrsPreparation,
        articles: dict[str, bool],
        lexicon: Lexicon | None = None,
    ) -> Vocabulary:
        """`lexicon` is the one whose inflections the counted steps have."""
        least = settings.min_feature_count
        features = [feature for feature, count in self.features.items() if count >= least]
        spellings = self._spellings(settings.min_form_count, has_lexicon=bool(lexicon))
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
            irregular=lexicon.table if lexicon else {},
        )

    def _spellings(self, least: int, *, has_lexicon: bool) -> dict[str, set[Form]]:
        """The forms open to each class and word. A form seen on enough words is their class's.

        With a lexicon no edit is, since on a new word it could make a non-word.
        """
        spellings: dict[str, set[Form]] = {ANY_STEM: {COPY}, NO_STEM: set()}
        words_with: Counter[tuple[str, Form]] = Counter()
        for word_class, _, has_stem, verbatim, form in self.spellings:
            is_unsafe = (form.cut or form.suffix) if has_lexicon else verbatim and form.cut
            if has_stem and not form.literal and not is_unsafe:
                words_with[word_class, form] += 1
            if has_stem and has_lexicon:
                name, colon, paradigm = word_class.partition(":")
                inflected = (Form(inflection=i) for i in open_inflections(name, colon + paradigm))
                spellings.setdefault(word_class, {COPY}).update(inflected)
        for (word_class, form), words in words_with.items():
            if words >= least:
                spellings.setdefault(word_class, {COPY}).add(form)
        for (word_class, key, has_stem, verbatim, form), count in self.spellings.items():
            regular = spellings.get(word_class, {COPY} if has_stem else set())
            # Without a lexicon, one sighting of `forsook` must do. One odd spelling is no more.
            needed = least if not has_stem else 2 if verbatim or has_lexicon else 1
            if form in regular or count < needed or key.endswith(_PLACEHOLDER_ENDS):
                continue
            if not has_lexicon or _keeps_value(word_class, key.partition(" ")[2], form):
                spellings.setdefault(key, set(regular)).add(form)
        return spellings

    def _duties(self, content_rate: float) -> dict[str, int]:
        """How surely each class is said, and each kind that differs from its class."""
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
