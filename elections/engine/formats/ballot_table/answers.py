"""What each row of a ballot table chose, whatever its layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from elections.engine.formats.checks import check_limits
from elections.engine.profile import Indices
from foundation.messages import Message

type Kind = Literal["approval", "points", "ranked"]


@dataclass(frozen=True)
class Answers:
    """Ballots laid end to end, one for each row."""

    names: list[str]
    lengths: ArrayLike
    choices: ArrayLike
    points: ArrayLike | None
    kind: Kind
    notes: tuple[Message, ...] = ()

    @classmethod
    def from_grid(cls, names: list[str], grid: Indices, kind: Kind) -> Self:
        rows, choices = grid.nonzero()
        return cls(names, np.count_nonzero(grid, axis=1), choices, grid[rows, choices], kind)

    @classmethod
    def from_names(
        cls, ballots: Sequence[Sequence[str]], kind: Kind, notes: tuple[Message, ...] = ()
    ) -> Self:
        """Names that differ only in case are one option. Ranked ballots list the best first."""
        lengths = list(map(len, ballots))
        check_limits(marks=sum(lengths))
        spellings = dict.fromkeys(name for ballot in ballots for name in ballot)
        names = {name.casefold(): name for name in reversed(spellings)}
        check_limits(options=len(names))
        order = sorted(names, key=lambda key: (len(key) if key.isdigit() else np.inf, key))
        positions = {key: position for position, key in enumerate(order)}
        found = {name: positions[name.casefold()] for name in spellings}
        choices = [found[name] for ballot in ballots for name in ballot]
        top = max(lengths)
        points = [top - rank for n in lengths for rank in range(n)] if kind == "ranked" else None
        return cls([names[key] for key in order], lengths, choices, points, kind, notes)
