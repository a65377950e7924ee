from foundation.access.permissions import Permission
from tests.url_walk import Url


def declare(organisation):
    return [Url("mail:overview", Permission.MANAGE_VOTERS, {"org": organisation.slug})]
