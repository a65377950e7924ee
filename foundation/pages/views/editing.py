"""An owner's changes to the site."""

from dataclasses import asdict

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import posted, refusal_in, status_of
from foundation.languages.choosing import worded_for_citizens
from foundation.languages.views import translating
from foundation.pages import actions
from foundation.pages.drafts import STANDARD, page_of, with_standard_title
from foundation.pages.forms import ColoursForm, LogoForm, PageForm, StandardPageForm
from foundation.pages.look import Look
from foundation.pages.models import Page

for_owners = requires(Permission.MANAGE_ORGANISATION)


@for_owners
def look(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = ColoursForm(posted(request), initial=asdict(Look.of(organisation)))
    if form.is_valid():
        actions.set_colours(organisation, request.user, **form.cleaned_data)
        messages.success(request, _("The colours are saved. This page shows them."))
        return redirect("pages:look", organisation.slug)
    context = {"form": form, "colours_form": form, "logo_form": LogoForm()}
    return render(request, "pages/look.html", context, status=status_of(form))


@for_owners
def set_logo(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    if request.method != "POST":
        return redirect("pages:look", organisation.slug)
    form = LogoForm(request.POST, request.FILES)
    if form.is_valid():
        actions.set_logo(organisation, request.user, form.cleaned_data["logo"])
        messages.success(request, _("The logo is saved."))
        return redirect("pages:look", organisation.slug)
    colours_form = ColoursForm(initial=asdict(Look.of(organisation)))
    context = {"form": form, "colours_form": colours_form, "logo_form": form}
    return render(request, "pages/look.html", context, status=status_of(form))


@for_owners
@require_POST
def remove_logo(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    actions.remove_logo(organisation, request.user)
    messages.success(request, _("The logo is removed."))
    return redirect("pages:look", organisation.slug)


@for_owners
def pages(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    standard = [page_of(organisation, slug) for slug in STANDARD]
    further = organisation.pages.exclude(slug__in=STANDARD).defer("text")
    return render(request, "pages/list.html", {"pages": [*standard, *further]})


@for_owners
def edit(request: StaffRequest, organisation: Organisation, page: str = "") -> HttpResponse:
    """With no page, adds one."""
    with worded_for_citizens():
        edited = page_of(organisation, page) if page else None
    form_class = StandardPageForm if page in STANDARD else PageForm
    form = form_class(posted(request), initial=model_to_dict(edited) if edited else {})
    if form.is_valid() and "preview" not in request.POST:
        with refusal_in(form):
            if edited:
                actions.save_page(edited, request.user, **form.cleaned_data)
            else:
                actions.add_page(organisation, request.user, **form.cleaned_data)
            messages.success(request, _("The page is published."))
            return redirect("pages:list", organisation.slug)
    context = {"form": form, "page": edited, "is_standard": page in STANDARD}
    return render(request, "pages/edit.html", context, status=422 if form.errors else 200)


@for_owners
@require_POST
def delete(request: StaffRequest, organisation: Organisation, page: str) -> HttpResponse:
    page_of(organisation, page)
    actions.delete_page(organisation, request.user, page)
    said = _("The standard draft is back.") if page in STANDARD else _("The page is deleted.")
    messages.success(request, said)
    return redirect("pages:list", organisation.slug)


@for_owners
def languages(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    """All the pages at once. A standard draft is in every language already."""

    def rows() -> list[Page]:
        return [with_standard_title(page) for page in organisation.pages.all()]

    around = {"back_url": reverse("pages:list", args=[organisation.slug])}
    return translating(
        request, organisation, rows, around, lambda: actions.refresh_footer(organisation)
    )
