"""Makes a document of GMB 1.0.0 a list of sentences, each with its subordinate clauses."""

from itertools import pairwise

from sem2text.drs.discourse import CONTINUATION, FULL_STOP
from sem2text.drs.draft import Draft
from sem2text.drs.early_gmb.terms import COMPOUND, TENSE, kind_of
from sem2text.drs.structure import Condition, relates_variables


def list_sentences(draft: Draft) -> None:
    """Flatten segmented boxes. The top's segments are sentences, whatever they share.

    Their nesting means nothing: "after" may take all the rest of the document as its clause.
    """
    drs = draft.drs()
    listed = {segment for box in drs.boxes.values() for segment in box.segments}
    for root, box in drs.walk():
        if box.segments and root not in listed:
            _flatten(draft, root, FULL_STOP if root == drs.top else CONTINUATION)
    draft.inline({own[0] for own in draft.segments.values() if len(own) == 1})


def defer_descriptions(draft: Draft, pointer: str) -> None:
    """Move a noun that its sentence never uses to the first that does, as a presupposition.

    Boxer puts "the Iraqi capital" into the sentence where "Iraqi" first stood.
    """
    drs = draft.drs()
    first_use: dict[str, tuple[str, str]] = {}
    for sentence in drs.boxes[drs.top].segments:
        for label, box in drs.walk(sentence):
            for c in filter(relates_variables, box.conditions):
                for variable in c.arguments[c.name == COMPOUND :]:
                    first_use.setdefault(variable, (sentence, label))
    for sentence in drs.boxes[drs.top].segments:
        rows = draft.rows[sentence]
        nouns = {c.arguments[0] for c, _ in rows if kind_of(c) == "n" and c.pointer == sentence}
        idle = {v for v in nouns if first_use.get(v, (sentence,))[0] != sentence}
        draft.rows[sentence] = [row for row in rows if idle.isdisjoint(row[0].arguments[:1])]
        for c, origin in rows:
            if not idle.isdisjoint(c.arguments[:1]):
                home = first_use[c.arguments[0]][1]
                draft.rows[home].append((c._replace(pointer=pointer or home), origin))
                draft.declare(c.arguments[0], pointer or home)


def _flatten(draft: Draft, root: str, name: str) -> None:
    frames: list[str] = []
    leaves: list[str] = []
    waiting = [root]
    while waiting:
        label = waiting.pop()
        (frames if draft.segments[label] else leaves).append(label)
        waiting += reversed(draft.segments[label])
    first, last = ({leaf: leaf for leaf in leaves} for _ in range(2))
    for frame in reversed(frames):
        first[frame], last[frame] = first[draft.segments[frame][0]], last[draft.segments[frame][-1]]
    rows = [row for frame in frames for row in draft.rows[frame]]
    if any(c.boxes or sum(term in first for term in c.arguments) != 2 for c, _ in rows):
        return  # it does more than relate its segments
    place = {leaf: k for k, leaf in enumerate(leaves)}
    clauses, origins = set(), {}
    for c, origin in sorted(rows, key=lambda row: (row[0].name, place[last[row[0].arguments[0]]])):
        main, clause = last[c.arguments[0]], first[c.arguments[1]]
        origins[clause] = origin
        if c.name != CONTINUATION and place[main] < place[clause] and clause not in clauses:
            clauses.add(clause)
            draft.rows[main] += [(new, origin) for new in _subordinated(draft, c, main, clause)]
    for frame in frames[1:]:
        del draft.rows[frame], draft.segments[frame]
    draft.segments[root] = tuple(leaf for leaf in leaves if leaf not in clauses)
    links = (Condition(root, name, pair) for pair in pairwise(draft.segments[root]))
    draft.rows[root] = [(c, origins.get(c.arguments[1], root)) for c in links]


def _subordinated(draft: Draft, relation: Condition, main: str, clause: str) -> list[Condition]:
    """The clause as a proposition, with its connective as a preposition of the main verb."""
    own = [c for c, _ in draft.rows[main] if c.pointer == main]
    tensed = {c.variables[0] for c in own if c.name == TENSE and c.variables}
    draft.declare(proposition := draft.new_variable("p"), main)
    head = tensed.pop() if len(tensed) == 1 else main
    return [
        Condition(main, relation.name.lower(), (head, proposition), spans=relation.spans),
        Condition(main, "PRP", (proposition,), (clause,)),
    ]
