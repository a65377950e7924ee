"""A party's two pages in a choice for many or a division: giving points, then settling."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from negotiation.actions import planning, stating
from negotiation.forms.many import CounterForm, DoubtForm, PointsForm, StanceForm
from negotiation.many import reasons, table
from negotiation.models import Case, Party, Plan, Stance
from negotiation.views.guards import settling_view, stating_view
from negotiation.views.parties import party_page


def _page(
    request: HttpRequest, party: Party, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    case = party.case
    context |= {"case": case, "party": party, "organisation": case.organisation}
    context |= {"is_division": case.kind == Case.Kind.DIVISION, "rule": reasons.rule(case)}
    return render(request, f"negotiation/many/{name}.html", context, status=status)


@stating_view(Case.Kind.CHOICE, Case.Kind.DIVISION)
def score(request: HttpRequest, party: Party) -> HttpResponse:
    items, top = table.items(party.case), table.top_score(party.case)
    if request.method != "POST":
        form = PointsForm(items, top, initial=party.draft)
        return _page(request, party, "score", form=form, top=top)
    form, do = PointsForm(items, top, request.POST), request.POST.get("do")
    stating.save_draft(party, form.typed)
    if do == "save":
        return HttpResponse(status=204)
    if do == "later":
        messages.success(request, gettext("Saved. Nothing is sent until you confirm it."))
    if do in ("later", "change"):
        return redirect(request.path)
    if not form.is_valid():
        return _page(request, party, "score", 422, form=form, top=top)
    if do == "commit":
        stating.commit(party, {"points": form.points})
        return redirect(party.case)
    ranked = sorted(zip(items, form.points, strict=True), key=lambda pair: -pair[1])
    bars = [{"name": name, "points": points} for name, points in ranked]
    return _page(request, party, "check", form=form, bars=bars, top=max(form.points))


@settling_view(Case.Kind.CHOICE, Case.Kind.DIVISION)
def plans(request: HttpRequest, party: Party) -> HttpResponse:
    case, do = party.case, request.POST.get("do")
    proposal = case.plans.get(number=0)
    if not proposal.picks:
        if case.is_over:
            return redirect("negotiation:outcome", case.key)
        if do == "retry":
            planning.start_division(case)
            return redirect(request.path)
        return party_page(request, party, "cases/working", {"job": proposal.job})

    stance = Stance.objects.filter(party=party).select_related("plan").first()
    heirs = list(case.taking_part) if case.kind == Case.Kind.DIVISION else []
    start = stance.plan if stance and stance.plan else proposal
    items = table.items(case)
    asking = DoubtForm(items, party, proposal, request.POST if do == "ask" else None)
    countering = CounterForm(items, heirs, start, request.POST if do == "counter" else None)
    if asking.is_valid():
        planning.ask(party, **asking.cleaned_data)
        return redirect(f"{request.path}#why-not")
    if countering.is_valid():
        planning.counter(party, countering.picks)
        return redirect(request.path)
    if do == "back" and (backing := StanceForm(request.POST)).is_valid():
        planning.back(party, backing.cleaned_data["plan"])
        return redirect(request.path)
    status = 422 if request.method == "POST" else 200
    forms = {"asking": asking, "countering": countering, "stance": stance}
    return _page(request, party, "plans", status, **forms, **_explained(party, proposal, heirs))


def _explained(party: Party, proposal: Plan, heirs: list[Party]) -> dict[str, Any]:
    board = table.board(party.case)
    for card in board["cards"]:
        plan = card["plan"]
        card |= reasons.of_division(party, plan, heirs) if heirs else reasons.of_choice(party, plan)
    answers = [reasons.answer(party, proposal, doubt) for doubt in party.doubts.all()]
    return board | {
        "guarantees": reasons.guarantees(proposal),
        "answers": answers,
        "questions_left": table.MOST_DOUBTS - len(answers),
    }
