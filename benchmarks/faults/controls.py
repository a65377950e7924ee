"""Damage the data in each way that the checks must notice, and undo it again."""

from collections.abc import Callable

from django.db import transaction

from benchmarks.faults.ledger import Ledger, answered_pages, faults_in_jobs
from deliberation.models import Message
from elections.models import Ballot, Voter
from foundation.jobs.models import Job
from studies.models import PageRecord


def _copy[M: (Ballot, Message, PageRecord)](row: M, **changes: object) -> None:
    for name, value in changes.items():
        setattr(row, name, value)
    row.save(force_insert=True)


def _double_an_answer() -> None:
    answer = answered_pages()[0]
    person = answer.participant
    twin = person.study.participants.create(version=person.version, mode=person.mode)
    _copy(answer, pk=None, participant=twin)


def _mark_a_voter() -> None:
    Voter.objects.filter(pk=Voter.objects.filter(has_voted=False)[0].pk).update(has_voted=True)


# By the words in which each must be reported.
DAMAGE: dict[str, Callable[[], object]] = {
    "ballot lost": lambda: Ballot.objects.all()[0].delete(),
    "ballot never acknowledged": lambda: _copy(Ballot.objects.all()[0], tracker="0" * 64),
    "voter's mark never acknowledged": _mark_a_voter,
    "message lost": lambda: Message.objects.all()[0].delete(),
    "message doubled": lambda: _copy(Message.objects.all()[0], pk=None, number=10**6, digest=""),
    "answer lost": lambda: answered_pages()[0].delete(),
    "answer doubled": _double_an_answer,
    "job left running": lambda: Job.objects.create(state=Job.State.RUNNING),
    "job failed with no reason": lambda: Job.objects.create(state=Job.State.FAILED),
}


def unnoticed(ledger: Ledger) -> list[str]:
    missed = []
    for words, damage in DAMAGE.items():
        with transaction.atomic():
            damage()
            if not any(it.startswith(words) for it in ledger.faults() + faults_in_jobs()):
                missed.append(f"the checks did not notice: {words}")
            transaction.set_rollback(True)
    return missed
