"""Finishing pages: each once, in order, and within its time."""

import copy
import json
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto
from hashlib import sha256
from math import ceil

from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from foundation.languages import readers_language
from foundation.live.news import publish
from studies import quotas, visits
from studies.actions.ending import end, notice
from studies.actions.enrolling import assign
from studies.actions.locks import lock_afresh
from studies.models import Mode, PageRecord, Participant
from studies.steps import Again, Done
from studies.visits import Visit

GRACE = timedelta(seconds=5)
"""For answers that were sent in time over a slow network."""
LONGEST_DRAFT = 1_000_000


class Outcome(Enum):
    SAVED = auto()
    """Now or, for the same answers sent twice, before."""
    ANSWERED_BEFORE = auto()
    TOO_LATE = auto()
    NOT_THIS_PAGE = auto()


@dataclass(frozen=True)
class Repeat:
    visit: Visit
    again: Again


@dataclass(frozen=True)
class TooEarly:
    visit: Visit


def answers_in(data: QueryDict) -> QueryDict:
    """Without the fields that every page has."""
    answers = data.copy()
    for name in data:
        if name in ("page", "csrfmiddlewaretoken") or name.startswith("_"):
            del answers[name]
    return answers


def seconds_to_wait(visit: Visit) -> int:
    """Previews and bots never wait."""
    if not visit.participant or not visit.record or visit.participant.mode != Mode.REAL:
        return 0
    spent = (timezone.now() - visit.record.shown_at).total_seconds()
    return max(0, ceil(visit.page.step.min_seconds - spent))


@transaction.atomic
def submit(
    participant: Participant, data: QueryDict, request: HttpRequest | None = None
) -> Outcome | Repeat | TooEarly:
    lock_afresh(participant)
    notice(participant)
    key, answers = data.get("page", ""), answers_in(data)
    digest = sha256(json.dumps(sorted(answers.lists())).encode()).hexdigest()
    if data.get("_who", participant.key) != participant.key or not key.isidentifier():
        return Outcome.NOT_THIS_PAGE
    records = visits.records_of(participant)
    if finished := next((each for each in records if each.page == key and each.done_at), None):
        if not answers or finished.last_sent.get("digest") == digest:
            return Outcome.SAVED
        return Outcome.TOO_LATE if finished.timed_out else Outcome.ANSWERED_BEFORE
    if participant.status == Participant.Status.DECLINED and _is_refusal(participant, key, answers):
        return Outcome.SAVED
    due, _values = visits.standing(participant, records)
    visit = visits.current_visit(participant, request, records) if due and due.key == key else None
    if visit is None or visit.record is None:
        return Outcome.NOT_THIS_PAGE
    step, record, now = visit.page.step, visit.record, timezone.now()
    if visit.deadline and now > visit.deadline + GRACE:
        _time_out(visit, QueryDict(record.draft))
        return Outcome.TOO_LATE if answers else Outcome.SAVED
    if visit.deadline and now >= visit.deadline - (GRACE if "_time_up" in data else timedelta()):
        record.last_sent = {"digest": digest}
        _time_out(visit, answers)
        return Outcome.SAVED
    if seconds_to_wait(visit) and not step.is_refusal(answers):
        save_draft(participant, data)
        return TooEarly(visit)

    # A double click on a wrong answer must not use up two attempts.
    sent = {"digest": digest, "showing": data.get("_showing", "")[:40]}
    if sent["showing"] and sent.items() <= record.last_sent.items():
        record.state = record.last_sent["state"]
    record.last_sent = sent | {"state": copy.deepcopy(record.state)}
    result = step.submit(visit, answers)
    if isinstance(result, Again):
        record.draft = answers.urlencode()[:LONGEST_DRAFT]
        record.save(update_fields=["state", "draft", "last_sent"])
        return Repeat(visit, result)
    record.last_sent = {"digest": digest}
    _finish(visit, result)
    return Outcome.SAVED


def note_language(record: PageRecord) -> None:
    """Call when the page is shown."""
    if record.language != (language := readers_language()):
        PageRecord.objects.filter(pk=record.pk, done_at=None).update(language=language)


def save_draft(participant: Participant, data: QueryDict) -> None:
    """Only for the page that is open, and while it has time left."""
    key, draft = data.get("page", ""), answers_in(data).urlencode()
    if data.get("_who", participant.key) != participant.key or not key.isidentifier():
        return
    open_page = participant.pages.filter(page=key, done_at=None)
    for page in visits.pages_of(participant):
        if page.key == key and page.step.max_seconds:
            allowed = timedelta(seconds=page.step.max_seconds) + GRACE
            open_page = open_page.filter(shown_at__gte=timezone.now() - allowed)
    if len(draft) <= LONGEST_DRAFT:
        open_page.update(draft=draft)


@transaction.atomic
def finish(visit: Visit, done: Done) -> None:
    """For a step that finishes without a submission. The second time, it does nothing."""
    if fresh := _if_still_open(visit):
        _finish(fresh, done)


def run_out(visit: Visit) -> bool:
    """Close the page if its time is up, keeping what its draft holds."""
    if visit.deadline is None or timezone.now() <= visit.deadline:
        return False
    with transaction.atomic():
        if (fresh := _if_still_open(visit)) and fresh.record:
            _time_out(fresh, QueryDict(fresh.record.draft))
    return True


@transaction.atomic
def move_on(participant: Participant) -> None:
    """After a page: stop at a full quota, draw the arm if it is now needed, or complete."""
    lock_afresh(participant)
    _move_on(participant)


def _move_on(participant: Participant) -> None:
    if not participant.may_go_on:
        return
    page, values = visits.standing(participant)
    is_over = quotas.is_over(participant, values)
    design = participant.version.design
    if not (is_over or participant.assigned_at) and (not page or visits.needs_arm(design, page)):
        assign(participant)
        page, values = visits.standing(participant)
        is_over = quotas.is_over(participant, values)
    if is_over:
        end(participant, Participant.Status.OVER_QUOTA)
    elif page is None:
        quotas.count_in_later_version(participant, values)
        end(participant, Participant.Status.COMPLETED)


def _is_refusal(participant: Participant, key: str, answers: QueryDict) -> bool:
    return any(p.key == key and p.step.is_refusal(answers) for p in visits.pages_of(participant))


def _if_still_open(visit: Visit) -> Visit | None:
    if visit.participant is None or visit.record is None:
        return None
    lock_afresh(visit.participant)
    record = PageRecord.objects.filter(pk=visit.record.pk, done_at=None).first()
    return replace(visit, record=record) if record and visit.participant.may_go_on else None


def _time_out(visit: Visit, answers: QueryDict) -> None:
    _finish(visit, visit.page.step.time_out(visit, answers), timed_out=True)


def _finish(visit: Visit, done: Done, *, timed_out: bool = False) -> None:
    record, participant = visit.record, visit.participant
    assert record
    assert participant
    now = timezone.now()
    record.values = {visit.page.column(name): value for name, value in done.values.items()}
    record.done_at = min(now, visit.deadline) if timed_out and visit.deadline else now
    record.timed_out, record.draft = timed_out, ""
    record.save(update_fields=["values", "done_at", "timed_out", "draft", "state", "last_sent"])
    if done.ends_as:
        end(participant, done.ends_as)
    else:
        _move_on(participant)
    publish(f"study:{participant.study_id}")
