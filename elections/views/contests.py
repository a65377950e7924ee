"""The parts of a draft's ballot, with the rule and limits of each."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from elections.actions import contests as actions
from elections.forms.contests import HEADINGS, ContestForm, DistrictRuleForm
from elections.forms.motions import TermsForm
from elections.forms.rules import RulesForm
from elections.forms.winner_limits import LimitsForm
from elections.models import Act, Contest, Election
from elections.templatetags.elections import manage_url
from elections.views.guards import organiser_view, to_checklist
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import posted, refusal_in


@organiser_view(Act.EDIT)
def parts(request: StaffRequest, election: Election) -> HttpResponse:
    form = DistrictRuleForm(posted(request), initial={"rule": election.district_rule})
    if form.is_valid():
        actions.set_district_rule(election, request.user, form.cleaned_data["rule"])
        messages.success(request, _("The rule for who votes where is saved."))
        return redirect(manage_url("parts", election))
    contests = election.contests.prefetch_related("options")
    return page(request, "manage/parts", election, form=form, contests=contests)


@organiser_view(Act.EDIT)
def add(request: StaffRequest, election: Election, sort: str) -> HttpResponse:
    if sort not in HEADINGS:
        raise Http404
    form = ContestForm(election, sort, posted(request))
    if form.is_valid():
        like, currency = form.cleaned_data.get("like"), form.cleaned_data.get("currency", "")
        with refusal_in(form):
            contest = actions.add_contest(election, request.user, like, currency, **form.columns)
            messages.success(request, _("“%(title)s” is on the ballot.") % {"title": contest})
            if "another" in request.POST:
                return redirect(request.path)
            if sort == "district":
                return redirect(manage_url("parts", election))
            return redirect(manage_url("rules" if contest.is_motion else "options", contest))
    return page(request, "manage/part", election, form=form, heading=HEADINGS[sort])


@organiser_view(Act.EDIT)
def change(request: StaffRequest, contest: Contest) -> HttpResponse:
    form = ContestForm.changing(contest, posted(request))
    if form.is_valid():
        with refusal_in(form):
            actions.change_contest(contest, request.user, **form.columns)
            return _saved(request, contest, _("The details are saved."))
    return page(request, "manage/part", contest.election, form=form, contest=contest)


@organiser_view(Act.EDIT)
def remove(request: StaffRequest, contest: Contest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "manage/confirm_remove_part", contest.election, contest=contest)
    actions.remove_contest(contest, request.user)
    return _saved(request, contest, _("“%(title)s” is deleted.") % {"title": contest})


@organiser_view(Act.EDIT)
def rules(request: StaffRequest, contest: Contest) -> HttpResponse:
    form = (TermsForm if contest.is_motion else RulesForm)(contest, posted(request))
    if not form.is_valid():
        name = "manage/terms" if contest.is_motion else "manage/rules"
        return page(request, name, contest.election, form=form, contest=contest)
    settings = form.settings if isinstance(form, TermsForm) else form.cleaned_data
    actions.change_rules(contest, request.user, **settings)
    return _saved(request, contest, _("The rule and limits are saved."))


@organiser_view(Act.EDIT)
def limits(request: StaffRequest, contest: Contest) -> HttpResponse:
    if not contest.for_budget:
        raise Http404
    form = LimitsForm(contest, posted(request))
    if not form.is_valid():
        return page(request, "manage/limits", contest.election, form=form, contest=contest)
    actions.change_rules(contest, request.user, **form.settings)
    messages.success(request, _("The limits are saved."))
    return redirect(request.path)


def _saved(request: StaffRequest, contest: Contest, message: str) -> HttpResponse:
    messages.success(request, message)
    election = contest.election
    has_parts = election.contests.count() > 1
    return redirect(manage_url("parts", election)) if has_parts else to_checklist(election)
