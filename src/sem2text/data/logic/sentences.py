"""A small grammar that draws one sentence, with one family of wordings for each operator."""

from collections.abc import Callable
from typing import NamedTuple

from sem2text.data.logic.draft import NEGATION, TOP
from sem2text.data.logic.frames import (
    HE,
    IT,
    ME,
    SHE,
    YOU,
    Argument,
    Frame,
    Noun,
    inflected,
    words_of,
)
from sem2text.data.logic.phrases import TIME, NoFitError, Phrase, Phrases
from sem2text.data.swaps.clauses import FUTURE, PAST, PRESENT
from sem2text.drs.structure import DRS, NOW, part_of_speech
from sem2text.lang import lexicon
from sem2text.lang.english import Agreement, finite_form

_CAN, _MUST = "POSSIBILITY", "NECESSITY"
_NOT = (NEGATION,)
# Outer operator first, with the wordings for the present or no tense, the past and the future.
_MODALS = {
    (_CAN,): ("can|can|may|might", "could|may have", "will be able to"),
    (_MUST,): ("must|should|{have} to", "had to", "will have to"),
    (NEGATION, _CAN): ("can't|cannot", "couldn't|could not", "won't be able to"),
    (NEGATION, _MUST): (
        "{do}n't have to|{do}n't have to|{do} not have to|need not",
        "didn't have to|did not have to",
        "won't have to",
    ),
    (_CAN, NEGATION): ("might not|might not|may not", "might not have|may not have", "might not"),
    (_MUST, NEGATION): ("must not|mustn't|should not|shouldn't", "shouldn't have", "must not"),
}
# A verb, the role of its amount, the amount's units, and some subjects.
_MEASURES = [
    ("last.v.01", "Duration", "hour minute day week year", "meeting.n.01 storm.n.01 war.n.01"),
    ("take.v.02", "Value", "hour minute day month", "flight.n.02 repair.n.01 journey.n.01"),
    ("cost.v.01", "Value", "dollar euro", "ticket.n.01 house.n.01 painting.n.01 lamp.n.01"),
    ("weigh.v.01", "Value", "kilogram gram ton", "box.n.01 stone.n.02 parcel.n.01 whale.n.02"),
]
_BORN = Frame("bear.v.02", Argument("Patient", HE))
_TIME_UNITS = "hour|minute|day|week|month|year"


class Plan(NamedTuple):
    """What a clause is to be. The kinds of its subject and object are those of `Phrases.phrase`."""

    frame: Frame
    tense: str
    operators: tuple[str, ...] = ()
    subject: str = ""
    object: str = ""
    adjunct: str = ""  # `date`, or a role and a unit for an amount
    antecedent: str = ""  # of the object `it`


class Sentence(Phrases):
    def write(self) -> tuple[DRS, str] | None:
        """Draw a pair. There is none if the words that were drawn do not go together."""
        weights: dict[Callable[[], str | None], float] = {
            self._quantified_subject: 15,
            self._quantified_object: 20,
            self._nouns_joined: 21,
            self._clauses_joined: 6,
            self._verbs_joined: 5,
            self._predicates_joined: 4,
            self._conditional: 12,
            self._clauses_denied: 4,
            self._tag_question: 8,
            self._modal: 12,
            self._described: 18,
            self._measured: 6,
            self._dated: 7,
            self._plain: 4,
        }
        try:
            stop = self.rng.choices(list(weights), list(weights.values()))[0]()
        except NoFitError:
            return None
        return self.draft.finish(stop or ".")

    def _quantified_subject(self) -> None:
        kind, frame = self.one_of("every|no|no|not every|not every"), self._frame()
        plan = Plan(frame, "" if self.chance(0.06) else self._tense(), subject=kind)
        if self.chance(0.1):
            plan = plan._replace(operators=(_CAN if kind == "no" else self.pick([_CAN, _MUST]),))
            plan = plan._replace(tense="")
        elif frame.objects and self.chance(0.2):
            plan = plan._replace(object="any" if kind == "no" else self.one_of("or|number|other"))
        self._clause(TOP, plan)

    def _quantified_object(self) -> None:
        frame = self._frame(lambda f: bool(f.objects) and f.verb != "be")
        kind = self.one_of("every|every|every|every|no|any")
        if kind != "every" and self.chance(0.3):
            frame = self._frame(lambda f: bool(f.objects) and f.verb == "have")
        plan = Plan(frame, self._tense(), object=kind)
        if kind == "any" or (kind == "every" and self.chance(0.5)):
            plan = plan._replace(operators=_NOT)
        if kind != "no" and self.chance(0.12):
            plan = plan._replace(operators=(*plan.operators, self.pick([_CAN, _MUST])), tense="")
        self._clause(TOP, plan)

    def _nouns_joined(self) -> None:
        kind = self.one_of("or|or|or|neither")
        if self.chance(0.25):
            self._clause(TOP, Plan(self._frame(), self._tense(), subject=kind))
            return
        plan = Plan(self._frame(lambda f: bool(f.objects)), self._tense(), object=kind)
        if kind == "or" and self.chance(0.45):
            plan = plan._replace(operators=_NOT)
        if kind == "or" and self.chance(0.12):
            plan = plan._replace(operators=(*plan.operators, self.pick([_CAN, _MUST])), tense="")
        self._clause(TOP, plan)

    def _clauses_joined(self) -> None:
        size, tense = self.pick([2] * 6 + [3]), self._tense()
        outer, boxes = self.alternatives(TOP, size, is_named=self.chance(0.2))
        self.draft.say("either" if size == 2 and self.chance(0.25) else "")
        for k, box in enumerate(boxes):
            self.join(k, outer, boxes, "or")
            self._clause(box, Plan(self._frame(_is_short), tense, _NOT * self.chance(0.12)))

    def _clauses_denied(self) -> None:
        tense = self._tense()
        for k in range(2):
            self.draft.say("and" * k)
            self._clause(TOP, Plan(self._frame(_is_short), tense, _NOT))

    def _predicates_joined(self) -> None:
        """Write a verb and an adjective of one subject, as alternatives or both denied."""
        tense, is_denied = self._tense(), self.chance(0.5)
        frames = [self._personal_frame(part) for part in self.rng.sample("va", 2)]
        subject = self.noun(TOP, self.mention(self._someone(frames[0].subject.noun)))
        outer, boxes = ([], [TOP, TOP]) if is_denied else self.alternatives(TOP, 2)
        for k, (box, frame) in enumerate(zip(boxes, frames, strict=True)):
            if is_denied:
                self.draft.say("and" * k)
            else:
                self.join(k, outer, boxes, "or")
            self._predicate(subject._replace(scope=box), Plan(frame, tense, _NOT * is_denied))

    def _personal_frame(self, part: str) -> Frame:
        """Draw a short frame of a verb or an adjective whose subject is a person."""

        def fits(frame: Frame) -> bool:
            is_alike = part_of_speech(frame.concept) == part and frame.concept[:3] != "be."
            return is_alike and frame.subject.noun.is_person and _is_short(frame)

        return self._frame(fits)

    def _verbs_joined(self) -> None:
        size, tense, part = self.pick([2] * 5 + [3]), self._tense(), self.one_of("v|v|a")
        frames = [self._personal_frame(part) for _ in range(size)]
        subject = self.noun(TOP, self.mention(self._someone(frames[0].subject.noun)))
        if part == "a" or tense == FUTURE:  # the alternatives share it
            words = "will be" if part == "a" else "will"
            self.draft.say(words if tense == FUTURE else _finite("be", subject.agreement, tense))
        is_denied = size == 2 and self.chance(0.35)
        box = self.draft.box(TOP) if is_denied else TOP
        self.draft.say("neither" * is_denied, box)
        outer, boxes = self.alternatives(box, size, is_named=not is_denied and self.chance(0.25))
        for k, (inner, frame) in enumerate(zip(boxes, frames, strict=True)):
            self.join(k, outer, boxes, "nor" if is_denied else "or")
            self._predicate(subject._replace(scope=inner), Plan(frame, tense), is_shared=True)

    def _conditional(self) -> None:
        draft = self.draft
        encoding = self.one_of("nested|nested|CONDITION|CONSEQUENCE|CONSEQUENCE|PRECONDITION")
        tenses = self.pick([(PRESENT, FUTURE)] * 3 + [(PRESENT, PRESENT)] * 3 + [(PAST, PAST)])
        first, second = (Plan(self._frame(_is_short), t, _NOT * self.chance(0.2)) for t in tenses)
        if second.tense == FUTURE and self.chance(0.2):
            second = second._replace(tense="", operators=self.pick(list(_MODALS)))
        if encoding == "PRECONDITION":
            self._clause(TOP, second)
            draft.say("if", box := draft.box(TOP, encoding))
            self._clause(box, first)
            return
        if encoding == "nested":  # with a negated antecedent it would be a disjunction
            first = first._replace(operators=())
        opener = NEGATION if encoding == "nested" else encoding
        box = TOP if encoding == "CONSEQUENCE" else draft.box(TOP, opener)
        result = draft.box(box, NEGATION if encoding == "nested" else "CONSEQUENCE")
        draft.say("if", box, result)
        if self.chance(0.5):
            self._clause(box, first)
            draft.say(",")
            self._clause(result, second)
        else:
            self._with_pronouns(box, first, result, second)

    def _with_pronouns(self, box: str, first: Plan, result: str, second: Plan) -> None:
        """Write two clauses, of which the second refers to the subject or object of the first."""
        has_it = self.chance(0.5)

        def fits(frame: Frame) -> bool:
            if not frame.subject.noun.is_person or not _is_short(frame):
                return False
            nouns = [argument.noun for argument in frame.objects if " " not in frame.verb]
            is_thing = any(self.stock.is_countable(n) and not n.is_person for n in nouns)
            return not has_it or (is_thing and frame.verb != "be")

        before, after = self._frame(fits), self._frame(fits)
        if has_it:
            thing = before.objects[0].noun._replace(determiner="a", is_plural=False)
            before, after = _with_object(before, thing), _with_object(after, IT)
        someone = self.pick(self.stock.people)._replace(determiner="a", is_plural=False)
        noun = self.pick([someone, someone, someone, self.pick(self.stock.names), YOU, ME])
        self.mentioned |= {noun.word, noun.pronoun.word}
        subject = self.noun(box, noun)
        objects = self._predicate(subject, first._replace(frame=before))
        self.draft.say(",")
        again = self.noun(result, noun.pronoun)
        if not noun.is_pronoun:
            self.draft.relate(again.variable, self.one_of("ANA|ANA|EQU"), subject.variable)
        self._predicate(
            again, second._replace(frame=after, antecedent=objects[0] if has_it else "")
        )

    def _tag_question(self) -> str:
        """Write `P or not P`, whose second half has a pronoun and is said by the tag alone."""
        draft, is_negative = self.draft, self.chance(0.35)
        plan = Plan(self._frame(_is_short), self._tense(), _NOT * is_negative)
        noun = self._someone(plan.frame.subject.noun)
        outer, (box, other) = self.alternatives(TOP, 2)
        subject = self.noun(box, self.mention(noun))
        self._predicate(subject, plan)
        draft.is_silent = True
        denial = other if is_negative else draft.box(other)
        self._predicate(self.noun(denial, noun.pronoun), plan._replace(operators=()))
        draft.is_silent = False
        auxiliary = _auxiliary(plan, subject.agreement)
        tag = auxiliary if is_negative else _contracted(auxiliary).replace("am not", "aren't")
        draft.say(",")
        draft.say(f"{tag} {noun.pronoun.word}", *outer, box, *{other, denial})
        return "?"

    def _modal(self) -> None:
        operators = self.pick([*_MODALS, (NEGATION, _MUST), (NEGATION, _MUST), (_CAN, NEGATION)])
        tense = self.pick(["", "", "", "", PRESENT, PRESENT, PAST, PAST, PAST, FUTURE])
        self._clause(TOP, Plan(self._frame(), tense, operators))

    def _described(self) -> None:
        """Write a clause with a number, `other` or a nationality."""
        kind = self.one_of("number|number|number|other|nationality")
        if self.chance(0.3):
            plan = Plan(self._frame(), "", subject=kind)
        elif kind == "nationality":
            frame = self._frame(lambda f: any(a.noun.is_person for a in f.objects[-1:]))
            plan = Plan(frame, "", object=kind)
        else:
            plan = Plan(self._frame(lambda f: bool(f.objects) and f.verb != "be"), "", object=kind)
        is_negated = kind != "number" and not plan.subject and self.chance(0.15)
        tense = self._plain_tense(plan.frame)
        self._clause(TOP, plan._replace(tense=tense, operators=_NOT * is_negated))

    def _measured(self) -> None:
        verb, role, units, subjects = self.pick(_MEASURES)
        thing = self.pick(subjects.split())
        noun = self.pick([Noun(thing, words_of(thing), determiner="the")] * 4 + [IT])
        frame, unit = Frame(verb, Argument("Theme", noun), aspect="state"), self.pick(units.split())
        if self.chance(0.3):
            frame = self._frame(lambda f: f.aspect == "activity" and not f.objects)
            role, unit = "Duration", self.one_of(_TIME_UNITS)
        self._clause(TOP, Plan(frame, self._plain_tense(frame), adjunct=f"{role} {unit}"))

    def _dated(self) -> None:
        frame = self._frame(lambda f: f.aspect != "state" and _is_short(f))
        plan = Plan(_BORN, PAST) if self.chance(0.2) else Plan(frame, self._plain_tense(frame))
        self._clause(TOP, plan._replace(adjunct="date"))

    def _plain(self) -> None:
        """Write a negation, or an irregular past."""
        if self.chance(0.3):
            frame = self._frame(lambda f: "ed" not in inflected(f.verb, lexicon.PAST)[2:])
            self._clause(TOP, Plan(frame, PAST))
        else:
            self._clause(TOP, Plan(self._frame(), self.pick([PAST, PRESENT, FUTURE]), _NOT))

    def _frame(self, fits: Callable[[Frame], bool] = bool) -> Frame:
        """Draw a frame. Half the time, rare words are as likely as frequent ones."""
        stock, is_even = self.stock, self.chance(0.5)
        for _ in range(200):
            frame = self.pick(
                stock.by_concept[self.pick(stock.concepts)] if is_even else stock.frames
            )
            if fits(frame) and frame.concept not in self.mentioned:
                self.mentioned.add(frame.concept)
                return frame
        raise NoFitError

    def _tense(self) -> str:
        return self.pick([PAST, PAST, PRESENT, PRESENT, PRESENT, FUTURE])

    def _plain_tense(self, frame: Frame) -> str:
        """A tense that needs no progressive, as an event in the present would."""
        return self._tense() if frame.aspect == "state" else self.pick([PAST] * 4 + [FUTURE])

    def _someone(self, noun: Noun) -> Noun:
        """For a person any other, and for a thing the same one, as a definite subject."""
        if noun.is_person:
            people = [self.stock.names] * 3 + [[ME, YOU, HE, SHE]] * 3 + [self.stock.people]
            noun = self.pick(self.pick(people))
        return noun._replace(determiner="the", is_plural=False) if noun.is_common else noun

    def _clause(self, box: str, plan: Plan) -> None:
        noun = self._someone(plan.frame.subject.noun)
        subject = self.phrase(box, noun, plan.subject, is_subject=True)
        self._predicate(subject, plan)
        # A name or a pronoun means the same in any box.
        if not (noun.is_common or plan.subject or plan.object) and self.chance(0.12):
            if box == TOP and plan.operators:
                self.draft.move(subject.variable)
            elif not plan.operators:
                self.draft.move(subject.variable, TOP)

    def _predicate(self, subject: Phrase, plan: Plan, *, is_shared: bool = False) -> list[str]:
        """Write all that follows the subject, and return the variables of the objects."""
        draft, frame = self.draft, plan.frame
        is_equation = frame.verb == "be" and any(not a.preposition for a in frame.objects)
        if is_equation and plan.subject and subject.agreement == "plural":
            raise NoFitError  # `all dogs are a pet`
        boxes = [subject.scope]
        for operator in plan.operators:
            boxes.append(draft.box(boxes[-1], operator))
        auxiliary, verb = self._verb_group(plan, subject.agreement)
        event, time = draft.variable(frame.concept), draft.variable(TIME)
        draft.say("" if is_shared else auxiliary, *boxes[1:])
        draft.say(verb, event)
        roles, box = [(frame.subject.role, subject.variable)], boxes[-1]
        for k, (role, noun, preposition) in enumerate(frame.objects, 1):
            kind = plan.object if k == len(frame.objects) else ""
            if kind and noun.is_bare and preposition:
                raise NoFitError  # `to bed`
            draft.say(preposition)
            variable, box, _ = self.phrase(box, noun, kind, is_subject=False)
            if plan.antecedent:
                draft.relate(variable, "ANA", plan.antecedent)
            roles.append((role, variable))
        draft.referent(box, frame.concept, variable=event)
        for role, variable in roles:
            draft.relate(event, role, variable)
        if plan.tense:  # the PMB has it where the auxiliary or the verb stands
            home = self.pick([box] * 6 + [boxes[-1]] * 2 + [boxes[0]])
            draft.relate(draft.referent(home, TIME, variable=time), plan.tense, NOW)
            draft.relate(event, "Time", time)
        if plan.adjunct == "date":
            self.date(box, event, time, is_past=plan.tense == PAST)
        elif plan.adjunct:
            role, unit = plan.adjunct.split()
            draft.say("for" if frame.aspect == "activity" else "")
            amount = self.counted(box, Noun(f"{unit}.n.01", unit), is_unit=True)
            draft.relate(event, role, amount.variable)
        return [variable for _, variable in roles[1:]]

    def _verb_group(self, plan: Plan, agreement: Agreement) -> tuple[str, str]:
        """The words before the predicate's own, which say its operators, and then its own."""
        frame, tense = plan.frame, plan.tense
        if frame == _BORN:
            return _finite("be", agreement, tense), "born"
        verb, auxiliary = frame.verb, ""
        if plan.operators in _MODALS:
            wordings = _MODALS[plan.operators][{PAST: 1, FUTURE: 2}.get(tense, 0)]
            forms = {name: _finite(name, agreement, PRESENT) for name in ("do", "have")}
            auxiliary = self.one_of(wordings).format(**forms)
            if plan.subject == "no":  # `no dog may` leaves the scope open
                auxiliary = "can"
            elif verb == "be" and auxiliary in ("can", "will be able to"):
                auxiliary = "may"
            if auxiliary.endswith(" have"):
                verb = inflected(verb, lexicon.PARTICIPLE)
        elif plan.operators:
            auxiliary = _auxiliary(plan, agreement)
            auxiliary = _contracted(auxiliary) if self.chance(0.75) else f"{auxiliary} not"
            verb = "" if verb == "be" and tense != FUTURE else verb
        elif tense == FUTURE:
            auxiliary = "will"
        else:
            verb = _finite(verb, agreement, tense)
        if part_of_speech(frame.concept) == "a":
            return f"{auxiliary} {verb}".strip(), words_of(frame.concept)
        return auxiliary, verb


def _is_short(frame: Frame) -> bool:
    return len(frame.objects) < 2


def _with_object(frame: Frame, noun: Noun) -> Frame:
    return frame._replace(objects=(frame.objects[0]._replace(noun=noun),))


def _finite(verb: str, agreement: Agreement, tense: str) -> str:
    if verb in ("be", "have", "do"):
        return finite_form(verb, agreement, is_past=tense == PAST)
    if tense == PAST:
        return inflected(verb, lexicon.PAST)
    return inflected(verb, lexicon.THIRD) if agreement == "third singular" else verb


def _auxiliary(plan: Plan, agreement: Agreement) -> str:
    if plan.tense == FUTURE:
        return "will"
    return _finite("be" if plan.frame.verb == "be" else "do", agreement, plan.tense)


def _contracted(auxiliary: str) -> str:
    return {"will": "won't", "am": "am not"}.get(auxiliary, f"{auxiliary}n't")
