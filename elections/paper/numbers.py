"""How many voters were struck off and how many papers entered. Never what the papers say."""

from dataclasses import dataclass

from django.db.models import Sum

from elections.models import Election, PaperReturn


@dataclass(frozen=True)
class Summary:
    struck_off: int
    entered: int
    """Spoilt papers included."""
    spoilt: int

    @property
    def valid(self) -> int:
        """The papers that go into the ballot box."""
        return self.entered - self.spoilt

    @property
    def missing(self) -> int:
        return self.struck_off - self.entered


def is_complete(election: Election) -> bool:
    return PaperReturn.objects.filter(election=election).exists()


def awaits_paper(election: Election) -> bool:
    """Whether someone has voted on paper, and the papers are not yet in the ballot box."""
    if not election.takes_paper or is_complete(election):
        return False
    return election.voters.filter(on_paper=True).exists()


def summary(election: Election) -> Summary:
    if final := PaperReturn.objects.filter(election=election).first():
        return Summary(final.struck_off, final.entered, final.spoilt)
    papers = election.paper_batches.filter(withdrawn=False).aggregate(
        entered=Sum("entered", default=0), spoilt=Sum("spoilt", default=0)
    )
    return Summary(election.voters.filter(on_paper=True).count(), **papers)
