"""Which inflection an English word is, so that a lexicon spells it and no learned edit does."""

from collections.abc import Sequence

from sem2text.lang.lexicon import (
    ADVERB,
    COMPARATIVE,
    GERUND,
    INFLECTIONS,
    OF_ADJECTIVES,
    OF_VERBS,
    PARTICIPLE,
    PAST,
    PLURAL,
    SUPERLATIVE,
    THIRD,
    Lexicon,
)
from sem2text.realizer.forms import Form, Step, in_case, joinings
from sem2text.realizer.source import PLURAL_NAME, SourceNode

# The classes of both formalisms. An untagged concept may be any part of speech.
_OPEN = {
    **dict.fromkeys(("_n", "n", "Unit", "DayOfWeek"), (PLURAL,)),
    **dict.fromkeys(("_v", "v"), OF_VERBS),
    **dict.fromkeys(("_a", "a", "r"), OF_ADJECTIVES),
    "untagged": INFLECTIONS,
}
_IS_PAST = frozenset({"TENSE=past", "tense:TPR now"})
_NEEDS_PARTICIPLE = frozenset({"PERF=+", "marks:topic", "marks:topic?"})
_HAVE_OR_BE = frozenset(
    {"have", "has", "had", "having", "be", "am", "is", "are", "was", "were", "been", "being"}
) | {"'ve", "'s", "'re", "'m"}
_BEFORE_BASE = frozenset({"do", "does", "did", "to", "will"})
_AUXILIARY_REACH = 3  # steps, as in `has not yet gone`
_BY_SUFFIX = {
    **dict.fromkeys(("s", "es", "ies", "ves"), (PLURAL, THIRD)),
    **dict.fromkeys(("d", "ed", "ied", "t", "n", "en", "ten"), (PAST, PARTICIPLE)),
    **dict.fromkeys(("r", "er", "ier"), (COMPARATIVE,)),
    **dict.fromkeys(("st", "est", "iest"), (SUPERLATIVE,)),
    **dict.fromkeys(("ly", "ily", "ally"), (ADVERB,)),
    "ing": (GERUND,),
}


def open_inflections(word_class: str, paradigm: str = "") -> tuple[str, ...]:
    """The inflections that any word of a class can take. A name has none, unless it is plural."""
    return (PLURAL,) if paradigm == PLURAL_NAME else _OPEN.get(word_class, ())


def with_inflections(
    nodes: Sequence[SourceNode], steps: Sequence[Step], lexicon: Lexicon
) -> list[Step]:
    """The steps of a training text, with an inflection wherever that spells the same word."""
    found = list(steps)
    for i, step in enumerate(steps):
        node = nodes[step.node]
        if not (inflections := open_inflections(node.word_class, node.paradigm)):
            continue
        word = in_case(step.form.spell(node.stem), step.case)
        for base in joinings(node.stem):
            stem = base.spell(node.stem)
            fits = [x for x in inflections if in_case(lexicon.spell(stem, x), step.case) == word]
            is_unchanged = in_case(stem, step.case) == word
            if fits and (meant := _meant(nodes, steps, i, fits, is_unchanged=is_unchanged)):
                found[i] = step._replace(form=base._replace(inflection=meant))
            if fits or is_unchanged:
                break
    return found


def respelled(nodes: Sequence[SourceNode], steps: Sequence[Step], lexicon: Lexicon) -> list[Step]:
    """The steps of a model that knows only edits, with an inflection in place of a wrong ending."""
    found = list(steps)
    for i, step in enumerate(steps):
        node, form = nodes[step.node], step.form
        inflections = open_inflections(node.word_class, node.paradigm)
        fits = [each for each in _BY_SUFFIX.get(form.suffix, ()) if each in inflections]
        stem = Form(joiner=form.joiner).spell(node.stem)
        meant = fits and form.cut < 2 and _meant(nodes, steps, i, fits, is_unchanged=False)
        if meant and form.spell(node.stem).lower() != lexicon.spell(stem.lower(), meant):
            found[i] = step._replace(form=Form(joiner=form.joiner, inflection=meant))
    return found


def _meant(
    nodes: Sequence[SourceNode],
    steps: Sequence[Step],
    position: int,
    fits: Sequence[str],
    *,
    is_unchanged: bool,
) -> str | None:
    """Choose among inflections that are spelled alike. `put` and `sheep` may have none."""
    features = nodes[steps[position].node].features
    auxiliary = _auxiliary_before(nodes, steps, position)
    is_participle = auxiliary in _HAVE_OR_BE or not _NEEDS_PARTICIPLE.isdisjoint(features)
    is_past = not (is_participle or auxiliary or _IS_PAST.isdisjoint(features))
    if PAST in fits and is_past:
        return PAST
    if not is_unchanged:
        return PARTICIPLE if PARTICIPLE in fits else fits[0]
    if PARTICIPLE in fits and is_participle:
        return PARTICIPLE
    return PLURAL if PLURAL in fits and "NUM=pl" in features else None


def _auxiliary_before(nodes: Sequence[SourceNode], steps: Sequence[Step], position: int) -> str:
    """The function word that still waits for a verb, if there is one."""
    for distance, step in enumerate(reversed(steps[:position]), 1):
        word = step.form.literal
        if not step.node and word in _HAVE_OR_BE:
            return word if distance <= _AUXILIARY_REACH else ""
        if not step.node and word in _BEFORE_BASE and (word != "to" or distance == 1):
            return word
        if nodes[step.node].word_class in ("_v", "v", "a"):
            break
    return ""
