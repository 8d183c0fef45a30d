"""Rules of English that test whether some words say what a DRS states."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from sem2text.lang.lexicon import INFLECTIONS, OF_VERBS, PARTICIPLE, PLURAL, THIRD, Lexicon
from sem2text.lang.tokens import word_set
from sem2text.lang.values import is_number_word, says_value
from sem2text.realizer.checks import Fault, Word
from sem2text.realizer.checks.function_words import ends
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
from sem2text.realizer.drs.source import (
    ACTOR,
    ASKED,
    CLAUSE,
    COUNTRY,
    IMPLIED,
    LIGHT,
    NAME,
    OPERATOR,
    SCOPED,
    VALUES,
    WH,
)
from sem2text.realizer.forms import NATIONALITY, Form
from sem2text.realizer.source import Source
from sem2text.realizer.step_check import StepCheck

_NOT = ("not", "n't")
_NEGATIVES = frozenset(op.WORDS[op.NOT]) - {"without", "non"}
# Without a node to call for them, these change what a sentence claims.
_ADDED = word_set(
    "never yet again anymore always every each everyone everybody everything or can ca could may "
    "might must should ought only almost nearly"
)
_PLAIN = AUXILIARIES | PREPOSITIONS | word_set("a an the that this who which it there and 's")
_NOUNS = ("n", NAME, COUNTRY, "DayOfWeek", "Unit")
_PERSONAL = word_set("i you he she it we they there")
_TENSES = {"tense:TPR now": "past", "tense:EQU now": "pres", "tense:TSU now": "fut"}
_TENSE_NAMES = {"past": "past", "pres": "present", "fut": "future"}
_BE = word_set("am 'm is 's are 're was were be been being")
_MODAL_VERBS = word_set("can ca could may might must should would let need")
_COLLECTIVES = word_set("people police cattle staff crew clergy personnel media data percent")
_COPULAS = _BE | word_set(
    "ai get gets got getting become becomes became feel feels felt look looks looked seem seems "
    "seemed remain remains remained stay stays stayed fell go goes went gone turned grew"
)
_ENDINGS = {"v": ("s", "ed", "ing"), "n": ("s",)}
_GENDERS = {"borne:male.n.02": "he", "borne:female.n.02": "she"}
_ANIMATE = frozenset({"wordnet:file:noun.person", "wordnet:file:noun.animal"})
_TAG_WORDS = 4  # at most, between the comma and the question mark


class DrsChecker:
    """Tests a text against a source with operators. A word's node is a position in that source."""

    def __init__(self, source: Source, lexicon: Lexicon) -> None:
        self.nodes, self.lexicon = source.nodes, lexicon
        self.roles: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
        self.box: dict[int, int] = {}
        self.heads = {other for _, other, label in source.links if label.startswith(">head")}
        for node, other, label in source.links:
            name = label[1:].rstrip("+-1")  # the stored order marks its links
            if label[0] == ">" and name in ("holds", "head", "in"):
                self.box[other] = node
            elif label[0] == ">":
                self.roles[node].append((name, other))
        self.operators = {
            i: node.predicate for i, node in enumerate(self.nodes) if node.word_class == OPERATOR
        }
        self.clauses = self.having(CLAUSE)

    def having(self, feature: str) -> list[int]:
        return [i for i, node in enumerate(self.nodes) if feature in node.features]

    def is_within(self, node: int, box: int) -> bool:
        while node in self.box and self.box[node] != box:
            node = self.box[node]
        return node in self.box

    def bound_by(self, operator: int) -> int | None:
        """The noun or number that an operator stands with."""
        link = self.operators[operator], operator
        return next((node for node, roles in self.roles.items() if link in roles), None)

    def name(self, node: int) -> str:
        return self.nodes[node].stem or self.nodes[node].predicate

    def failed(self, words: Sequence[Word]) -> list[Fault]:
        text = _Text(self, words)
        rules: tuple[_Rule, ...] = (_operators, _loose_words, _values, _roles, _tense, _agreement)
        rules += (_copulas, _inflections, _nationalities, _mood)
        return list(dict.fromkeys(fault for rule in rules for fault in rule(self, text)))

    def is_plain(self, words: Sequence[Word]) -> bool:
        """Whether the words are sound, and the DRS calls for all but the commonest of them."""
        loose = (word.text.lower() for word in words if word.node is None and word.text.isalpha())
        return _PLAIN.issuperset(loose) and not self.failed(words)


def step_check(source: Source, lexicon: Lexicon) -> StepCheck:
    numbers = [None, *range(1, len(source.nodes))]
    return StepCheck(DrsChecker(source, lexicon), source, lexicon, numbers)


class _Text:
    """A *place* is a position among the words. A tag question is kept apart from them."""

    def __init__(self, drs: DrsChecker, words: Sequence[Word]) -> None:
        self.whole = words
        texts = [word.text.lower() for word in words]
        commas = [k for k, text in enumerate(texts) if text == "," and k >= len(texts) - 6]
        end = commas[-1] if commas and op.TAG in drs.operators.values() else len(words)
        self.words, self.texts, self.tag = words[:end], texts[:end], texts[end + 1 :]
        self.places = {w.node: k for k, w in enumerate(self.words) if w.node is not None}
        self.loose = [k for k, word in enumerate(self.words) if word.node is None]

    def at(self, place: int) -> str:
        return self.texts[place] if 0 <= place < len(self.texts) else ""

    def next_of(self, nodes: Sequence[int], place: int) -> int | None:
        """The first of these nodes that is said after a place."""
        later = [(self.places[node], node) for node in nodes if self.places.get(node, -1) > place]
        return min(later)[1] if later else None


_Rule = Callable[[DrsChecker, _Text], Iterator[Fault]]


def _operators(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    for node, name in drs.operators.items():
        if name == op.TAG:
            yield from _tag(drs, text)
        elif node not in text.places or text.texts[text.places[node]] not in op.WORDS[name]:
            yield Fault("polarity" if name in op.NEGATIONS else "scope", f"{name} is not said")
        elif name in op.NEGATIONS:
            yield from _negation(drs, text, node)
        elif not _stands_right(drs, text, node, name):
            yield Fault("scope", f"{text.texts[text.places[node]]!r} is said in the wrong place")


def _negation(drs: DrsChecker, text: _Text, node: int) -> Iterator[Fault]:
    place = text.places[node]
    word, inside = text.texts[place], [i for i in text.places if drs.is_within(i, node)]
    for noun in inside:
        is_open = SCOPED in drs.nodes[noun].features or drs.operators.get(noun) == op.OR
        if is_open and _phrase_start(drs, text, noun) < place:
            yield Fault("scope", f"{drs.name(noun)} is said outside its negation")
    if word == "no":
        nouns = [i for i in text.places if drs.nodes[i].word_class in (*_NOUNS, LIGHT, "a")]
        negated = text.next_of(nouns, place)
        if text.at(place + 1) != "one" and negated is not None and negated not in inside:
            yield Fault("scope", f"'no' negates {drs.name(negated)}, which the DRS does not")
    elif word in _NOT and any(i in drs.clauses for i in inside):
        before = [text.words[k].node for k in range(max(place - 2, 0), place)]
        if text.next_of(drs.clauses, place) not in inside and not {*before} & {*inside}:
            yield Fault("scope", f"{word!r} is said in the wrong clause")
    for inner in (i for i in inside if drs.operators.get(i) == op.OR):
        if (word == "neither") != (text.texts[text.places[inner]] == "nor"):
            yield Fault("polarity", "'neither' and 'nor' go together")


def _phrase_start(drs: DrsChecker, text: _Text, node: int) -> int:
    parts = [node, *(part for role, part in drs.roles[node] if role == "Sub")]
    return min(text.places[part] for part in parts if part in text.places)


def _stands_right(drs: DrsChecker, text: _Text, node: int, name: str) -> bool:
    place, places = text.places[node], text.places
    word = text.texts[place]
    if name in (op.NOT_POS, op.NOT_NEC):
        negation = places.get(drs.box.get(node, 0), place)
        return negation <= place or word in ("can", "ca", "could", "need")
    if name in (op.POS_NOT, op.NEC_NOT):
        inner = (i for i, other in drs.operators.items() if other in op.NEGATIONS)
        held = [i for i in inner if drs.box.get(i) == node]
        return all(places.get(i, place) >= place or drs.operators[i] == op.NO for i in held)
    if name == op.IF:
        then = [i for i, box in drs.box.items() if (box, drs.nodes[i].predicate) == (node, op.THEN)]
        first = text.next_of(drs.clauses, place)
        return first is None or not any(drs.is_within(first, box) for box in then)
    if name == op.OR:
        return _parts_disjuncts(drs, text, node)
    head = drs.bound_by(node)
    if head is None or name not in (op.EVERY, *op.BOUNDS):
        return True
    if name in op.BOUNDS:
        return places.get(head, place + 1) in (place + 1, place + 2)
    return _determines(drs, text, place, head)


def _parts_disjuncts(drs: DrsChecker, text: _Text, node: int) -> bool:
    """Whether `or` stands after one disjunct and before another."""
    place = text.places[node]
    if text.texts[place] == "nor" and "neither" not in text.texts[:place]:
        return False
    sides = [
        text.places[i] < place for role, i in drs.roles[node] if role == "Sub" and i in text.places
    ]
    for part in (i for i, box in drs.box.items() if box == node):
        own = {
            text.places[i] < place
            for i in drs.clauses
            if i in text.places and drs.is_within(i, part)
        }
        if len(own) > 1:
            return False
        sides += own
    return len(sides) < 2 or len(set(sides)) == 2


def _determines(drs: DrsChecker, text: _Text, place: int, head: int) -> bool:
    """Whether `every` or `all` goes with its own noun, and with no other argument."""
    phrase, waiting = {head}, [head]
    while waiting:
        new = {other for _, other in drs.roles[waiting.pop()]} - phrase
        phrase |= new
        waiting += new
    phrase |= {
        i
        for i, roles in drs.roles.items()
        if i not in drs.clauses and any(j in phrase for _, j in roles)
    }
    nouns = [i for i in text.places if drs.nodes[i].word_class in _NOUNS]
    if text.texts[place] not in ("every", "each", "all", "both", "any"):  # it is its own noun
        return head not in nouns
    following = text.next_of([*nouns, *drs.clauses], place)
    if following in phrase:
        return True
    # As in `they all left` and `the cups are all broken`.
    is_floated = text.texts[place] in ("each", "all", "both") and following not in nouns
    said = [text.places[i] for i in phrase if i in text.places and drs.nodes[i].stem]
    return (is_floated or not said) and all(at < place for at in said[:1])


def _tag(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    """A tag repeats the auxiliary with a pronoun, and has the other polarity."""
    words = text.tag[:-1]
    is_shaped = text.tag[-1:] == ["?"] and 1 < len(words) < _TAG_WORDS
    if not (is_shaped and _PERSONAL.intersection(words[1:])):
        yield Fault("question", "the tag question is not said")
        return
    if any(word in _NOT for word in words) == any(word in _NEGATIVES for word in text.texts):
        yield Fault("polarity", "the tag has the polarity of its statement")
    short = {"wo": "will", "'ll": "will", "ca": "can", "'re": "are", "'m": "are", "am": "are"}
    said = {short.get(word, word) for word in text.texts}
    said |= {"is", "has"} if "'s" in said else set()
    is_do = words[0] in ("do", "does", "did") and said.isdisjoint(_BE | {"will", "can"})
    if not is_do and short.get(words[0], words[0]) not in said:
        yield Fault("auxiliary", f"the tag has {words[0]!r}, and its statement has not")
    pronoun = next(word for word in words[1:] if word in _PERSONAL)
    if pronoun not in _pronouns_for_subject(drs, text):
        yield Fault("agreement", f"the tag has {pronoun!r}, which is not the subject")
    elif is_do and words[0] != _form_of_do(drs, pronoun):
        yield Fault("agreement", f"the tag has {words[0]!r} for {_form_of_do(drs, pronoun)!r}")


def _pronouns_for_subject(drs: DrsChecker, text: _Text) -> frozenset[str]:
    if text.at(0) in _PERSONAL:
        return frozenset(text.texts[:1])
    first = min(drs.having("subject"), key=lambda i: text.places.get(i, len(text.texts)), default=0)
    if first not in text.places:
        return _PERSONAL
    node = drs.nodes[first]
    if genders := frozenset(_GENDERS[feature] for feature in node.features if feature in _GENDERS):
        return genders
    if node.word_class != "n" or drs.lexicon.spell(node.stem, PLURAL) == node.stem:
        return _PERSONAL - {"i", "you"}
    is_plural = text.texts[text.places[first]] != node.stem.lower()
    is_animate = not _ANIMATE.isdisjoint(node.features) or "borne" in node.features
    return word_set("they" if is_plural else "he she it they" if is_animate else "it")


def _form_of_do(drs: DrsChecker, pronoun: str) -> str:
    if drs.having("tense:TPR now"):
        return "did"
    return "does" if pronoun in ("he", "she", "it") else "do"


def _loose_words(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    for place, word in enumerate(text.words):
        said, node = text.texts[place], drs.nodes[word.node or 0]
        if node.stem or node.word_class in (OPERATOR, "box"):
            continue
        if said in _NEGATIVES:
            yield Fault("polarity", f"nothing in the DRS calls for {said!r}")
        elif said in _ADDED:
            yield Fault("stray", f"nothing in the DRS calls for {said!r}")
        elif word.node is None and said != "one" and is_number_word(said):
            yield Fault("value", f"nothing in the DRS calls for {said!r}")
        elif said.isalpha() and said != "had" and text.at(place + 1) == said:
            yield Fault("stray", f"{said!r} is doubled")


def _values(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    for i, node in enumerate(drs.nodes):
        if node.word_class not in VALUES:
            continue
        if i not in text.places:
            if not node.kind.endswith(IMPLIED):
                yield Fault("value", f"the value {node.stem} is not said")
            continue
        place = text.places[i]
        after = " ".join(text.texts[k] for k in (place + 1, place + 2) if k in text.loose)
        if not says_value(node.predicate, node.stem, text.texts[place], after):
            yield Fault("value", f"{text.texts[place]!r} does not say {node.stem}")


def _roles(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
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


def _argument_place(drs: DrsChecker, text: _Text, node: int) -> int | None:
    """Where a referent is said: by its own word, or by a quantifier's or a part's."""
    parts = (
        i for role, i in drs.roles[node] if role in (op.EVERY, op.NO, "Sub", "SubOf", "PartOf")
    )
    return next((text.places[i] for i in (node, *parts) if i in text.places), None)


def _readings(drs: DrsChecker, text: _Text, head: int) -> tuple[Reading, ...]:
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
            is_possessive = text.texts[k] == "'s" and text.at(k - 1) not in _PERSONAL
            readings = longer + readings if is_possessive else longer or readings
    return readings


def _tense(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    """Only a lone clause is tested: among several, one may well be an infinitive."""
    if len(drs.clauses) != 1 or any(name in op.MODALS for name in drs.operators.values()):
        return
    [head] = drs.clauses
    node = drs.nodes[head]
    tenses = [_TENSES[feature] for feature in node.features if feature in _TENSES]
    is_idiom = not {"going", "used", "would", "'d", "let", "to"}.isdisjoint(text.texts)
    if len(tenses) != 1 or head not in text.places or node.stem in ("", "be") or is_idiom:
        return
    if node.word_class != "v" and not _BE.isdisjoint(text.texts[text.places[head] :]):
        return  # as in `How high is it?`
    if node.word_class == "n" and _BE.isdisjoint(text.texts):
        return  # as in `It rained`, where the PMB has a noun
    readings = _readings(drs, text, head)
    # The PMB's present perfect is mostly a past.
    said = {TENSE_OF[r.form] for r in readings if r.is_finite}
    said |= {"past" for r in readings if r.perfect and r.is_finite}
    is_command = tenses != ["past"] and any(reading.form == BASE for reading in readings)
    if tenses[0] not in said and not (is_command and text.places[head] < 4):
        yield Fault("tense", f"the {_TENSE_NAMES[tenses[0]]} tense of {node.stem} is not said")


def _agreement(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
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


def _copulas(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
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


def _inflections(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    """An ending that the network learned as an edit must be one that the lexicon has."""
    for i, place in text.places.items():
        stem, word = drs.nodes[i].stem.lower(), text.texts[place]
        endings = _ENDINGS.get(drs.nodes[i].word_class)
        is_edit = endings and word.endswith(endings) and word.startswith(stem[:-1]) and word != stem
        if is_edit and stem.isalpha() and not drs.lexicon.inflections_of(stem, word, INFLECTIONS):
            yield Fault("inflection", f"{word!r} is no form of {stem}")


def _nationalities(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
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


def _mood(drs: DrsChecker, text: _Text) -> Iterator[Fault]:
    traits = drs.nodes[0].features
    is_asked = ASKED in traits or op.TAG in drs.operators.values()
    if drs.clauses:
        yield from ends(text.whole, starts_with_name=False, asks=is_asked)
    if not is_asked and WH not in traits and "?" in text.texts:
        yield Fault("question", "the statement is said as a question")
    opener = drs.nodes[next((word.node or 0 for word in text.whole), 0)]
    has_subject_first = text.at(0) in _PERSONAL | {"the", "a"} or opener.word_class in _NOUNS
    if ASKED in traits and len(drs.clauses) == 1 and has_subject_first:
        yield Fault("question", "the question is said as a statement")
