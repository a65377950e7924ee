"""Reads of stored results. None counts, and none reads more than one ballot."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.urls import reverse

from elections.engine.result import Count
from elections.headlines import part_url
from elections.models import Option, Result
from elections.receipts import tracker_of
from explanations.engine.votes.facts import Setting
from explanations.engine.votes.wording import Narrator
from explanations.models import OptionReason, Work
from explanations.pictures.facts import Facts
from explanations.voice import SiteVoice
from foundation.jobs.models import Job


class Explained:
    """A contest's official result, with all that a page needs to talk about it."""

    def __init__(self, result: Result, *, can_manage: bool = False) -> None:
        self.result, self.contest, self.election = result, result.contest, result.contest.election
        self.can_manage = can_manage
        self.voice = SiteVoice(self.election.currency)

    @property
    def job(self) -> Job | None:
        """Views read it with the result, so a job that ends meanwhile still shows as running."""
        work: Work | None = getattr(self.result, "explaining", None)
        return work.job if work else None

    @cached_property
    def count(self) -> Count:
        assert self.result.count
        return self.result.count

    @cached_property
    def options(self) -> dict[str, Option]:
        return {option.key: option for option in self.contest.options.all()}

    @cached_property
    def scores(self) -> dict[str, int]:
        """Points by option key, or votes where ballots carry no points."""
        return dict(self.result.points or self.result.votes)

    @cached_property
    def setting(self) -> Setting:
        options = {key: option.for_reader() for key, option in self.options.items()}
        has_points, named = self.result.points is not None, self.contest.election.named
        return Setting(options, self.count, self.result.voters, has_points, named)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.setting, self.voice)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.setting, self.voice, self.result.votes, self.scores)

    @cached_property
    def winners(self) -> list[str]:
        """Keys, the best supported first; so are `losers`."""
        return sorted(self.count.winners, key=lambda key: -self.scores[key])

    @cached_property
    def losers(self) -> list[str]:
        won = set(self.winners)
        return sorted((k for k in self.options if k not in won), key=lambda key: -self.scores[key])

    @property
    def takes_receipts(self) -> bool:
        """A receipt shows no choices before the result is public, not even to an organiser."""
        return self.election.has_public_totals and not self.election.uploaded

    def marks_of(self, receipt: str) -> dict[str, dict[str, int]] | None:
        """Points by option key, by contest id. None if no ballot has this receipt."""
        ballot = self.election.ballots.filter(tracker=tracker_of(receipt)).first()
        return None if ballot is None else dict(ballot.marks)

    @cached_property
    def is_part(self) -> bool:
        return self.election.contests.count() > 1

    def part(self, name: str) -> Any:
        """None until it is stored: the page then includes explanations/parts/progress.html."""
        return self.result.parts.filter(name=name).values_list("value", flat=True).first()

    def reasons(self, keys: Iterable[str]) -> dict[str, OptionReason]:
        """Empty until the reasons are stored, which happens for all options at once."""
        return {row.key: row for row in self.result.reasons.filter(key__in=list(keys))}

    def url(self, name: str, *rest: object) -> str:
        return reverse(f"explanations:{name}", args=[self.election.key, self.contest.pk, *rest])

    def option_url(self, key: str) -> str:
        """By row number, because a key may be any text."""
        return f"{self._options_url}{self.options[key].pk}/"

    @cached_property
    def _options_url(self) -> str:
        return self.url("options")

    @property
    def result_url(self) -> str:
        if self.is_part:
            return part_url(self.contest, is_private=not self.election.has_public_totals)
        return self.vote_url

    @property
    def vote_url(self) -> str:
        election = self.election
        if election.has_public_totals:
            return reverse("elections:results", args=[election.key])
        return reverse("elections:private_results", args=[election.organisation.slug, election.key])
