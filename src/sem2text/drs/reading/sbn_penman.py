"""The PENMAN form of SBN, as its parsers are scored in, read as the SBN that it stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from sem2text.drs.checks import MAX_DEPTH, MAX_NODES, TOO_DEEP, TOO_LARGE
from sem2text.drs.reading import sbn
from sem2text.drs.reading.lines import Block, Line, is_comment, to_lines
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.reading import PENMAN_BOX, Piece, excerpt, quoted, with_room_to_recurse

SIGN = re.compile(PENMAN_BOX, re.IGNORECASE)

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_FACT = re.compile(r"::(id|snt) +(.*?)(?= ::|$)")
_PARTS = (":lemma", ":pos", ":sense")  # of a concept, in the longer form

_Links = dict[str, list[tuple[str, str]]]  # each node's roles and their targets


def split(chunks: Iterable[str]) -> Iterator[Piece]:
    """An item ends where its brackets balance, or else where the next one starts."""
    block, depth, facts = Block(), 0, dict[str, str]()
    for line in to_lines(chunks):
        if is_comment(line.text):
            facts |= dict(_FACT.findall(line.text))
            continue
        if block.lines and not line.indent and SIGN.match(line.text):
            yield _piece(block, facts)
            block, depth = Block(), 0
        if line.text:
            block.add(line)
            bare = _STRING.sub("", line.text)
            depth += bare.count("(") - bare.count(")")
            if depth <= 0:
                yield _piece(block, facts)
                block, depth = Block(), 0
    if block.lines:
        yield _piece(block, facts)


def _piece(block: Block, facts: dict[str, str]) -> Piece:
    piece = block.to_piece(parse, block.lines)
    return piece._replace(id=facts.pop("id", None), text=facts.pop("snt", None))


def parse(lines: list[Line], warnings: list[str]) -> DRS:
    names, links = _read_graph(" ".join(line.text for line in lines))
    boxes = [node for node, name in names.items() if name.lower() == "box"]
    members = {box: [end for role, end in links[box] if role == ":member"] for box in boxes}
    box_number = {box: k for k, box in enumerate(boxes)}
    homes = {concept: box_number[box] for box in boxes for concept in members[box]}
    places = {concept: k for k, concept in enumerate(homes)}
    openings = {
        end: f"{role[1:].upper()} <{box_number[end] - box_number[box]}"
        for box in boxes
        for role, end in links[box]
        if end in box_number
    }
    if stray := [n for n in names if links[n] and n not in homes and n not in box_number]:
        raise InputError(f"the concept {excerpt(stray[0])} is a :member of no box")

    def argument(concept: str, role: str, end: str) -> str:
        # Release 4 counts a Proposition in boxes, and its PENMAN has the concept of that count.
        if end in box_number or (role == ":Proposition" and end in homes):
            offset = box_number[end] - homes[concept] if end in box_number else 1
            return f"{'<' if offset < 0 else '>'}{abs(offset)}"
        if end in places:
            return f"{places[end] - places[concept]:+d}"
        return f'"{names.get(end) or _unquoted(end)}"'

    words = []
    for box in boxes:
        words += [openings.get(box, "CONTINUATION <0")] * (box != boxes[0])
        for concept in members[box]:
            words.append(_synset(concept, names, links))
            for role, end in links[concept]:
                if role not in _PARTS:
                    words += [role[1:].replace("-of", "Of"), argument(concept, role, end)]
    return sbn.parse([Line(lines[0].number, " ".join(words))], warnings)


def _read_graph(text: str) -> tuple[dict[str, str], _Links]:
    """Each node's name and its links as they are written, since `-of` is part of a role."""
    import penman

    if text.count(":") > 5 * MAX_NODES:
        raise InputError(TOO_LARGE)
    depth = 0
    for bracket in re.findall("[()]", _STRING.sub("", text)):
        depth += 1 if bracket == "(" else -1
        if depth > MAX_DEPTH:
            raise InputError(TOO_DEEP)
    if depth:
        raise InputError("its brackets do not balance")
    try:
        trees = with_room_to_recurse(lambda: list(penman.iterparse(text)))
    except penman.DecodeError as error:
        place = quoted(text[error.offset :])
        raise InputError(f"malformed PENMAN: {error.message} at {place}") from None
    if len(trees) != 1 or not SIGN.match(text):
        raise InputError(f"expected one graph that starts with a box, not {quoted(text)}")
    names: dict[str, str] = {}
    links: _Links = defaultdict(list)
    waiting = [trees[0].node]
    while waiting:
        node, branches = waiting.pop()
        if node in names:
            raise InputError(f"two nodes have the id {excerpt(node)}")
        names[node] = _unquoted(dict(branches).get("/") or "")
        for role, end in branches:
            if not (end and end[0]):
                raise InputError(f"{excerpt(role)} of {excerpt(node)} has no value")
            if role != "/":
                role = role.lower() if role.lower() in (":member", *_PARTS) else role  # noqa: PLW2901
                links[node].append((role, end[0] if isinstance(end, tuple) else end))
        waiting += [end for _, end in reversed(branches) if isinstance(end, tuple)]
    return names, links


def _synset(concept: str, names: dict[str, str], links: _Links) -> str:
    if concept not in names:
        raise InputError(f"a box has the :member {excerpt(concept)}, but there is no such node")
    parts = {role: _unquoted(end) for role, end in links[concept] if role in _PARTS}
    if not parts:
        return names[concept].replace(" ", "_")
    lemma = parts.get(":lemma", "").replace(" ", "_")
    # For lenient scores, the sense is left out.
    return f"{lemma}.{parts.get(':pos', '')}.{parts.get(':sense', '01')}"


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if value.startswith('"') else value
