"""What an ERG graph with one verb asks of its text, and whether a text has it.

The judge reads the verb group, its agreement, the question mark, and the heads of the first two
arguments with their number, case and place. It ignores all other words.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sem2text.mrs.graph import Graph, Node
from sem2text.scoring.pairs.spelling import (
    BASE,
    GERUND,
    PARTICIPLE,
    PAST,
    THIRD,
    forms_of,
    plurals_of,
)

TENSES = ("past", "pres", "fut")

_MODALS = ("will", "shall", "can", "could", "might", "must", "should", "would", "'d")
_VERBAL = frozenset({*_MODALS, *forms_of("be"), *forms_of("have"), "do", "does", "did", "not"})
_SPELT_OUT = {
    r"\bwon't": "will not",
    r"\b(is|are|was|were|has|have|had|do|does|did)n't": r"\1 not",  # and no `willn't`
    r"'ll\b": " will",
    r"'m\b": " am",
    r"'re\b": " are",
    r"'ve\b": " have",
}
_CLITICS = {"is": "|'s", "has": "|'s", "had": "|'d"}
# By PERS, NUM and GEND: the subject and the object.
_PRONOUNS = {
    "1sg": ("i", "me"),
    "1pl": ("we", "us"),
    **dict.fromkeys(("2", "2sg", "2pl"), ("you", "you")),
    "3sgm": ("he", "him"),
    "3sgf": ("she", "her"),
    "3sgn": ("it", "it"),
    "3pl": ("they", "them"),
}


class Argument(NamedTuple):
    """The spellings of a head, between bars. They are empty if the judge cannot tell."""

    subject: str = ""
    object: str = ""
    agreement: tuple[str, ...] = ("1sg", "3sg", "other")


class Clause(NamedTuple):
    verb: str
    tense: str
    is_perfect: bool
    is_progressive: bool
    is_negated: bool
    is_question: bool
    is_passive: bool  # if not, the graph leaves the voice open
    first: Argument | None
    second: Argument | None

    def __str__(self) -> str:
        """A text that would pass, in outline."""
        words = (slot.partition("|")[0] or "..." for slot in next(_outlines(self)))
        return f"`{' '.join(words)}{'?' * self.is_question}`"


def lemma_of(node: Node, part_of_speech: str) -> str | None:
    match = re.fullmatch(rf"_([a-z]+)_{part_of_speech}_.+", node.predicate)
    return match[1] if match else None


def arguments_of(graph: Graph, node: int | None) -> dict[str, int]:
    return {edge.role: edge.target for edge in graph.edges if edge.source == node}


def clause_of(graph: Graph) -> Clause | None:
    """None unless the graph is a statement or a yes-no question with one verb, and no modal."""
    if graph.index is None or graph.top is None:
        return None
    node, roles = graph.nodes[graph.index], arguments_of(graph, graph.index)
    verb, values = lemma_of(node, "v"), dict(node.properties)
    is_negated = graph.nodes[graph.top].predicate == "neg"
    head = arguments_of(graph, graph.top).get("ARG1") if is_negated else graph.top
    if not verb or head != graph.index or node.predicate.endswith(("modal", "_there", "cleft")):
        return None
    if values.get("TENSE") not in TENSES or values.get("SF") not in ("prop", "ques"):
        return None
    others = (other for i, other in enumerate(graph.nodes) if i not in (graph.index, graph.top))
    if values.get("MOOD") == "subjunctive" or any(_confuses(other, verb) for other in others):
        return None
    first, second = (
        _argument(graph.nodes[roles[role]])
        if role in roles and graph.nodes[roles[role]].type == "x"
        else None
        for role in ("ARG1", "ARG2")
    )
    marks = [
        (icon.relation, icon.target)
        for icon in graph.icons or ()
        if icon.relation == "topic" or icon.target in roles.values()
    ]
    if marks not in ([], [("topic", roles.get("ARG2"))]) or not (second if marks else first):
        return None
    aspects = (values.get("PERF") == "+", values.get("PROG") == "+")
    is_question = values["SF"] == "ques"
    return Clause(
        verb, values["TENSE"], *aspects, is_negated, is_question, bool(marks), first, second
    )


def _confuses(node: Node, verb: str) -> bool:
    """Whether the node brings another clause, or a word that looks like one of the verb group."""
    words = re.findall("[a-z]+", f"{node.predicate} {node.constant or ''}".lower())
    return dict(node.properties).get("TENSE") in TENSES or any(
        word in _VERBAL or word in forms_of(verb) or word in ("v", "neg", "which") for word in words
    )


def _argument(node: Node) -> Argument:
    values = dict(node.properties)
    person = values.get("PERS", "3") + values.get("NUM", "")
    agreement = {"1sg": ("1sg",), "3sg": ("3sg",), "3": ("3sg", "other")}.get(person, ("other",))
    if node.predicate == "pron" and values.get("PT") == "std":
        return Argument(*_PRONOUNS.get(person + values.get("GEND", ""), ("", "")), agreement)
    head = ""
    if noun := lemma_of(node, "n"):
        spellings = {"sg": [noun], "pl": plurals_of(noun)}
        head = "|".join(spellings.get(values.get("NUM", ""), [noun, *spellings["pl"]]))
    elif node.predicate == "named" and person == "3sg" and (node.constant or "").isalpha():
        head = str(node.constant).lower()
    return Argument(head, head, agreement)


def says(clause: Clause, text: str) -> bool:
    if text.rstrip("\"')").endswith("?") != clause.is_question:
        return False
    text = text.lower()
    for pattern, replacement in _SPELT_OUT.items():
        text = re.sub(pattern, replacement, text)
    line = "".join(f"{word} " for word in re.findall(r"\w+n't|'[sd]\b|\w+", text))
    verbal = "|".join(sorted(_VERBAL | {*forms_of(clause.verb), r"\w+n't"}))
    other = rf"(?!(?:'s )?(?:{verbal}) )\S+"  # a possessive stands before no verb
    gap = f"(?:{other} )*"
    return any(
        re.fullmatch(gap + "".join(f"(?:{slot or other}) {gap}" for slot in outline), line)
        for outline in _outlines(clause)
    )


def _outlines(clause: Clause) -> Iterator[list[str]]:
    """The words that a right text has, in each order that they can have."""
    negation = ["not"] * clause.is_negated
    for is_passive in (True,) if clause.is_passive else (False, True):
        subject, other = clause.first, clause.second
        if is_passive:
            subject, other = other, subject
        if not subject:
            continue
        end = [*["by"] * is_passive, other.object] if other else []
        for finite, *rest in _verb_groups(clause, subject, is_passive):
            is_auxiliary = bool(rest) or clause.verb == "be"
            if is_auxiliary and clause.is_question:
                yield [finite, subject.subject, *negation, *rest, *end]
                yield [finite, *negation, subject.subject, *rest, *end]
            if is_auxiliary or not negation:
                yield [subject.subject, finite, *negation, *rest, *end]


def _verb_groups(clause: Clause, subject: Argument, is_passive: bool) -> Iterator[list[str]]:
    """The verbs, such as `has`, `been`, `seen`. A verb that stands alone may also take `do`."""
    # Each auxiliary, with the form that it asks of the next verb.
    chain = [("will", BASE)] * (clause.tense == "fut") + [("have", PARTICIPLE)] * clause.is_perfect
    chain += [("be", GERUND)] * clause.is_progressive + [("be", PARTICIPLE)] * is_passive
    for auxiliaries in [chain] if chain or clause.verb == "be" else [[], [("do", BASE)]]:
        first, *verbs = [*(verb for verb, _ in auxiliaries), clause.verb]
        finite = (_finite(first, clause.tense, person) for person in subject.agreement)
        rest = (_spellings(verb, form) for verb, (_, form) in zip(verbs, auxiliaries, strict=True))
        yield ["|".join(words + _CLITICS.get(words, "") for words in finite), *rest]


def _finite(verb: str, tense: str, person: str) -> str:
    if tense == "fut":
        return "will|shall"
    if verb == "be":
        present, past = {"1sg": ("am", "was"), "3sg": ("is", "was")}.get(person, ("are", "were"))
        return past if tense == "past" else present
    return _spellings(verb, PAST if tense == "past" else THIRD if person == "3sg" else BASE)


def _spellings(verb: str, form: str) -> str:
    return "|".join(word for word, forms in forms_of(verb).items() if form in forms)
