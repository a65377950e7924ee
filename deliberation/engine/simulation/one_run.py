"""One made-up electorate, counted before it talks and after each way of talking."""

from dataclasses import dataclass

import numpy as np

from deliberation.engine import measures
from deliberation.engine.measures import Flags, Floats
from deliberation.engine.simulation import kernels
from deliberation.engine.simulation.committees import COUNTS, Lots, Poll
from deliberation.engine.simulation.meetings import Plan
from deliberation.engine.simulation.population import (
    Population,
    draw_minds,
    draw_population,
    population_behind,
)
from deliberation.engine.simulation.settings import GROUPINGS, INITIAL, REPEATED, RULES, Settings
from foundation.messages import InputError, _

type Figures = dict[tuple[str, ...], float]
"""Each figure under its path in the report, such as ("results", "golfer", "av", "ur")."""

MOST_DRAWS = 5000


@dataclass(frozen=True)
class Views:
    """What people want at one moment, and the ballots that they would cast."""

    utilities: Floats
    poll: Poll

    def scores(self, winners: list[int]) -> dict[str, float]:
        ur = measures.utilitarian_ratio(self.utilities, winners)
        rr = measures.representation_ratio(self.poll.approvals, winners, self.poll.most_represented)
        return {"ur": ur, "rr": rr, "uragg": measures.aggregate(ur, rr)}


@dataclass(frozen=True)
class Start:
    people: Population
    views: Views
    winners: dict[str, list[int]]
    """The counts that were made to choose these people."""
    draws: int


@dataclass(frozen=True)
class Experiment:
    settings: Settings
    minority: Flags
    plans: dict[str, Plan]
    real_poll: Poll | None

    def run(self, number: int) -> Figures:
        """Depends on the seed and the number alone: not on other runs, groupings or rules."""
        settings, lots = self.settings, self._lots(number, 0)
        start = self._start(lots)
        minds, sides = draw_minds(settings, lots), self.minority.astype(np.int64)
        favoured = measures.minority_options(start.people.approvals, self.minority)
        figures: Figures = {("draws",): start.draws}

        def count(views: Views, stream: int, rule: str) -> list[int]:
            if views is start.views and rule in start.winners:
                return start.winners[rule]
            return COUNTS[rule](views.poll, self._lots(number, stream, list(RULES).index(rule) + 1))

        def scores(views: Views, winners: list[int]) -> dict[str, float]:
            first = {f"{name}_first": v for name, v in start.views.scores(winners).items()}
            return views.scores(winners) | first | {"mop": int(favoured[winners].sum())}

        def record(name: str, views: Views, stream: int) -> None:
            approvals, groups = views.poll.approvals, views.poll.groups
            counts = {rule: count(views, stream, rule) for rule in settings.rules}
            for rule, winners in counts.items():
                ejr = groups.have_ejr(winners)
                found = scores(views, winners) | {
                    "ejr": ejr,
                    "pjr": ejr or groups.have_pjr(winners),
                    "satisfaction": measures.satisfaction(approvals, winners),
                }
                figures.update({("results", name, rule, key): v for key, v in found.items()})
            figures["opinions", name, "variance"] = measures.utility_variance(views.utilities)
            if (apart := measures.disagreement(approvals, self.minority)) is not None:
                figures["opinions", name, "disagreement"] = apart

        def trace(name: str, after: int, views: Views, stream: int) -> None:
            if name in REPEATED:
                found = scores(views, count(views, stream, "av"))
                figures.update({("by_round", name, str(after), k): v for k, v in found.items()})

        record(INITIAL, start.views, 0)
        for name, plan in self.plans.items():
            stream, utilities = GROUPINGS.index(name) + 1, start.views.utilities.copy()
            trace(name, 0, start.views, 0)
            for after, groups in enumerate(plan.rounds(self._lots(number, stream)), 1):
                kernels.talk(utilities, *groups, sides, minds)
                views = Views(utilities, Poll(start.people.ballots(utilities), settings.seats))
                if after == len(plan.tables):
                    record(name, views, stream)
                trace(name, after, views, stream)
        return figures

    def _lots(self, number: int, stream: int, rule: int = 0) -> Lots:
        seeds = np.random.SeedSequence(self.settings.seed, spawn_key=(number, stream, rule))
        return np.random.default_rng(seeds)

    def _start(self, lots: Lots) -> Start:
        settings = self.settings
        if self.real_poll:
            people = population_behind(self.real_poll.approvals, self.minority, lots)
            return Start(people, Views(people.draw_utilities(lots), self.real_poll), {}, 1)
        for draws in range(1, MOST_DRAWS + 1):
            people = draw_population(settings, lots)
            poll = Poll(people.approvals, settings.seats)
            av = poll.av(lots)
            reached = measures.represented(poll.approvals, av)
            # Most draws fail even against a committee that leaves nobody out.
            if reached / poll.voters > settings.max_av_rr:
                continue
            cc, views = poll.cc(lots), Views(people.draw_utilities(lots), poll)
            if (
                views.scores(av)["rr"] <= settings.max_av_rr
                and views.scores(cc)["ur"] <= settings.max_cc_ur
            ):
                return Start(people, views, {"av": av, "cc": cc}, draws)
        raise InputError(
            _(
                "None of %(draws)s cases was hard enough to keep. Raise the two limits for "
                "skipping cases (max_av_rr and max_cc_ur). At 1, every case is kept."
            ),
            draws=MOST_DRAWS,
        )
