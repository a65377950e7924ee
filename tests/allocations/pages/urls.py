from foundation.access.permissions import Permission
from tests.allocations.factories import make_allocation
from tests.url_walk import ANYONE, Url


def declare(organisation):
    allocation = make_allocation(organisation, "knapsack")
    org, key = {"org": organisation.slug}, {"key": allocation.key}
    version, items, csv = {"number": allocation.published_id}, {"name": "items"}, {"suffix": "csv"}

    def staff(name, more=None, **options):
        return Url(
            f"allocations:{name}", Permission.MANAGE_VOTES, org | key | (more or {}), **options
        )

    pages = (
        "overview",
        "problem_file",
        "delete",
        "set_up",
        "details",
        "languages",
        "people",
        "addresses",
    )
    return [
        Url("allocations:list", Permission.MANAGE_VOTES, org),
        Url("allocations:create", Permission.MANAGE_VOTES, org),
        *map(staff, pages),
        *(staff(name, method="post") for name in ("solve", "take_wishes", "withdraw")),
        staff("publish", version, method="post"),
        staff("plan_file", version | csv),
        staff("type_list", items),
        staff("upload", items),
        staff("list_file", items | csv),
        staff("person", {"number": allocation.people.first().pk}),
        *(
            Url(f"allocations:{name}", ANYONE, key)
            for name in ("mine", "join", "wishes", "privacy")
        ),
        Url("allocations:ask", ANYONE, key | {"name": "item"}),
        Url("allocations:my_file", ANYONE, key | csv),
    ]
