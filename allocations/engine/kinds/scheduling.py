"""Desks and shifts: who gets which slot."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import ClassVar, NamedTuple

from allocations.engine.model import Decision, Model, Rule, Term, count
from allocations.engine.problem import Problem, QuestionKind, say
from allocations.engine.sheets import Column, Json, Sheet
from foundation.messages import Message, _


class Person(NamedTuple):
    person: str
    fewest: int
    most: int


class Slot(NamedTuple):
    slot: str
    time: str
    place: str
    fewest: int
    most: int


class Preference(NamedTuple):
    person: str
    slot: str
    preference: Fraction


class Unable(NamedTuple):
    person: str
    slot: str


PAIR = (Column("person", _("Person"), refers="people"), Column("slot", _("Slot"), refers="slots"))
FIELDS = {"person": "people", "slot": "slots"}


@dataclass(frozen=True)
class Scheduling(Problem):
    people: tuple[Person, ...]
    slots: tuple[Slot, ...]
    preferences: tuple[Preference, ...]
    unable: tuple[Unable, ...]

    kind = "scheduling"
    title = _("Desks and shifts")
    summary = _("Fill a timetable of desks or shifts, meeting as many wishes as can be.")
    value_label = _("Total liking")
    changes_label = _("Slots given or taken away")
    sheets = (
        Sheet(
            "people",
            _("People"),
            Person,
            (
                Column("person", _("Person"), aliases=("name",)),
                Column("fewest", _("Fewest slots"), "whole", default=0, high=500, aliases=("min",)),
                Column("most", _("Most slots"), "whole", high=500, aliases=("max",)),
            ),
            key=1,
            most=200,
            required=True,
        ),
        Sheet(
            "slots",
            _("Slots"),
            Slot,
            (
                Column("slot", _("Slot"), aliases=("name",)),
                Column("time", _("When"), aliases=("day",)),
                Column("place", _("Where"), "text", default="", aliases=("desk",)),
                Column("fewest", _("People needed"), "whole", 0, high=200, aliases=("min",)),
                Column("most", _("Most people"), "whole", 1, high=200, aliases=("max",)),
            ),
            key=1,
            most=500,
            required=True,
        ),
        Sheet(
            "preferences",
            _("Wishes"),
            Preference,
            (
                *PAIR,
                Column("preference", _("Liking"), "number", low=-1000, high=1000, private=True),
            ),
            key=2,
            most=50_000,
            owner="person",
        ),
        Sheet("unable", _("Cannot come"), Unable, PAIR, key=2, most=20_000, owner="person"),
    )
    questions = (
        QuestionKind("slot", _("Why is %(slot)s not for %(person)s?"), FIELDS),
        QuestionKind("not-slot", _("Why is %(person)s not free of %(slot)s?"), FIELDS),
    )
    example: ClassVar[Json] = {
        "kind": kind,
        "people": [{"person": name, "fewest": 1, "most": 2} for name in ("Ada", "Ben", "Cleo")],
        "slots": [
            {"slot": f"{day}, {desk}", "time": day, "place": desk, "fewest": 1, "most": 1}
            for day, desk in product(("Monday", "Tuesday"), ("window desk", "front desk"))
        ],
        "preferences": [
            Preference._make(row)._asdict()
            for row in (
                ("Ada", "Monday, window desk", 8),
                ("Ada", "Tuesday, window desk", 6),
                ("Ben", "Monday, window desk", 7),
                ("Ben", "Monday, front desk", 3),
                ("Cleo", "Tuesday, window desk", 9),
            )
        ],
        "unable": [{"person": "Cleo", "slot": "Monday, front desk"}],
    }

    def declare(self) -> Model:
        slots = self.listed("slots")
        rules = []
        for slot in self.slots:
            rules += _between(
                ("slot", slot.slot),
                list(product(self.names, [slot.slot])),
                (slot.fewest, _("%(name)s needs this many people: %(number)s.")),
                (slot.most, _("%(name)s has room for %(number)s at most.")),
            )
        at_once = defaultdict(list)
        for slot in self.slots:
            at_once[slot.time.casefold()].append(slot.slot)
        for person, fewest, most in self.people:
            rules += _between(
                ("person", person),
                list(product([person], slots)),
                (fewest, _("%(name)s must get this many slots: %(number)s.")),
                (most, _("%(name)s can have %(number)s of the slots at most.")),
            )
            rules.append(
                Rule(
                    ("one place", person),
                    say(_("%(person)s cannot be in two places at once."), person=person),
                    tuple(count(product([person], same), high=1) for same in at_once.values()),
                )
            )
        rules += [
            Rule(
                ("unable", person, slot),
                say(_("%(person)s cannot take %(slot)s."), person=person, slot=slot),
                (count([(person, slot)], high=0),),
                discreet=say(_("Someone has said that there is a slot they cannot take.")),
            )
            for person, slot in self.unable
        ]
        terms = [
            Term(person, preference, say("%(slot)s", slot=slot), (person, slot))
            for person, slot, preference in self.preferences
        ]
        return Model(list(product(self.names, slots)), rules, terms)

    def describe(self, decision: Decision) -> Message:
        return say(_("%(person)s has %(slot)s"), person=decision[0], slot=decision[1])

    def wish(self, name: str, *names: str) -> Rule:
        if name == "slot":
            template, times = _("%(person)s must get %(slot)s."), 1
        else:
            template, times = _("%(person)s must not get %(slot)s."), 0
        wording = say(template, person=names[0], slot=names[1])
        return Rule((name, *names), wording, (count([names], times, times),))


def _between(
    key: tuple[str, str], decisions: list[Decision], low: tuple[int, str], high: tuple[int, str]
) -> list[Rule]:
    """Two rules, so that a clash can blame one of them."""
    name = key[1]
    most = Rule(
        ("most", *key), say(high[1], name=name, number=high[0]), (count(decisions, high=high[0]),)
    )
    fewest = Rule(
        ("fewest", *key), say(low[1], name=name, number=low[0]), (count(decisions, low=low[0]),)
    )
    return [fewest, most] if low[0] else [most]
