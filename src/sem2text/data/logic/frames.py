"""Verbs and adjectives with their roles and arguments, from gold sentences of one plain clause."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sem2text.data.swaps.clauses import FUTURE, PAST, PRESENT
from sem2text.data.swaps.pairs import PREPOSITIONS, UNMARKED_PLURALS, lemma_of
from sem2text.drs.structure import CONCEPT, DRS, NOW, constant_text, is_variable, part_of_speech
from sem2text.lang import lexicon
from sem2text.lang.english import learn_articles
from sem2text.lang.tokens import word_set
from sem2text.parquet import Row

PERSON, MALE, FEMALE, THING = "person.n.01", "male.n.02", "female.n.02", "entity.n.01"

_SHORT = re.compile(r"[A-Z][\w']*(?: [\w']+){1,9}\.")
_PREPOSITION = f"(?:({'|'.join(sorted(PREPOSITIONS))}) )?"
_WOMAN = re.compile(
    ".*(woman|girl|lady|mother|mom|sister|wife|daughter|aunt|niece|girlfriend|queen|nun|widow|bride"
    "|maid|lesbian|[cdrt]ess)"
)
_PEOPLE = word_set("man woman boy girl lady child kid guy baby")
_NEEDS_THE = word_set("very own same first last next only whole entire other wrong right")


class Noun(NamedTuple):
    """A common noun, a name or a pronoun."""

    concept: str
    word: str  # in the singular, or a pronoun as a subject
    value: tuple[str, ...] = ()  # a role and its constant, such as Name and Tom
    role: str = ""  # the concept that is said in its place, such as teacher.n.01
    adjective: str = ""
    determiner: str = ""
    is_plural: bool = False

    @property
    def is_pronoun(self) -> bool:
        return self in PRONOUNS

    @property
    def is_common(self) -> bool:
        return not (self.value or self.is_pronoun)

    @property
    def is_person(self) -> bool:
        return self.concept in (PERSON, MALE, FEMALE) or self.word in _PEOPLE

    @property
    def is_bare(self) -> bool:
        """Whether it stands as `tea` does, or the `bed` of `to bed`."""
        return self.is_common and not (self.determiner or self.is_plural)

    @property
    def pronoun(self) -> "Noun":
        if self.is_pronoun or not self.is_person:
            return self if self.is_pronoun else IT
        return SHE if self.concept == FEMALE or _WOMAN.fullmatch(self.word) else HE


ME, YOU = Noun(PERSON, "I", ("EQU", "speaker")), Noun(PERSON, "you", ("EQU", "hearer"))
HE, SHE, IT = Noun(MALE, "he"), Noun(FEMALE, "she"), Noun(THING, "it")
PRONOUNS = {ME: "me", YOU: "you", HE: "him", SHE: "her", IT: "it"}  # each with its object's form


class Argument(NamedTuple):
    role: str
    noun: Noun
    preposition: str = ""


class Frame(NamedTuple):
    concept: str
    subject: Argument
    objects: tuple[Argument, ...] = ()
    aspect: str = ""  # `state` if it was seen in the simple present, `activity` in the progressive

    @property
    def verb(self) -> str:
        return words_of(self.concept) if part_of_speech(self.concept) == "v" else "be"


def words_of(concept: str) -> str:
    return re.sub("[_~]", " ", lemma_of(concept))


def inflected(verb: str, inflection: str) -> str:
    head, *particles = verb.split()
    return " ".join([lexicon.standard_lexicon().spell(head, inflection), *particles])


def plural(noun: str) -> str:
    return "people" if noun == "person" else lexicon.standard_lexicon().spell(noun, lexicon.PLURAL)


class Stock:
    """The frames of some rows, and their nouns by kind. Lists keep the draws repeatable."""

    def __init__(self, rows: Iterable[Row]) -> None:
        short = [row for row in rows if _SHORT.fullmatch(row["text"].strip())]
        self.articles = learn_articles(row["text"] for row in short)
        found = (_Clause(DRS.from_json(row["drs"]), row["text"].strip()).frame() for row in short)
        self.frames = list(dict.fromkeys(filter(None, found)))
        self.by_concept: dict[str, list[Frame]] = defaultdict(list)
        self._fillers: dict[tuple[str, str], list[Noun]] = defaultdict(list)
        self._slots: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for frame in self.frames:
            self.by_concept[frame.concept].append(frame)
            for role, noun, _ in (frame.subject, *frame.objects):
                self._fillers[frame.concept, role].append(noun)
                if frame.verb not in ("be", "have"):  # anything goes with these
                    self._slots[noun.word].append((frame.concept, role))
        self.concepts = list(self.by_concept)
        nouns = list(dict.fromkeys(noun for row in self._fillers.values() for noun in row))
        self._counted = {n.role or n.concept for n in nouns if n.determiner == "a" or n.is_plural}
        self._kinds: dict[str, list[Noun]] = defaultdict(list)
        for noun in nouns:
            self._kinds[self._kind(noun)].append(noun)
        self.names, self.people = self._kinds["personal name"], self._kinds["person"]

    def is_countable(self, noun: Noun) -> bool:
        return noun.is_common and not noun.is_bare and (noun.role or noun.concept) in self._counted

    def like(self, noun: Noun) -> list[Noun]:
        """Other nouns of its kind: if there are any, those that filled the same role of a word."""
        kind = self._kind(noun)
        near = (other for slot in self._slots[noun.word] for other in self._fillers[slot])
        return [n for n in near if n.word != noun.word and self._kind(n) == kind] or [
            n for n in self._kinds[kind] if n.word != noun.word
        ]

    def _kind(self, noun: Noun) -> str:
        if noun.is_pronoun:
            return "pronoun"
        if noun.value:
            return "personal name" if noun.is_person else noun.concept
        if self.is_countable(noun):
            return "person" if noun.is_person else "thing"
        return f"uncounted {noun.determiner}"


class _Clause:
    """Reads a text against its DRS. It has a frame only if each accounts for all of the other."""

    def __init__(self, drs: DRS, text: str) -> None:
        text = re.sub("'ll", " will", re.sub("'[smr]e?", " is", text.replace("'ve", " have")))
        self._rest = re.sub(r"\b(am|are)\b", "is", text[:-1]) + " "
        self._conditions = drs.conditions()
        self._concepts: dict[str, str] = {}
        self._roles: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._described: dict[str, str] = {}  # a noun's adjective
        for c in self._conditions:
            if c.name == CONCEPT:
                self._concepts[c.arguments[0]] = constant_text(c.arguments[1])
            elif len(c.arguments) == 2:
                self._roles[c.arguments[0]].append((c.name, c.arguments[1]))
        for variable, roles in self._roles.items():
            if [name for name, _ in roles] == ["AttributeOf"]:
                self._described[roles[0][1]] = variable
        self._unread = set(self._concepts)

    def frame(self) -> Frame | None:
        heads = [(v, t) for v, roles in self._roles.items() for name, t in roles if name == "Time"]
        if len(heads) != 1 or any(c.boxes for c in self._conditions):
            return None
        head, time = heads[0]
        concept = self._concepts.get(head, "")
        tenses = [t for t in (PAST, PRESENT, FUTURE) if self._roles[time] == [(t, NOW)]]
        if not tenses or part_of_speech(concept) not in ("v", "a"):
            return None
        self._unread -= {head, time}
        roles = [role for role in self._roles[head] if role[0] != "Time"]
        subject = self._argument(roles, is_subject=True)
        if not subject or (aspect := self._predicate(concept, tenses[0])) is None:
            return None
        objects = []
        while argument := self._argument(roles, is_subject=False):
            objects.append(argument)
        # `We met` and `We gathered` have no singular.
        if roles or self._rest or self._unread or subject.noun.is_plural or subject.noun.is_bare:
            return None
        frame = Frame(concept, subject, tuple(objects), aspect)
        return frame if objects or not concept.startswith("be.") else None

    def _take(self, words: str) -> str:
        """Read these words if they come next, and return them as the text has them."""
        if not self._rest.lower().startswith(words.lower() + " "):
            return ""
        taken, self._rest = self._rest[: len(words)], self._rest[len(words) + 1 :]
        return taken

    def _predicate(self, concept: str, tense: str) -> str | None:
        """Read the verb group, and return the aspect that it shows."""
        word = words_of(concept)
        if part_of_speech(concept) == "a" or word == "be":
            is_read = any(map(self._take, ("is", "was", "were", "will be")))
            return "state" if is_read and (word == "be" or self._take(word) == word) else None
        third, past, participle, gerund = (inflected(word, form) for form in lexicon.OF_VERBS)
        forms = {
            PAST: {past: "", f"has {participle}": "", f"have {participle}": ""},
            PRESENT: {third: "state", word: "state", f"is {gerund}": "activity"},
            FUTURE: {f"will {word}": ""},
        }
        return next((aspect for form, aspect in forms[tense].items() if self._take(form)), None)

    def _argument(self, roles: list[tuple[str, str]], *, is_subject: bool) -> Argument | None:
        """Read the next phrase, and take its role out of the list."""
        rest = self._rest
        for role, variable in roles:
            opening = re.match(f"{_PREPOSITION}(?:(an?|the|this|that) )?", rest, re.IGNORECASE)
            preposition, determiner = opening.groups("") if opening else ("", "")
            self._rest = rest[opening.end() if opening else 0 :]
            determiner = "a" if determiner.lower() in ("a", "an") else determiner and "the"
            noun = self._noun(variable, determiner, is_subject=is_subject)
            if noun and not (is_subject and preposition):
                roles.remove((role, variable))
                own = (value for _, value in self._roles[variable])
                self._unread -= {variable, self._described.get(variable, ""), *own}
                return Argument(role, noun, preposition)
        self._rest = rest
        return None

    def _noun(self, variable: str, determiner: str, *, is_subject: bool) -> Noun | None:
        concept, roles = self._concepts.get(variable, ""), self._roles[variable]
        if part_of_speech(concept) != "n" or len(roles) > 1:
            return None
        name, term = roles[0] if roles else ("", "")
        adjective = self._concepts.get(self._described.get(variable, ""), "")
        value = (name, constant_text(term)) if name and not is_variable(term) else ()
        if not (determiner or adjective) and (value or not roles):
            for pronoun, as_object in PRONOUNS.items():
                if (pronoun.concept, pronoun.value) == (concept, value):
                    return (
                        pronoun if self._take(pronoun.word if is_subject else as_object) else None
                    )
            if name == "Name" and value and self._take(value[1]) == value[1]:
                return Noun(concept, value[1], value) if value[1][:1].isupper() else None
        role = self._concepts.get(term, "") if name == "Role" and not self._roles[term] else ""
        word = words_of(role or concept)
        if (roles and not role) or word.endswith(("s", *UNMARKED_PLURALS)) or not word:
            return None
        quality = words_of(adjective)
        if quality in _NEEDS_THE or (quality and self._take(quality) != quality):
            return None
        noun = Noun(concept, word, (), role, adjective, determiner)
        if written := self._take(word):  # it may have capitals, as a language has
            return noun._replace(word=written) if noun not in PRONOUNS else None
        return noun._replace(is_plural=True) if self._take(plural(word)) == plural(word) else None
