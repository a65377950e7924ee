from foundation.access.permissions import Permission
from foundation.mail.stopping import token_for
from tests.url_walk import ANYONE, Url


def declare(organisation):
    inside = {"org": organisation.slug}
    stop = {"kind": "data", "digest": "abc", "token": token_for("data", organisation.pk, "abc")}
    return [
        Url("mail:overview", Permission.MANAGE_VOTERS, inside),
        Url("mail:stop", ANYONE, inside | stop),
    ]
