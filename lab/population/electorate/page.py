"""The vote's part of a population's page: each rule's result, by one division of the people."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext

from elections.engine.rules import BUDGET_RULES, SEAT_RULES
from elections.formatting import number, percent
from foundation.charts.pairs import PairChart
from lab.population.engine.electorate.settings import SILENT, TALKS

type Json = Mapping[str, Any]

EVERYONE, NEIGHBOURHOODS = 0, 1
"""Positions among a vote's divisions."""
MOST_CHARTED = 20


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    lines: Sequence[tuple[str, Sequence[str]]]
    """Each row's label and cells."""
    note: str = ""

    @property
    def rows(self) -> list[tuple[str, list[tuple[str, str]]]]:
        columns = self.headings[1:]
        return [(label, list(zip(columns, cells, strict=True))) for label, cells in self.lines]


def context(request: HttpRequest, detail: Json) -> dict[str, Any]:
    """`?by=` is a division's position, and `?talk=` a grouping."""
    if "vote" not in detail:
        return {}
    vote = detail["vote"]
    talks = {tally["talk"]: gettext(TALKS[tally["talk"]]) for tally in vote["tallies"]}
    ways = {str(n): _words(each["name"]) for n, each in enumerate(vote["divisions"]) if n}
    asked_talk, asked_way = request.GET.get("talk", ""), request.GET.get("by", "")
    usual_talk = list(talks)[1] if len(talks) == 2 else SILENT
    talk = asked_talk if asked_talk in talks else usual_talk
    by = int(asked_way) if asked_way in ways else NEIGHBOURHOODS
    shown = Results(vote, talk)
    return {
        "vote": vote,
        "electorate": {
            "talks": talks,
            "talk": talk,
            "talk_title": talks[talk],
            "ways": ways,
            "by": str(by),
            "voters": vote["divisions"][EVERYONE]["voters"][0],
            "eligible": vote["divisions"][EVERYONE]["eligible"][0],
            "rules": [(gettext(r.title), gettext(r.summary)) for r in shown.rules],
            "rules_left_out": [
                gettext(r.title) for r in shown.known.values() if r not in shown.rules
            ],
            "overall": shown.overall(),
            "by_talk": _by_talk(vote, talks) if len(talks) > 1 else [],
            "chart": shown.chart(by),
            "tables": shown.tables(by),
            "has_few": min(vote["divisions"][by]["voters"]) < vote["fewest"],
            "left_out": vote["divisions"][by]["left_out"],
            "winners": shown.winners(),
        },
    }


class Results:
    """Every rule's result after one way of talking."""

    def __init__(self, vote: Json, talk: str) -> None:
        self.vote, self.talk, self.for_budget = vote, talk, vote["budget"] is not None
        self.tallies = [tally for tally in vote["tallies"] if tally["talk"] == talk]
        self.known = BUDGET_RULES if self.for_budget else SEAT_RULES
        self.rules = [self.known[tally["rule"]] for tally in self.tallies]
        self.titles = [gettext(rule.title) for rule in self.rules]

    def overall(self) -> Table:
        headings = [
            gettext("Rule"),
            gettext("Voters with nothing"),
            gettext("Satisfaction"),
            gettext("Winners"),
            *([gettext("Spent")] if self.for_budget else []),
        ]
        lines = []
        for title, tally in zip(self.titles, self.tallies, strict=True):
            means, winners = tally["means"][EVERYONE], tally["winners"]
            spent = sum(self.vote["options"][n]["cost"] for n in winners)
            shares = [percent(means[name][0]) for name in ("nothing", "satisfaction")]
            money = [_amount(spent)] if self.for_budget else []
            lines.append((title, [*shares, number(len(winners)), *money]))
        return Table(gettext("All voters, under each rule"), headings, lines)

    def chart(self, by: int) -> str:
        """Satisfaction under most votes and Equal Shares, for groups large enough to judge."""
        division = self.vote["divisions"][by]
        first, second = (tally["means"][by]["satisfaction"] for tally in self.tallies[:2])
        rows = [
            (label, first[g], second[g])
            for g, label in enumerate(division["labels"])
            if division["voters"][g] >= self.vote["fewest"]
        ][:MOST_CHARTED]
        return PairChart((self.titles[0], self.titles[1]), rows, percent).render() if rows else ""

    def tables(self, by: int) -> list[Table]:
        figures = [
            ("nothing", percent, gettext("Voters with nothing"), gettext("They ticked no winner.")),
            (
                "satisfaction",
                percent,
                gettext("Satisfaction"),
                gettext("The share of a voter’s ticks that won, on average."),
            ),
        ]
        tables = [self._table(by, *figure) for figure in figures]
        if self.for_budget:
            note = gettext("Each winner’s cost is shared equally among the voters who ticked it.")
            spending = partial(number, places=2)
            tables.append(
                self._table(by, "spending", spending, gettext("Spending per voter"), note)
            )
        if by == NEIGHBOURHOODS:
            title = gettext("Spent there") if self.for_budget else gettext("Winners from there")
            note = gettext("Options for the whole city are left out.")
            tables.append(self._table(by, "located", _amount, title, note))
        return tables

    def winners(self) -> Table:
        votes, lines = self.tallies[0]["votes"], []
        for n in sorted(range(len(votes)), key=lambda n: -votes[n]):
            option = self.vote["options"][n]
            about = filter(None, [option["place"] or gettext("Whole city"), option["for"]])
            cells = [
                *([_amount(option["cost"])] if self.for_budget else []),
                number(votes[n]),
                *(gettext("Wins") if n in t["winners"] else gettext("No") for t in self.tallies),
            ]
            lines.append((" · ".join([option["title"], *about]), cells))
        costs = [gettext("Cost")] if self.for_budget else []
        headings = [gettext("Option"), *costs, gettext("Votes"), *self.titles]
        return Table(gettext("What wins under each rule"), headings, lines)

    def _table(
        self, by: int, figure: str, show: Callable[[float], str], title: str, note: str
    ) -> Table:
        division = self.vote["divisions"][by]
        columns = [
            t[figure] if figure == "located" else t["means"][by][figure] for t in self.tallies
        ]
        lines = []
        for g, label in enumerate(division["labels"]):
            voters = division["voters"][g]
            cells = ["–" if column[g] is None else show(column[g]) for column in columns]
            mark = " *" if voters < self.vote["fewest"] else ""
            lines.append((label + mark, [number(voters), *cells]))
        headings = [_words(division["name"]), gettext("Voters"), *self.titles]
        return Table(title, headings, lines, note)


def _by_talk(vote: Json, talks: Mapping[str, str]) -> list[Table]:
    results = {title: Results(vote, talk) for talk, title in talks.items()}
    headings = [gettext("Way of talking"), *Results(vote, SILENT).titles]
    return [
        Table(
            title,
            headings,
            [
                (talk, [percent(t["means"][EVERYONE][figure][0]) for t in each.tallies])
                for talk, each in results.items()
            ],
            note,
        )
        for figure, title, note in (
            (
                "nothing",
                gettext("Voters with nothing that they ticked after talking"),
                gettext("This can fall just because people come to want the same things."),
            ),
            (
                "nothing_first",
                gettext("Voters with nothing that they wanted before talking"),
                gettext("The same winners, judged by what people would have ticked at first."),
            ),
        )
    ]


def _words(heading: str) -> str:
    return heading.replace("_", " ").capitalize()


def _amount(value: float) -> str:
    return number(round(value, 2))
