from budgets.actions.moving_in import keep_upload
from foundation.access.permissions import Permission
from tests.budgets.factories import make_process
from tests.budgets.moving_in.exports import sample
from tests.url_walk import Url


def declare(organisation):
    process = make_process(organisation)
    key = keep_upload(process, "export.csv", sample("consul-proposals").encode(), False)
    inside = {"org": organisation.slug, "process": process.slug}
    return [
        Url("budgets:move_in", Permission.MANAGE_VOTES, inside),
        Url("budgets:move_in_preview", Permission.MANAGE_VOTES, inside | {"key": key}, status=200),
    ]
