"""Staff's list of proposals, what they do to many at once, and one proposal in full."""

import re
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from budgets.actions import balloting, reviewing, voting_again
from budgets.forms.review import TASKS, AnswerForm, AssessmentForm, BudgetForm, FilterForm, Task
from budgets.models import Act, Appeal, Assessment, Process, Proposal, Standing
from budgets.review import queue
from budgets.review.appeals import appealable
from budgets.review.ballot import unfinished_review
from budgets.views.guards import staff_view
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.downloads import table_file

PAGE_SIZE = 50
NAMED = 20
form_view = require_http_methods(["GET", "HEAD", "POST"])


def _filtered(request: StaffRequest, process: Process) -> tuple[FilterForm, QuerySet[Proposal]]:
    """A filter that no longer fits matches nothing, lest “all that match” mean more than it did."""
    form = FilterForm(process, request.GET)
    found = queue.matching(process, form.cleaned_data) if form.is_valid() else None
    return form, process.proposals.none() if found is None else found


@staff_view()
@require_safe
def review(request: StaffRequest, process: Process) -> HttpResponse:
    form, found = _filtered(request, process)
    keys = Paginator(found.values_list("pk", flat=True), PAGE_SIZE)
    pages = keys.get_page(request.GET.get("page"))
    listed = (
        found.filter(pk__in=list(pages))
        .select_related("district", "reviewer")
        .defer("text", "words")
    )
    tallies = queue.tallies(process)
    context = {
        "process": process,
        "form": form,
        "pages": pages,
        "proposals": listed,
        "is_filtered": any(request.GET.get(name) for name in form.fields),
        "tallies": [(s, tallies[s]) for s in Standing if s in tallies],
        "tasks": [(name, task.button) for name, task in TASKS.items()],
        "address": process.url("review"),
    }
    return render(request, "budgets/review/list.html", context)


def _chosen(request: StaffRequest, process: Process) -> list[Proposal]:
    if request.POST.get("every"):
        return list(_filtered(request, process)[1].defer("text", "words"))
    typed = " ".join((posted(request) or request.GET).getlist("numbers"))
    numbers = set(map(int, re.findall(r"\b[0-9]{1,9}\b", typed)[: Task.most + 1]))
    return list(
        queue.sent_to(process).filter(number__in=numbers).defer("text", "words").order_by("number")
    )


@staff_view()
@form_view
def task(request: StaffRequest, process: Process, name: str) -> HttpResponse:
    """The form carries the numbers that it showed, so a proposal sent meanwhile is not swept in."""
    if name not in TASKS:
        raise Http404
    process.require(Act.REVIEW)
    proposals, kind = _chosen(request, process), TASKS[name]
    back = f"{process.url('review')}?{request.GET.urlencode()}".rstrip("?")
    if "numbers" in request.GET and len(proposals) == 1:
        back = process.url("review_one", proposals[0].number)
    if problem := _wrong_choice(name, len(proposals)):
        messages.error(request, problem)
        return redirect(back)
    form = kind(process, proposals, request.POST if "confirmed" in request.POST else None)
    if form.is_valid():
        with refusal_in(form):
            form.carry_out(request.user)
            messages.success(request, gettext("Saved."))
            return redirect(back)
    context = {
        "process": process,
        "form": form,
        "numbers": " ".join(map(str, form.numbers)),
        "named": [] if kind.names_each else proposals[:NAMED],
        "unnamed": 0 if kind.names_each else len(proposals[NAMED:]),
        "back_url": back,
    }
    return render(request, "budgets/review/task.html", context, status=status_of(form))


def _wrong_choice(name: str, chosen: int) -> str:
    most = TASKS[name].most
    if not chosen:
        return gettext("Tick the proposals first.")
    if name == "merge" and chosen < 2:
        return gettext("Tick two or more proposals to join.")
    if chosen > most:
        return gettext("Choose at most %(most)s proposals at a time for this.") % {"most": most}
    return ""


@staff_view()
@form_view
def review_one(request: StaffRequest, process: Process, number: int) -> HttpResponse:
    proposal = get_object_or_404(queue.sent_to(process), number=number)
    noted = Assessment.objects.filter(proposal=proposal).values("note", "is_citywide").first()
    is_answering = "answer" in request.POST
    answer = AnswerForm(request.POST if is_answering else None)
    notes = AssessmentForm(None if is_answering else posted(request), initial=dict(noted or {}))
    form = answer if is_answering else notes
    act: Any = reviewing.answer_appeal if is_answering else reviewing.assess
    if form.is_valid():
        with refusal_in(form):
            act(process, request.user, number, **form.cleaned_data)
            messages.success(request, gettext("Saved."))
            return redirect(request.path)
    waiting = process.proposals.public().filter(standing=Standing.SENT, number__gt=number)
    context = {
        "process": process,
        "proposal": proposal,
        "form": form,
        "answer": answer,
        "notes": notes,
        "appeal": Appeal.objects.filter(proposal=proposal).first(),
        "is_open": process.allows(Act.REVIEW) and proposal.standing in reviewing.UNDER_REVIEW,
        "next_number": waiting.order_by("number").values_list("number", flat=True).first(),
    }
    return render(request, "budgets/review/one.html", context, status=status_of(form))


@staff_view()
@require_safe
def export(request: StaffRequest, process: Process, suffix: str) -> FileResponse:
    rows = queue.rows(process, _filtered(request, process)[1])
    response = table_file(f"{process.slug}-proposals.{suffix}", queue.COLUMNS, rows)
    reviewing.note_export(process, request.user)
    return response


@staff_view()
@require_POST
def vote_again(request: StaffRequest, process: Process) -> HttpResponse:
    voting_again.vote_again(process, request.user, request.POST.get("annulled", ""))
    messages.success(request, gettext("The new vote is a draft. Give it dates and voters."))
    return redirect(process.url("ballot"))


@staff_view()
@form_view
def ballot(request: StaffRequest, process: Process) -> HttpResponse:
    election = process.election
    form = BudgetForm(posted(request), initial={"budget": process.budget})
    if election:
        del form.fields["budget"]
    if form.is_valid():
        with refusal_in(form):
            balloting.fill_ballot(process, request.user, **form.cleaned_data)
            messages.success(request, gettext("The ballot now follows your decisions."))
            return redirect(request.path)
    problems = unfinished_review(election) if election and election.is_editable else []
    context = {
        "process": process,
        "vote": election,
        "form": form,
        "admitted": queue.tallies(process).get(Standing.ADMITTED, 0),
        "placed": process.proposals.filter(option__contest__election__process=process).count(),
        "problems": [problem.render(gettext) for problem in problems],
        "appealable": appealable(process).count(),
    }
    return render(request, "budgets/review/ballot.html", context, status=status_of(form))
