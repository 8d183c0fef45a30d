"""Verbs, adjectives, adverbs and tense, and the operators that take scope over them.

As in release 4 of the PMB, an operator's box holds all that comes after it.
"""

import re

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.nouns import ENTITY, TIME
from sem2text.data.reduction.sentence import Concept, Constant, Item, Rank, Sentence, UnfitError
from sem2text.lang.tokens import Word

RELATIONS = ("p", "loc_nonsp", "unspec_manner", "of_p")
DEGREES = {"more_comp": "more", "superl": "most", "comp_equal": "as", "_more_x_comp": "more"}


def _clause_heads(sentence: Sentence) -> set[Item]:
    """The predicates of clauses, as opposed to modifiers."""
    heads = {sentence.top.head} | {item.head for item in sentence.items if item.tense}
    for item in sentence.items:
        if item.inner and item.kind != "c":
            heads |= {a.head for role, a in item.arguments.items() if item.embeds(role)}
    return heads


def add_predicates(sentence: Sentence) -> None:
    heads = _clause_heads(sentence)
    for item in sentence.waiting("v"):
        if item.inner is None:
            _add_verb(sentence, item)
    for item in sentence.waiting("_un-_a_neg"):  # the adjective's span takes in the prefix
        if item.argument("ARG1").kind == "a" and item.arguments["ARG1"].start == item.start:
            sentence.done.add(item)
    for item in sentence.waiting("a", "x"):
        is_adverb = item.kind == "a" or item.sense in ("deg", "comp")
        if is_adverb and item.predicate not in (*lexicon.OPERATORS, *DEGREES):
            _add_quality(sentence, item, item in heads)
    for item in sentence.waiting(*RELATIONS):
        if item in heads:
            # The copula has no node, and stands before the preposition unless that is fronted.
            free = [w for w in sentence.free_words() if w.text in (*lexicon.FINITE, "be", "been")]
            if not free:
                raise UnfitError("no clause")
            copula = ([w for w in free if w.start < item.start] or free[:1])[-1]
            sentence.referents[item] = sentence.draft.concept(
                "be.v.03", copula.start, spans=sentence.say(((copula.start, copula.end),))
            )


def _add_verb(sentence: Sentence, item: Item) -> None:
    lemma = item.lemma.replace("+", "_")
    if lemma[0] != item.surface[:1].lower() and lemma not in ("be", "go", "eat", "have"):
        raise UnfitError("a word is not spelled as its lemma")
    concept = sentence.introduce(
        item, lexicon.SPECIAL_CONCEPTS.get(item.predicate, f"{lemma}.v.01")
    )
    if item.predicate == "_be_v_id" and item.argument("ARG2").quantifier == "_a_q":
        concept.name = "be.v.01"
    particle = item.sense.partition("-")[0]
    if particle in lexicon.PARTICLES:
        prepositions = {other.start for other in sentence.items if other.kind == "p"}
        for word in sentence.free_words(item.end):
            if word.text == particle and word.start not in prepositions:
                concept.name = f"{lemma}_{particle}.v.01"
                concept.spans += sentence.say(((word.start, word.end),))
                break


def _add_quality(sentence: Sentence, item: Item, is_head: bool) -> None:
    """Add an adjective or adverb. The ERG gives both one lemma, and the PMB does not."""
    is_graded = any(modifier.kind in DEGREES for modifier in item.modifiers)
    lemma = item.lemma.replace("+", "_") if is_graded else item.surface.lower().replace(" ", "_")
    if item.sense == "neg" or not re.fullmatch("[a-z_-]+", lemma):
        raise UnfitError("a word is not spelled as its lemma")
    is_adjective = item.kind == "a" and (is_head or item.argument("ARG1").is_entity)
    sentence.introduce(item, f"{lemma}.{'a' if is_adjective else 'r'}.01")


def add_tenses(sentence: Sentence) -> None:
    """Add each clause's time: at the finite auxiliary, as in SBN, or else after the verb."""
    for item in sentence.items:
        if item in sentence.referents and not item.is_entity and item.inner is None:
            wrappers = _wrappers(item)
            if item.tense or wrappers or item.properties.get("SF") == "comm":
                _add_tense(sentence, item, wrappers)
    for item in sentence.waiting(*lexicon.TENSE_VERBS):
        sentence.settle(item)


def _wrappers(head: Item) -> list[Item]:
    """The negations, modals and adverbs over a predicate, from the inside out."""
    chain = [head]
    for item in chain:
        chain += [u for _, u in item.users if u.inner is item and u not in chain]
    return [item for item in chain[1:] if item.kind in ("neg", "v", "a")]


def _add_tense(sentence: Sentence, item: Item, wrappers: list[Item]) -> None:
    concept = sentence.referents[item]
    modals = [wrapper for wrapper in wrappers if wrapper.kind == "v"]
    start = min([concept.place[0], *(modal.start for modal in modals)])
    auxiliary = _finite_auxiliary(sentence, item, start)
    sentence.fronts[item] = min(start, auxiliary.start) if auxiliary else start
    comparison = _comparison(item, wrappers)
    if not comparison:
        return
    if auxiliary:
        span = (auxiliary.start, auxiliary.end)
        time = sentence.draft.concept(TIME, auxiliary.start, spans=(span,))
    else:
        time = sentence.draft.concept(TIME, start, Rank.BEFORE if modals else Rank.AFTER)
    concept.add("Time", time.add(comparison, Constant("now")))
    sentence.times[item] = time


def _comparison(item: Item, wrappers: list[Item]) -> str:
    """How the clause's time compares with now. A modal or an order usually has no time."""
    clause = [item, *wrappers]
    tense = next((part.tense for part in reversed(clause) if part.tense), "")
    is_perfect = any(part.properties.get("PERF") == "+" for part in clause)
    for wrapper in wrappers:
        if wrapper.predicate in lexicon.TENSE_VERBS:
            return "TPR" if is_perfect else lexicon.TENSE_VERBS[wrapper.predicate]
    if is_perfect and tense != "fut":
        return "TPR"
    if any(w.sense == "modal" or (w.kind == "v" and tense == "pres") for w in wrappers):
        return ""
    if item.properties.get("SF") == "comm":
        return "EQU" if any(wrapper.kind == "neg" for wrapper in wrappers) else ""
    return lexicon.TENSES.get(tense, "")


def _finite_auxiliary(sentence: Sentence, item: Item, start: int) -> Word | None:
    # A relative clause has no auxiliary before its noun.
    nouns = [a for role, a in item.arguments.items() if item.posts[role] == "EQ" and a.is_entity]
    after = max((noun.end for noun in nouns if noun.end < start), default=0)
    infinitives = {w.end + 1 for w in sentence.words if w.text == "to"}
    free = [
        word
        for word in sentence.free_words(after)
        if word.text in lexicon.FINITE and word.start not in infinitives
    ]
    own = [word for word in free if word.start < start]
    if not own and item.kind == "a" and item.tense:  # as in "How old is he?"
        own = free[:1]
    sentence.say(tuple((word.start, word.end) for word in own))
    return own[0] if own else None


def is_finite(clause: Item) -> bool:
    return any(item.tense or item.sense == "modal" for item in clause.chain)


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
        place = (start, Rank.OPERATOR, -len(item.chain))
        sentence.draft.operator(lexicon.OPERATORS[item.predicate], place, spans)


def _check_scope(sentence: Sentence, head: Item) -> None:
    """Refuse an operator in the subject, whose box would take in the main verb."""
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
        sentence.draft.operator(name, (start, Rank.CLAUSE, 0), sentence.settle(item))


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
            sentence.draft.operator("NEGATION", (start, Rank.OPERATOR, 0), sentence.settle(item))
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
    """Add `NEGATION noun NEGATION verb`, for which an object moves before its verb."""
    front, concept = _front(sentence, noun), sentence.referent(noun)
    concepts = [step for step in sentence.draft.steps if isinstance(step, Concept)]
    if item.lemma == "all" and noun.kind == "n":
        member = sentence.draft.concept(ENTITY, item.start, Rank.BEFORE)
        for step in concepts:
            if step.name.endswith((".v.01", ".v.02", ".v.03")):
                step.roles = [(role, member if v is concept else v) for role, v in step.roles]
        concepts.append(member.add("PartOf", concept))
    start = min(item.start, front)
    sentence.draft.operator("NEGATION", (start, Rank.RESTRICTOR, -1), sentence.settle(item))
    if front < item.start:
        phrase = [step for step in concepts if item.start <= step.place[0] <= noun.start]
        for number, step in enumerate(sorted(phrase, key=lambda step: step.place)):
            step.place = (front, Rank.RESTRICTOR, number)
    sentence.draft.operator("NEGATION", (front, Rank.OPERATOR, -len(sentence.items)))
