from foundation.access.permissions import Permission
from tests.comfort.occupants.office import Office
from tests.url_walk import ANYONE, Url


def declare(organisation):
    office = Office(organisation)
    building = {"key": office.building.key}
    zone = building | {"zone": office.north.key}
    person = office.people.create()
    pages = ["my_day", "choose_zone", "profile", "my_data", "erase_me", "my_priority"]
    return [
        *(Url(f"comfort:{name}", ANYONE, building) for name in pages),
        *(Url(f"comfort:{name}", ANYONE, zone) for name in ["zone", "content", "zone_day"]),
        *(Url(f"comfort:{name}", ANYONE, zone, method="post") for name in ["move", "choose_unit"]),
        Url("comfort:mail", ANYONE, building | {"number": person.pk, "token": "spent"}),
        Url("comfort:device", ANYONE, building | {"secret": person.secret}),
        Url("comfort:grant_priority", Permission.GRANT_PRIORITY, {"org": organisation.slug}),
    ]
