from foundation.access import audit
from foundation.jobs.schedule import every
from studies.actions import admitting, expiring, paying, piloting
from studies.signals import participant_ended


def connect() -> None:
    for actions in (admitting, expiring, paying, piloting):
        audit.describe(actions.SENTENCES)
    participant_ended.connect(paying.settle)
    every(600, expiring.expire_answers)
