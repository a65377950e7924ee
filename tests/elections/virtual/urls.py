from elections.virtual import describing
from foundation.access.permissions import Permission
from tests.elections.series.factories import Club
from tests.url_walk import ANYONE, Url


def declare(organisation):
    club = Club(organisation=organisation).open()
    describing.add_feature(club.series, club.organiser, "Price", "number")
    public = {"key": club.series.key}
    inside = public | {"org": organisation.slug}
    managed = {
        "features": inside,
        "feature": inside | {"feature": club.series.features[0]["key"]},
        "option": inside | {"option": club.option("Pizza").pk},
    }
    return [
        *(
            Url(f"virtual:{n}", Permission.MANAGE_VOTES, kw, status=200)
            for n, kw in managed.items()
        ),
        *(Url(f"virtual:{n}", ANYONE, public, status=302) for n in ("model", "teach", "forget")),
        Url("virtual:hand_back", ANYONE, public | {"round_id": 1}, method="post", status=302),
    ]
