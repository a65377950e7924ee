"""Who does which task, within what each can take on."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import ClassVar, NamedTuple

from allocations.engine.model import Decision, Found, Goal, Model, Row, Rule, Term, count
from allocations.engine.problem import Problem, QuestionKind, say
from allocations.engine.sheets import Column, Json, Sheet
from foundation.messages import Message, _


class Person(NamedTuple):
    person: str
    capacity: Fraction


class Task(NamedTuple):
    task: str
    load: Fraction


class Preference(NamedTuple):
    person: str
    task: str
    utility: Fraction


class Unable(NamedTuple):
    person: str
    task: str


PAIR = (Column("person", _("Person"), refers="people"), Column("task", _("Task"), refers="tasks"))
FIELDS = {"person": "people", "task": "tasks"}


@dataclass(frozen=True)
class Tasks(Problem):
    people: tuple[Person, ...]
    tasks: tuple[Task, ...]
    preferences: tuple[Preference, ...]
    unable: tuple[Unable, ...]

    kind = "tasks"
    title = _("Tasks")
    summary = _("Give every task to someone, as near to their wishes as can be.")
    value_label = _("Total liking")
    changes_label = _("Tasks that change hands")
    one_each = True
    sheets = (
        Sheet(
            "people",
            _("People"),
            Person,
            (
                Column("person", _("Person"), aliases=("name",)),
                Column("capacity", _("Most work"), "number"),
            ),
            key=1,
            most=200,
            required=True,
        ),
        Sheet(
            "tasks",
            _("Tasks"),
            Task,
            (
                Column("task", _("Task"), aliases=("name",)),
                Column("load", _("Work"), "number", default=1),
            ),
            key=1,
            most=500,
            required=True,
        ),
        Sheet(
            "preferences",
            _("Wishes"),
            Preference,
            (*PAIR, Column("utility", _("Liking"), "number", low=-1000, high=1000, private=True)),
            key=2,
            most=50_000,
            owner="person",
        ),
        Sheet("unable", _("Cannot do"), Unable, PAIR, key=2, most=20_000, owner="person"),
    )
    questions = (
        QuestionKind("task", _("Why is %(task)s not for %(person)s?"), FIELDS),
        QuestionKind("not-task", _("Why not someone other than %(person)s for %(task)s?"), FIELDS),
    )
    example: ClassVar[Json] = {
        "kind": kind,
        "people": [{"person": name, "capacity": 3} for name in ("Ada", "Ben", "Cleo")],
        "tasks": [
            Task._make(row)._asdict()
            for row in (("Cook", 2), ("Shop", 1), ("Wash up", 1), ("Decorate", 2), ("Music", 1))
        ],
        "preferences": [
            Preference._make(row)._asdict()
            for row in (
                ("Ada", "Cook", 8),
                ("Ada", "Decorate", 6),
                ("Ada", "Music", 4),
                ("Ben", "Cook", 7),
                ("Ben", "Shop", 5),
                ("Ben", "Wash up", 2),
                ("Cleo", "Decorate", 5),
                ("Cleo", "Music", 9),
            )
        ],
        "unable": [{"person": "Cleo", "task": "Shop"}],
    }

    def declare(self) -> Model:
        tasks = self.listed("tasks")
        rules = [
            Rule(
                ("done", task),
                say(_("Someone must do %(task)s (work: %(load)s)."), task=task, load=load),
                (count(product(self.names, [task]), low=1),),
            )
            for task, load in self.tasks
        ]
        rules += [
            Rule(
                ("capacity", person),
                say(_("%(person)s can take on %(most)s at most."), person=person, most=most),
                (Row({(person, task): load for task, load in self.tasks}, high=most),),
            )
            for person, most in self.people
        ]
        rules += [
            Rule(
                ("unable", person, task),
                say(_("%(person)s cannot do %(task)s."), person=person, task=task),
                (count([(person, task)], high=0),),
                discreet=say(_("Someone has said that there is a task they cannot do.")),
            )
            for person, task in self.unable
        ]
        terms = [
            Term(person, utility, say("%(task)s", task=task), (person, task))
            for person, task, utility in self.preferences
        ]
        givens = [count(product(self.names, [task]), high=1) for task in tasks]
        return Model(list(product(self.names, tasks)), rules, terms, givens)

    def search(self, goal: Goal, deadline: float) -> Found:
        from allocations.engine.searches.bundles import share_out

        return share_out(dict(self.people), dict(self.tasks), goal, deadline)

    def describe(self, decision: Decision) -> Message:
        return say(_("%(person)s does %(task)s"), person=decision[0], task=decision[1])

    def wish(self, name: str, *names: str) -> Rule:
        if name == "task":
            template, times = _("%(person)s must get %(task)s."), 1
        else:
            template, times = _("%(person)s must not get %(task)s."), 0
        wording = say(template, person=names[0], task=names[1])
        return Rule((name, *names), wording, (count([names], times, times),))
