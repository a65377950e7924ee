from uuid import uuid4

from foundation.access.permissions import Permission
from tests.budgets.factories import make_process
from tests.url_walk import ANYONE, Url


def declare(organisation):
    process = make_process(organisation)
    district = process.districts.create(name="West")
    inside = {"org": organisation.slug, "process": process.slug}
    staff = Permission.MANAGE_VOTES
    return [
        Url("budgets:map", ANYONE, inside),
        Url("budgets:map_points", ANYONE, inside),
        Url("budgets:map_background", ANYONE, inside),
        Url("budgets:map_district", ANYONE, inside, method="post"),
        Url("budgets:districts", staff, inside),
        Url("budgets:name_districts", staff, inside | {"key": uuid4()}),
        Url("budgets:remove_district", staff, inside | {"pk": district.pk}, method="post"),
    ]
