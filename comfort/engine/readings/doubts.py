"""What a file leaves unclear: questions to ask, and faults to name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from foundation.messages import InputError, Message, _

FAULTS_NAMED = 10
LEAVE_OUT = "-"


@dataclass(frozen=True)
class Question:
    key: str
    text: Message
    choices: Mapping[str, Message]
    details: Sequence[InputError] = ()


class Unclear(InputError):
    """Read the file again with an answer to each question, by its key."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(questions[0].text.template, **questions[0].text.values)  # type: ignore[arg-type]
        self.questions = questions


def as_typed(text: str) -> Message:
    return Message("%(text)s", {"text": text})


@dataclass
class Faults:
    """Counts them all, and keeps the first few."""

    count: int = 0
    named: list[InputError] = field(default_factory=list)

    def add(self, template: str, line: int, count: int = 1, **values: object) -> None:
        self.count += count
        if len(self.named) < FAULTS_NAMED:
            self.named.append(InputError(template, line=int(line), **values))

    def absorb(self, other: "Faults") -> None:
        self.count += other.count
        self.named = (self.named + other.named)[:FAULTS_NAMED]


@dataclass
class Doubts:
    answers: Mapping[str, str]
    open: dict[str, Question] = field(default_factory=dict)

    def ask(
        self,
        key: str,
        text: Message,
        choices: Mapping[str, Message],
        details: Sequence[InputError] = (),
    ) -> str | None:
        """The answer, or None while the question is open."""
        if self.answers.get(key) in choices:
            return self.answers[key]
        self.open.setdefault(key, Question(key, text, choices, details))
        return None

    def insist(self, key: str, text: Message, choices: Mapping[str, Message]) -> str:
        answer = self.ask(key, text, choices)
        self.settle()
        return str(answer)

    def ask_about(self, faults: Faults) -> None:
        if faults.count:
            text = _(
                "Values or rows that cannot be right: %(count)s. Mend the file and upload it "
                "again, or leave them out."
            )
            self.ask(
                "faults",
                Message(text, {"count": faults.count}),
                {LEAVE_OUT: Message(_("Leave them out, and keep the rest"))},
                sorted(faults.named, key=lambda fault: fault.line or 0),
            )

    def settle(self) -> None:
        if self.open:
            raise Unclear(list(self.open.values()))
