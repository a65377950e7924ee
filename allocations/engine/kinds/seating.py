"""Who sits at which table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import ClassVar, NamedTuple

from allocations.engine.model import (
    Chosen,
    Decision,
    Found,
    Goal,
    Helper,
    Model,
    Row,
    Rule,
    Term,
    Variable,
    count,
)
from allocations.engine.problem import Problem, QuestionKind, say
from allocations.engine.sheets import Column, Json, Sheet
from foundation.messages import Message, _


class Guest(NamedTuple):
    guest: str


class Table(NamedTuple):
    table: str
    seats: int


class Friendship(NamedTuple):
    guest: str
    friend: str
    level: Fraction


class Pair(NamedTuple):
    guest: str
    other: str


class Fixed(NamedTuple):
    guest: str
    table: str


GUEST = Column("guest", _("Guest"), refers="guests")
PAIR = (GUEST, Column("other", _("Other guest"), refers="guests"))
TWO_GUESTS = {"guest": "guests", "other": "guests"}


@dataclass(frozen=True)
class Seating(Problem):
    guests: tuple[Guest, ...]
    tables: tuple[Table, ...]
    friendships: tuple[Friendship, ...]
    together: tuple[Pair, ...]
    apart: tuple[Pair, ...]
    fixed: tuple[Fixed, ...]

    kind = "seating"
    title = _("Seating plan")
    summary = _("Seat guests at tables, with friends together.")
    value_label = _("Total friendship")
    changes_label = _("Guests who move")
    one_each = True
    sheets = (
        Sheet(
            "guests",
            _("Guests"),
            Guest,
            (Column("guest", _("Guest"), aliases=("name", "person", "guests")),),
            key=1,
            most=400,
            required=True,
        ),
        Sheet(
            "tables",
            _("Tables"),
            Table,
            (
                Column("table", _("Table"), aliases=("name",)),
                Column("seats", _("Seats"), "whole", low=1, high=400, aliases=("size",)),
            ),
            key=1,
            most=80,
            required=True,
        ),
        Sheet(
            "friendships",
            _("Friendships"),
            Friendship,
            (
                GUEST,
                Column("friend", _("Friend"), refers="guests"),
                Column("level", _("Liking"), "number", low=-1000, high=1000, private=True),
            ),
            key=2,
            most=20_000,
            owner="guest",
        ),
        Sheet("together", _("Must sit together"), Pair, PAIR, key=2, most=1000),
        Sheet("apart", _("Must sit apart"), Pair, PAIR, key=2, most=1000),
        Sheet(
            "fixed",
            _("Fixed places"),
            Fixed,
            (GUEST, Column("table", _("Table"), refers="tables")),
            key=1,
            most=400,
        ),
    )
    questions = (
        QuestionKind("with", _("Why does %(guest)s not sit with %(other)s?"), TWO_GUESTS),
        QuestionKind("without", _("Why does %(guest)s not sit apart from %(other)s?"), TWO_GUESTS),
        QuestionKind(
            "table",
            _("Why does %(guest)s not sit at %(table)s?"),
            {"guest": "guests", "table": "tables"},
        ),
    )
    example: ClassVar[Json] = {
        "kind": kind,
        "guests": [{"guest": name} for name in ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay")],
        "tables": [{"table": "Rose", "seats": 3}, {"table": "Lily", "seats": 3}],
        "friendships": [
            Friendship._make(row)._asdict()
            for row in (
                ("Ada", "Ben", 8),
                ("Ada", "Dev", 5),
                ("Ben", "Cleo", 6),
                ("Cleo", "Ada", 4),
                ("Dev", "Eli", 7),
                ("Eli", "Fay", 3),
                ("Fay", "Cleo", 5),
            )
        ],
        "together": [{"guest": "Eli", "other": "Fay"}],
        "apart": [{"guest": "Ben", "other": "Eli"}],
        "fixed": [{"guest": "Ada", "table": "Rose"}],
    }

    def declare(self) -> Model:
        tables = self.listed("tables")
        seated = Rule(
            ("seated",),
            say(_("Every guest needs a seat (guests: %(number)s)."), number=len(self.guests)),
            tuple(count(product([guest], tables), low=1) for guest in self.names),
        )
        rules = [seated] + [
            Rule(
                ("seats", table),
                say(_("%(table)s seats %(seats)s at most."), table=table, seats=seats),
                (count(product(self.names, [table]), high=seats),),
            )
            for table, seats in self.tables
        ]
        rules += [self.wish("table", *row) for row in self.fixed]
        rules += [self.wish("with", *pair) for pair in self.together]
        discreet = say(_("The organiser has set a rule about who shares a table."))
        for pair in self.apart:
            rule = self.wish("without", *pair)
            rules.append(Rule(("apart", *pair), rule.wording, rule.rows, discreet))
        terms = [
            Term(guest, level, say(_("sitting with %(name)s"), name=friend), _pair(guest, friend))
            for guest, friend, level in self.friendships
        ]
        return Model(
            list(product(self.names, tables)),
            rules,
            terms,
            givens=[count(product([guest], tables), high=1) for guest in self.names],
            helpers={_pair(guest, friend): 1 for guest, friend, _level in self.friendships},
            links=self._links,
        )

    def _links(self) -> Iterator[Row]:
        """Only the side that the aim pushes against is tied."""
        levels: dict[Helper, Fraction] = defaultdict(Fraction)
        for guest, friend, level in self.friendships:
            levels[_pair(guest, friend)] += level
        liked = defaultdict(list)
        for pair, level in levels.items():
            one, other = pair.of
            for table in self.listed("tables") if level else ():
                if level > 0:
                    yield Row({pair: 1, (one, table): 1, (other, table): -1}, high=1)
                else:
                    yield Row({pair: -1, (one, table): 1, (other, table): 1}, high=1)
            if level > 0:
                liked[one].append(pair)
                liked[other].append(pair)
        for guest, pairs in liked.items():
            neighbours = {(guest, table): 1 - seats for table, seats in self.tables}
            yield Row(dict([*((pair, 1) for pair in pairs), *neighbours.items()]), high=0)

    def implied(self, chosen: Chosen) -> list[Variable]:
        at = {decision[0]: decision[1] for decision in chosen}
        return [pair for pair in self.model.helpers if at.get(pair.of[0], "") == at.get(pair.of[1])]

    def gain_bound(self, gains: Mapping[Variable, int]) -> int:
        """As if each guest had their best neighbours, at the largest table."""
        liked = defaultdict(list)
        for pair in self.model.helpers:
            for guest in pair.of:
                liked[guest].append(max(gains[pair], 0))
        neighbours = max(table.seats for table in self.tables) - 1
        return sum(sum(sorted(own, reverse=True)[:neighbours]) for own in liked.values()) // 2

    def search(self, goal: Goal, deadline: float) -> Found:
        from allocations.engine.searches.tables import seat

        return seat(self.names, dict(self.tables), goal, deadline)

    def describe(self, decision: Decision) -> Message:
        return say(_("%(guest)s sits at %(table)s"), guest=decision[0], table=decision[1])

    def wish(self, name: str, *names: str) -> Rule:
        guest, other = names
        tables = self.listed("tables")
        if name == "table":
            template, rows = _("%(guest)s must sit at %(other)s."), [count([names], low=1)]
        elif name == "with":
            template = _("%(guest)s must sit with %(other)s.")
            rows = [Row({(guest, table): 1, (other, table): -1}, 0, 0) for table in tables]
        else:
            template = _("%(guest)s must sit apart from %(other)s.")
            rows = [count(product(names, [table]), high=1) for table in tables]
        return Rule((name, *names), say(template, guest=guest, other=other), tuple(rows))


def _pair(one: str, other: str) -> Helper:
    return Helper("same table", (min(one, other), max(one, other)))
