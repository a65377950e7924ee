"""What the rules are given: rounds of approvals, and voters' weights."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

import numpy as np
from numpy.typing import NDArray

from foundation.messages import InputError, _

type Floats = NDArray[np.float64]
type Mask = NDArray[np.bool_]
type Positions = NDArray[np.intp]
type Weights = Mapping[str, Fraction | int]

EPSILON = float(np.finfo(np.float64).eps)
MAX_UNITS = 2**53
"""Whole numbers up to this are added without error as floats."""


@dataclass(frozen=True, eq=False)
class Round:
    alternatives: tuple[str, ...]
    """A tie goes to the earliest."""
    voters: tuple[str, ...]
    """Those present. Anyone else is absent, has not joined yet or has left."""
    approves: Mask
    """A row for each alternative and a column for each voter."""
    weights: Weights = field(default_factory=dict)
    """Weights for this round alone, where they differ from the voters' usual ones."""

    def __post_init__(self) -> None:
        _refuse_repeats(self.alternatives)
        shape = (len(self.alternatives), len(self.voters))
        if self.approves.shape != shape or self.approves.dtype != np.bool_:
            raise ValueError(f"approves must be a boolean array of shape {shape}")

    @classmethod
    def of(
        cls,
        alternatives: Iterable[str],
        approvals: Mapping[str, Iterable[str]],
        weights: Weights | None = None,
    ) -> Self:
        """From what each voter present approves, which may be nothing."""
        names = tuple(alternatives)
        rows = {name: row for row, name in enumerate(names)}
        approves = np.zeros((len(names), len(approvals)), dtype=np.bool_)
        for column, (voter, approved) in enumerate(approvals.items()):
            for name in approved:
                if name not in rows:
                    template = _("“%(voter)s” approves “%(name)s”, which is not in this round.")
                    raise InputError(template, voter=voter, name=name)
                approves[rows[name], column] = True
        approves.flags.writeable = False
        return cls(names, tuple(approvals), approves, dict(weights or {}))


@dataclass(frozen=True, eq=False)
class Sitting:
    """A round with its voters numbered and their weights in whole units."""

    round: Round
    seats: Positions
    units: Floats

    @property
    def approves(self) -> Mask:
        return self.round.approves

    def supporters(self, alternative: int) -> tuple[Positions, Floats]:
        row = self.approves[alternative]
        return self.seats[row], self.units[row]


@dataclass(frozen=True)
class Assembly:
    voters: tuple[str, ...]
    sittings: tuple[Sitting, ...]
    unit: int
    """How many units make a weight of 1."""


def assemble(rounds: Sequence[Round], weights: Weights) -> Assembly:
    unit = _common_unit([weights, *(round_.weights for round_ in rounds)])
    numbers: dict[str, int] = {}
    sittings: list[Sitting] = []
    for round_ in rounds:
        last = sittings[-1] if sittings else None
        if last and (last.round.voters, last.round.weights) == (round_.voters, round_.weights):
            sittings.append(Sitting(round_, last.seats, last.units))
            continue
        _refuse_repeats(round_.voters)
        seats = [numbers.setdefault(voter, len(numbers)) for voter in round_.voters]
        units = [unit] * len(seats)
        if weights or round_.weights:
            own = (round_.weights.get(voter) or weights.get(voter, 1) for voter in round_.voters)
            units = [weight.numerator * (unit // weight.denominator) for weight in own]
        if sum(units) * len(rounds) >= MAX_UNITS:
            raise InputError(_("The weights are too large or have too many digits. Round them."))
        sittings.append(Sitting(round_, np.array(seats, np.intp), np.array(units, np.float64)))
    voters = tuple(numbers)
    return Assembly(voters, tuple(sittings), unit)


def _common_unit(tables: Iterable[Weights]) -> int:
    denominators = set()
    for table in tables:
        for voter, weight in table.items():
            if not isinstance(weight, int | Fraction) or weight <= 0:
                template = _("The weight of “%(voter)s” must be an exact number above zero.")
                raise InputError(template, voter=voter)
            denominators.add(weight.denominator)
    return math.lcm(*denominators)


def _refuse_repeats(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        name = Counter(names).most_common(1)[0][0]
        raise InputError(_("“%(name)s” is listed twice in one round."), name=name)
