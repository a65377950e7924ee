"""One change at a time in each study, for inside a transaction.

Each change to a participant takes the study's lock: it may draw an arm, fill a quota or form a
group, and all of those count other people.
"""

from studies.models import Participant, Study


def lock_study(study_id: int) -> None:
    Study.objects.select_for_update(no_key=True).values("pk").get(pk=study_id)


def lock_afresh(participant: Participant) -> None:
    """Wait for other changes in the study, and read what they did to this person."""
    lock_study(participant.study_id)
    participant.refresh_from_db(
        fields=["status", "arm", "orders", "assigned_at", "seen_at", "ended_at"]
    )
