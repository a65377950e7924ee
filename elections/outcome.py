"""A contest's stored results, arranged for a reader. Reads no ballots and counts nothing."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from elections import formatting, stored_messages
from elections.engine.motions import ANSWERS, Verdict, decide
from elections.engine.result import Count
from elections.engine.rules import Rule
from elections.models import Contest, Option, Result


@dataclass(frozen=True)
class Standing:
    option: Option
    votes: int
    score: int
    """Its points, or its votes where ballots carry no points."""
    won: bool
    cost_shown: str
    """Empty in a vote for seats. Written out once, for the list and the chart."""
    score_shown: str
    tallies: tuple[str, ...]
    """Its votes in words, then its points where ballots carry them."""


@dataclass(frozen=True)
class Difference:
    gained: list[Option]
    lost: list[Option]

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost)


@dataclass(frozen=True)
class Column:
    """The same ballots under one rule."""

    rule: Rule
    result: Result
    difference: Difference
    failure: str

    @property
    def share_with_nothing(self) -> float:
        return (self.result.voters_with_nothing or 0) / max(self.result.voters, 1)


@dataclass(frozen=True)
class Tie:
    winner: Option
    losers: list[Option]
    reason: str


class Outcome:
    def __init__(self, contest: Contest, official: Result, count: Count) -> None:
        self.contest, self.result, self.count = contest, official, count
        self.options = {option.key: option for option in contest.options.all()}
        self.won = set(count.winners)
        self.standings = sorted(
            map(self._standing, self.options.values()),
            key=lambda standing: (-standing.score, not standing.won),
        )
        self.winners = [standing for standing in self.standings if standing.won]
        self.losers = [standing for standing in self.standings if not standing.won]
        self.columns = [self._column(result) for result in contest.results.all()]

    @classmethod
    def of(cls, contest: Contest) -> "Outcome | None":
        """None until the contest's own rule has been counted."""
        for result in contest.results.all():
            if result.official and result.count is not None:
                return cls(contest, result, result.count)
        return None

    @property
    def verdict(self) -> Verdict:
        """Of a motion, whose count only adds up its answers."""
        return decide(self.result.votes, self.contest.motion_terms())

    @property
    def answers(self) -> list[tuple[str, int]]:
        return [(answer, self.result.votes[answer]) for answer in ANSWERS]

    @property
    def empty_seats(self) -> int:
        return self.contest.seats - len(self.won) if self.contest.seats else 0

    @property
    def share_with_a_winner(self) -> float:
        return 1 - self.columns[0].share_with_nothing

    @property
    def ties(self) -> list[Tie]:
        ties = []
        for step in self.count.deciding_ties:
            winner, by_reason = self.options[step.option], defaultdict(list)
            for loser in self._listed(set(step.tied) - self.won):
                by_reason[self._reason(winner, loser)].append(loser)
            ties += [Tie(winner, losers, reason) for reason, losers in by_reason.items()]
        return ties

    @property
    def against_official(self) -> Difference | None:
        """What this count gains and loses against the winners that an uploaded file states."""
        if not self.contest.election.uploaded or self.contest.imported.official_winners is None:
            return None
        return self._difference(set(self.contest.imported.official_winners), self.won)

    def _standing(self, option: Option) -> Standing:
        contest, points = self.contest, self.result.points
        votes = score = self.result.votes[option.key]
        shown = formatting.number(votes)
        tallies = [ngettext("%(number)s vote", "%(number)s votes", votes) % {"number": shown}]
        if points:
            score = points[option.key]
            shown = formatting.number(score)
            in_points = ngettext("%(number)s point", "%(number)s points", score)
            tallies.append(in_points % {"number": shown})
        currency = contest.election.currency
        cost = formatting.money(option.cost, currency) if contest.for_budget else ""
        return Standing(option, votes, score, option.key in self.won, cost, shown, (*tallies,))

    def _column(self, result: Result) -> Column:
        winners = self.won if result.count is None else set(result.count.winners)
        return Column(
            self.contest.rules[result.rule],
            result,
            self._difference(self.won, winners),
            stored_messages.render(result.failure) if result.failure else "",
        )

    def _difference(self, before: set[str], after: set[str]) -> Difference:
        return Difference(self._listed(after - before), self._listed(before - after))

    def _listed(self, keys: set[str]) -> list[Option]:
        return [standing.option for standing in self.standings if standing.option.key in keys]

    def _reason(self, winner: Option, loser: Option) -> str:
        """Not the step's own tie-break, which may be against a rival that also won."""
        if self.contest.for_budget and winner.cost > loser.cost:
            return gettext("It won because it costs more.")
        if self.contest.for_budget and winner.cost < loser.cost:
            return gettext("It won because it costs less.")
        if self.result.votes[winner.key] != self.result.votes[loser.key]:
            return gettext("It won because it has more votes.")
        return gettext("It won by lot.")
