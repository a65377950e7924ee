"""The VOTES section as arrays, and what is irregular about it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from elections.engine.formats.checks import check_limits, read_whole, unknown_option
from elections.engine.formats.pabulib.meta import Meta
from elections.engine.formats.pabulib.sections import Votes
from elections.engine.profile import MAX_POINTS, Flags, Integers, Profile
from foundation.messages import InputError, Message, _

TEXTS_AT_ONCE = 20_000


@dataclass(eq=False)
class Marks:
    """Ballots laid end to end as the file lists them, repeats included."""

    lengths: Integers
    choices: Integers
    weights: Integers
    points: Integers | None = None

    @classmethod
    def parse(cls, votes: Votes, positions: dict[str, int], *, with_points: bool) -> Self:
        def position(text: str, line: int) -> int:
            if text.strip() not in positions:
                raise unknown_option(text.strip(), line)
            return positions[text.strip()]

        def points(text: str, line: int) -> int:
            return read_whole(text, "points", line, MAX_POINTS)

        lengths, choices = _lists(votes.chosen, votes.lines, position, dict(positions))
        marks = cls(lengths, choices, np.array(votes.weights, np.int64))
        if with_points:
            counts, marks.points = _lists(votes.points, votes.lines, points, {})
            for ballot in np.flatnonzero(counts != lengths)[:1]:
                raise InputError(
                    _("This ballot names %(projects)s projects, but gives points to %(points)s."),
                    projects=int(lengths[ballot]),
                    points=int(counts[ballot]),
                    line=votes.lines[ballot],
                )
        return marks

    @cached_property
    def rows(self) -> Integers:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def by_rank(self, top: int | None) -> Integers:
        """`top` points for a first choice (or the ballot's length), and so on down to none."""
        ranks = np.arange(len(self.choices)) - (self.lengths.cumsum() - self.lengths)[self.rows]
        first = self.lengths[self.rows] if top is None else top
        return np.asarray(np.maximum(first - ranks, 0), np.int64)

    def totals(self, options: int, points: Integers | None = None) -> list[int]:
        """Votes or points for each option, counting repeats as Pabulib's own columns do."""
        given = self.weights[self.rows] * (1 if points is None else points)
        return [int(total) for total in np.bincount(self.choices, given, options)]

    def with_repeats(self, options: int) -> int:
        """How many voters named a project twice."""
        keys = self.rows * options + self.choices
        keys.sort()
        return int(self.weights[np.unique(keys[1:][keys[1:] == keys[:-1]] // options)].sum())


def _lists(
    texts: Sequence[str],
    lines: Sequence[int],
    read: Callable[[str, int], int],
    seen: dict[str, int],
) -> tuple[Integers, Integers]:
    """Each text's length as a list, and all items end to end. Each spelling is read once."""
    lengths = np.array([text.count(",") + 1 if text else 0 for text in texts], np.int64)
    check_limits(marks=int(lengths.sum()))

    def batches() -> Iterator[list[int]]:
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            batch = texts[start : start + TEXTS_AT_ONCE]
            items = ",".join(filter(None, batch)).split(",") if any(batch) else []
            if not seen.keys() >= set(items):
                for place, text in enumerate(batch, start):
                    for item in text.split(",") if text else ():
                        if item not in seen:
                            seen[item] = read(item, lines[place])
            yield list(map(seen.__getitem__, items))

    return lengths, np.fromiter(chain.from_iterable(batches()), np.int64, int(lengths.sum()))


def outside_limits(profile: Profile, meta: Meta) -> Iterator[Message]:
    """A note for each ballot limit in META that some ballots break."""
    ballots = profile.ballots

    def sums(values: Integers) -> Integers:
        running = np.concatenate([np.zeros(1, values.dtype), values.cumsum()])
        return np.diff(running[ballots.starts])

    def measure(name: str) -> tuple[Integers, int]:
        if name == "length":
            return np.diff(ballots.starts), 1
        if name == "sum_points":
            return sums(ballots.points.astype(np.int64)), 1
        unit = math.lcm(*(option.cost.denominator for option in profile.options))
        costs = [int(option.cost * unit) for option in profile.options]
        fits = max(costs) * (len(ballots.choices) + 1) < 2**63
        return sums(np.array(costs, np.int64 if fits else object)[ballots.choices]), unit

    for name in ("length", "sum_points", "sum_cost"):
        for key in (f"min_{name}", f"max_{name}"):
            limit = _limit(meta, key)
            if limit is None:
                continue
            values, unit = measure(name)
            broken: Flags = (
                values < math.ceil(limit * unit)
                if key.startswith("min")
                else values > math.floor(limit * unit)
            )
            if voters := int(ballots.weights[broken].sum()):
                yield Message(
                    _(
                        "Ballots that break the file's limit %(key)s (%(limit)s): %(count)s. "
                        "They count as published."
                    ),
                    {"key": key, "limit": meta.raw(key), "count": voters},
                )


def _limit(meta: Meta, key: str) -> Fraction | None:
    return None if meta.raw(key).lower() in ("inf", "none") else meta.number(key)
