"""The demo's finished votes, and the example record that it leaves in its data folder."""

import shutil

from django.conf import settings

from elections import downloads
from elections.actions.counting import count_election
from elections.actions.phases import publish_election
from elections.actions.record import make_records
from elections.actions.verifying import verify_slowly
from elections.models import Contest, Election
from elections.verification import verifications
from foundation.access.models import User
from foundation.jobs.actions import Progress


def publish_now(progress: Progress, election: Election, user: User) -> None:
    """Count, check, publish and make the record in this one job, ahead of all that are queued."""
    count_election(progress, election.pk)
    for verification in verifications(election):
        if verification.is_pending:
            verify_slowly(verification.pk)
    publish_election(election, user)
    make_records(progress, election.pk)


def keep_example_record(key: str) -> None:
    """Whole or not at all, so that a script may wait for the file to appear."""
    target = settings.DATA_DIR / "example-record.zip"
    contest = Contest.objects.filter(election__key=key).first()
    if contest and not target.exists() and (file := downloads.find(contest, downloads.RECORD)):
        shutil.copyfile(file.path, target.with_suffix(".part")).replace(target)
