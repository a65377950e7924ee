"""The count's own steps as frames to step through, with how the other options stood in each.

Loads the Equal Shares kernels, so it is for jobs only.
"""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from gmpy2 import mpq

from elections.engine.deadline import Deadline
from elections.engine.exact import Rational
from elections.engine.problem import Problem
from elections.engine.profile import Profile
from elections.engine.result import Count, Step
from elections.engine.rules.equal_shares import unspent_as_loads
from elections.engine.rules.equal_shares.ledger import Ledger
from elections.engine.rules.phragmen import Loads
from elections.engine.rules.sequential_pav import gain
from explanations.engine.votes.overview.frames import Cause, Frame, Replay

CONTENDERS = 4


def find_replay(profile: Profile, count: Count) -> Replay:
    """An opening frame, one for each winner or run of options passed over, and a closing one."""
    if count.score is not None or any(step.stage == "committee" for step in count.steps):
        voters = np.bincount(profile.chosen_among(count.winners), profile.ballots.weights, 1)
        return Replay(frames=[], voters_by_winners=[int(number) for number in voters])
    return Replay(frames=list(_Table(profile, count).frames()), voters_by_winners=[])


class _Table:
    """The state of the count between two steps."""

    def __init__(self, profile: Profile, count: Count) -> None:
        self.count, self.problem = count, Problem(profile, count.method, Deadline())
        self.chosen: list[int] = []
        self.open = sorted(range(len(profile.options)), key=self.problem.rank.__getitem__)
        self.ledger = Ledger.opening(self.problem, mpq(count.share or 0))
        self.loads = Loads.none(self.problem)
        self.prices: dict[int, Rational] = {}
        """While shares are being spent: the payment that each affordable option would take."""

    def frames(self) -> Iterator[Frame]:
        steps, positions = self.count.steps, self.problem.profile.positions
        dropped = self._bar()
        if self.count.share is not None:
            self.prices = {c: None for c in self.open if self.problem.costs[c]}
            dropped += self._reprice()
        yield Frame(steps=[], standings=[], dropped=dropped)
        for (_stage, won), run in groupby(
            range(len(steps)), lambda i: (steps[i].stage, steps[i].outcome == "won")
        ):
            for places in [[place] for place in run] if won else [list(run)]:
                step = steps[places[0]]
                standings = self._standings(step) if won or step.stage == "phragmen" else []
                done = {positions[steps[place].option] for place in places}
                self.open = [option for option in self.open if option not in done]
                dropped = self._win(step) if won else []
                yield Frame(steps=places, standings=standings, dropped=dropped)
        yield Frame(steps=[], standings=[], dropped=[])

    def _standings(self, step: Step) -> list[tuple[str, float]]:
        problem = self.problem
        profile, own = problem.profile, problem.profile.positions[step.option]
        if step.stage == "shares":
            strength = {c: problem.costs[c] / price for c, price in self.prices.items()}
        elif step.stage == "seq-pav":
            have = profile.chosen_among(problem.named(self.chosen))
            strength = {c: gain(problem, have, c) for c in self.open}
        elif step.stage == "phragmen":
            if step.value is None or not problem.costs[own]:
                return []
            if len(self.chosen) == len(self.ledger.payments) and self.count.share is not None:
                self.loads = unspent_as_loads(self.ledger)
            strength = {
                c: (mpq(step.value) * profile.votes[c] - self.loads.carried(c)) / problem.costs[c]
                for c in self.open
                if problem.costs[c]
            }
        else:
            strength = {c: profile.scores[c] for c in {own, *self.open}}
        rivals = sorted(strength.keys() - {own}, key=lambda c: (-strength[c], problem.rank[c]))
        return [(problem.ids[c], float(strength[c])) for c in (own, *rivals[:CONTENDERS])]

    def _win(self, step: Step) -> list[tuple[str, Cause]]:
        option = self.problem.profile.positions[step.option]
        self.chosen.append(option)
        if step.stage == "phragmen" and step.value is not None:
            self.loads = self.loads.after(option, mpq(step.value))
        # In order of votes, an option that a limit stops still gets a step of its own.
        dropped = [] if step.stage in ("votes", "leftover") else self._bar()
        if step.stage == "shares":
            self.ledger = self.ledger.after(option, mpq(step.value))
            dropped += self._reprice()
        return dropped

    def _bar(self) -> list[tuple[str, Cause]]:
        causes = {option: self._cause(option) for option in self.open}
        self.open = [option for option in self.open if not causes[option]]
        return [(self.problem.ids[option], cause) for option, cause in causes.items() if cause]

    def _cause(self, option: int) -> Cause | None:
        problem = self.problem
        if problem.ids[option] in problem.method.withdrawn:
            return "withdrawn"
        if problem.profile.scores[option] < problem.method.threshold:
            return "below-threshold"
        if problem.costs[option] > problem.budget:
            return "over-budget"
        return "limit" if problem.blocked(self.chosen, option) else None

    def _reprice(self) -> list[tuple[str, Cause]]:
        prices = {c: self.ledger.payment(c) for c in self.open if c in self.prices}
        self.prices = {option: price for option, price in prices.items() if price is not None}
        return [(self.problem.ids[c], "cannot-pay") for c in prices if c not in self.prices]
