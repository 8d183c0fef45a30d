"""Steps to text."""

from collections.abc import Mapping, Sequence

from sem2text.generation import Span
from sem2text.lang.articles import takes_an
from sem2text.lang.writing_systems import UNSPACED
from sem2text.realizer.forms import UPPER, Step, in_case
from sem2text.realizer.source import SourceNode


def render(
    nodes: Sequence[SourceNode], steps: Sequence[Step], articles: Mapping[str, bool]
) -> tuple[str, list[Span]]:
    words = [in_case(step.form.spell(nodes[step.node].stem), step.case) for step in steps]
    text = ""
    spans = []
    for i, step in enumerate(steps):
        node, word = nodes[step.node], words[i]
        is_article = word.rpartition(" ")[2] in ("a", "A") and _can_be_article(node, step)
        if is_article and takes_an(articles, " ".join(words[i + 1 : i + 4])):
            word += "N" if step.case == UPPER else "n"
        # Only prefixes attach to a following word; a name must never be run into one.
        follows_letter = text[-1:].isalpha() and not UNSPACED.match(text[-1])
        collides = node.verbatim and follows_letter and word[:1].isupper()
        if text and (step.space or collides):
            text += " "
        if step.node:
            spans.append(Span(len(text), len(text) + len(word), node.id, node.predicate))
        text += word
    return text, spans


def with_plain_article(node: SourceNode, step: Step) -> Step:
    """Undo the `n` of `an`, which `render` adds."""
    form = step.form
    if form.spell(node.stem).rpartition(" ")[2] != "an" or not _can_be_article(node, step):
        return step
    return step._replace(form=form._replace(literal=form.literal[:-1], suffix=""))


def _can_be_article(node: SourceNode, step: Step) -> bool:
    """The `A` of `Class A` is a copied name, and no article."""
    return bool(step.form.literal) or not node.verbatim
