from foundation.access.permissions import Permission
from tests.elections.series.factories import Club
from tests.url_walk import ANYONE, Url

MANAGE = Permission.MANAGE_VOTES


def declare(organisation):
    club = Club(organisation=organisation, is_named=True).play(Ada="Pizza").open()
    org, public = {"org": organisation.slug}, {"key": club.series.key}
    inside = org | public
    round = inside | {"round_id": club.open_rounds[0].pk}
    member = inside | {"member_id": club.member("Ada").pk}
    read = ("decisions", "decisions_file", "approvals_file")
    managed = (
        "overview",
        "details",
        "languages",
        "end",
        "delete",
        "add_rounds",
        "open",
        "retime",
        "members",
    )
    pages = [
        *((name, org) for name in ("list", "create")),
        *((name, inside) for name in managed),
        *((f"staff_{name}", inside) for name in read),
        ("staff_decision", inside | {"number": 1}),
        ("drop_round", round),
        *((name, member) for name in ("member", "reissue")),
    ]
    acts = [("close", round), ("invite", inside), ("set_left", member)]
    private = ("home", "private", "own_copy", "erase", "sign_out", *read)
    return [
        *(Url(f"series:{name}", MANAGE, kwargs, status=200) for name, kwargs in pages),
        *(Url(f"series:{name}", MANAGE, kwargs, method="post") for name, kwargs in acts),
        Url("series:join", ANYONE, public, status=200),
        *(Url(f"series:{name}", ANYONE, public, status=302) for name in private),
        Url("series:decision", ANYONE, public | {"number": 1}, status=302),
    ]
