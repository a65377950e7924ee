from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from elections.models import Voter
from foundation.mail.stopping import require_token, stop_page


@csrf_exempt
@never_cache
def stop_mail(request: HttpRequest, number: int, token: str) -> HttpResponse:
    row = Voter.objects.filter(pk=number, erased=False)
    voter = get_object_or_404(row)
    require_token(token, "voter", voter.pk, voter.key + voter.email)
    lead = _("These are the reminders about “%(title)s”. Stopping them does not affect your vote.")
    return stop_page(
        request,
        voter.wants_mail,
        lambda is_wanted: row.update(wants_mail=is_wanted),
        lead=lead % {"title": voter.election.shown("title")},
        organisation=voter.election.organisation,
    )
