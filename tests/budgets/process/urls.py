from foundation.access.permissions import Permission
from tests.budgets.factories import make_process
from tests.url_walk import ANYONE, Url


def declare(organisation):
    outside = {"org": organisation.slug}
    inside = outside | {"process": make_process(organisation).slug}
    return [
        Url("budgets:process", ANYONE, inside),
        Url("budgets:processes", Permission.VIEW_VOTES, outside),
        Url("budgets:new_process", Permission.MANAGE_VOTES, outside),
        Url("budgets:manage", Permission.VIEW_VOTES, inside),
        Url("budgets:languages", Permission.MANAGE_VOTES, inside),
        Url("budgets:process_settings", Permission.MANAGE_VOTES, inside),
        Url("budgets:show_process", Permission.MANAGE_VOTES, inside, method="post"),
        Url("budgets:hide_process", Permission.MANAGE_VOTES, inside, method="post"),
        Url("budgets:delete_process", Permission.MANAGE_VOTES, inside, method="post"),
    ]
