"""An election in plain terms: ids, lists and fractions."""

from collections.abc import Collection

from gmpy2 import mpq

from elections.engine.deadline import Deadline
from elections.engine.exact import Rational
from elections.engine.method import Method
from elections.engine.profile import Profile


class Election:
    def __init__(self, profile: Profile, method: Method, deadline: Deadline) -> None:
        self.method, self.deadline = method, deadline
        ids = [option.id for option in profile.options]
        self.budget = mpq(method.budget if method.seats is None else method.seats)
        self.cost = {o.id: mpq(o.cost if method.seats is None else 1) for o in profile.options}
        self.categories = {option.id: option.categories for option in profile.options}

        self.weights: list[int] = []
        self.supporters: dict[str, dict[int, int]] = {option: {} for option in ids}
        """For each option, the points that it has from each ballot that chose it."""
        for ballot, (marks, weight) in enumerate(profile.ballots):
            self.weights.append(weight)
            for position, points in marks.items():
                self.supporters[ids[position]][ballot] = points
        self.votes = {c: sum(self.weights[b] for b in self.supporters[c]) for c in ids}
        self.score = {
            c: sum(self.weights[b] * points for b, points in self.supporters[c].items())
            for c in ids
        }

        ids.sort(key=method.ties.lot)
        ids.sort(key=self.votes.__getitem__, reverse=True)
        ids.sort(key=self.cost.__getitem__, reverse=method.ties.dearer_first)
        ids = [c for c in ids if c not in method.withdrawn]
        self.options = [c for c in ids if self.score[c] >= method.threshold]
        """In tie order, so the first of several equals is the one to take."""

    def left(self, winners: Collection[str]) -> Rational:
        return self.budget - sum(self.cost[c] for c in winners)

    def may_join(self, winners: Collection[str], option: str) -> bool:
        """Whether an option is still in the running, the budget aside."""
        if option in winners:
            return False
        for group in self.method.exclusive:
            if option in group and any(c in group for c in winners):
                return False
        for name, most in self.method.category_limits.items():
            members = [c for c in (*winners, option) if name in self.categories[c]]
            if sum(self.cost[c] for c in members) > most:
                return False
        return True

    def winners_per_ballot(self, winners: Collection[str]) -> list[int]:
        found = [0] * len(self.weights)
        for winner in winners:
            for ballot in self.supporters[winner]:
                found[ballot] += 1
        return found
