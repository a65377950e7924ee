"""Asking, answering and granting. Questions have no audit entry: more people read that log."""

import hashlib
import json
from datetime import timedelta

from django.db import transaction

from allocations.actions.locking import lock
from allocations.actions.publishing import adopt
from allocations.engine.model import Aim
from allocations.engine.problem import Question
from allocations.models import Allocation, Person, Version
from explanations.allocations.models import Inquiry
from explanations.allocations.queries import cast_of
from explanations.engine.allocations.answering import ANSWER_JSON, Answer, Verdict, answer
from foundation.access.models import User
from foundation.access.throttle import Limit
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job
from foundation.messages import InputError, _

NEW_QUESTIONS = Limit("why-not", attempts=30, window=timedelta(hours=1))
MOST_WAITING = 2
# A problem this small gets a moment while its reader waits, and a job only if that is too short.
SMALL = 2000
QUICK_SECONDS = 1.5
JOB_SECONDS = 30.0


def asked_before(person: Person, version: Version, question: Question) -> Inquiry | None:
    """Refuses a question that this person cannot ask of this plan."""
    problem = version.problem
    problem.ask(question)
    kind = next(kind for kind in problem.questions if kind.name == question.name)
    if question.values[next(iter(kind.fields))] != cast_of(version).names.get(person.pk):
        raise InputError(_("You can ask only about your own part of the plan."))
    found = version.inquiries.filter(person=person, digest=_digest(question)).first()
    return None if found is None or found.is_unanswered else found


def ask(person: Person, version: Version, question: Question) -> Inquiry:
    if inquiry := asked_before(person, version, question):
        return inquiry
    _check_few_waiting(person)
    if not NEW_QUESTIONS.allow(str(person.pk)):
        template = _("You have asked %(most)s new questions in an hour. Ask again later.")
        raise InputError(template, most=NEW_QUESTIONS.attempts)
    found = None
    if len(version.problem.model.decisions) <= SMALL:
        found = answer(version.problem, version.plan, question, QUICK_SECONDS)
    return _store(person, version, question, found if found and found.proved else None)


@transaction.atomic
def _store(person: Person, version: Version, question: Question, found: Answer | None) -> Inquiry:
    shown = Allocation.objects.filter(published=version, pk=version.allocation_id)
    if not shown.select_for_update().values_list("pk"):
        raise plan_changed()
    inquiry, _is_new = version.inquiries.get_or_create(
        person=person, digest=_digest(question), defaults={"question_json": question}
    )
    if inquiry.is_unanswered:
        inquiry.answer_json = ANSWER_JSON.dump_python(found, mode="json") if found else None
        if found is None:
            _check_few_waiting(person)
            organisation, title = person.allocation.organisation, _("Answering a question")
            inquiry.job = start_job(organisation, search, title, Queue.PLANS, pk=inquiry.pk)
        inquiry.save(update_fields=["answer_json", "job"])
    return inquiry


def search(progress: Progress, pk: int) -> None:
    waiting = Inquiry.objects.filter(pk=pk, answer_json__isnull=True)
    if inquiry := waiting.select_related("version").first():
        version = inquiry.version
        found = answer(version.problem, version.plan, inquiry.question, JOB_SECONDS)
        waiting.update(answer_json=ANSWER_JSON.dump_python(found, mode="json"))


@transaction.atomic
def grant(inquiry: Inquiry, aim: Aim, actor: User) -> None:
    """Publish one of its alternatives. A second click changes nothing."""
    found = inquiry.answer
    revision = found.alternative(aim) if found and found.verdict != Verdict.ALREADY else None
    if revision is None:
        raise InputError(_("This answer has no other plan to adopt."))
    # The allocation first, as in erasing, so that the two cannot deadlock.
    lock(inquiry.version.allocation)
    if Inquiry.objects.filter(pk=inquiry.pk, is_granted=False).update(is_granted=True):
        adopt(inquiry.version, revision.plan, actor)


def _check_few_waiting(person: Person) -> None:
    waiting = person.inquiries.filter(answer_json__isnull=True, job__state__in=Job.UNFINISHED)
    if waiting.count() >= MOST_WAITING:
        raise InputError(_("We are still working on your earlier questions. Wait for an answer."))


def _digest(question: Question) -> str:
    return hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()


def plan_changed() -> InputError:
    return InputError(_("The plan has changed since that page was shown. Look again, then ask."))
