"""Reads of stored results. None counts, and none reads more than one ballot."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.urls import reverse

from elections.engine.result import Count
from elections.models import Option, Result
from explanations.engine.votes.facts import Setting
from explanations.engine.votes.wording import Narrator
from explanations.models import OptionReason, Work
from explanations.voice import SiteVoice
from foundation.jobs.models import Job


class Explained:
    """A contest's official result, with all that a page needs to talk about it."""

    def __init__(self, result: Result, *, can_manage: bool = False) -> None:
        self.result, self.contest, self.election = result, result.contest, result.contest.election
        self.can_manage = can_manage
        # Read before any part or reason: a job that ends in between must still show as running.
        work: Work | None = getattr(result, "explaining", None)
        self.job: Job | None = work.job if work else None
        self.voice = SiteVoice(self.election.currency)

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
        options = {key: option.for_engine() for key, option in self.options.items()}
        return Setting(options, self.count, self.result.voters, self.result.points is not None)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.setting, self.voice)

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
        election = self.election
        if election.has_public_totals:
            return reverse("elections:results", args=[election.key])
        return reverse("elections:private_results", args=[election.organisation.slug, election.key])
