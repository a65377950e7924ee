from foundation.access.permissions import Permission
from foundation.files.actions import store
from tests.url_walk import Url


def declare(organisation):
    needs = Permission.VIEW_RESULTS
    file = store(organisation, "walk", "a.csv", lambda out: out.write(b"a"), permission=needs)
    return [Url("files:download", needs, {"org": organisation.slug, "file_id": file.pk})]
