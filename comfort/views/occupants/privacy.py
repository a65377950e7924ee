"""An occupant's data, devices and priority."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from comfort import passes, personal_data
from comfort.actions import joining, priority
from comfort.forms.priority import PriorityForm
from comfort.models.occupants import new_secret
from comfort.views.occupants.visits import Visit, occupant_view, private_view
from foundation.access.guards import StaffRequest, requires
from foundation.access.models import Organisation
from foundation.access.permissions import Permission
from foundation.access.views.forms import form_page, link_is_spent, posted, refusal_in
from foundation.personal_data.views import as_file


@private_view
def my_data(request: HttpRequest, visit: Visit) -> HttpResponse:
    if (occupant := visit.occupant) is None:
        return visit.page("data", here="data")
    if "download" in request.POST:
        return as_file(personal_data.record_of(occupant))
    if "forget" in request.POST:
        visit.secret = new_secret()
        messages.success(request, _("This device no longer opens your profile."))
        return visit.go_to("my_data")
    if "renew" in request.POST:
        visit.secret = joining.renew_secret(occupant)
        messages.success(request, _("You have a new link. Other devices need it to get in again."))
        return visit.go_to("my_data")
    return visit.page("data", here="data", link=passes.private_link(occupant))


@private_view
def erase(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.occupant is None:
        return visit.go_to("my_data")
    if request.method != "POST":
        return visit.page("erase", here="data")
    joining.erase(visit.occupant)
    visit.secret = new_secret()
    messages.success(request, _("Your profile and answers are erased."))
    return visit.go_to("my_data")


@occupant_view
def device(request: HttpRequest, visit: Visit, secret: str) -> HttpResponse:
    linked = visit.building.occupants.filter(secret=secret).first()
    if linked is None:
        return link_is_spent(request, _("Get your link again under “Privacy” on the other device."))
    if linked == visit.occupant:
        return visit.go_to("my_day")
    user = passes.account_of(request)
    # An account's own profile comes before any cookie, and nobody else's account opens it.
    must_sign_out = user and (linked.user_id or visit.building.occupants.filter(user=user).exists())
    if request.method != "POST" or must_sign_out:
        return visit.page("device", must_sign_out=must_sign_out)
    visit.secret = secret
    return visit.go_to("my_day")


@private_view
def my_priority(request: HttpRequest, visit: Visit) -> HttpResponse:
    occupant = visit.occupant
    if occupant and request.method == "POST":
        (priority.give_up if "give_up" in request.POST else priority.make_code)(occupant)
        return visit.go_to("my_priority")
    return visit.page("priority", here="data", code=occupant and priority.code_of(occupant))


@requires(Permission.GRANT_PRIORITY)
def grant_priority(request: StaffRequest, organisation: Organisation) -> HttpResponse:
    form = PriorityForm(posted(request))
    if form.is_valid():
        is_given = form.cleaned_data["decision"] == "give"
        with refusal_in(form, "code"):
            priority.decide(organisation, form.cleaned_data["code"], has_priority=is_given)
            done = _("They now have priority.") if is_given else _("They now have no priority.")
            messages.success(request, done)
            return redirect("comfort:grant_priority", organisation.slug)
    return form_page(
        request,
        form,
        title=_("Comfort priority"),
        button=_("Save"),
        lead=_(
            "With priority, a person's comfort counts for more when temperatures are set. "
            "Give it for health, disability or age, and never for rank."
        ),
        note=_("No name or reason is stored, and nothing goes in the audit log."),
    )
