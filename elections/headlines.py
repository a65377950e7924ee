"""Each contest's result in brief, for a vote that has several."""

from dataclasses import dataclass

from django.urls import reverse

from elections.engine.motions import Verdict, decide
from elections.models import Contest, Election, Option, Result


@dataclass(frozen=True)
class Headline:
    contest: Contest
    url: str
    result: Result | None
    """None until it is counted."""
    winners: list[str]
    """Titles, the best supported first."""

    @property
    def verdict(self) -> Verdict | None:
        if not (self.result and self.contest.is_motion):
            return None
        return decide(self.result.votes, self.contest.motion_terms())


def headlines_of(election: Election, *, is_private: bool) -> list[Headline]:
    """Three queries, however many contests there are."""
    counted = Result.objects.filter(
        contest__election=election, official=True, count_json__isnull=False
    )
    results = {result.contest_id: result for result in counted}
    options = Option.objects.filter(contest__election=election)
    titles: dict[tuple[int, str], str] = {
        (option.contest_id, option.key): option.shown("title")
        for option in options.only("contest", "key", "title", "translations")
    }
    headlines = []
    for contest in election.contests.all():
        result = results.get(contest.pk)
        winners = [titles[contest.pk, key] for key in _winners(result)] if result else []
        headlines.append(Headline(contest, part_url(contest, is_private), result, winners))
    return headlines


def part_url(contest: Contest, is_private: bool) -> str:
    election = contest.election
    if not is_private:
        return reverse("elections:part_results", args=[election.key, contest.pk])
    place = [election.organisation.slug, election.key, contest.pk]
    return reverse("elections:private_part_results", args=place)


def _winners(result: Result) -> list[str]:
    assert result.count
    scores = result.points or result.votes
    return sorted(result.count.winners, key=lambda key: -scores[key])
