"""The checks that a result must pass before it can be published. Nothing can override them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from django.db import connection
from django.db.models import Count, Q

from elections import paper
from elections.commitment import contest_document, log_document, vote_document
from elections.engine.profile import Profile
from elections.engine.record.documents import Difference, Document, require_recounted
from elections.engine.record.opening import require_as_opened
from elections.engine.record.turnout import require_matching
from elections.models import Commitment, Contest, Election, Result, Verification
from foundation.messages import InputError, _


def verifications(election: Election) -> list[Verification]:
    found = Verification.objects.filter(result__contest__election=election)
    found = found.select_related("result__contest").defer("result__count_json")
    return list(found.order_by("result__contest"))


def is_agreed(election: Election) -> bool:
    agreed = Result.objects.filter(official=True, verification__state=Verification.State.AGREES)
    return not election.contests.exclude(results__in=agreed).exists()


def require_agreement(election: Election) -> None:
    states = {verification.state for verification in verifications(election)}
    if Verification.State.DISAGREES in states:
        raise InputError(_("The second count disagrees, so this result cannot be published."))
    if Verification.State.UNFINISHED in states:
        raise InputError(_("The second count did not finish, so this result cannot be published."))
    if not is_agreed(election):
        raise InputError(_("The second count is still running. You can publish once it agrees."))
    # Again, since days may have passed.
    for result in Result.objects.filter(contest__election=election, official=True):
        require_sound(result)
    if {each.box_digest for each in verifications(election)} != {box_digest(election)}:
        raise Difference(_("The ballots in the box are not the ones that were counted."))


def box_digest(election: Election) -> str:
    """One quick pass for all contests, since publishing holds the database while it runs."""
    digest = hashlib.sha256()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT tracker || CAST(marks AS text) FROM elections_ballot "
            "WHERE election_id = %s ORDER BY tracker",
            [election.pk],
        )
        for (row,) in cursor:
            digest.update(row.encode())
    return digest.hexdigest()


def turnout_document(election: Election) -> Document:
    voted = election.voters.filter(has_voted=True).aggregate(
        voted_online=Count("pk", filter=Q(on_paper=False)),
        voted_on_paper=Count("pk", filter=Q(on_paper=True)),
    )
    return voted | {"ballots": election.ballots.count(), "paper": asdict(paper.summary(election))}


def counted_document(result: Result) -> Document:
    """The contest, with the method that the count really used."""
    return contest_document(result.contest) | {"method": (result.count_json or {})["method"]}


def require_sound(result: Result) -> None:
    """The count kept to what was fixed at opening, and the box matches the list of who voted."""
    election = result.contest.election
    if election.uploaded:
        return
    commitment = Commitment.objects.filter(election=election).first()
    if commitment is None:
        raise Difference(_("The document fixed at the opening is missing."))
    opening = commitment.document
    contests = [contest["id"] for contest in opening["contests"]]
    if (opening["vote"], contests) != (
        vote_document(election),
        list(election.contests.values_list("pk", flat=True)),
    ):
        raise Difference(_("The vote’s details or questions have changed since the opening."))
    require_as_opened(opening, counted_document(result), log_document(election))
    require_matching(turnout_document(election))


def read_again(result: Result) -> Profile:
    """The ballots, by another path than the first count's, which must have had the same."""
    contest = result.contest
    options = [option.for_engine() for option in contest.options.all()]
    weights: list[int] = []
    votes, points = Counter[str](), Counter[str]()

    def tallied() -> Iterator[dict[str, int]]:
        for marks, weight in _ballots(contest, [option.id for option in options]):
            weights.append(weight)
            for key, given in marks.items():
                votes[key] += weight * (given > 0)
                points[key] += weight * given
            yield marks

    profile = Profile.of(options, tallied(), weights)
    stated = {
        "voters": result.voters,
        "votes": result.votes,
        "points": result.points or result.votes,
    }
    found = {
        "voters": sum(weights),
        "votes": {option.id: votes[option.id] for option in options},
        "points": {option.id: points[option.id] for option in options},
    }
    require_recounted(stated, found)
    if profile.digest() != result.digest:
        raise Difference(_("The ballots in the box are not the ones that were counted."))
    return profile


def _ballots(contest: Contest, ids: list[str]) -> Iterator[tuple[dict[str, int], int]]:
    if contest.election.uploaded:
        for ballot, weight in contest.imported.unpack():
            yield {ids[position]: points for position, points in ballot.items()}, weight
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT CAST(marks AS text), COUNT(*) FROM elections_ballot "
            "WHERE election_id = %s GROUP BY 1",
            [contest.election_id],
        )
        for text, weight in cursor:
            if marks := json.loads(text).get(str(contest.pk)):
                yield marks, weight
