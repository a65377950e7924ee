"""How an app declares its URLs to tests/cmas_site/test_every_url.py.

`tests/<app>/urls.py` has one function, which makes whatever objects it needs in the organisation
and returns one or more `Url`s for each named URL of the app:

    def declare(organisation):
        vote = make_vote(organisation)
        inside = {"org": organisation.slug, "vote": vote.pk}
        return [
            Url("home", ANYONE),
            Url("elections:edit", Permission.MANAGE_VOTES, inside),
            Url("elections:close", Permission.MANAGE_VOTES, inside, method="post"),
        ]

Each request is rolled back, so the order does not matter. A visitor who is allowed must get a
success, a redirect other than to sign-in, or a form's 422. Everybody else must be turned away:
strangers and the strongest such role by GET and by POST, weaker roles by the URL's own method.
Where a URL has `org` and further arguments, the owner of another
organisation also tries those under their own `org`, and must get 404.
"""

from dataclasses import dataclass, field

from foundation.access.permissions import Permission

ANYONE = "anyone"
SIGNED_IN = "signed in"


@dataclass(frozen=True)
class Url:
    name: str
    who: Permission | str
    kwargs: dict = field(default_factory=dict)
    method: str = "get"
    data: dict = field(default_factory=dict)
    status: int | str | None = None  # What an allowed visitor gets, if none of the above.
