"""One person's ratings over time, and those that their room has shared."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from deliberation.models import Deliberation, Rating, Seat
from elections.models import Option

MOST_NAMED = 20
"""In a larger room, such as the plenary, shared ratings are only counted."""


@dataclass(frozen=True)
class Line:
    option: Option
    path: list[Rating.Value]
    """The values that this person has held, oldest first."""
    others: list[tuple[Rating.Value, int, list[str]]]
    """Each value that others in the room hold, with their number and names."""

    @property
    def value(self) -> Rating.Value | None:
        return self.path[-1] if self.path else None


def is_shared(deliberation: Deliberation) -> bool:
    return deliberation.ratings == Deliberation.Ratings.SHARED


def lines(seat: Seat, options: Sequence[Option]) -> list[Line]:
    own: dict[int, list[Rating.Value]] = defaultdict(list)
    for rating in seat.participant.ratings.filter(option__in=options):
        own[rating.option_id] += map(Rating.Value, filter(None, (rating.first_value, rating.value)))
    others = _shared_in_room(seat, options) if is_shared(seat.stage.deliberation) else {}
    return [
        Line(option, [value for value, _ in groupby(own[option.pk])], others.get(option.pk, []))
        for option in options
    ]


def _shared_in_room(
    seat: Seat, options: Sequence[Option]
) -> dict[int, list[tuple[Rating.Value, int, list[str]]]]:
    seats = seat.room.seats.held().exclude(pk=seat.pk)
    names = dict(seats.values_list("participant", "participant__name"))
    ratings = Rating.objects.filter(
        participant__in=seats.values("participant"), option__in=options, shared=True
    )
    rows = ratings.values_list("option", "participant", "value")
    latest = {(option, person): value for option, person, value in rows if person in names}
    holders = defaultdict(list)
    for (option, person), value in latest.items():
        holders[option, value].append(names[person])
    shared = defaultdict(list)
    for (option, value), people in sorted(holders.items(), reverse=True):
        named = people if len(names) <= MOST_NAMED else []
        shared[option].append((Rating.Value(value), len(people), named))
    return shared
