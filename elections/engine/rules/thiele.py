"""Exact PAV and CC: the committee with the best score, and the first in tie order among equals."""

from collections.abc import Iterator
from itertools import groupby, islice

from gmpy2 import mpq

from elections.engine.exact import to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Count, Step
from elections.engine.rules.committee_search import Committee, CommitteeSearch

TIED_COMMITTEES_SHOWN = 20

# What a voter's first, second, third... winner adds to the score.
GAINS = {"pav": lambda nth: mpq(1, nth), "cc": lambda nth: mpq(nth == 1)}


def search_for(problem: Problem) -> CommitteeSearch:
    return CommitteeSearch(problem, GAINS[problem.method.rule])


def count(problem: Problem) -> Count:
    search = search_for(problem)
    winner = search.best()
    score = search.score(winner)
    tied = list(islice(search.reaching(score), TIED_COMMITTEES_SHOWN + 1))
    if len(tied) > 1:
        winner = search.first_as_good_as(winner)
    others = [committee for committee in tied if committee != winner][:TIED_COMMITTEES_SHOWN]
    return Count(
        problem.method,
        committee_steps(problem, winner),
        cost=to_fraction(problem.cost(winner)),
        tie=bool(others) and not problem.winners_only and _lot_decides(problem, search, winner),
        score=to_fraction(score),
        tied_committees=tuple(problem.named(sorted(committee)) for committee in others),
    )


def all_results(problem: Problem) -> Iterator[Committee]:
    search = search_for(problem)
    return search.reaching(search.score(search.best()))


def committee_steps(problem: Problem, winner: Committee) -> tuple[Step, ...]:
    members = sorted(winner, key=problem.rank.__getitem__)
    return tuple(
        Step("committee", problem.ids[option], "won", None, to_fraction(problem.budget - taken))
        for taken, option in enumerate(members, 1)
    )


def _lot_decides(problem: Problem, search: CommitteeSearch, winner: Committee) -> bool:
    """Whether a loser would win by coming first among the options with its number of votes."""
    score, settled = search.score(winner), frozenset[int]()
    for _standing, group in groupby(problem.eligible, problem.standing.__getitem__):
        peers = frozenset(group)
        if peers & winner and any(
            search.one_reaching(score, (settled & winner) | {loser}, settled - winner)
            for loser in peers - winner
        ):
            return True
        settled |= peers
    return False
