from datetime import timedelta

from django.utils import timezone

from foundation.access.codes import keyed_hash
from foundation.access.permissions import Permission
from foundation.personal_data.models import DataLink
from tests.url_walk import ANYONE, SIGNED_IN, Url


def declare(organisation):
    DataLink.objects.create(
        token_hash=keyed_hash("data-link", "mailed"),
        organisation=organisation,
        email="someone@example.org",
        expires_at=timezone.now() + timedelta(hours=1),
    )
    public = {"slug": organisation.slug}
    return [
        Url("personal_data:choose", ANYONE),
        Url("personal_data:ask", ANYONE, public),
        Url("personal_data:mine", ANYONE, public | {"token": "mailed"}),
        Url("personal_data:mine", ANYONE, public | {"token": "guessed"}, status=404),
        Url("personal_data:download_account", SIGNED_IN),
        Url("personal_data:erase_account", SIGNED_IN),
        Url("personal_data:on_behalf", Permission.MANAGE_PEOPLE, {"org": organisation.slug}),
    ]
