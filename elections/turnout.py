"""How many have voted, which anyone may know at any time."""

from dataclasses import dataclass

from django.db.models import Count, Q

from elections.models import Election


@dataclass(frozen=True)
class Turnout:
    codes: int
    cast: int
    opened_not_cast: int

    @property
    def share(self) -> float:
        return self.cast / self.codes if self.codes else 0.0


def turnout_of(election: Election) -> Turnout:
    return Turnout(
        **election.voters.filter(revoked=False).aggregate(
            codes=Count("pk"),
            cast=Count("pk", filter=Q(has_voted=True)),
            opened_not_cast=Count("pk", filter=Q(has_opened=True, has_voted=False)),
        )
    )
