"""A sentence and its MRS, built together from left to right."""

Span = tuple[int, int]


class Sentence:
    def __init__(self) -> None:
        self.text = ""
        self._variables = 0
        self._unwritten_properties: dict[str, str] = {}
        self._predications: list[str] = []
        self._qeqs: list[str] = []
        self._icons: list[str] = []
        self._header = ""

    def say(self, word: str) -> Span:
        self.text += f" {word}" if self.text else word[0].upper() + word[1:]
        return len(self.text) - len(word), len(self.text)

    def variable(self, sort: str, properties: str = "") -> str:
        name = f"{sort}{self._variables}"
        self._variables += 1
        if properties:
            self._unwritten_properties[name] = f" [ {sort} {properties} ]"
        return name

    def begin(self, properties: str) -> tuple[str, str]:
        """Return the label that the top handle is qeq to, and the main event."""
        label = self.variable("h")
        top = self.outscope(label)
        event = self.variable("e", properties)
        self._header = f"LTOP: {top} INDEX: {self._mention(event)}"
        return label, event

    def add(self, predicate: str, span: Span, label: str, **arguments: str) -> None:
        roles = " ".join(f"{role}: {self._mention(value)}" for role, value in arguments.items())
        self._predications.append(f"[ {predicate}<{span[0]}:{span[1]}> LBL: {label} {roles} ]")

    def outscope(self, label: str) -> str:
        """Return a new handle that is qeq to the label."""
        hole = self.variable("h")
        self._qeqs.append(f"{hole} qeq {label}")
        return hole

    def quantify(self, predicate: str, span: Span, instance: str, restriction: str) -> None:
        label, hole = self.variable("h"), self.outscope(restriction)
        self.add(predicate, span, label, ARG0=instance, RSTR=hole, BODY=self.variable("h"))

    def mark_passive(self, event: str, subject: str) -> None:
        self._icons.append(f"{event} topic {subject}")

    def to_simplemrs(self) -> str:
        relations = ["RELS: <", *self._predications, ">"]
        constraints = ["HCONS: <", *self._qeqs, ">", "ICONS: <", *self._icons, ">"]
        return " ".join(["[", self._header, *relations, *constraints, "]"])

    def _mention(self, value: str) -> str:
        """SimpleMRS gives a variable's properties where it first occurs."""
        return value + self._unwritten_properties.pop(value, "")
