from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from comfort.actions import asking, profiles
from comfort.forms.profile import ProfileForm
from comfort.views.occupants.visits import Visit, occupant_view, private_view
from foundation.access.throttle import address_of
from foundation.access.views.forms import posted, refusal_in, status_of


@private_view
def profile(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = ProfileForm(visit.building, visit.occupant, posted(request), request.GET.get("zone", ""))
    if form.is_valid():
        zone = form.cleaned_data["zone"]
        with refusal_in(form), transaction.atomic():
            occupant = visit.enter(zone)
            profiles.save(occupant, zone, form.profile())
            asking.give_address(occupant, form.cleaned_data.get("email", ""), address_of(request))
            messages.success(request, _("Your profile is saved."))
            if occupant.email and not occupant.email_is_confirmed:
                messages.info(request, _("To get emails, open the link that we sent you."))
            return visit.go_to("zone_day", zone.key)
    return visit.page("profile", status_of(form), here="profile", form=form)


@occupant_view
def mail(request: HttpRequest, visit: Visit, number: int, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail scanners open links."""
    reader = visit.building.occupants.exclude(email="").filter(pk=number).first()
    if reader is None or not constant_time_compare(token, asking.mail_token(reader)):
        return visit.page("mail")
    if "start" in request.POST:
        asking.start_mail(reader)
    elif "stop" in request.POST:
        asking.stop_mail(reader)
    else:
        return visit.page("mail", email=reader.email, is_on=reader.email_is_confirmed)
    return visit.go_to("mail", str(number), token)
