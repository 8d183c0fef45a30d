"""Steps as text: the words, the spaces between them, contractions, and `a` or `an`."""

import re
from collections.abc import Mapping, Sequence

from sem2text.generation import Span
from sem2text.lang.english import takes_an
from sem2text.lang.lexicon import Lexicon
from sem2text.lang.tokens import UNSPACED, word_set
from sem2text.realizer.forms import COPY, UPPER, Form, Step, find_case, in_case
from sem2text.realizer.source import SourceNode

_CONTRACTED = {"will": "wo", "can": "ca", "shall": "sha"}  # before `n't`
_UNCONTRACTED = {short: full for full, short in _CONTRACTED.items()} | {"ai": "is"}
_TAKES_NT = re.compile(
    "do|does|did|is|are|was|were|have|has|had|(c|w|sh)ould|might|must|need|ought|wo|ca|sha|ai"
)
_CLITICS = {"'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}
_TAKES_CLITIC = re.compile(
    "i|you|he|she|it|we|they|that|there|this|who|what|how|where|(c|w|sh)ould|might|must"
)
_ARTICLE_ENDS = frozenset({"a", "A", " a", " A"})
_PREFIX = re.compile(r"_[a-z]+-_.*|neg")  # the predicates of `re-`, `un-` and `non-`
_NAMES = ("named", "named_n")
_PARTICLE = 3  # letters; the grammar also has `de` and `x` in capitals
# The meaning banks may have these names in lower case.
_PROPER = frozenset({"class:name of country", "borne:male.n.02", "borne:female.n.02"})
_NAME_PARTICLES = word_set("al bin da de del den der di du el ibn la van von")
_INITIALS = re.compile(r"[A-Z]\.([a-z]\.)+")  # `u.s.` with only its first capital
_LONGEST_AFFIX = 2  # of a number, as in `5km`, `3rd` and `B12`


def spell_steps(
    nodes: Sequence[SourceNode], steps: Sequence[Step], lexicon: Lexicon | None = None
) -> list[str]:
    words = [form.literal or _spelled(nodes[node], form, lexicon) for node, form, _, _ in steps]
    return [in_case(word, s.case) if s.case else word for word, s in zip(words, steps, strict=True)]


def _spelled(node: SourceNode, form: Form, lexicon: Lexicon | None) -> str:
    """The form's word. A modal has no inflections, and `Goodman` has not the plural of `man`."""
    if form == COPY:
        return node.stem
    if form.inflection and node.predicate.endswith("_v_modal") and node.stem != "be":
        return node.stem
    if form.inflection and node.word_class == "named":
        return node.stem + ("es" if node.stem.endswith(("x", "z", "ch", "sh")) else "s")
    return form.spell(node.stem, lexicon)


def render(
    nodes: Sequence[SourceNode],
    steps: Sequence[Step],
    articles: Mapping[str, bool],
    lexicon: Lexicon | None = None,
) -> tuple[str, list[Span]]:
    """The text that the steps say, and where each node's words stand in it.

    With a lexicon, the text is English, and words are joined only as English joins them.
    """
    words, spaces = spell_steps(nodes, steps, lexicon), [step.space for step in steps]
    if lexicon:
        _join_as_english([nodes[step.node] for step in steps], words, spaces)
    text = ""
    spans = []
    for i, step in enumerate(steps):
        node, word = nodes[step.node], words[i]
        if not step.node and word.lower() == "the" and _has_article(nodes, steps[i + 1 : i + 2]):
            spaces[i + 1] = spaces[i]
            continue
        is_article = word[-2:] in _ARTICLE_ENDS and _can_be_article(node, step)
        if is_article and takes_an(articles, " ".join(words[i + 1 : i + 4])):
            word += "N" if step.case == UPPER else "n"
        # Only prefixes attach to a following word; a name must never be run into one.
        is_name = node.verbatim and word[:1].isupper()
        if text and (
            spaces[i] or (is_name and text[-1].isalpha() and not UNSPACED.match(text[-1]))
        ):
            text += " "
        if step.node:
            spans.append(Span(len(text), len(text) + len(word), node.id, node.predicate))
        text += word
    return text, spans


def _has_article(nodes: Sequence[SourceNode], steps: Sequence[Step]) -> bool:
    """Whether the steps start with a name such as `The Who`."""
    return any(nodes[step.node].stem.lower().startswith("the ") for step in steps)


def _join_as_english(speakers: list[SourceNode], words: list[str], spaces: list[bool]) -> None:
    """Change words and spaces: none are glued, names keep their case, and contractions exist."""

    def respell(i: int, word: str) -> None:
        words[i] = in_case(word, find_case(words[i].lower(), words[i]))

    for i, node in enumerate(speakers):
        word, before = words[i].lower(), words[i - 1].lower() if i else ""
        if word == "i" and node.predicate == "pron":
            words[i] = "I"
        elif node.word_class in _NAMES and words[i] == node.stem.lower() and len(word) > _PARTICLE:
            words[i] = node.stem  # e-mail in the treebank has `sony`
        elif words[i] == word and word.isalpha() and not _PROPER.isdisjoint(node.features):
            words[i] = word if word in _NAME_PARTICLES else word.capitalize()
        elif node.word_class == "name" and _INITIALS.fullmatch(words[i]):
            words[i] = word.upper()
        elif word == "%" and before[-1:].isalpha() and speakers[i - 1].word_class == "number":
            words[i], spaces[i] = "percent", True
        is_auxiliary = not node.verbatim and node.word_class not in ("_n", "n", "_a", "a")
        if i + 1 < len(words) and words[i + 1].lower() == "n't":
            if is_auxiliary and word in _CONTRACTED:
                respell(i, _CONTRACTED[word])
        elif is_auxiliary and word in _UNCONTRACTED and word != node.stem:
            respell(i, _UNCONTRACTED[word])
        if word == "n't" or word in _CLITICS:
            takes_it = _TAKES_NT if word == "n't" else _TAKES_CLITIC
            spaces[i] = not takes_it.fullmatch(before)
            if spaces[i]:
                respell(i, _CLITICS.get(word, "not"))
        elif not spaces[i] and before[-1:].isalnum() and word[:1].isalnum():
            spaces[i] = not _is_one_word(speakers[i - 1], before, node, word)


def _is_one_word(left: SourceNode, first: str, right: SourceNode, second: str) -> bool:
    if first[-1].isdigit() != second[0].isdigit():
        node, letters = (right, second) if first[-1].isdigit() else (left, first)
        is_suffix = node is right and letters in ("s", "st", "nd", "rd", "th")
        is_symbol = node.verbatim or node.word_class in ("_n", "n", "Unit")
        return is_suffix or (is_symbol and len(letters) <= _LONGEST_AFFIX)
    is_prefix = _PREFIX.fullmatch(left.predicate) and first not in ("not", "n't")
    return (first, second) == ("can", "not") or bool(
        is_prefix and right.word_class in ("_n", "_v", "_a", "unknown")
    )


def with_plain_article(node: SourceNode, step: Step) -> Step:
    """Undo the `n` of `an`, which `render` adds."""
    form = step.form
    if form.spell(node.stem).rpartition(" ")[2] != "an" or not _can_be_article(node, step):
        return step
    return step._replace(form=form._replace(literal=form.literal[:-1], suffix=""))


def _can_be_article(node: SourceNode, step: Step) -> bool:
    """Whether an `a` here is an article. The `A` of `Class A` is a copied name."""
    return bool(step.form.literal) or not node.verbatim
