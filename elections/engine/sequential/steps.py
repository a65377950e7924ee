"""What the rules give back: every decision with the figures that made it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from elections.engine.sequential.rounds import Floats


@dataclass(frozen=True)
class Standing:
    """How one alternative stood in one round."""

    supporters: int
    weight: Fraction
    figure: float | None
    """What the step's basis compares; None without supporters or, for `mes`, without the money.

    `majority`: their weight. `phragmen` and `completion`: the load they would reach. `consensus`:
    their positive weight. `mes`: the highest payment. `pav`: what it adds to the score.
    """
    won_share: float | None
    """The part of their earlier rounds that its supporters won; for `pav`, of their other ones."""


@dataclass(frozen=True, eq=False)
class Step:
    winner: str | None
    """None where nobody approved anything. Such a round changes nobody's account."""
    basis: str
    """The rule, or `completion` where nobody could afford a round of `mes`."""
    standings: Mapping[str, Standing]
    runner_up: str | None
    tied: tuple[str, ...]
    """The other alternatives whose figure was exactly the winner's."""
    best: bool
    """Whether no figure was better. Only a kept decision or a local search can fall short."""
    close_call: bool
    """Whether floats could not tell, so that fractions decided."""
    kept: bool
    """Whether the decision was given as already taken."""
    voters: tuple[str, ...]
    before: Floats | None
    """For each of `voters`, per unit of weight: the load (`phragmen`), the weight (`consensus`),
    the money (`mes`) or the rounds won (`majority`, `pav`)."""
    after: Floats | None
    exact: bool = True
    """False where `pav` fell back on local search."""


@dataclass(frozen=True)
class Decisions:
    rule: str
    steps: tuple[Step, ...]
    satisfaction: Mapping[str, int]
    """For each voter, the rounds whose winner they approved."""
    attendance: Mapping[str, int]
    """For each voter, the rounds they were present in."""

    @property
    def winners(self) -> tuple[str | None, ...]:
        return tuple(step.winner for step in self.steps)

    @property
    def exact(self) -> bool:
        return all(step.exact for step in self.steps)
