"""A formula as a DRS, in the way of each corpus."""

from collections.abc import Mapping
from itertools import count

from sem2text.drs.reading import read_item
from sem2text.drs.structure import DRS, split_sense
from sem2text.scoring.pairs.formulas import (
    NECESSARILY,
    NOT,
    OR,
    POSSIBLY,
    Compound,
    Entity,
    Event,
    Formula,
    apply,
    events_of,
)
from sem2text.scoring.pairs.spelling import PAST
from sem2text.scoring.pairs.tense import FUTURE

PMB_2, PMB_3, PMB_4, PMB_5 = PMB = ("PMB 2", "PMB 3", "PMB 4", "PMB 5")  # clauses, then SBN
GMB_TREE = "GMB tree"  # only for one verb whose arguments are nouns

_NAMES = {  # in PMB 2, and later
    NOT: ("NOT", "NEGATION"),
    POSSIBLY: ("POS", "POSSIBILITY"),
    NECESSARILY: ("NEC", "NECESSITY"),
}

_Terms = Mapping[Entity, str]  # for the entities that a box can refer to


def drs_of(formula: Formula, dialect: str) -> DRS:
    if dialect == GMB_TREE:
        text = _tree(*events_of(formula))
    else:
        writer = _Writer(dialect)
        writer.statement(formula, "b1", {})
        text = "\n".join(writer.clauses)
    item = read_item(text, str(formula))
    assert item.drs, item.error
    return item.drs


def _tree(event: Event) -> str:
    conditions = [f"{event.lemma}( E1 )"]
    for k, (role, noun) in enumerate(zip(event.roles, event.arguments, strict=True), 1):
        conditions += [f"{noun.lemma}( X{k} )", f"{role.upper()}( E1 X{k} )"]
        if noun.is_other:
            other = f"X{len(event.roles) + 1}"
            conditions += [f"{noun.lemma}( {other} )", f"NOT( DRS( EQ( X{k} {other} ) ) )"]
    return f"DRS( {' '.join(conditions)} )"


def _is_bound(entity: Entity, formula: Formula) -> bool:
    parts = formula.parts if isinstance(formula, Compound) else ()
    return any(part == entity or _is_bound(entity, part) for part in parts)


class _Writer:
    """Writes clauses, which can also hold all that SBN does."""

    def __init__(self, dialect: str) -> None:
        self.clauses: list[str] = []
        self._dialect = dialect
        self._is_sbn = dialect in (PMB_4, PMB_5)
        self._numbers = count(2)

    def statement(self, formula: Formula, box: str, terms: _Terms) -> None:
        """Write it with its subject outside its operators, if it has only one, and that is free."""
        subject, *others = {event.arguments[0] for event in events_of(formula)}
        if not (others or _is_bound(subject, formula)):
            terms = self._with(subject, box, terms)
        self._write(formula, box, terms)

    def _write(self, formula: Formula, box: str, terms: _Terms) -> None:
        match formula:
            case Event():
                self._event(formula, box, terms)
            case Compound("some", (Entity() as noun, part)):
                self._write(part, box, self._with(noun, box, terms))
            case Compound("every", (Entity() as noun, part)):
                if self._is_sbn:
                    restriction = self._open(box, "NEGATION")
                    scope = self._open(restriction, "NEGATION")
                else:
                    restriction, scope = self._implication(box)
                self._write(part, scope, self._with(noun, restriction, terms))
            case Compound("if", (condition, result)):
                if self._is_sbn:
                    first, second = box, self._open(box, "CONSEQUENCE")
                else:
                    first, second = self._implication(box)
                self.statement(condition, first, terms)
                self.statement(result, second, terms)
            case Compound("tag question", (part,)):
                self._write(apply(OR, part, apply(NOT, part)), box, terms)
            case Compound("or", (Event() as one, Event() as other)) if (
                self._dialect == PMB_5 and one.concept == other.concept
            ):
                self._either_entity(one, other, box, terms)
            case Compound("or", parts):
                is_tag = isinstance(parts[1], Compound)
                for part, inner in zip(parts, self._disjunction(box, is_tag), strict=True):
                    self._write(part, inner, terms)
            case Compound("and", parts):
                for part in parts:
                    self._write(part, box, terms)
            case Compound(operator, (part,)):
                self._write(part, self._open(box, _NAMES[operator][self._dialect != PMB_2]), terms)

    def _either_entity(self, one: Event, other: Event, box: str, terms: _Terms) -> None:
        """One event, with an argument that equals either of two."""
        place = int(one.arguments[0] == other.arguments[0])
        variable = self._concept(box, "entity.n.01")
        self._event(one, box, {**terms, one.arguments[place]: variable})
        for event, inner in zip((one, other), self._disjunction(box), strict=True):
            self._add(inner, "EQU", self._entity(event.arguments[place], inner), variable)

    def _implication(self, box: str) -> tuple[str, str]:
        if self._dialect == PMB_2:
            return self._open_two(box, "IMP")
        condition = self._open(box, "CONDITION")
        return condition, self._open(condition, "CONSEQUENCE")

    def _disjunction(self, box: str, is_tag: bool = False) -> tuple[str, str]:
        if self._dialect == PMB_5 or (is_tag and self._is_sbn):
            outer = self._open(box, "NEGATION")
            return self._open(outer, "NEGATION"), self._open(outer, "NEGATION")
        if self._dialect == PMB_2 or is_tag:
            return self._open_two(box, "DIS")
        first = self._open(box, "ALTERNATION")
        return first, self._open(first if self._dialect == PMB_4 else box, "ALTERNATION")

    def _event(self, event: Event, box: str, terms: _Terms) -> None:
        variable = self._concept(box, event.concept, "e" if event.is_verb else "s")
        for role, entity in zip(event.roles, event.arguments, strict=True):
            self._add(box, role, variable, terms.get(entity) or self._entity(entity, box))
        if not event.tense:
            return
        home = "b1" if self._dialect == PMB_2 else box
        time = self._concept(home, "time.n.08", "t")
        self._add(box, "Time", variable, time)
        if event.tense == FUTURE and not self._is_sbn:
            self._add(home, "TPR", '"now"', time)
        else:
            self._add(home, {PAST: "TPR", FUTURE: "TSU"}.get(event.tense, "EQU"), time, '"now"')
        for place, (role, value) in enumerate(event.time):
            if self._dialect == PMB_5:  # each field has a referent
                last, time = time, self._concept(box, "time.n.08", "t")
                self._add(box, *(("EQU", last) if place else ("Time", variable)), time)
            self._add(home, role, time, f'"{value}"')

    def _with(self, entity: Entity, box: str, terms: _Terms) -> _Terms:
        return terms if entity in terms else {**terms, entity: self._entity(entity, box)}

    def _entity(self, entity: Entity, box: str) -> str:
        if not self._is_sbn:
            if entity.participant:
                return f'"{entity.participant}"'
            if entity.name or entity.lemma in ("male", "female"):
                box, user = self._new("b"), box
                if self._dialect == PMB_3:
                    self._add(box, "PRESUPPOSITION", user)
        variable = self._concept(box, "person.n.01" if entity.is_role else entity.concept)
        if entity.is_role:
            self._add(box, "Role", variable, self._concept(box, entity.concept))
        if entity.name:
            name = entity.name if self._is_sbn else entity.name.lower()
            self._add(box, "Name", variable, f'"{name}"')
        if entity.participant:
            self._add(box, "EQU", variable, f'"{entity.participant}"')
        if entity.is_other:
            other = self._entity(entity._replace(is_other=False), box)
            if self._is_sbn:
                self._add(box, "NEQ", variable, other)
            else:  # as the GMB has it
                self._add(self._open(box, "NOT"), "EQU", variable, other)
        return variable

    def _concept(self, box: str, concept: str, sort: str = "x") -> str:
        variable, (lemma, sense) = self._new(sort), split_sense(concept)
        self._add(box, "REF", variable)
        self._add(box, lemma, f'"{sense}"', variable)
        return variable

    def _open(self, box: str, operator: str) -> str:
        self._add(box, operator, inner := self._new("b"))
        return inner

    def _open_two(self, box: str, operator: str) -> tuple[str, str]:
        self._add(box, operator, first := self._new("b"), second := self._new("b"))
        return first, second

    def _new(self, sort: str) -> str:
        return f"{sort}{next(self._numbers)}"

    def _add(self, *fields: str) -> None:
        self.clauses.append(" ".join(fields))
