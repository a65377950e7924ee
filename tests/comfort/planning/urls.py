from foundation.access.permissions import Permission
from tests.url_walk import Url


def declare(organisation):
    building = organisation.buildings.create(name="Planned", timezone="UTC")
    building.zones.create(name="Hall")
    inside = {"org": organisation.slug, "key": building.key}
    who = Permission.MANAGE_BUILDINGS
    return [
        *(Url(f"comfort:{name}", who, inside) for name in ("plan", "schedule_file", "by_hour")),
        Url("comfort:choose_balance", who, inside, method="post", data={"price": "1"}),
        Url("comfort:replan", who, inside, method="post"),
    ]
