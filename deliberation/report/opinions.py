"""The stored figures of the polls, as tables in the reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext

from deliberation.models import Deliberation
from deliberation.report import sources
from deliberation.report.measures import OF_A_POLL, OF_WINNERS, Measure
from elections.formatting import percent
from elections.models import Result

BLANK = "–"


@dataclass(frozen=True)
class Cell:
    heading: str
    text: str
    won: bool = False


@dataclass(frozen=True)
class Row:
    label: str
    cells: Sequence[Cell]
    note: str = ""


class Opinions:
    def __init__(
        self, deliberation: Deliberation, found: Mapping[str, Any], *, with_ballot: bool
    ) -> None:
        self.found, self.options = found, sources.options(deliberation)
        titles = {sources.BEFORE: gettext("Before"), sources.AFTER: gettext("After")}
        self.polls: dict[str, Mapping[str, Any]] = {
            title: found["polls"][when] for when, title in titles.items() if when in found["polls"]
        }
        contest = deliberation.contest
        self.own_rule = contest.rule if contest else ""
        self.rules = contest.rules if contest else {}
        counted = Result.objects.filter(contest=deliberation.contest_id, count_json__isnull=False)
        self.results = {result.rule: result for result in counted} if with_ballot else {}

    @property
    def has_both(self) -> bool:
        return len(self.polls) == 2

    @cached_property
    def left_out(self) -> int:
        """Answers that are in no figure."""
        given: int = sum(self.found["answered"].values())
        used: int = sum(poll["people"] for poll in self.polls.values())
        return given - used

    @property
    def last_poll(self) -> Mapping[str, Any]:
        return list(self.polls.values())[-1]

    @property
    def minority_size(self) -> int:
        return sum(self.found["sides"][1:])

    @cached_property
    def shift(self) -> dict[str, list[Any]] | None:
        """The winners that came and went under the vote's own rule."""
        counts = [poll["rules"].get(self.own_rule) for poll in self.polls.values()]
        if not self.has_both or not all(counts):
            return None
        before, after = (count["winners"] for count in counts)
        return {
            "gained": [self.options[key] for key in after if key not in before],
            "lost": [self.options[key] for key in before if key not in after],
        }

    @cached_property
    def minority_kept(self) -> int | None:
        count = self.last_poll["rules"].get(self.own_rule)
        return count["mop"] if count else None

    def support(self) -> list[Row]:
        return self._option_rows(self._by_support(self.options))

    def minority(self) -> list[Row]:
        first = next(iter(self.polls.values()))["minority_shares"]
        keys = sorted(self.found["minority_options"] or [], key=lambda key: -first[key])
        return [
            Row(row.label, row.cells, self._minority_note(key))
            for key, row in zip(keys, self._option_rows(keys), strict=True)
        ]

    def measures(self) -> list[Row]:
        of_polls = _measure_rows(OF_A_POLL, self.polls, explained=True)
        return of_polls + _measure_rows(OF_WINNERS, self._counts(self.own_rule), explained=True)

    def by_rule(self) -> list[dict[str, Any]]:
        names = [name for name in self.rules if name in self.last_poll["rules"]]
        return [self._under(name) for name in sorted(names, key=lambda n: n != self.own_rule)]

    def scores(self) -> list[Row]:
        """URagg under each rule."""
        return [
            Row(rule["title"], row.cells)
            for rule in self.by_rule()
            for row in _measure_rows(
                [measure for measure in OF_WINNERS if measure.key == "uragg"],
                self._counts(rule["name"]),
            )
        ]

    def _under(self, rule: str) -> dict[str, Any]:
        counts = self._counts(rule)
        winners = {when: count.get("winners") for when, count in counts.items()}
        if (result := self.results.get(rule)) and result.count:
            winners[gettext("Real vote")] = result.count.winners
        ever = {key for keys in winners.values() for key in keys or ()}
        return {
            "name": rule,
            "title": gettext(self.rules[rule].title),
            "summary": gettext(self.rules[rule].summary),
            "is_own": rule == self.own_rule,
            "has_tie": any(count.get("tie") for count in counts.values()),
            "ran_out": not all(counts.values()),
            "winners": [
                Row(
                    self.options[key].shown("title"),
                    [Cell(when, _verdict(key, keys)) for when, keys in winners.items()],
                )
                for key in self._by_support(ever)
            ],
            "measures": _measure_rows(OF_WINNERS, counts),
        }

    def _counts(self, rule: str) -> dict[str, Mapping[str, Any]]:
        return {when: poll["rules"].get(rule) or {} for when, poll in self.polls.items()}

    def _by_support(self, keys: Iterable[str]) -> list[str]:
        wanted, shares = set(keys), self.last_poll["shares"]
        return sorted((k for k in self.options if k in wanted), key=lambda k: -shares.get(k, -1))

    def _option_rows(self, keys: Sequence[str]) -> list[Row]:
        counts = self._counts(self.own_rule)
        columns = [
            (when, poll["shares"], counts[when].get("winners", ()))
            for when, poll in self.polls.items()
        ]
        if (result := self.results.get(self.own_rule)) and result.count and result.voters:
            shares = {key: votes / result.voters for key, votes in result.votes.items()}
            columns.append((gettext("Real vote"), shares, result.count.winners))
        return [
            Row(
                self.options[key].shown("title"),
                [
                    Cell(when, percent(shares[key]) if key in shares else BLANK, key in winners)
                    for when, shares, winners in columns
                ],
            )
            for key in keys
        ]

    def _minority_note(self, key: str) -> str:
        sides = [poll["minority_shares"] for poll in self.polls.values()]
        first, *later = [percent(shares[key]) for shares in sides if key in shares]
        if not later:
            return gettext("Ticked by %(share)s of the minority") % {"share": first}
        text = gettext("Ticked by %(before)s of the minority before, and %(after)s after")
        return text % {"before": first, "after": later[0]}


def _verdict(key: str, winners: Sequence[str] | None) -> str:
    if winners is None:
        return BLANK
    return gettext("Wins") if key in winners else gettext("No")


def _measure_rows(
    measures: Sequence[Measure], columns: Mapping[str, Mapping[str, Any]], explained: bool = False
) -> list[Row]:
    return [
        Row(
            str(measure.title),
            [
                Cell(
                    when,
                    BLANK if (value := found.get(measure.key)) is None else measure.show(value),
                )
                for when, found in columns.items()
            ],
            str(measure.meaning) if explained else "",
        )
        for measure in measures
        if any(found.get(measure.key) is not None for found in columns.values())
    ]
