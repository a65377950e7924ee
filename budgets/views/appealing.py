"""An author's appeal."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from budgets import citizens
from budgets.actions import appealing
from budgets.forms.review import AppealForm
from budgets.models import Process
from budgets.review.appeals import appealable
from budgets.views.guards import public_view
from foundation.access.views.forms import posted, refusal_in, status_of


@never_cache
@public_view
@require_http_methods(["GET", "HEAD", "POST"])
def appeal(request: HttpRequest, process: Process, number: int) -> HttpResponse:
    proposal = get_object_or_404(process.proposals.public(), number=number)
    citizen = citizens.current(request, process.organisation)
    form = AppealForm(posted(request))
    sign_in = citizens.sign_in_url(process.organisation, request.path)
    if not form.is_bound:
        if not appealable(process).filter(pk=proposal.pk).exists():
            messages.error(request, gettext("There is no decision here that can be appealed now."))
            return redirect(proposal)
        if citizen is None:
            return redirect(sign_in)
        if citizen.pk != proposal.author_id:
            messages.error(request, gettext("Only the person who sent a proposal can appeal."))
            return redirect(proposal)
    elif citizen is None:
        form.add_error(None, gettext("You are signed out. Sign in, then send this again."))
    elif form.is_valid():
        with refusal_in(form):
            appealing.appeal(proposal, citizen, form.cleaned_data["text"])
            messages.success(request, gettext("We have your appeal."))
            return redirect(proposal)
    context = {"process": process, "proposal": proposal, "form": form}
    context["sign_in"] = "" if citizen else sign_in
    return render(request, "budgets/review/appeal.html", context, status=status_of(form))
