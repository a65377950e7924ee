from django.contrib.auth.tokens import default_token_generator

from foundation.access import people
from foundation.access.codes import keyed_hash
from foundation.access.models import SetupLink
from foundation.access.permissions import Permission, Role
from tests.foundation.access.factories import make_member
from tests.url_walk import ANYONE, SIGNED_IN, Url


def declare(organisation):
    SetupLink.objects.create(token_hash=keyed_hash("setup", "printed"))
    owner = make_member(organisation, Role.OWNER)
    token = people.invite(organisation, owner, "new@example.org", Role.OBSERVER)
    inside = {"org": organisation.slug}
    member = inside | {"member_id": owner.memberships.get().pk}
    invitation = inside | {"number": people.invitation_for(token).pk}
    reset = {"user_id": owner.pk, "token": default_token_generator.make_token(owner)}
    return [
        Url("access:sign_in", ANYONE),
        Url("access:second_step", ANYONE, status="sign in"),
        Url("access:sign_out", ANYONE, method="post"),
        Url("access:forgot_password", ANYONE),
        Url("access:reset", ANYONE, reset),
        Url("access:reset", ANYONE, reset | {"token": "guessed"}, status=404),
        Url("access:invitation", ANYONE, {"token": token}),
        Url("access:invitation", ANYONE, {"token": "guessed"}, status=404),
        Url("access:set_up", ANYONE, {"token": "printed"}),
        Url("access:set_up", ANYONE, {"token": "guessed"}, status=404),
        Url("access:account", SIGNED_IN),
        Url("access:password", SIGNED_IN),
        Url("access:two_step", SIGNED_IN),
        Url("access:new_organisation", SIGNED_IN),
        Url("access:organisations", SIGNED_IN),
        Url("access:settings", Permission.MANAGE_ORGANISATION, inside),
        Url("access:audit_log", Permission.VIEW_AUDIT_LOG, inside),
        Url("access:audit_csv", Permission.VIEW_AUDIT_LOG, inside),
        Url("access:people", Permission.MANAGE_PEOPLE, inside),
        Url("access:invite", Permission.MANAGE_PEOPLE, inside),
        Url("access:withdraw", Permission.MANAGE_PEOPLE, invitation, method="post"),
        Url("access:require_factor", Permission.MANAGE_PEOPLE, inside, method="post"),
        Url("access:member", Permission.MANAGE_PEOPLE, member),
        Url("access:remove_member", Permission.MANAGE_PEOPLE, member, method="post"),
        Url("access:reset_factor", Permission.MANAGE_PEOPLE, member, method="post"),
    ]
