"""The one page on which a case is drafted."""

import re
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in
from foundation.languages.views import translating
from foundation.messages import InputError, _
from negotiation.actions.locking import lock
from negotiation.actions.setting_up import Plan, save_plan
from negotiation.engine import genius, salary
from negotiation.forms.cases import CaseForm, people_as_text
from negotiation.forms.issues import IssuesForm, ListForm, check_size
from negotiation.kinds import KINDS
from negotiation.models import Case
from negotiation.models.cases import new_key
from negotiation.views.guards import organiser_view, overview_of


@requires(Permission.MEDIATE)
def create(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    kind = request.GET.get("kind", Case.Kind.CONTRACT)
    if kind not in KINDS:
        raise Http404
    # The form carries the new case's key, so that sending it twice makes one case.
    key = request.POST.get("key", "")
    if made := organisation.cases.filter(key=key, kind=kind, phase=Case.Phase.DRAFT).first():
        return _draft(request, made)
    is_free = re.fullmatch("[0-9a-f]{12}", key) and not Case.objects.filter(key=key).exists()
    case = Case(organisation=organisation, kind=kind, key=key if is_free else new_key())
    if model := organisation.cases.filter(key=request.GET.get("like"), kind=kind).first():
        case.title, case.description = model.title, model.description
        case.issues, case.terms = model.issues, model.terms
        case.translations = model.translations
    return _draft(request, case, model)


@organiser_view
def edit(request: StaffRequest, case: Case) -> HttpResponse:
    if case.phase != Case.Phase.DRAFT:
        raise InputError(_("This has opened, so it can no longer be changed."))
    return _draft(request, case)


def _draft(request: StaffRequest, case: Case, model: Case | None = None) -> HttpResponse:
    """A new case may start from the settings and people of a `model`, and never its answers."""
    kind, data = KINDS[case.kind], posted(request)
    named = model or case
    people = ""
    if named.pk:
        people = people_as_text(named.parties.filter(is_simulated=False, is_erased=False))
    form = CaseForm(data, initial=vars(case) | {"people": people})
    terms = kind.terms_form(data, initial=case.terms, prefix="terms")
    issues = ListForm(data, case.issues, kind) if kind.list_label else IssuesForm(data, case.issues)
    file_error = ""
    # Somebody who chose a file means it to be read, whichever button they then press.
    action = "read" if "file" in request.FILES else request.POST.get("do", "save")
    if action != "save" and not kind.list_label:
        form, terms = _unchecked(form), _unchecked(terms)
        try:
            issues = IssuesForm(None, _other_issues(request, case, action))
        except InputError as error:
            issues = IssuesForm(None, IssuesForm.as_typed(request.POST))
            file_error = error.render(gettext)
    elif all([form.is_valid(), terms.is_valid(), issues.is_valid()]):
        plan = Plan(domain=issues.domain, terms=terms.cleaned_data, **form.cleaned_data)
        with refusal_in(form, "people"):
            save_plan(case, request.user, plan)
            return redirect(overview_of(case))
    parts = [form, issues, terms]
    has_errors = bool(file_error) or any(part.errors for part in parts)
    context = {
        "case": case,
        "kind": kind,
        "parts": parts,
        "basics": form,
        "issues": issues,
        "terms": terms,
        "file_error": file_error,
        "has_errors": has_errors,
    }
    return render(
        request, "negotiation/cases/draft.html", context, status=422 if has_errors else 200
    )


def _unchecked[F: forms.Form](form: F) -> F:
    """The form as typed, with no complaints yet about what is missing."""
    return type(form)(initial={field.name: field.data for field in form}, prefix=form.prefix)


def _other_issues(request: StaffRequest, case: Case, action: str) -> list[dict[str, Any]]:
    match action:
        case "salary":
            return salary.domain(case.organisation.currency, gettext).to_json()
        case "read":
            upload = request.FILES.get("file")
            if upload is None:
                raise InputError(_("Choose a file first."))
            domain = genius.read_domain(upload.read(genius.MAX_BYTES + 1))
            check_size(domain)
            return domain.to_json()
    return [*IssuesForm.as_typed(request.POST), {"name": "", "levels": [], "ordered": False}]


@organiser_view
def languages(request: StaffRequest, case: Case) -> HttpResponse:
    """Only a draft: people agree to the words that they were shown."""
    if case.phase != Case.Phase.DRAFT:
        raise InputError(_("Translations were fixed when this opened."))

    def rows() -> list[Case]:
        return [lock(case, Case.Phase.DRAFT) if request.method == "POST" else case]

    around = {"frame": "negotiation/staff_base.html", "case": case}
    return translating(request, case, rows, around)
