"""Negation, modals, quantifiers and connectives as box operators.

As in release 4 of the PMB, an operator's box holds all that comes after it.
"""

from sem2text.data.reducing import lexicon
from sem2text.data.reducing.draft import BEFORE, CLAUSE, OPERATOR, RESTRICTOR, Concept, Constant
from sem2text.data.reducing.nouns import ENTITY
from sem2text.data.reducing.sentence import Item, Sentence, UnfitError


def _chain(item: Item) -> list[Item]:
    chain = [item]
    while (inner := chain[-1].inner) and inner not in chain:
        chain.append(inner)
    return chain


def is_finite(clause: Item) -> bool:
    return any(item.tense or item.sense == "modal" for item in _chain(clause))


def clause_start(clause: Item, embedder: Item) -> int:
    """The first character of all that hangs on the clause other than through its embedder."""
    reached, seen = [clause], {clause, embedder}
    for item in reached:
        linked = {a for role, a in item.arguments.items() if role != "MOD"}
        linked |= {user for role, user in item.users if role != "MOD"}
        reached += linked - seen
        seen |= linked
    return min(item.start for item in reached)


def add_operators(sentence: Sentence) -> None:
    for item in sentence.waiting(*lexicon.OPERATORS):
        head = item.argument("ARG1").head
        if head.is_entity or head not in sentence.referents:
            raise UnfitError("an argument has no counterpart")
        start = min(item.start, sentence.fronts.get(head, head.start))
        _check_scope(sentence, head)
        if item.kind == "neg":
            sentence.done.add(item)
            words = [w for w in sentence.words if item.start <= w.start < item.end]
            spans = sentence.say(
                tuple((w.start, w.end) for w in words if w.text in ("not", "n't", "cannot"))
            )
        else:
            spans = sentence.settle(item)
        place = (start, OPERATOR, -len(_chain(item)))
        sentence.draft.operator(lexicon.OPERATORS[item.predicate], place, spans)


def _check_scope(sentence: Sentence, head: Item) -> None:
    """An operator in the subject would take in the main verb."""
    top = sentence.top
    if head.start < top.head.start and top.predicate not in lexicon.CONNECTIVES:
        raise UnfitError("a scope that word order cannot give")


def add_connectives(sentence: Sentence) -> None:
    for item in sentence.waiting(*lexicon.CLAUSE_ROLES):
        first, second = (sentence.referent(item.argument(role)) for role in ("ARG1", "ARG2"))
        role = lexicon.CLAUSE_ROLES[item.predicate]
        host, value = (first, second) if role == "Goal" else (second, first)
        host.add(role, value)
        sentence.done.add(item)
        if item.surface.lower() in ("when", "while", "in order to"):
            sentence.say(item.spans)
    for item in sentence.waiting(*lexicon.CONNECTIVES):
        main, other = item.argument("ARG1"), item.argument("ARG2")
        is_fronted = other.head.start < main.head.start
        name = lexicon.CONNECTIVES[item.predicate][is_fronted]
        is_clause = all(
            part.head.kind == "v" or part.head in sentence.fronts for part in (main, other)
        )
        if item.is_entity or not name or not is_clause:
            raise UnfitError("a word with no counterpart")
        start = clause_start(main, item) if is_fronted else item.start
        if is_fronted and start <= other.head.start:
            raise UnfitError("a scope that word order cannot give")
        sentence.draft.operator(name, (start, CLAUSE, 0), sentence.settle(item))


def add_quantifiers(sentence: Sentence) -> None:
    for item in sentence.items:
        if "RSTR" not in item.arguments or item in sentence.done:
            continue
        noun = item.arguments["RSTR"]
        if item.predicate in lexicon.DETERMINERS or item.predicate == "which_q":
            sentence.done.add(item)
            if item.kind == "q":
                sentence.say(item.spans)
        elif item.predicate == "_which_q":
            sentence.referent(noun).add("Name", Constant("?", sentence.settle(item)))
        elif item.predicate == "_no_q":
            start = min(item.start, _front(sentence, noun))
            sentence.draft.operator("NEGATION", (start, OPERATOR, 0), sentence.settle(item))
        elif item.predicate in lexicon.UNIVERSALS:
            _add_universal(sentence, item, noun)


def _front(sentence: Sentence, noun: Item) -> int:
    """Where the verbs start of the clause that has the noun as an argument."""
    for role, user in noun.users:
        if role != "RSTR" and user.posts[role] != "EQ":
            is_phrase = user.kind in ("p", "loc_nonsp") and user not in sentence.fronts
            head = user.argument("ARG1") if is_phrase else user
            if head in sentence.fronts or head.kind == "v":
                _check_scope(sentence, head)
                return sentence.fronts.get(head, head.start)
    raise UnfitError("a scope that word order cannot give")


def _add_universal(sentence: Sentence, item: Item, noun: Item) -> None:
    """`NEGATION noun NEGATION verb`, for which an object moves before its verb."""
    front, concept = _front(sentence, noun), sentence.referent(noun)
    concepts = [step for step in sentence.draft.steps if isinstance(step, Concept)]
    if item.lemma == "all" and noun.kind == "n":
        member = sentence.draft.concept(ENTITY, item.start, BEFORE)
        for step in concepts:
            if step.name.endswith((".v.01", ".v.02", ".v.03")):
                step.roles = [(role, member if v is concept else v) for role, v in step.roles]
        concepts.append(member.add("PartOf", concept))
    start = min(item.start, front)
    sentence.draft.operator("NEGATION", (start, RESTRICTOR, -1), sentence.settle(item))
    if front < item.start:
        phrase = [step for step in concepts if item.start <= step.place[0] <= noun.start]
        for number, step in enumerate(sorted(phrase, key=lambda step: step.place)):
            step.place = (front, RESTRICTOR, number)
    sentence.draft.operator("NEGATION", (front, OPERATOR, -len(sentence.items)))
