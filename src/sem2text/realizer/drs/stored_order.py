"""The order of a DRS's conditions as features and links, for models that may read it."""

from sem2text.realizer.drs.words import BEARER, LIGHT, MUTE
from sem2text.realizer.source import Link, SourceNode

_REACH = 3  # nodes this close in the order are linked
_FAR = 8  # farther from either end counts as this far
_NEVER_A_BRANCH = 999


def with_stored_order(
    nodes: list[SourceNode], links: list[Link], order: list[int]
) -> tuple[list[SourceNode], list[Link]]:
    """`order` lists the nodes as they were stored."""
    position = {node: k for k, node in enumerate(order)}
    spoken = [i for i in order if nodes[i].word_class not in (MUTE, BEARER)]
    gaps = {
        (first, second): distance
        for distance in range(1, _REACH + 1)
        for first, second in zip(spoken, spoken[distance:], strict=False)
    }
    marked = []
    for link in links:
        is_forward = position[link.source] < position[link.target]
        pair = link[:2] if is_forward else (link.target, link.source)
        mark = ("+" if is_forward else "-") + ("1" if gaps.pop(pair, 0) == 1 else "")
        marked.append(link._replace(label=link.label + mark))
    marked += [
        Link(*pair, f"next{distance}", _NEVER_A_BRANCH, _NEVER_A_BRANCH)
        for pair, distance in gaps.items()
    ]

    features: list[list[str]] = [[] for _ in nodes]
    for k, i in enumerate(spoken):
        features[i] += [f"from start:{min(k, _FAR)}", f"from end:{min(len(spoken) - k, _FAR)}"]
    tags = ["", *(_tag(nodes[i]) for i in order), "", ""]
    for k, i in enumerate(order, 1):
        features[i] += [f"after:{tags[k - 1]}", f"before:{tags[k + 1]}", f"then:{tags[k + 2]}"]
    # The place of the tense tells a question from a statement, and `was going` from `went`.
    opening = "opening:" + " ".join(tags[2:4])
    placed = [
        node._replace(features=[*node.features, *extra, opening])
        for node, extra in zip(nodes, features, strict=True)
    ]
    return placed, marked


def _tag(node: SourceNode) -> str:
    if node.word_class == MUTE and node.predicate.startswith("time."):
        return "tense"
    return node.predicate if node.word_class == "box" else node.word_class.replace(MUTE, LIGHT)
