"""Rules for who does what, and for tense, agreement and the forms of words."""

from collections.abc import Iterator

from sem2text.lang.lexicon import INFLECTIONS, OF_VERBS, PARTICIPLE, PLURAL, THIRD
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks import Fault
from sem2text.realizer.checks.readings import (
    AUXILIARIES,
    BASE,
    PREDICATE,
    PRESENT,
    TENSE_OF,
    Reading,
    extended,
)
from sem2text.realizer.checks.selected import PREPOSITIONS
from sem2text.realizer.drs import operators as op
from sem2text.realizer.drs.checks.analysis import BE, PERSONAL, Meaning, Text
from sem2text.realizer.drs.source import (
    ACTOR,
    COUNTRY,
)
from sem2text.realizer.forms import NATIONALITY, Form

_TENSES = {"tense:TPR now": "past", "tense:EQU now": "pres", "tense:TSU now": "fut"}
_TENSE_NAMES = {"past": "past", "pres": "present", "fut": "future"}
_DETERMINERS = word_set("a an the another other")
_MODAL_VERBS = word_set("can ca could may might must should would let need")
_COLLECTIVES = word_set("people police cattle staff crew clergy personnel media data percent")
_COPULAS = BE | word_set(
    "ai get gets got getting become becomes became feel feels felt look looks looked seem seems "
    "seemed remain remains remained stay stays stayed fell go goes went gone turned grew"
)
_ENDINGS = {"v": ("s", "ed", "ing"), "n": ("s",)}


def check_roles(drs: Meaning, text: Text) -> Iterator[Fault]:
    """Who acts stands before an active verb, and after the `by` of a passive one."""
    for verb in (i for i in drs.clauses if i in text.places and drs.nodes[i].word_class == "v"):
        roles, place = dict(drs.roles[verb]), text.places[verb]
        actor = next(
            (i for role, i in roles.items() if ACTOR + role in drs.nodes[verb].features), 0
        )
        said = {i: _argument_place(drs, text, i) for role, i in roles.items() if role != "Time"}
        at = said.pop(actor, None)
        others = [other for other in said.values() if other is not None]
        if at is None or not others or actor in drs.clauses:
            continue
        name, is_passive = drs.name(actor), all(r.passive for r in _readings(drs, text, verb))
        # As in `chased by`, `died of`, and a quotation's `said Bo`.
        may_follow = "Proposition" in roles or not PREPOSITIONS.isdisjoint(text.texts[place:at])
        if min(others) < place < at and not may_follow:
            yield Fault("roles", f"{name} is not the subject of {drs.name(verb)}")
        elif at < place and is_passive and len(drs.clauses) == 1 and max(others) > place:
            has_agent = text.at(place + 1) == "by"
            if has_agent or text.words[place + 1].node in said:
                yield Fault("roles", f"{name} is said as the object of {drs.name(verb)}")


def _argument_place(drs: Meaning, text: Text, node: int) -> int | None:
    """Where a referent is said: by its own word, or by a quantifier's or a part's."""
    parts = (
        i for role, i in drs.roles[node] if role in (op.EVERY, op.NO, "Sub", "SubOf", "PartOf")
    )
    return next((text.places[i] for i in (node, *parts) if i in text.places), None)


def _readings(drs: Meaning, text: Text, head: int) -> tuple[Reading, ...]:
    """The ways to understand a predicate with the auxiliaries since the predicate before it."""
    node, place = drs.nodes[head], text.places[head]
    word = text.texts[place]
    if node.word_class != "v":
        forms = [PREDICATE]
    else:
        found = drs.lexicon.inflections_of(node.stem.lower(), word, OF_VERBS)
        forms = [*found, *[BASE, PRESENT] * (word == node.stem.lower())]
    readings = tuple(map(Reading, forms or [PARTICIPLE, *TENSE_OF]))
    for k in range(place - 1, -1, -1):
        if text.words[k].node in drs.clauses:
            break
        if text.texts[k] in AUXILIARIES and not drs.nodes[text.words[k].node or 0].stem:
            longer = extended(readings, text.texts[k])
            is_possessive = text.texts[k] == "'s" and text.at(k - 1) not in PERSONAL
            readings = longer + readings if is_possessive else longer or readings
    return readings


def check_tense(drs: Meaning, text: Text) -> Iterator[Fault]:
    """Only a lone clause is tested: among several, one may well be an infinitive."""
    if len(drs.clauses) != 1 or any(name in op.MODALS for name in drs.operators.values()):
        return
    [head] = drs.clauses
    node = drs.nodes[head]
    is_attribute = head in text.places and text.at(text.places[head] - 1) in _DETERMINERS
    if is_attribute and "sense:v.00" in node.features:  # a tree has no tense, and is a sentence
        yield Fault("tense", f"{node.stem} is not said as a verb")
    tenses = [_TENSES[feature] for feature in node.features if feature in _TENSES]
    is_idiom = not {"going", "used", "would", "'d", "let", "to"}.isdisjoint(text.texts)
    if len(tenses) != 1 or head not in text.places or node.stem in ("", "be") or is_idiom:
        return
    if node.word_class != "v" and not BE.isdisjoint(text.texts[text.places[head] :]):
        return  # as in `How high is it?`
    if node.word_class == "n" and BE.isdisjoint(text.texts):
        return  # as in `It rained`, where the PMB has a noun
    readings = _readings(drs, text, head)
    # The PMB's present perfect is mostly a past.
    said = {TENSE_OF[r.form] for r in readings if r.is_finite}
    said |= {"past" for r in readings if r.perfect and r.is_finite}
    is_command = tenses != ["past"] and any(reading.form == BASE for reading in readings)
    if tenses[0] not in said and not (is_command and text.places[head] < 4):
        yield Fault("tense", f"the {_TENSE_NAMES[tenses[0]]} tense of {node.stem} is not said")


def check_agreement(drs: Meaning, text: Text) -> Iterator[Fault]:
    """A verb in the present agrees with a subject that stands right before it."""
    for verb in (i for i in drs.clauses if i in text.places and drs.nodes[i].word_class == "v"):
        place, node = text.places[verb], drs.nodes[verb]
        noun = text.words[place - 1].node if place else None
        is_finite = "tense:EQU now" in node.features or drs.clauses == [verb]
        if noun is None or not is_finite or all(i != noun for _, i in drs.roles[verb]):
            continue
        subject, stem = drs.nodes[noun], node.stem.lower()
        has_auxiliary = not (AUXILIARIES | _MODAL_VERBS).isdisjoint(text.texts[:place])
        if subject.word_class != "n" or "subject" not in subject.features or has_auxiliary:
            continue
        singular, said = subject.stem.lower(), text.texts[place - 1]
        plurals = drs.lexicon.spellings(singular, PLURAL)
        if singular in plurals or singular.endswith("s") or singular in _COLLECTIVES:
            continue
        forms = drs.lexicon.inflections_of(stem, text.texts[place], OF_VERBS)
        is_bare = text.texts[place] == stem and not forms
        if (said == singular and is_bare) or (said in plurals and forms == [THIRD]):
            yield Fault("agreement", f"{text.texts[place]!r} does not agree with {said!r}")


def check_copulas(drs: Meaning, text: Text) -> Iterator[Fault]:
    """An adjective that is the predicate of a clause or of a modal needs a verb."""
    modals = {i for i, name in drs.operators.items() if name in op.MODALS}
    modals |= {i for i in drs.operators if drs.box.get(i) in modals}
    modals -= {drs.box.get(i) for i in drs.clauses}
    for i, place in text.places.items():
        node = drs.nodes[i]
        is_predicate = i in drs.clauses or (drs.box.get(i) in modals and i in drs.heads)
        if node.word_class != "a" or not is_predicate or text.at(0) in ("how", "what"):
            continue
        verbs = [k for j, k in text.places.items() if drs.nodes[j].word_class == "v" and k < place]
        may_be_complement = verbs and text.at(place - 1) not in ("or", "and", "not", "n't")
        if not may_be_complement and _COPULAS.isdisjoint(text.texts[max(verbs, default=0) :]):
            yield Fault("auxiliary", f"{node.stem} has no form of 'be'")


def check_inflections(drs: Meaning, text: Text) -> Iterator[Fault]:
    """An ending that the network learned as an edit must be one that the lexicon has."""
    for i, place in text.places.items():
        stem, word = drs.nodes[i].stem.lower(), text.texts[place]
        endings = _ENDINGS.get(drs.nodes[i].word_class)
        is_edit = endings and word.endswith(endings) and word.startswith(stem[:-1]) and word != stem
        if (
            is_edit
            and stem.isalpha()
            and not any(word in drs.lexicon.spellings(stem, form) for form in INFLECTIONS)
        ):
            yield Fault("inflection", f"{word!r} is no form of {stem}")


def check_nationalities(drs: Meaning, text: Text) -> Iterator[Fault]:
    for head, roles in drs.roles.items():
        for role, country in roles:
            node, place = drs.nodes[country], text.places.get(country)
            if node.word_class != COUNTRY or place is None:
                continue
            name, adjective = node.stem.lower(), Form(reading=NATIONALITY).spell(node.stem)
            if name == adjective.lower():
                continue
            is_attribute = role == "Source" and text.places.get(head) == place + 1
            is_argument = drs.nodes[head].word_class == "v" and drs.nodes[head].stem != "be"
            if text.texts[place] == name and " " not in name and is_attribute:
                yield Fault("inflection", f"{node.stem} stands where {adjective} should")
            elif text.texts[place] == adjective.lower() and is_argument:
                yield Fault("inflection", f"{adjective} stands where {node.stem} should")
