"""A page of questions, as far as one person has filled it in."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any

from django.http import QueryDict
from django.utils.translation import gettext

from foundation.messages import InputError
from studies import prose, visits
from studies.definition.rules import Rule, all_hold
from studies.definition.variables import Value, Values
from studies.questions import Question

if TYPE_CHECKING:
    from studies.bots.bot import Bot

SEEN = "seen-questions"
"""Names the follow-up questions that were on the screen when the form was sent."""
_BOTS_DECLINE, _BOTS_SKIP = 0.03, 0.1


@dataclass
class Entry:
    question: Question
    live_rules: list[Rule]
    """Those of its rules that hang on answers on the same page."""
    is_shown: bool
    values: Values = field(default_factory=dict)
    fault: str = ""
    feedback: str = ""
    is_new: bool = False
    """It has only now come up, as it does in a browser without JavaScript."""


class Sheet:
    def __init__(self, questions: Sequence[Question], visit: visits.Visit, data: QueryDict) -> None:
        self.visit, self.data = visit, data
        self.entries: list[Entry] = []
        self.values: dict[str, Value] = {}
        """Of the questions that apply. A faulty answer is None."""
        here = {variable.name for question in questions for variable in question.variables()}
        for question in questions:
            live = [rule for rule in question.show_if if rule.variable in here]
            settled = [rule for rule in question.show_if if rule.variable not in here]
            if visit.participant is None:
                self.entries.append(Entry(question, [], is_shown=True))
            elif all_hold(settled, visit.values):
                self.entries.append(entry := Entry(question, live, all_hold(live, self.values)))
                if entry.is_shown:
                    self._read(entry)

    @classmethod
    def resumed(cls, questions: Sequence[Question], visit: visits.Visit) -> "Sheet":
        return cls(questions, visit, visit.draft or QueryDict())

    def _read(self, entry: Entry) -> None:
        question = entry.question
        entry.values = dict.fromkeys(variable.name for variable in question.variables())
        try:
            entry.values = question.read(self.data)
            is_empty = all(value is None for value in entry.values.values())
            if entry.live_rules and is_empty and question.name not in self.data.getlist(SEEN):
                entry.is_new = True
                return
            if not question.optional:
                question.require(entry.values)
        except InputError as refusal:
            entry.fault = refusal.cause.naming(self.visit.words.labels).render(gettext)
        self.values |= entry.values
        self.values |= question.order_values(self._shuffler(question))

    def _shuffler(self, question: Question) -> Random | None:
        if self.visit.participant is None or not question.order_variables():
            return None
        return visits.draw(self.visit, f"order of {question.name}")

    @property
    def has_faults(self) -> bool:
        return any(entry.fault for entry in self.entries)

    @property
    def is_complete(self) -> bool:
        return not self.has_faults and not any(entry.is_new for entry in self.entries)

    def context(self, *, is_sent: bool) -> dict[str, Any]:
        """Faults are pointed out only once the page has been sent."""
        shown = [
            {
                "question": entry.question,
                "id": f"q-{self.visit.page.key}-{entry.question.name}",
                "label": prose.plain(
                    self.visit.words.named(entry.question.text),
                    self.visit.shown_values,
                    self.visit.design,
                ),
                "is_shown": entry.is_shown,
                "is_new": is_sent and entry.is_new,
                "fault": entry.fault if is_sent else "",
                "feedback": entry.feedback,
                "rules": json.dumps([rule.model_dump() for rule in entry.live_rules]),
                "is_follow_up": bool(entry.live_rules),
                "is_declined": bool(self.data.get(f"{entry.question.name}-declined")),
            }
            | entry.question.context(self.data, self._shuffler(entry.question))
            for entry in self.entries
        ]
        return {
            "questions": shown,
            "faults": [each for each in shown if each["fault"]],
            "new_questions": [each for each in shown if each["is_new"]],
        }


def filled_by(bot: "Bot", questions: Sequence[Question]) -> dict[str, Any]:
    """A bot answers them all: as for a person, answers to those that do not apply are dropped."""
    posted: dict[str, Any] = {SEEN: [question.name for question in questions]}
    for question in questions:
        if question.can_decline and bot.random.random() < _BOTS_DECLINE:
            posted |= question.declining()
        elif not question.optional or bot.random.random() >= _BOTS_SKIP:
            posted |= question.as_bot(bot)
    return posted
