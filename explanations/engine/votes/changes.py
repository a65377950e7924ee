"""Elections that differ from the real one in one way. Made for recounts, so not regrouped."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from elections.engine.profile import Ballots, Profile


def with_cost(profile: Profile, option: int, cost: Fraction) -> Profile:
    options = list(profile.options)
    options[option] = replace(options[option], cost=cost)
    return profile.with_options(options)


def with_extra_voters(profile: Profile, option: int, voters: int, points: int) -> Profile:
    return Profile(profile.options, _with_lone_choice(profile.ballots, option, voters, points))


class Concentration:
    """An option's supporters drop their other choices: first those who chose most winners."""

    def __init__(self, profile: Profile, option: int, winners: Iterable[str]) -> None:
        self.profile, self.option = profile, option
        rows, points, weights = profile.support.of(option)
        lengths = np.diff(profile.ballots.starts)[rows]
        order = np.lexsort((-lengths, -profile.chosen_among(winners)[rows]))
        order = order[lengths[order] > 1]
        self._rows, self._points, self._total = rows[order], points[order], weights[order].cumsum()
        self.voters = int(weights[order].sum())

    def applied(self, voters: int) -> Profile:
        ballots = self.profile.ballots
        whole = int(np.searchsorted(self._total, voters, "right"))
        kept = ~np.isin(ballots.rows, self._rows[:whole]) | (ballots.choices == self.option)
        lengths = np.bincount(ballots.rows[kept], minlength=len(ballots))
        weights = ballots.weights.copy()
        starts = np.concatenate([[0], lengths.cumsum()])
        changed = Ballots(starts, ballots.choices[kept], ballots.points[kept], weights)
        # The next group of equal ballots is split: only some of its voters change.
        if rest := voters - int(self._total[whole - 1] if whole else 0):
            weights[self._rows[whole]] -= rest
            changed = _with_lone_choice(changed, self.option, rest, int(self._points[whole]))
        return Profile(self.profile.options, changed)


def _with_lone_choice(ballots: Ballots, option: int, voters: int, points: int) -> Ballots:
    return Ballots(
        starts=np.append(ballots.starts, ballots.starts[-1] + 1),
        choices=np.append(ballots.choices, np.int32(option)),
        points=np.append(ballots.points, np.int32(points)),
        weights=np.append(ballots.weights, voters),
    )
