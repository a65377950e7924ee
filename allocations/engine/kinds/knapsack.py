"""A shared store or van: which of each person's items go in."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

from allocations.engine.model import Decision, Model, Row, Rule, Term, count
from allocations.engine.problem import Problem, QuestionKind, say
from allocations.engine.sheets import Column, Json, Sheet
from foundation.messages import Message, _


class Person(NamedTuple):
    agent: str


class Item(NamedTuple):
    agent: str
    item: str
    size: Fraction
    utility: Fraction


@dataclass(frozen=True)
class Knapsack(Problem):
    capacity: Fraction
    people: tuple[Person, ...]
    items: tuple[Item, ...]

    kind = "knapsack"
    title = _("Shared space")
    summary = _("Choose which of everyone's things go into a store or a van.")
    value_label = _("Total worth")
    changes_label = _("Items put in or taken out")
    settings = (Column("capacity", _("Room in all"), "number"),)
    sheets = (
        Sheet(
            "people",
            _("People"),
            Person,
            (Column("agent", _("Person"), aliases=("name",)),),
            key=1,
            most=1000,
            implied=True,
        ),
        Sheet(
            "items",
            _("Items"),
            Item,
            (
                Column("agent", _("Person"), refers="people", aliases=("owner",)),
                Column("item", _("Item")),
                Column("size", _("Size"), "number", aliases=("weight",)),
                Column("utility", _("Worth"), "number", private=True, aliases=("value",)),
            ),
            key=2,
            most=5000,
            owner="agent",
            required=True,
        ),
    )
    questions = (
        QuestionKind("item", _("Why not %(item)s?"), {"agent": "people", "item": "items"}),
    )
    example: ClassVar[Json] = {
        "kind": kind,
        "capacity": 12,
        "people": [{"agent": name} for name in ("Ada", "Ben", "Cleo")],
        "items": [
            Item._make(row)._asdict()
            for row in (
                ("Ada", "Tent", 4, 7),
                ("Ada", "Guitar", 3, 4),
                ("Ben", "Stove", 7, 9),
                ("Ben", "Chair", 2, 2),
                ("Cleo", "Cool box", 5, 8),
            )
        ],
    }

    def declare(self) -> Model:
        room = Rule(
            ("capacity",),
            say(_("The items' sizes can add up to %(capacity)s at most."), capacity=self.capacity),
            (Row({(i.agent, i.item): i.size for i in self.items}, high=self.capacity),),
        )
        terms = [
            Term(agent, utility, say("%(item)s", item=item), (agent, item))
            for agent, item, _size, utility in self.items
        ]
        return Model([(i.agent, i.item) for i in self.items], [room], terms)

    def describe(self, decision: Decision) -> Message:
        return say(_("%(item)s (%(agent)s) goes in"), agent=decision[0], item=decision[1])

    def choices(self, sheet: str, person: str) -> list[str]:
        return [i.item for i in self.items if i.agent == person] if sheet == "items" else self.names

    def wish(self, name: str, *names: str) -> Rule:
        wording = say(_("%(item)s (%(agent)s) must go in."), agent=names[0], item=names[1])
        return Rule((name, *names), wording, (count([names], low=1),))
