"""What a replay is made of. Apart from `replay`, so that a page need not load the rules."""

from typing import Literal, TypedDict

type Cause = Literal["withdrawn", "below-threshold", "over-budget", "limit", "cannot-pay"]


class Frame(TypedDict):
    steps: list[int]
    """Places in the count's steps: one winner, or options passed over in a row."""
    standings: list[tuple[str, float]]
    """The step's option, then its nearest rivals. By stage. votes, leftover: votes or points.
    shares: cost over payment, the votes that still count. phragmen: the part of the cost saved.
    seq-pav: the gain in score."""
    dropped: list[tuple[str, Cause]]
    """Who is out once this frame is over."""


class Replay(TypedDict):
    frames: list[Frame]
    """Empty under a rule that picks all winners at once."""
    voters_by_winners: list[int]
    """Under such a rule: how many voters have no winner, one, two and so on."""
