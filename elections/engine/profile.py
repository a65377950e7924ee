"""What was on the ballot, and how people voted."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from foundation.messages import InputError, _

type Integers = NDArray[np.int64]
type Indices = NDArray[np.int32]
type Flags = NDArray[np.bool_]

# Together these keep every sum of points within 64 bits.
MAX_VOTERS = 10**10
MAX_POINTS = 10**6


@dataclass(frozen=True)
class Option:
    """A project or a candidate. A count for seats ignores the cost."""

    id: str
    cost: Fraction = Fraction(1)
    name: str = ""
    categories: tuple[str, ...] = ()
    district: str = ""

    @property
    def label(self) -> str:
        return self.name or self.id


@dataclass(frozen=True, eq=False)
class Ballots:
    """Each distinct ballot once, in a fixed order that hides the order of arrival.

    Ballot `b` was cast `weights[b]` times and gives `points[i]` to the option at position
    `choices[i]`, for `i` from `starts[b]` up to `starts[b + 1]`. An approval is one point.
    """

    starts: Integers
    choices: Indices
    points: Indices
    weights: Integers

    @classmethod
    def from_rows(
        cls,
        lengths: ArrayLike,
        choices: ArrayLike,
        points: ArrayLike | None = None,
        weights: ArrayLike | None = None,
    ) -> Self:
        """Group ballots laid end to end, `lengths[b]` choices each.

        An option named twice keeps its first mention; one given no points is not chosen.
        """
        sizes = np.asarray(lengths, np.int64)
        chosen = np.asarray(choices, np.int64)
        given = np.ones_like(chosen) if points is None else np.asarray(points, np.int64)
        times = np.ones_like(sizes) if weights is None else np.asarray(weights, np.int64)
        if given.min(initial=0) < 0 or given.max(initial=0) > MAX_POINTS:
            raise InputError(_("Points must be between 0 and %(most)s."), most=MAX_POINTS)
        if times.min(initial=0) < 0 or times.sum(dtype=float) > MAX_VOTERS:
            raise InputError(_("There must be between 0 and %(most)s voters."), most=MAX_VOTERS)

        rows = np.repeat(np.arange(len(sizes)), sizes)
        kept = np.unique(rows * (chosen.max(initial=0) + 1) + chosen, return_index=True)[1]
        kept = kept[given[kept] > 0]
        # Big-endian, so that bytes sort as the numbers do, alike on every machine.
        packed = np.column_stack([chosen[kept], given[kept]]).astype(">i4").tobytes()
        ends = 8 * np.bincount(rows[kept], minlength=len(sizes)).cumsum()
        tally: dict[bytes, int] = {}
        for (start, end), weight in zip(pairwise([0, *ends.tolist()]), times.tolist(), strict=True):
            if weight:
                ballot = packed[start:end]
                tally[ballot] = tally.get(ballot, 0) + weight

        distinct = sorted(tally)
        pairs = np.frombuffer(b"".join(distinct), ">i4").reshape(-1, 2)
        return cls(
            starts=np.cumsum([0, *map(len, distinct)], dtype=np.int64) // 8,
            choices=pairs[:, 0].astype(np.int32),
            points=pairs[:, 1].astype(np.int32),
            weights=np.array([tally[ballot] for ballot in distinct], np.int64),
        )

    def __len__(self) -> int:
        return len(self.weights)

    def __iter__(self) -> Iterator[tuple[dict[int, int], int]]:
        """Each distinct ballot as points by option position, with how often it was cast."""
        choices, points = self.choices.tolist(), self.points.tolist()
        spans = pairwise(self.starts.tolist())
        for (start, end), weight in zip(spans, self.weights.tolist(), strict=True):
            yield dict(zip(choices[start:end], points[start:end], strict=True)), weight

    @cached_property
    def rows(self) -> Indices:
        """The ballot that each entry of `choices` belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))


class Support(NamedTuple):
    """The ballots turned round: option `c` has entries `starts[c]` up to `starts[c + 1]`."""

    starts: Integers
    ballots: Indices
    points: Indices
    weights: Integers

    def of(self, option: int) -> tuple[Indices, Indices, Integers]:
        span = slice(self.starts[option], self.starts[option + 1])
        return self.ballots[span], self.points[span], self.weights[span]


@dataclass(frozen=True, eq=False)
class Profile:
    options: tuple[Option, ...]
    ballots: Ballots

    def __post_init__(self) -> None:
        for position, option in enumerate(self.options):
            if self.positions[option.id] != position:
                raise InputError(_("Two options have the id “%(id)s”."), id=option.id)
            if option.cost < 0:
                raise InputError(_("The cost of “%(id)s” is negative."), id=option.id)
        choices = self.ballots.choices
        if len(choices) and not 0 <= choices.min() <= choices.max() < len(self.options):
            raise InputError(_("A ballot names an option that does not exist."))

    @classmethod
    def of(
        cls,
        options: Iterable[Option | str],
        ballots: Iterable[Iterable[str] | Mapping[str, int]],
        weights: Sequence[int] | None = None,
    ) -> Self:
        """Build from ballots that list the ids they approve, or map ids to points."""
        listed = tuple(Option(o) if isinstance(o, str) else o for o in options)
        positions = {option.id: position for position, option in enumerate(listed)}
        lengths: list[int] = []
        choices: list[int] = []
        points: list[int] = []
        for ballot in ballots:
            marks = ballot if isinstance(ballot, Mapping) else dict.fromkeys(ballot, 1)
            try:
                choices += [positions[option_id] for option_id in marks]
            except KeyError as unknown:
                raise InputError(
                    _("A ballot names “%(id)s”, which is not an option."), id=unknown.args[0]
                ) from None
            points += marks.values()
            lengths.append(len(marks))
        return cls(listed, Ballots.from_rows(lengths, choices, points, weights))

    def with_options(self, options: Iterable[Option]) -> "Profile":
        """The same ballots on changed options, keeping what has been worked out from them."""
        changed = Profile(tuple(options), self.ballots)
        vars(changed).update(support=self.support, votes=self.votes, scores=self.scores)
        return changed

    @cached_property
    def positions(self) -> dict[str, int]:
        return {option.id: position for position, option in enumerate(self.options)}

    @cached_property
    def voters(self) -> int:
        """Everyone who cast a ballot, an empty one included."""
        return int(self.ballots.weights.sum())

    @cached_property
    def has_points(self) -> bool:
        return bool((self.ballots.points != 1).any())

    @cached_property
    def support(self) -> Support:
        ballots, size = self.ballots, len(self.options)
        # The narrowest type lets numpy sort by radix.
        order = np.argsort(ballots.choices.astype(np.min_scalar_type(size)), kind="stable")
        starts = np.cumsum([0, *np.bincount(ballots.choices, minlength=size)], dtype=np.int64)
        rows = ballots.rows[order]
        return Support(starts, rows, ballots.points[order], ballots.weights[rows])

    @cached_property
    def votes(self) -> tuple[int, ...]:
        """For each option, how many voters chose it."""
        return tuple(int(self.support.of(c)[2].sum()) for c in range(len(self.options)))

    @cached_property
    def scores(self) -> tuple[int, ...]:
        """For each option, its points in all: the same as `votes` for approval ballots."""
        columns = map(self.support.of, range(len(self.options)))
        return tuple(int(points @ weights) for _rows, points, weights in columns)

    def chosen_among(self, option_ids: Iterable[str]) -> Integers:
        """For each distinct ballot, how many of these options it chose."""
        found = np.zeros(len(self.ballots), np.int64)
        for option_id in option_ids:
            found[self.support.of(self.positions[option_id])[0]] += 1
        return found

    def digest(self) -> str:
        """SHA-256 of all that a count reads, whatever order the ballots came in."""
        options = [[o.id, str(o.cost), sorted(o.categories)] for o in self.options]
        digest = hashlib.sha256(json.dumps([options, len(self.ballots)]).encode())
        ballots = self.ballots
        for column in (ballots.starts, ballots.weights, ballots.choices, ballots.points):
            digest.update(column.astype(">i8").tobytes())
        return digest.hexdigest()
