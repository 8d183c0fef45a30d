"""A concept for each word that has a meaning, and one for each whole name, date and number."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.sentence import WORD, Concept, Item, Sentence
from sem2text.lang import wordnet
from sem2text.lang.english import MONTHS, WEEKDAYS, readings
from sem2text.lang.lexicon import INFLECTIONS, standard_lexicon

PERSON, ENTITY, TIME, QUANTITY = "person.n.01", "entity.n.01", "time.n.08", "quantity.n.01"

# By their first three letters, which are all that the ERG's constants have.
_CALENDAR = {month[:3].lower(): str(k) for k, month in enumerate(MONTHS, 1)}
_CALENDAR |= {day[:3].lower(): day.lower() for day in WEEKDAYS}
_GOING_TO = "_going+to_v_qmodal"
_NAMES = ("named", "named_n", "holiday")
_NUMERALS = ("card", "times", "plus", "fraction", "year_range", "basic_numbered_hour")
_GENDERS = {"m": "male.n.02", "f": "female.n.02", "n": ENTITY}
_GAP_IN_NAME, _GAP_IN_DATE = re.compile(r"\.? |-| & "), re.compile(r"[.,]? (?:the |of )?")


def add_concepts(sentence: Sentence) -> None:
    items = sentence.items
    for run in _runs(sentence, [i for i in items if i.kind in lexicon.DATES], _GAP_IN_DATE):
        date = sentence.add(TIME, run[0])
        for item in run:
            value = _CALENDAR.get(item.constant[:3].lower()) or item.constant or item.surface
            item.concept = date.add(lexicon.DATES[item.kind], value, sentence.say(item.spans))
    for run in _runs(sentence, list(filter(_is_in_name, items)), _GAP_IN_NAME):
        _add_name(sentence, run)
    for first, head in pairwise(item for item in items if item.lemma):
        _add_compound(sentence, first, head)
    # Of the nodes that share a word, as those of `today` and `more` do, one speaks for all.
    speakers: dict[object, Concept] = {}
    for item in sorted(items, key=lambda item: not item.lemma):
        if item.concept:
            continue
        is_spoken_for = item.kind in ("time_n", "place_n") or item.lemma.endswith("-")
        if is_spoken_for and item.spans in speakers:
            item.concept = speakers[item.spans]
        elif not item.lemma.endswith("-") and (concept := _concept(sentence, item)):
            item.concept = speakers[item.spans] = concept
    _add_tenses(sentence)


def _runs(sentence: Sentence, items: list[Item], gap: re.Pattern[str]) -> Iterator[list[Item]]:
    """Group neighbours. A title or an occupation ends its group."""
    run: list[Item] = []
    for item in items:
        if run and (is_title(run[-1]) or not gap.fullmatch(sentence.text, run[-1].end, item.start)):
            yield run
            run = []
        run.append(item)
    yield from [run] * bool(run)


def is_title(item: Item) -> bool:
    return item.word in lexicon.TITLES or (item.kind == "n" and _is_role(item.lemma))


def _is_role(noun: str) -> bool:
    return noun not in lexicon.NO_ROLES and wordnet.is_person(_spelled(noun, "n"))


def _is_in_name(item: Item) -> bool:
    is_capital = item.kind in ("n", "a") and item.start > 0 and item.surface[:1].isupper()
    return is_capital or (item.kind in _NAMES and item.surface != item.word)


def _add_name(sentence: Sentence, run: list[Item]) -> None:
    """Add a name, and guess from its context what it names, which the ERG does not say."""
    head = run[-1]
    if len(run) == 1 and (head.kind == "a" or is_title(head)):
        return
    end = head.end + (head.surface != "I" and sentence.text.startswith((". ", ".,"), head.end))
    spans, name = ((run[0].start, end),), sentence.text[run[0].start : end]
    titles = [u.arguments["ARG2"] for u in head.users if "ARG2" in u.arguments]
    title = next((t.word for t in titles if t.end < head.start and is_title(t)), "")
    governors = {user.lemma or user.kind for user in head.governors()}
    if is_title(head) or head.kind == "a":
        concept = sentence.add(_spelled(name, "a" if head.kind == "a" else "n"), head, spans)
    else:
        is_bare = head.quantifier == "proper_q" and "compound" not in governors
        if title:
            kind = lexicon.TITLES.get(title, PERSON)
        elif wordnet.nationality(name):
            kind = "country.n.02"
        elif head.word in lexicon.COMPANIES:
            kind = "company.n.01"
        elif governors & {"in", "to", "from", "within", "across", "near"}:
            kind = "location.n.01"
        else:
            kind = PERSON if is_bare and not name.isupper() else "organization.n.01"
        concept = sentence.add(kind, head, shift=run[0].start - head.start)
        concept.add("Name", name, sentence.say(spans))
    for item in run:
        item.concept = concept


def _add_compound(sentence: Sentence, first: Item, head: Item) -> None:
    """Join two words that WordNet has as one noun, as the PMB does."""
    is_free = (
        head.kind == "n" and not (first.concept or head.concept) and first.end + 1 == head.start
    )
    is_bare = all(child.kind == "udef_q" for child in first.children)
    if is_free and is_bare and first.kind in ("n", "a") and first in head.phrase():
        name = _spelled(f"{first.word} {head.lemma}", "n")
        if wordnet.classes(name):
            first.concept = head.concept = sentence.add(name, head, ((first.start, head.end),))


def _concept(sentence: Sentence, item: Item) -> Concept | None:
    if item.kind == "pron":
        return _pronoun(sentence, item)
    if item.predicate in lexicon.OPERATORS or item.predicate == _GOING_TO:
        return None
    if name := lexicon.CONCEPTS.get(item.predicate):
        is_asked = item.quantifier == "which_q"
        is_pronoun = is_asked or item.kind in ("person", "thing")
        concept = sentence.add(name, item, item.spans if item.lemma or is_pronoun else ())
        role = "EQU" if item.kind in ("time_n", "reason", "manner") else "Name"
        return concept.add(role, "?", item.spans) if is_asked else concept
    if item.kind in _NUMERALS:
        return _number(sentence, item)
    if item.kind in ("p", "loc_nonsp") and _is_predicate(sentence, item):
        return sentence.add("be.v.03", item, shift=-0.4)
    if item.is_entity and item.joiner() in ("and", "or") and not item.continues_list():
        spans = item.conjunctions()[-1].spans
        return sentence.add(ENTITY, item, spans if item.joiner() == "and" else ())
    is_amount = item.kind in ("much-many_a", "little-few_a") or item.word == "a few"
    if is_amount and item.word in lexicon.AMOUNTS and not item.users:
        return None
    is_degree = item.kind == "x" and item.sense in ("deg", "comp") and item.lemma != "not"
    is_word = is_amount or is_degree or item.kind in ("n", "v", "a", "season", *_NAMES)
    return _word(sentence, item) if is_word and item.spans else None


def _is_predicate(sentence: Sentence, item: Item) -> bool:
    """Whether a prepositional phrase follows `be`, which has no node."""
    embedders = [u for u in item.users if "ARG1" in u.scopal and u.arguments["ARG1"] is item]
    is_verbal = item.tense or any(u.tense for u in embedders)
    return not item.scopal and bool(is_verbal or sentence.text.endswith(" be ", 0, item.start))


def _word(sentence: Sentence, item: Item) -> Concept:
    subject = item.arguments.get("ARG1")
    is_graded = any(user.predicate in lexicon.DEGREES for user in item.users)
    if item.kind in ("n", "v", "season", *_NAMES):
        kind = "v" if item.kind == "v" else "n"
    elif subject and subject.kind in ("time_n", "place_n") and subject.spans == item.spans:
        kind = "n" if item.word.endswith(("day", "morrow")) else "r"
    else:
        is_said_of = item.tense or (subject and subject.is_entity) or item.is_entity
        is_adverb = item.kind == "x" or (item.scopal and item.word.endswith("ly"))
        kind = "a" if is_said_of and not is_adverb else "r"
    is_inflected = kind in "nv" or (is_graded and item.lemma and not item.word.endswith("ly"))
    lemma = _lemma(item.lemma, item.word, item.is_unknown) if is_inflected else item.word
    concept = sentence.add(_spelled(lemma, kind), item, item.spans)
    particle = item.sense.partition("-")[0]
    if kind == "v" and particle in lexicon.PARTICLES:
        taken = {other.start for other in sentence.items if other.lemma}
        for word in WORD.finditer(sentence.text, item.end):
            if word[0] == particle and word.start() not in taken:
                concept.name = _spelled(f"{lemma} {particle}", "v")
                concept.spans += sentence.say((word.span(),))
                break
    is_modifier = any(user.kind == "compound" for user in item.governors())
    if kind == "n" and not is_modifier and _is_role(lemma):
        return sentence.add(PERSON, item, shift=-0.1).add("Role", concept)
    return concept


@lru_cache(maxsize=65536)
def _lemma(lemma: str, word: str, is_unknown: bool) -> str:
    """The lemma with any prefix, if the word is a form of that, or else the word."""
    lemma = re.sub("[+ ]", " ", lemma.lower())
    guesses = [lemma, word[: max(word.find(lemma[:3]), 0)] + lemma]
    if is_unknown:  # the grammar has not stemmed it
        stem = re.sub("e?s$|ed$|ing$", "", word)
        guesses = [stem + "e", stem, stem[:-1], stem[:-1] + "y"]
        guesses.sort(key=lambda guess: not any(wordnet.classes(_spelled(guess, k)) for k in "nv"))
    forms_of = standard_lexicon().inflections_of
    if lemma == "be" or (lemma == word and not is_unknown):
        return lemma
    return next((g for g in guesses if g and forms_of(g, word, INFLECTIONS)), word)


def _spelled(lemma: str, kind: str) -> str:
    return f"{lemma.lower().replace(' ', '_')}.{kind}.01"


def _pronoun(sentence: Sentence, item: Item) -> Concept:
    person, number = item.properties.get("PERS"), item.properties.get("NUM")
    spans = () if item.properties.get("PT") == "zero" else item.spans
    name = _GENDERS.get(item.properties.get("GEND", ""), PERSON)
    concept = sentence.add(name, item, spans, -0.2)
    if person in ("1", "2"):
        role = "Sub" if (person, number) == ("1", "pl") else "EQU"
        return concept.add(role, "speaker" if person == "1" else "hearer", spans)
    for noun in sentence.items:  # the antecedent is the first subject that agrees
        is_subject = any(u.kind == "v" and u.arguments.get("ARG1") is noun for u in noun.users)
        if noun.start < item.start and noun.concept and is_subject:
            agrees = (noun.properties.get("PERS"), noun.properties.get("NUM")) == ("3", number)
            is_person = noun.concept.name in (PERSON, name)
            if agrees and (number == "pl" or is_person == (name != ENTITY)):
                return concept.add("ANA", noun.concept)
    return concept


def _number(sentence: Sentence, item: Item) -> Concept | None:
    """A numeral by its value or, where no reading of that gives its words, by these."""
    is_part = any(
        user.kind in ("times", "plus") and user.arguments.get("ARG1") is not item
        for user in item.users
    )
    parts = [item]
    for part in parts:
        if part.kind in ("times", "plus"):
            parts += [
                p for role, p in part.arguments.items() if role > "ARG1" and p in part.children
            ]
    start, end = min(p.start for p in parts), max(p.end for p in parts)
    words = sentence.text[start:end].strip()
    if is_part or words.lower() in ("", "a", "an"):
        return None
    digits = (part.constant.replace(",", "") for part in parts)
    values = [float(k) for k in digits if re.fullmatch(r"[0-9]{1,13}(\.[0-9]+)?", k)]
    total = values[0] * values[-1] if item.kind == "times" and values else sum(values)
    value = f"{total:.0f}"
    value = value if words.lower() in readings(value).values() else words
    spans = sentence.say(((start, end),))
    return sentence.add(QUANTITY, item, spans).add("EQU", value, spans)


def _add_tenses(sentence: Sentence) -> None:
    """Add each clause's time: at the finite auxiliary, as in SBN, or else after the verb."""
    clauses: dict[Concept, list[Item]] = {}
    for item in sentence.items:
        if (item.tense and item.properties.get("SF") != "comm") or item.predicate == _GOING_TO:
            for head in item.heads():
                clauses.setdefault(head, []).append(item)
    taken = {item.end for item in sentence.items if item.concept or item.kind == "def_explicit_q"}
    words = WORD.finditer(sentence.text)
    free = [w.start() for w in words if w[0].lower() in lexicon.FINITE and w.end() not in taken]
    for head, parts in clauses.items():
        futures = [part for part in parts if part.predicate == _GOING_TO]
        tense = "TSU" if futures else parts[0].tense
        if tense == "EQU" and any(part.properties.get("PERF") == "+" for part in parts):
            tense = "TPR"
        elif tense == "EQU" and any("modal" in part.sense for part in parts):
            continue
        before = [part.start for part in futures] + [k for k in free if k < head.place]
        free = [k for k in free if k >= head.place]
        time = sentence.add(TIME, head.owner).add(tense, "now")
        time.place = min(before, default=head.place + 0.2)
        head.add("Time", time)
        for part in futures:
            sentence.say(part.spans)


def add_unsaid_words(sentence: Sentence) -> None:
    """Make a modifier of each word that is left, or a generator would learn to invent it."""
    for match in WORD.finditer(sentence.text):
        word, (start, end) = match[0].lower(), match.span()
        is_relative = word in ("who", "which") and sentence.text.endswith(", ", 0, start)
        if is_relative and not sentence.said[start]:
            _add_relative_pronoun(sentence, start, end)
        if sentence.said[start] or word in lexicon.SILENT:
            continue
        item = min(sentence.items, key=lambda i: (abs(i.start - start), abs(i.end - end)))
        is_own = item.start == start and item.lemma
        host = sentence.host(item.arguments.get("ARG2", item) if item.kind == "c" else item)
        spans = item.spans if is_own and not item.concept else ((start, end),)
        word = sentence.text[slice(*spans[0])]
        if not host.spans and host.owner.spans == spans:  # an abstract noun, as for `most`
            host.name, host.spans = _spelled(word, "n"), sentence.say(spans)
        elif ".n." in host.name:
            sentence.add(_spelled(word, "a"), host.owner, spans).add("AttributeOf", host)
        else:
            host.add("Manner", sentence.add(_spelled(word, "r"), host.owner, spans))


def _add_relative_pronoun(sentence: Sentence, start: int, end: int) -> None:
    """After a comma it has a referent, which takes over the first role that reaches back."""
    for verb in sorted(sentence.concepts, key=lambda concept: concept.place):
        for k, (role, noun, _) in enumerate(verb.roles if verb.place > end else ()):
            if isinstance(noun, Concept) and noun.place < start and role not in ("ANA", "Time"):
                pronoun = sentence.add(ENTITY, noun.owner, ((start, end),)).add("EQU", noun)
                verb.roles[k] = role, pronoun, ()
                return
