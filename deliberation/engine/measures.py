"""How good a set of winners is, and how far apart people are.

`approvals` and `utilities` have a row for each voter and a column for each option; `winners`
lists columns; `minority` is true for each voter of the smaller side. Where only ballots are
known, they serve as the utilities.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Flags = NDArray[np.bool_]
type Floats = NDArray[np.float64]
type Winners = Sequence[int] | NDArray[np.int64]


def welfare(utilities: NDArray[Any], winners: Winners) -> float:
    return float(utilities[:, list(winners)].sum())


def utilitarian_ratio(
    utilities: NDArray[Any], winners: Winners, best: float | None = None
) -> float:
    """UR: summed utility over the most possible. For a budget, give that most as `best`."""
    if best is None:
        best = float(np.sort(utilities.sum(axis=0))[::-1][: len(winners)].sum())
    return min(1.0, welfare(utilities, winners) / best) if best else 1.0


def represented(approvals: Flags, winners: Winners) -> int:
    return int(np.count_nonzero(approvals[:, list(winners)].any(axis=1)))


def representation_ratio(approvals: Flags, winners: Winners, most: int | None = None) -> float:
    """RR: voters with a winner over the most possible. For a budget, give that as `most`."""
    if most is None:
        from deliberation.engine.simulation.committees import most_represented

        most = most_represented(approvals, len(winners))
    return represented(approvals, winners) / most if most else 1.0


def aggregate(utilitarian: float, representation: float) -> float:
    """URagg, which is high only if both ratios are."""
    return utilitarian * representation


def satisfaction(approvals: Flags, winners: Winners) -> float:
    """How many winners a voter approves, on average."""
    return np.count_nonzero(approvals[:, list(winners)]) / max(len(approvals), 1)


def utility_variance(utilities: NDArray[Any]) -> float:
    """The variance between voters, averaged over the options. It is 0 when all agree."""
    return float(utilities.var(axis=0).mean()) if utilities.size else 0.0


def disagreement(approvals: Flags, minority: Flags) -> float | None:
    """The mean of 1 − |A∩B| / min(|A|, |B|) over pairs of ballots from the two sides.

    Empty ballots are left out. None if that leaves no pair.
    """
    sizes = approvals.sum(axis=1)
    # Summing the ballots of each size first spares a table of all pairs.
    lengths = np.unique(sizes[sizes > 0])
    of_length = sizes == lengths[:, None]
    few, many = of_length & minority, of_length & ~minority
    if not (pairs := int(few.sum()) * int(many.sum())):
        return None
    marks = approvals.astype(float)
    shared = (few @ marks) @ (many @ marks).T
    return max(0.0, 1 - float((shared / np.minimum.outer(lengths, lengths)).sum()) / pairs)


def minority_options(approvals: Flags, minority: Flags) -> Flags:
    """For each option, whether the minority approves it at a higher rate than the majority."""
    few, many = approvals[minority], approvals[~minority]
    favoured: Flags = few.sum(axis=0) * len(many) > many.sum(axis=0) * len(few)
    return favoured


def supporters(approvals: Flags) -> list[int]:
    """For each option, a number with one bit set for each voter who approves it."""
    packed = np.packbits(approvals.T, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


class Groups:
    """The like-minded groups of one poll: T·n/k voters who all approve T options deserve T seats.

    Sets of voters are bits, which suits a poll that is checked thousands of times. For a city's
    ballots, and to name the group that is left out, use `elections.engine.proportionality`.
    """

    def __init__(self, approvals: Flags, seats: int) -> None:
        self.voters, self.seats, self.supporters = len(approvals), seats, supporters(approvals)

    def have_ejr(self, winners: Winners) -> bool:
        return next(self._short_of_winners(winners), None) is None

    def have_pjr(self, winners: Winners) -> bool:
        backers = [self.supporters[winner] for winner in winners]
        return not any(
            self._share_few(group, backers, level - 1, self._quota(level))
            for level, group in self._short_of_winners(winners)
        )

    def _quota(self, level: int) -> int:
        return max(1, -(-level * self.voters // self.seats))

    def _short_of_winners(self, winners: Winners) -> Iterator[tuple[int, int]]:
        """Each T, with each group that deserves T seats and has nobody with T winners."""
        everyone = (1 << self.voters) - 1
        at_least = [everyone] + [0] * self.seats
        for winner in winners:
            for level in range(self.seats, 0, -1):
                at_least[level] |= at_least[level - 1] & self.supporters[winner]
        for level in range(1, self.seats + 1):
            short, quota = everyone & ~at_least[level], self._quota(level)
            if short.bit_count() >= quota:
                for group in self._agreeing(short, self.supporters, level, quota):
                    yield level, group

    def _agreeing(self, group: int, options: list[int], level: int, quota: int) -> Iterator[int]:
        if not level:
            yield group
            return
        viable = [part for option in options if (part := group & option).bit_count() >= quota]
        for place in range(len(viable) - level + 1):
            yield from self._agreeing(viable[place], viable[place + 1 :], level - 1, quota)

    def _share_few(self, group: int, backers: list[int], allowed: int, quota: int) -> bool:
        """Whether a quota of the group approve no more than `allowed` winners between them."""
        if allowed < 0 or group.bit_count() < quota:
            return False
        backers = [some for some in backers if some & group]
        return (
            len(backers) <= allowed
            or self._share_few(group & ~backers[0], backers[1:], allowed, quota)
            or self._share_few(group, backers[1:], allowed - 1, quota)
        )
