"""Reading people's series of crossings, without their trajectories."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

from driving.engine.paths import Path
from driving.engine.ratings import Ratings
from driving.models import Trial
from studies.models import Rater


@dataclass(frozen=True)
class Series:
    rater: Rater
    path: Path


def of(raters: Sequence[Rater]) -> list[Series]:
    """The raters come with their drives."""
    given: dict[int, list[Ratings]] = {rater.drive_id: [] for rater in raters}
    for batch in batched(given, 10_000):
        rated = Trial.objects.filter(drive__in=batch, rated_at__isnull=False).order_by("number")
        for drive, ratings in rated.values_list("drive", "ratings"):
            assert ratings
            given[drive].append(Ratings(**ratings))
    return [Series(rater, Path.of(given[rater.drive_id], rater.drive.scale)) for rater in raters]
