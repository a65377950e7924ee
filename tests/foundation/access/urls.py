from foundation.access.codes import keyed_hash
from foundation.access.models import SetupLink
from foundation.access.permissions import Permission
from tests.url_walk import ANYONE, SIGNED_IN, Url


def declare(organisation):
    SetupLink.objects.create(token_hash=keyed_hash("setup", "printed"))
    return [
        Url("access:sign_in", ANYONE),
        Url("access:sign_out", ANYONE, method="post"),
        Url("access:set_up", ANYONE, {"token": "printed"}),
        Url("access:set_up", ANYONE, {"token": "guessed"}, status=404),
        Url("access:account", SIGNED_IN),
        Url("access:password", SIGNED_IN),
        Url("access:new_organisation", SIGNED_IN),
        Url("access:organisations", SIGNED_IN),
        Url("access:settings", Permission.MANAGE_ORGANISATION, {"org": organisation.slug}),
    ]
