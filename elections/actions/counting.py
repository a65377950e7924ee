"""Counting a closed election, as a job: its own rule, the second count, then the other rules."""

from functools import partial
from importlib.metadata import version
from typing import Any

from django.db import connection, transaction

from elections import stored_messages
from elections.actions.locking import lock
from elections.actions.scrubbing import scrub_the_boxes
from elections.actions.verifying import verify_quickly
from elections.engine.comparing import other_methods, summarise
from elections.engine.method import Method
from elections.engine.profile import Profile
from elections.models import Act, Contest, Election, Result, Verification
from elections.paper import awaits_paper
from elections.queries import profile_of
from elections.signals import contest_counted
from foundation.access.audit import record
from foundation.access.models import User
from foundation.database import forget_history
from foundation.jobs.actions import Progress, start_job
from foundation.messages import InputError, _

# In seconds. A vote held here cannot change its rule, so it gets far longer than an upload.
HELD_HERE_TIME_LIMIT = 1800.0
UPLOAD_TIME_LIMIT = 120.0
OTHER_TIME_LIMIT = 30.0


def start_count(election: Election) -> None:
    """Call with the election locked."""
    job = start_job(
        election.organisation, count_election, _("Counting the ballots"), election_id=election.pk
    )
    Election.objects.filter(pk=election.pk).update(count_job=job)


@transaction.atomic
def count_again(election: Election, actor: User) -> None:
    """After a failure. The rule and the seed are the same, so a result cannot change."""
    election = lock(election, Act.COUNT)
    if awaits_paper(election):
        raise InputError(_("The count waits until the paper ballots have been entered."))
    if election.count_job and not election.count_job.failed:
        return
    record(election.organisation, actor, "vote.count_restarted", election)
    start_count(election)


def count_election(progress: Progress, election_id: int) -> None:
    """Safe to run again: a rule that already has a result is not counted twice."""
    election = Election.objects.filter(pk=election_id).first()
    if election is None or election.is_annulled:
        return
    shuffle_ballots(election)
    forget_history()
    scrub_the_boxes()
    official, others = [], []
    for contest in election.contests.all():
        profile, method = profile_of(contest), contest.method()
        official.append((contest, profile, method, True))
        if not contest.is_motion:
            others += [(contest, profile, other, False) for other in other_methods(profile, method)]
    counts = official + others
    for done, (contest, profile, method, is_official) in enumerate(counts):
        progress(done, len(counts))
        if not contest.results.filter(rule=method.rule).exists():
            _store(result_of(contest, profile, method, official=is_official))
        if done + 1 == len(official):
            verify_quickly(election)
    progress(len(counts), len(counts))


@transaction.atomic
def shuffle_ballots(election: Election) -> None:
    """Rewrite the rows in random order: a database keeps them in the order they arrived.

    In SQL, because on SQLite voters in every other election wait while this runs.
    """
    lock(election)
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TEMPORARY TABLE shuffled AS "
            "SELECT * FROM elections_ballot WHERE election_id = %s ORDER BY random()",
            [election.pk],
        )
        election.ballots.all().delete()
        cursor.execute("INSERT INTO elections_ballot SELECT * FROM shuffled")
        cursor.execute("DROP TABLE shuffled")


def result_of(
    contest: Contest, profile: Profile, method: Method, *, official: bool, seconds: float = 0
) -> Result:
    """Counted, but not saved. `seconds` takes the place of the usual time limit."""
    from elections.engine.counting import count  # numba: too heavy for the web process's start

    own_limit = UPLOAD_TIME_LIMIT if contest.election.uploaded else HELD_HERE_TIME_LIMIT
    outcome: dict[str, Any]
    try:
        counted = count(profile, method, seconds or (own_limit if official else OTHER_TIME_LIMIT))
    except InputError as error:
        if official:
            raise
        outcome = {"failure": stored_messages.to_json(error.cause)}
    else:
        summary = summarise(profile, counted.winners)
        outcome = {
            "count_json": counted.to_json(),
            "voters_with_nothing": summary.voters_with_nothing,
            "mean_winners": float(summary.mean_winners),
        }
    keys = [option.id for option in profile.options]
    return Result(
        contest=contest,
        rule=method.rule,
        official=official,
        digest=profile.digest(),
        version=version("cmas"),
        voters=profile.voters,
        votes=dict(zip(keys, profile.votes, strict=True)),
        points=dict(zip(keys, profile.scores, strict=True)) if profile.has_points else None,
        **outcome,
    )


@transaction.atomic
def _store(result: Result) -> None:
    contest = result.contest
    try:
        election = lock(contest.election)
    except Election.DoesNotExist:
        return
    # An upload's rule may have been changed while it was being counted.
    outdated = election.contests.get(pk=contest.pk).method() != contest.method()
    if election.is_annulled or outdated or contest.results.filter(rule=result.rule).exists():
        return
    result.save()
    if result.official:
        Verification.objects.create(result=result)
        record(election.organisation, None, "vote.counted", election, digest=result.digest)
        send = partial(contest_counted.send_robust, Contest, contest=contest, result=result)
        transaction.on_commit(send)
