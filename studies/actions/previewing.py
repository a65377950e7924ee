from django.db import transaction

from studies.actions.designing import snapshot
from studies.actions.enrolling import enrol
from studies.models import Mode, Participant, Study, Version

MOST_PREVIEWS = 100


@transaction.atomic
def start_preview(study: Study, version: Version | None, arm: str) -> Participant:
    """Of a launched version, or else the draft. Only the latest previews are kept."""
    previews = study.participants.filter(mode=Mode.PREVIEW).order_by("-pk")
    old = list(previews.values_list("pk", flat=True)[MOST_PREVIEWS - 1 :])
    study.participants.filter(pk__in=old).delete()
    return enrol(version or snapshot(study), Mode.PREVIEW, arm or None)
