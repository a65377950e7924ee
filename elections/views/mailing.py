"""Mailing links and reminders."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from elections.actions.mailing import carry_on, recipients, send_sample, start_mailing
from elections.electorate import wording
from elections.forms.voters import MailingForm
from elections.models import Election, WaysIn
from elections.templatetags.elections import manage_url
from elections.views.codes import voters_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in
from foundation.languages.choosing import worded_for_citizens


@voters_view
def overview(request: StaffRequest, election: Election) -> HttpResponse:
    mailings = election.mailings.select_related("job__organisation")
    if request.method == "POST":
        carry_on(get_object_or_404(mailings, key=request.POST.get("mailing", "")))
        return redirect(request.path)
    latest = mailings.last()
    problems = election.voters.exclude(mail_problem="").order_by("pk")
    return page(
        request,
        "voters/mail",
        election,
        ways=WaysIn.of(election),
        mailings=mailings,
        latest=latest,
        is_sending=bool(latest and latest.job and not latest.job.finished),
        uninvited=recipients(election, False).count(),
        to_remind=recipients(election, True).count(),
        pages=Paginator(problems, 100).get_page(request.GET.get("page")),
    )


@voters_view
def write(request: StaffRequest, election: Election, is_reminder: bool) -> HttpResponse:
    with worded_for_citizens():
        subject = _("Reminder: %(title)s") if is_reminder else _("Your vote: %(title)s")
    initial = {
        "subject": (subject % {"title": election.shown("title")})[:200],
        "text": (wording.reminder if is_reminder else wording.invitation)(election),
    }
    form = MailingForm(posted(request), initial=initial)
    if is_reminder or not election.voters.exclude(mail_problem="").exists():
        del form.fields["retry"]
    if form.is_valid() and "sample" in request.POST:
        with refusal_in(form):
            send_sample(request.user, form.cleaned_data["subject"], form.cleaned_data["text"])
            text = _("We have sent a sample to %(email)s. No voter has been written to.")
            messages.success(request, text % {"email": request.user.email})
    elif form.is_valid():
        start_mailing(election, request.user, is_reminder=is_reminder, **form.cleaned_data)
        return redirect(manage_url("mail", election))
    context = {"is_reminder": is_reminder, "people": recipients(election, is_reminder).count()}
    return page(request, "voters/write", election, form=form, **context)
