"""One simulated vote: turnout, likings, talk, and the real count under each rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from deliberation.engine.measures import Flags
from elections.engine import counting
from elections.engine.deadline import OutOfTime
from elections.engine.method import Method, TieOrder
from elections.engine.profile import Ballots, Option, Profile
from lab.engine.model import Progress
from lab.population.engine.electorate import shares, terms, voters
from lab.population.engine.electorate.options import Project
from lab.population.engine.electorate.settings import SILENT, VoteSettings
from lab.population.engine.electorate.shares import Division
from lab.population.engine.people import Attribute, Ints, People

EVERYONE, NEIGHBOURHOOD = "everyone", "neighbourhood"
STREAM = 1
"""Keeps the vote's lots apart from those that made the people."""


@dataclass(frozen=True)
class Tally:
    """One rule's result, after one way of talking."""

    talk: str
    rule: str
    winners: list[int]
    votes: Sequence[int]
    means: list[dict[str, list[float | None]]]
    """For each division, each figure for each of its groups."""


@dataclass(frozen=True)
class Vote:
    projects: Sequence[Project]
    budget: Fraction | None
    divisions: list[Division]
    """Everyone as one group, the neighbourhoods, and then the attributes."""
    tallies: list[Tally]


def hold_vote(
    people: People,
    projects: Sequence[Project] | None,
    settings: VoteSettings,
    seed: int,
    progress: Progress,
) -> Vote:
    """Without `projects`, some are made up."""
    streams = np.random.SeedSequence(seed, spawn_key=(STREAM,)).spawn(4)
    for_turnout, for_projects, for_tastes, for_talk = map(np.random.default_rng, streams)
    voting = voters.turn_out(people, settings, for_turnout)
    projects = projects or voters.made_up_projects(people, settings, for_projects)
    budget = terms.budget_for(settings, projects) if settings.vote == "budget" else None
    seats = settings.vote_seats if budget is None else None
    liked = voters.likings(people, voting, projects, settings, for_tastes)
    divisions = list(_divisions(people, voters.of_age(people, settings), voting))
    costs = np.array([float(project.cost) for project in projects])
    rules, talk_seed = terms.rules_for(settings), int(for_talk.integers(2**62))
    steps = len(settings.talks) * len(rules)

    first_ticks = ticks = voters.favourites(liked, settings.ballot_size)
    tallies: list[Tally] = []
    for talk in settings.talks:
        if talk != SILENT:
            from lab.population.engine.electorate.talking import after_talking

            tick, homes = partial(progress, len(tallies), steps), people.neighbourhood.codes[voting]
            moved = after_talking(liked, homes, talk, settings, talk_seed, tick)
            ticks = voters.favourites(moved, settings.ballot_size)
        profile = profile_of(projects, ticks)
        for rule in tuple(rules):
            progress(len(tallies), steps)
            method = Method(rule, seats, budget, threshold=1, ties=TieOrder(str(seed)))
            winners = _winners(profile, method)
            if winners is None:
                rules.remove(rule)
                continue
            fortunes = shares.fortunes(ticks, first_ticks, winners, costs)
            means = [{k: division.means(v) for k, v in fortunes.items()} for division in divisions]
            tallies.append(Tally(talk, rule, winners, profile.votes, means))
    return Vote(projects, budget, divisions, [t for t in tallies if t.rule in rules])


def profile_of(projects: Sequence[Project], ticks: Flags) -> Profile:
    options = tuple(Option(str(n), p.cost, p.title) for n, p in enumerate(projects))
    return Profile(options, Ballots.from_rows(ticks.sum(axis=1), np.nonzero(ticks)[1]))


def _winners(profile: Profile, method: Method) -> list[int] | None:
    """None if a search through all committees takes too long."""
    if method.rule not in terms.SEARCHING:
        return sorted(map(int, counting.winners(profile, method)))
    try:
        return sorted(map(int, counting.winners(profile, method, terms.SEARCH_SECONDS)))
    except OutOfTime:
        return None


def _divisions(people: People, eligible: Ints, voting: Ints) -> Iterator[Division]:
    ways = [
        (EVERYONE, Attribute(("",), np.zeros(len(people), np.int64))),
        (NEIGHBOURHOOD, Attribute(people.names, people.neighbourhood.codes)),
        *((name, people.attributes[name]) for name in voters.broad_attributes(people)),
    ]
    for name, way in ways:
        of_age = shares.headcounts(way.codes[eligible], len(way.levels))
        yield Division(name, way.levels, of_age, way.codes[voting])
