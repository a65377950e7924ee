"""Further rules for seats, counted by abcvoting. Among tied committees, our tie order picks."""

from elections.engine.abcvoting_call import committees
from elections.engine.exact import to_fraction
from elections.engine.problem import Problem
from elections.engine.result import Count
from elections.engine.rules import FURTHER_ALGORITHMS
from elections.engine.rules.committee_search import Committee
from elections.engine.rules.thiele import TIED_COMMITTEES_SHOWN, committee_steps


def all_results(problem: Problem) -> list[Committee]:
    rule = problem.method.rule
    return committees(
        problem.profile,
        problem.eligible,
        int(problem.budget),
        problem.deadline,
        rule_id=rule,
        algorithm=FURTHER_ALGORITHMS[rule],
        resolute=False,
    )


def count(problem: Problem) -> Count:
    winner, *others = sorted(all_results(problem), key=lambda c: sorted(problem.rank[m] for m in c))

    def could_come_first(other: Committee) -> bool:
        earliest = min(problem.standing[c] for c in winner ^ other)
        return any(problem.standing[c] == earliest for c in other - winner)

    return Count(
        problem.method,
        committee_steps(problem, winner),
        cost=to_fraction(problem.cost(winner)),
        tie=any(map(could_come_first, others)),
        tied_committees=tuple(problem.named(sorted(c)) for c in others[:TIED_COMMITTEES_SHOWN]),
    )
