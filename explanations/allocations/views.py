"""A person's questions and answers, and the organiser's view of them."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from allocations.engine.model import Aim
from allocations.models import Allocation, Person
from allocations.views.guards import organiser_view, page_of, person_view
from explanations.allocations import actions, queries
from explanations.allocations.models import Inquiry
from explanations.allocations.showing import show_answer
from explanations.allocations.slots import question_link
from explanations.engine.allocations.answering import Verdict
from foundation.access.guards import StaffRequest
from foundation.messages import InputError, _

PER_PAGE = 50


@person_view
def ask(request: HttpRequest, person: Person, number: int) -> HttpResponse:
    version = person.allocation.versions.filter(number=number).first()
    if version is None or version.pk != person.allocation.published_id:
        raise actions.plan_changed()
    question = version.problem.question(request.GET.dict())
    if request.method == "POST" or _was_pointed_at(request):
        return redirect(actions.ask(person, version, question))
    if inquiry := actions.asked_before(person, version, question):
        return redirect(inquiry)
    wording = version.problem.word(question).naming(person.allocation.named).render(gettext)
    return _page(request, "ask", person.allocation, person=person, wording=wording)


def _was_pointed_at(request: HttpRequest) -> bool:
    """Neither another site nor a browser that fetches ahead may ask in somebody's name."""
    is_from_here = request.headers.get("Sec-Fetch-Site") == "same-origin"
    return request.method == "GET" and is_from_here and "Sec-Purpose" not in request.headers


@person_view
@require_safe
def answer(request: HttpRequest, person: Person, pk: int) -> HttpResponse:
    inquiry = get_object_or_404(person.inquiries, pk=pk)
    version = inquiry.version
    cast = queries.cast_of(version)
    if person.allocation.published_id is None or person.pk not in cast.names:
        raise InputError(_("That answer is about a plan that is no longer shown."))
    context = _answer_context(request, inquiry, cast.names[person.pk], cast.shared)
    again = question_link(person, version, inquiry.question)
    return _page(request, "answer", person.allocation, person=person, again=again, **context)


@person_view
@require_safe
def progress(request: HttpRequest, person: Person, pk: int) -> HttpResponse:
    """For static/js/job.js."""
    inquiry = get_object_or_404(person.inquiries, pk=pk)
    return JsonResponse({"finished": not inquiry.is_waiting, "percent": None})


@organiser_view
@require_safe
def questions(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    page = Paginator(queries.inquiries_about(allocation), PER_PAGE).get_page(
        request.GET.get("page")
    )
    asked = list(page)
    rows = list(zip(asked, queries.wordings(allocation, asked), strict=True))
    return _page(request, "questions", allocation, page=page, rows=rows)


@organiser_view
@require_safe
def review(request: StaffRequest, allocation: Allocation, pk: int) -> HttpResponse:
    inquiry = get_object_or_404(queries.inquiries_about(allocation), pk=pk)
    context = _answer_context(request, inquiry, None, set())
    context["is_stale"] = inquiry.version.revision != allocation.revision
    if revision := context["alternative"]:
        context["undone"] = queries.wishes_undone(inquiry.version, revision.plan.chosen)
    return _page(request, "review", allocation, **context)


@organiser_view
@require_POST
def adopt(request: StaffRequest, allocation: Allocation, pk: int) -> HttpResponse:
    inquiry = get_object_or_404(queries.inquiries_about(allocation), pk=pk)
    actions.grant(inquiry, _aim(request.POST.get("aim")), request.user)
    messages.success(request, gettext("The wish is granted."))
    return redirect(page_of(allocation))


def _answer_context(
    request: HttpRequest, inquiry: Inquiry, viewer: str | None, shared: set[str]
) -> dict[str, Any]:
    version, found = inquiry.version, inquiry.answer
    aim, detailed = _aim(request.GET.get("aim")), request.GET.get("detail") != "short"
    context: dict[str, Any] = {
        "inquiry": inquiry,
        "aim": aim,
        "detailed": detailed,
        "is_current": version.pk == version.allocation.published_id,
        "alternative": None,
    }
    if found:
        context["told"] = show_answer(
            version.problem,
            version.plan,
            found,
            viewer=viewer,
            detailed=detailed,
            aim=aim,
            shared=shared,
            named=version.allocation.named,
        )
        if found.verdict != Verdict.ALREADY:
            context["alternative"] = found.alternative(aim)
    return context


def _aim(text: str | None) -> Aim:
    return "changes" if text == "changes" else "quality"


def _page(request: HttpRequest, name: str, allocation: Allocation, **context: Any) -> HttpResponse:
    context |= {"allocation": allocation, "organisation": allocation.organisation}
    return render(request, f"explanations/allocations/{name}.html", context)
