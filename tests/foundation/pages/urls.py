from foundation.access.permissions import Permission
from foundation.pages import actions
from foundation.pictures import Picture
from tests.foundation.access.factories import make_member
from tests.url_walk import ANYONE, Url

OWNER = Permission.MANAGE_ORGANISATION


def declare(organisation):
    member = make_member(organisation)
    actions.set_logo(organisation, member, Picture(b"logo", "image/png", 1, 1))
    actions.add_page(organisation, member, "Help", "Call us.", in_footer=True)
    public, inside = {"slug": organisation.slug}, {"org": organisation.slug}
    return [
        Url("pages:general", ANYONE, {"page": "privacy"}),
        Url("pages:page", ANYONE, public | {"page": "help"}),
        Url("pages:logo", ANYONE, public | {"digest": organisation.look["logo"]}),
        Url("pages:colours", ANYONE, {"masthead": "plain", "accent": "7a1f3d"}),
        Url("pages:look", OWNER, inside),
        Url("pages:set_logo", OWNER, inside, method="post"),
        Url("pages:remove_logo", OWNER, inside, method="post"),
        Url("pages:list", OWNER, inside),
        Url("pages:languages", OWNER, inside),
        Url("pages:add", OWNER, inside),
        Url("pages:edit", OWNER, inside | {"page": "help"}),
        Url("pages:delete", OWNER, inside | {"page": "help"}, method="post"),
    ]
