"""What the read-only API says. docs/api.md describes each key."""

from typing import cast

from django.urls import reverse

from elections import downloads, paper
from elections.commitment import contest_document, instant, log_document, vote_document
from elections.counted import official_results
from elections.engine.formats.pabulib.meta import spell
from elections.engine.record.documents import Document
from elections.engine.record.opening import sealed
from elections.engine.record.outcome import result_document, steps_document
from elections.engine.result import Count
from elections.models import Commitment, Contest, Election, Result, WaysIn
from foundation.files.models import StoredFile


def summary(election: Election) -> Document:
    return {
        "key": election.key,
        "title": election.title,
        "organisation": election.organisation.name,
        "phase": election.phase,
        "opens_at": instant(election.opens_at),
        "closes_at": instant(election.closes_at),
        "timezone": election.timezone,
        "url": reverse("elections:api_vote", args=[election.key]),
        "page": election.get_absolute_url(),
    }


def details(election: Election) -> Document:
    commitment = Commitment.objects.filter(election=election).first()
    return (
        summary(election)
        | vote_document(election)
        | {
            "description": election.description,
            "opening_sha256": commitment and commitment.digest,
            "log": log_document(election),
            "contests": [_contest(c) for c in election.contests.prefetch_related("options")],
        }
    )


def _contest(contest: Contest) -> Document:
    """Sealed, since the seed stays secret until the result."""
    document, method = sealed(contest_document(contest)), contest.method()
    document["method"]["budget"] = None if method.budget is None else spell(method.budget)
    for option in document["options"]:
        option["withdrawn"] = option["id"] in method.withdrawn
    return document


def turnout(election: Election) -> Document:
    """For the whole vote only: while it is open, the number in each contest is kept back."""
    if election.uploaded:
        return {"voted": official_results(election)[0].voters, "on_paper": None, "electorate": None}
    has_list = not WaysIn.of(election).admits_strangers
    return {
        "voted": election.voters.filter(has_voted=True).count(),
        "on_paper": paper.summary(election).struck_off,
        "electorate": election.voters.filter(revoked=False).count() if has_list else None,
    }


def results(election: Election) -> Document:
    stored = downloads.by_contest(election)
    return {
        "vote": vote_document(election),
        "seed": election.seed,
        "contests": [
            _result(result, stored.get(result.contest_id, {}))
            for result in official_results(election).select_related("verification")
        ],
    }


def _result(result: Result, files: dict[str, StoredFile]) -> Document:
    contest, count = result.contest, cast(Count, result.count)
    points = result.points or result.votes
    return {
        "id": contest.pk,
        "title": str(contest),
        "rule": result.rule,
        **result_document(contest_document(contest), count, result.voters, result.votes, points),
        **steps_document(count),
        "second_count_by": result.verification.by,
        "files": {
            name: {
                "url": reverse("elections:file", args=[contest.election.key, contest.pk, name]),
                "rows": file.details["rows"],
                "bytes": file.size,
                "sha256": file.sha256,
            }
            for name, file in sorted(files.items())
        },
    }
