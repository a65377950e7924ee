"""Which vehicle visits which stops, in what order. Every route starts and ends at the depot."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from math import isqrt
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

DEPOT = ""
FURTHEST = 100_000


class Vehicle(NamedTuple):
    driver: str
    capacity: Fraction


class Stop(NamedTuple):
    stop: str
    x: Fraction
    y: Fraction
    load: Fraction


class Unable(NamedTuple):
    driver: str
    stop: str


FIELDS = {"driver": "vehicles", "stop": "stops"}


@dataclass(frozen=True)
class Routing(Problem):
    """A decision is (driver, the place before, stop)."""

    depot_x: Fraction
    depot_y: Fraction
    vehicles: tuple[Vehicle, ...]
    stops: tuple[Stop, ...]
    unable: tuple[Unable, ...]

    kind = "routing"
    title = _("Routes")
    summary = _("Share stops among drivers, with the least driving in all.")
    value_label = _("Total distance")
    changes_label = _("Stops reached another way")
    maximise = False
    one_each = True
    settings = (
        Column("depot_x", _("Depot: east"), "number", 0, -FURTHEST, FURTHEST),
        Column("depot_y", _("Depot: north"), "number", 0, -FURTHEST, FURTHEST),
    )
    sheets = (
        Sheet(
            "vehicles",
            _("Drivers"),
            Vehicle,
            (
                Column("driver", _("Driver"), aliases=("name", "vehicle")),
                Column("capacity", _("Most load"), "number"),
            ),
            key=1,
            most=12,
            required=True,
        ),
        Sheet(
            "stops",
            _("Stops"),
            Stop,
            (
                Column("stop", _("Stop"), aliases=("name",)),
                Column("x", _("East"), "number", low=-FURTHEST, high=FURTHEST),
                Column("y", _("North"), "number", low=-FURTHEST, high=FURTHEST),
                Column("load", _("Load"), "number", default=1, aliases=("demand",)),
            ),
            key=1,
            most=60,
            required=True,
            hint=_(
                "East and north are distances on a flat map, such as kilometres from the depot. "
                "Do not use latitude and longitude."
            ),
        ),
        Sheet(
            "unable",
            _("Cannot visit"),
            Unable,
            (
                Column("driver", _("Driver"), refers="vehicles"),
                Column("stop", _("Stop"), refers="stops"),
            ),
            key=2,
            most=720,
            owner="driver",
        ),
    )
    questions = (
        QuestionKind("stop", _("Why does %(driver)s not visit %(stop)s?"), FIELDS),
        QuestionKind("not-stop", _("Why not someone other than %(driver)s for %(stop)s?"), FIELDS),
        QuestionKind("first", _("Why does %(driver)s not visit %(stop)s first?"), FIELDS),
        QuestionKind(
            "next",
            _("Why does %(driver)s not visit %(stop)s straight after %(after)s?"),
            {"driver": "vehicles", "after": "stops", "stop": "stops"},
        ),
    )
    example: ClassVar[Json] = {
        "kind": kind,
        "depot_x": 0,
        "depot_y": 0,
        "vehicles": [{"driver": "Ada", "capacity": 6}, {"driver": "Ben", "capacity": 5}],
        "stops": [
            Stop._make(row)._asdict()
            for row in (
                ("School", 2, 5, 2),
                ("Library", 6, 4, 1),
                ("Clinic", 5, -1, 3),
                ("Mill", -4, 3, 2),
                ("Farm", -5, -3, 2),
            )
        ],
        "unable": [{"driver": "Ben", "stop": "Clinic"}],
    }

    def declare(self) -> Model:
        stops = self.listed("stops")
        lengths = self._lengths()
        terms = [
            Term(driver, length, about, leg(driver, start, end), private=False)
            for (start, end), length in lengths.items()
            for about in [_leg_wording(start, end)]
            for driver in self.names
        ]
        rules = [
            Rule(
                ("visited", stop),
                say(_("Someone must visit %(stop)s (load: %(load)s)."), stop=stop, load=load),
                (count((_serves(driver, stop) for driver in self.names), low=1),),
            )
            for stop, _x, _y, load in self.stops
        ]
        rules += [
            Rule(
                ("capacity", driver),
                say(_("%(driver)s can carry %(most)s at most."), driver=driver, most=most),
                (Row({_serves(driver, s.stop): s.load for s in self.stops}, high=most),),
            )
            for driver, most in self.vehicles
        ]
        rules += [
            Rule(
                ("unable", driver, stop),
                say(_("%(driver)s cannot visit %(stop)s."), driver=driver, stop=stop),
                (count([_serves(driver, stop)], high=0),),
                discreet=say(_("A driver has said that there is a stop they cannot visit.")),
            )
            for driver, stop in self.unable
        ]
        decisions: list[Decision] = [(d, *ends) for d in self.names for ends in lengths if ends[1]]
        givens = [count((_serves(d, stop) for d in self.names), high=1) for stop in stops]
        for driver, stop in product(self.names, stops):
            ways_in = {leg(driver, start, stop): 1 for start in [DEPOT, *stops] if start != stop}
            givens.append(Row({**ways_in, _serves(driver, stop): -1}, 0, 0))
        helpers = {
            Helper(name, pair): 1
            for name in ("serves", "returns")
            for pair in product(self.names, stops)
        }
        helpers |= {Helper("stops left", ends): len(stops) for ends in lengths if ends[1]}
        return Model(decisions, rules, terms, givens, helpers, self._links)

    def _lengths(self) -> dict[tuple[str, str], Fraction]:
        """Straight lines, to the nearest hundredth."""
        places = {DEPOT: (self.depot_x, self.depot_y)} | {s.stop: (s.x, s.y) for s in self.stops}
        return {
            (start, end): Fraction(
                (isqrt(int(((x - u) ** 2 + (y - v) ** 2) * 200**2)) + 1) // 2, 100
            )
            for (start, (x, y)), (end, (u, v)) in product(places.items(), repeat=2)
            if start != end
        }

    def _links(self) -> Iterator[Row]:
        """Counting down the stops left rules out a loop that misses the depot."""
        stops = self.listed("stops")
        for driver in self.names:
            yield count(((driver, DEPOT, stop) for stop in stops), high=1)
        for stop in stops:
            others = [place for place in [DEPOT, *stops] if place != stop]
            balance: dict[Variable, int] = {}
            for driver in self.names:
                ways_out = {leg(driver, stop, end): 1 for end in others}
                yield Row({**ways_out, _serves(driver, stop): -1}, 0, 0)
                balance[_serves(driver, stop)] = -1
            for other in others:
                left = Helper("stops left", (other, stop))
                driven = {leg(driver, other, stop): -len(stops) for driver in self.names}
                yield Row({**driven, left: 1}, high=0)
                balance[left] = 1
                if other != DEPOT:
                    balance[Helper("stops left", (stop, other))] = -1
                if DEPOT < other < stop:  # Implied by the rest, but it tightens the bound.
                    there_and_back = product(self.names, [(other, stop), (stop, other)])
                    yield count((leg(driver, *ends) for driver, ends in there_and_back), high=1)
            yield Row(balance, 0, 0)

    def routes(self, chosen: Chosen) -> dict[str, list[str]]:
        following = {decision[:2]: decision[2] for decision in chosen}
        routes: dict[str, list[str]] = {driver: [] for driver in self.names}
        for driver, route in routes.items():
            place = DEPOT
            while place := following.pop((driver, place), DEPOT):
                route.append(place)
        return routes

    def in_order(self, chosen: Chosen) -> list[Decision]:
        routes = self.routes(chosen).items()
        return [(driver, *ends) for driver, route in routes for ends in pairwise([DEPOT, *route])]

    def implied(self, chosen: Chosen) -> list[Variable]:
        found: list[Variable] = []
        for driver, route in self.routes(chosen).items():
            found += [_serves(driver, stop) for stop in route]
            found += [leg(driver, last, DEPOT) for last in route[-1:]]
        return found

    def gain_bound(self, gains: Mapping[Variable, int]) -> int:
        """As if each stop were reached by its shortest leg."""
        ways_in = defaultdict(list)
        for decision in self.model.decisions:
            ways_in[decision[2]].append(gains[decision])
        return sum(map(max, ways_in.values()))

    def search(self, goal: Goal, deadline: float) -> Found:
        from allocations.engine.searches.routes import route

        loads = {stop.stop: stop.load for stop in self.stops}
        return route(dict(self.vehicles), loads, leg, goal, deadline)

    def describe(self, decision: Decision) -> Message:
        driver, after, stop = decision
        if after == DEPOT:
            return say(_("%(driver)s visits %(stop)s first"), driver=driver, stop=stop)
        template = _("%(driver)s visits %(stop)s after %(after)s")
        return say(template, driver=driver, stop=stop, after=after)

    def wish(self, name: str, *names: str) -> Rule:
        driver, stop = names[0], names[-1]
        after = names[1] if name == "next" else DEPOT
        if name == "stop":
            template = _("%(driver)s must visit %(stop)s.")
            row = count([_serves(driver, stop)], low=1)
        elif name == "not-stop":
            template = _("%(driver)s must not visit %(stop)s.")
            row = count([_serves(driver, stop)], high=0)
        elif name == "first":
            template = _("%(driver)s must visit %(stop)s first.")
            row = count([(driver, DEPOT, stop)], low=1)
        else:
            template = _("%(driver)s must visit %(stop)s straight after %(after)s.")
            row = count([(driver, after, stop), _serves(driver, after)], low=2)
        return Rule((name, *names), say(template, driver=driver, stop=stop, after=after), (row,))


def leg(driver: str, start: str, end: str) -> Variable:
    return Helper("returns", (driver, start)) if end == DEPOT else (driver, start, end)


def _serves(driver: str, stop: str) -> Helper:
    return Helper("serves", (driver, stop))


def _leg_wording(start: str, end: str) -> Message:
    if start == DEPOT:
        return say(_("from the depot to %(end)s"), end=end)
    if end == DEPOT:
        return say(_("from %(start)s to the depot"), start=start)
    return say(_("from %(start)s to %(end)s"), start=start, end=end)
