"""The most that a file may ask the rules to decide. Each limit bounds one cost in memory."""

from collections.abc import Iterable

from foundation.messages import InputError, _

MAX_VOTERS = 2_000_000
MAX_LABELS = 2_000_000
MAX_LABEL_ROUNDS = 500_000
MAX_OFFERS = 2_000_000
"""Alternatives, summed over the rounds."""
MAX_CELLS = 500_000_000
"""Alternatives times voters, summed over the rounds."""
MAX_CELLS_IN_A_ROUND = 50_000_000
"""The round that is being decided takes eight bytes a cell, and the others one."""


def check_counts(*, voters: int = 0, offers: int = 0, labels: int = 0, rounds: int = 0) -> None:
    for count, most, template in (
        (voters, MAX_VOTERS, _("There are more than %(most)s voters or weights.")),
        (offers, MAX_OFFERS, _("The rounds have more than %(most)s alternatives in all.")),
        (labels, MAX_LABELS, _("There are more than %(most)s labels.")),
        (rounds, MAX_LABEL_ROUNDS, _("There are more than %(most)s rounds.")),
    ):
        if count > most:
            raise InputError(template, most=most)


def check_shapes(shapes: Iterable[tuple[int, int]]) -> None:
    """Given each round's numbers of alternatives and voters, before any round is made."""
    cells = offers = 0
    for alternatives, voters in shapes:
        if alternatives * voters > MAX_CELLS_IN_A_ROUND:
            template = _("Voters times alternatives, in one round, come to more than %(most)s.")
            raise InputError(template, most=MAX_CELLS_IN_A_ROUND)
        cells += alternatives * voters
        offers += alternatives
    check_counts(offers=offers)
    if cells > MAX_CELLS:
        template = _("Voters times alternatives, over all rounds, come to more than %(most)s.")
        raise InputError(template, most=MAX_CELLS)
