from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from elections.actions.options import add_options, change_option, delete_option, share_out_options
from elections.engine.formats.options import OptionRow, read_options
from elections.forms.options import OptionFileForm, OptionForm
from elections.models import Act, Contest, Election
from elections.templatetags.elections import manage_url
from elections.views.guards import organiser_view
from elections.views.pages import page
from foundation.access.guards import StaffRequest
from foundation.access.models import User
from foundation.access.views.forms import posted
from foundation.messages import InputError


@organiser_view(Act.EDIT)
def options(request: StaffRequest, contest: Contest) -> HttpResponse:
    form = OptionForm(contest, posted(request))
    if not form.is_valid():
        return page(request, "manage/options", contest.election, contest=contest, form=form)
    add_options(contest, request.user, [form.row])
    messages.success(request, _("“%(title)s” is on the ballot.") % {"title": form.row.title})
    return _to_options(contest)


@organiser_view(Act.EDIT)
def upload(request: StaffRequest, contest: Contest) -> HttpResponse:
    add, back = partial(add_options, contest), manage_url("options", contest)
    return _upload(request, contest.election, add, contest.for_budget, back=back, contest=contest)


@organiser_view(Act.EDIT)
def upload_for_all(request: StaffRequest, election: Election) -> HttpResponse:
    needs_cost = any(contest.for_budget for contest in election.contests.exclude(district=""))
    add, back = partial(share_out_options, election), manage_url("parts", election)
    return _upload(request, election, add, needs_cost, back=back)


@organiser_view(Act.EDIT)
def change(request: StaffRequest, contest: Contest, option: int) -> HttpResponse:
    found = get_object_or_404(contest.options, pk=option)
    form = OptionForm(contest, posted(request), found)
    if not form.is_valid():
        return page(request, "manage/option", contest.election, option=found, form=form)
    change_option(found, request.user, **form.cleaned_data)
    messages.success(request, _("“%(title)s” is saved.") % {"title": form.row.title})
    return _to_options(contest)


@organiser_view(Act.EDIT)
def delete(request: StaffRequest, contest: Contest, option: int) -> HttpResponse:
    found = contest.options.filter(pk=option).first()
    if found and request.method != "POST":
        return page(request, "manage/confirm_delete_option", contest.election, option=found)
    if found:
        delete_option(found, request.user)
        messages.success(request, _("“%(title)s” is deleted.") % {"title": found.title})
    return _to_options(contest)


def _upload(
    request: StaffRequest,
    election: Election,
    add: Callable[[User, list[OptionRow]], int],
    needs_cost: bool,
    **context: Any,
) -> HttpResponse:
    form = OptionFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            rows = read_options(file.read(), file.name, needs_cost=needs_cost)
            added = add(request.user, rows)
        except InputError as error:
            form.add_error("file", _("%(cause)s Nothing was added.") % {"cause": error.render(_)})
        else:
            messages.success(request, _added(added, len(rows) - added))
            return redirect(context["back"])
    context |= {"form": form, "needs_cost": needs_cost}
    return page(request, "manage/upload_options", election, **context)


def _added(new: int, copies: int) -> str:
    text = ngettext("%(new)s option was added.", "%(new)s options were added.", new)
    if copies:
        text += " " + ngettext(
            "%(copies)s was on the ballot already.",
            "%(copies)s were on the ballot already.",
            copies,
        )
    return text % {"new": new, "copies": copies}


def _to_options(contest: Contest) -> HttpResponse:
    election = contest.election
    return redirect("elections:options", election.organisation.slug, election.key, contest.pk)
