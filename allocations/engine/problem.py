"""What a kind of problem declares, and what follows from that for every kind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import ClassVar, NamedTuple

from allocations.engine.model import Chosen, Decision, Found, Goal, Model, Rule, Term, Variable
from allocations.engine.sheets import Column, Json, Sheet, plain_number
from foundation.messages import InputError, Message, _
from foundation.tables.text import excerpt


class Question(NamedTuple):
    name: str
    values: Mapping[str, str]


@dataclass(frozen=True)
class QuestionKind:
    name: str
    wording: str
    fields: Mapping[str, str]
    """Each field, with the sheet that lists its choices. The first is the person who asks."""


class Problem(ABC):
    """A subclass is a frozen dataclass with a field for each setting and each sheet."""

    kind: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    value_label: ClassVar[str]
    changes_label: ClassVar[str]
    maximise: ClassVar[bool] = True
    one_each: ClassVar[bool] = False
    """Every plan has one decision per guest, task or stop, so a move is one change, not two."""
    settings: ClassVar[tuple[Column, ...]] = ()
    sheets: ClassVar[tuple[Sheet, ...]]
    """The first lists the people."""
    questions: ClassVar[tuple[QuestionKind, ...]]
    example: ClassVar[Json]

    @abstractmethod
    def declare(self) -> Model: ...

    @abstractmethod
    def describe(self, decision: Decision) -> Message: ...

    @abstractmethod
    def wish(self, name: str, *names: str) -> Rule:
        """The constraint that a question adds, given its fields in order."""

    def implied(self, chosen: Chosen) -> list[Variable]:
        """The helpers that are 1 in this plan."""
        return []

    def search(self, goal: Goal, deadline: float) -> Found:
        """A kind may know a quicker way than HiGHS. What it finds is checked like any plan."""
        return Found(None, exact=False)

    def gain_bound(self, gains: Mapping[Variable, int]) -> int:
        """No plan gains more. It stands in where HiGHS has no time to prove better."""
        return sum(gain for gain in gains.values() if gain > 0)

    def choices(self, sheet: str, person: str) -> list[str]:
        """What this person may name in a question."""
        return self.listed(sheet)

    def listed(self, sheet: str) -> list[str]:
        return [row[0] for row in getattr(self, sheet)]

    @cached_property
    def names(self) -> list[str]:
        return self.listed(self.sheets[0].name)

    @cached_property
    def model(self) -> Model:
        return self.declare()

    def owner(self, decision: Decision) -> str:
        return decision[0]

    def in_order(self, chosen: Chosen) -> list[Decision]:
        """A whole plan's decisions, as one would read them out."""
        return sorted(chosen)

    def terms(self, chosen: Chosen) -> list[Term]:
        values = self._values(chosen)
        return [term for term in self.model.terms if term.variable in values]

    def shares(self, chosen: Chosen) -> dict[str, Fraction]:
        shares = dict.fromkeys(self.names, Fraction())
        for term in self.terms(chosen):
            shares[term.person] += term.amount
        return shares

    def value(self, chosen: Chosen) -> Fraction:
        return sum((term.amount for term in self.terms(chosen)), Fraction())

    def changes(self, before: Chosen, after: Chosen) -> int:
        return len(before - after if self.one_each else before ^ after)

    def meets(self, chosen: Chosen, rule: Rule) -> bool:
        values = self._values(chosen)
        return all(row.holds(values) for row in rule.rows)

    def broken(self, chosen: Chosen) -> list[Rule]:
        """The rules that a plan breaks, in exact arithmetic."""
        values = self._values(chosen)
        model = self.model
        broken = [rule for rule in model.rules if not all(row.holds(values) for row in rule.rows)]
        if not chosen.issubset(model.decisions) or not all(r.holds(values) for r in model.givens):
            broken.append(Rule(("fits",), Message(_("The plan must fit the problem's lists.")), ()))
        return broken

    def _values(self, chosen: Chosen) -> dict[Variable, int]:
        return dict.fromkeys([*chosen, *self.implied(chosen)], 1)

    def question(self, fields: Mapping[str, str]) -> Question:
        """The question with these fields. “ask” picks among those that have the same ones."""
        values = {field: name for field, name in fields.items() if field != "ask"}
        for kind in self.questions:
            if kind.fields.keys() == values.keys() and fields.get("ask", kind.name) == kind.name:
                return Question(kind.name, values)
        raise self._no_such_question()

    def ask(self, question: Question) -> Rule:
        kind = self._kind_of(question)
        names = [question.values[field] for field in kind.fields]
        for (field, sheet), name in zip(kind.fields.items(), names, strict=True):
            if name not in self.choices(sheet, names[0]):
                template = _("The question names an unknown %(field)s: “%(name)s”.")
                raise InputError(template, field=field, name=excerpt(name))
        if _repeats(kind, names):
            raise InputError(_("The question names “%(name)s” twice."), name=names[-1])
        return self.wish(kind.name, *names)

    def word(self, question: Question) -> Message:
        return Message(self._kind_of(question).wording, dict(question.values))

    def open_questions(self, person: str, chosen: Chosen) -> list[Question]:
        """Whatever this person could ask for and does not have."""
        values = self._values(chosen)
        found = []
        for kind in self.questions:
            _asker, *sheets = kind.fields.values()
            for names in product([person], *(self.choices(sheet, person) for sheet in sheets)):
                if not _repeats(kind, list(names)) and not all(
                    row.holds(values) for row in self.wish(kind.name, *names).rows
                ):
                    found.append(Question(kind.name, dict(zip(kind.fields, names, strict=True))))
        return found

    def _kind_of(self, question: Question) -> QuestionKind:
        for kind in self.questions:
            if kind.name == question.name and kind.fields.keys() == question.values.keys():
                return kind
        raise self._no_such_question()

    def _no_such_question(self) -> InputError:
        forms = (
            ",".join([f"ask={kind.name}", *(f"{field}=…" for field in kind.fields)])
            for kind in self.questions
        )
        return InputError(_("Ask one of these questions: %(forms)s"), forms="; ".join(forms))

    def to_json(self) -> Json:
        data: Json = {"kind": self.kind}
        for setting in self.settings:
            data[setting.name] = plain_number(getattr(self, setting.name))
        for sheet in self.sheets:
            data[sheet.name] = [
                {
                    column.name: plain_number(cell) if column.numeric else cell
                    for column, cell in zip(sheet.columns, row, strict=True)
                }
                for row in getattr(self, sheet.name)
            ]
        return data


def _repeats(kind: QuestionKind, names: list[str]) -> bool:
    return len(set(zip(kind.fields.values(), names, strict=True))) < len(names)


def say(template: str, **values: str | int | Fraction) -> Message:
    return Message(
        template, {key: v if isinstance(v, str) else plain_number(v) for key, v in values.items()}
    )
