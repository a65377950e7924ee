"""The organiser's view of the people in a plan."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from allocations import lists
from allocations.actions import erasing, inviting, setting_up, wishing
from allocations.forms.setting_up import AddressesForm, PersonForm
from allocations.models import Allocation
from allocations.passes import link_of
from allocations.views.guards import organiser_view, page_of
from foundation import mail
from foundation.access.guards import StaffRequest
from foundation.access.views.forms import form_page, posted, refusal_in, status_of
from foundation.downloads import table_file


@organiser_view
def people(request: StaffRequest, allocation: Allocation) -> HttpResponseBase:
    if "mail" in request.POST:
        inviting.mail_everybody(allocation, request.user)
        return redirect(request.path)
    linked = [(person, link_of(person)) for person in allocation.people.defer("wishes")]
    if "download" in request.GET:
        rows = ([person.name, person.email, link] for person, link in linked)
        return table_file("links.csv", ["name", "email", "link"], rows)
    context = {
        "allocation": allocation,
        "people": linked,
        "can_mail": mail.is_set_up(),
        "unmailed": inviting.unmailed(allocation).count(),
    }
    return render(request, "allocations/people.html", context)


@organiser_view
def addresses(request: StaffRequest, allocation: Allocation) -> HttpResponse:
    form, back = AddressesForm(posted(request)), page_of(allocation, "people")
    if form.is_valid():
        with refusal_in(form, "people"):
            setting_up.add_addresses(allocation, request.user, form.cleaned_data["people"])
            return redirect(back)
    return form_page(
        request,
        form,
        title=_("Add email addresses"),
        button=_("Save"),
        about=allocation.title,
        back_url=back,
    )


@organiser_view
def person(request: StaffRequest, allocation: Allocation, number: int) -> HttpResponse:
    who, back = get_object_or_404(allocation.people, pk=number), page_of(allocation, "people")
    if "clear" in request.POST:
        wishing.clear_wishes(who, request.user)
        messages.success(request, _("Their wishes are cleared."))
        return redirect(back)
    if "erase" in request.POST:
        erasing.erase(who, request.user)
        messages.success(request, _("Their data is erased."))
        return redirect(back)
    form = PersonForm(posted(request), initial={"name": who.name, "email": who.email})
    if form.is_valid():
        answers = form.cleaned_data
        with refusal_in(form, "name"), transaction.atomic():
            setting_up.rename(who, request.user, answers["name"])
            inviting.change_person(
                who, request.user, answers["email"].lower(), renew=answers["renew"]
            )
            return redirect(back)
        allocation.refresh_from_db()
    context = {
        "allocation": allocation,
        "person": who,
        "wishes": lists.wishes_in_words(who),
        "form": form,
    }
    return render(request, "allocations/person.html", context, status=status_of(form))
