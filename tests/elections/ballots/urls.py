from foundation.access.permissions import Permission
from tests.elections.ballots.city import City
from tests.url_walk import ANYONE, Url


def declare(organisation):
    draft, closed = City(organisation), City(organisation).open().cast("Pool").close()
    published = City(organisation).open().cast("Pool").close().publish()

    def vote(city):
        return {"org": organisation.slug, "key": city.election.key}

    def part(city):
        return {"key": city.election.key, "contest": city.parts["North"].pk}

    pages = [
        ("parts", vote(draft)),
        ("upload_all_options", vote(draft)),
        ("add_part", vote(draft) | {"sort": "district"}),
        *((name, vote(draft) | part(draft)) for name in ("change_part", "remove_part", "limits")),
    ]
    private = vote(closed) | part(closed)
    return [
        *(Url(f"elections:{name}", Permission.MANAGE_VOTES, at, status=200) for name, at in pages),
        Url("elections:private_part_results", Permission.VIEW_RESULTS, private, status=200),
        Url("elections:part_results", ANYONE, part(published), status=200),
        Url("elections:part_results", ANYONE, part(closed), status=302),
    ]
