from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import Url


def declare(organisation):
    study = Trial(organisation=organisation).study
    study.team.add(*(member.user for member in organisation.memberships.all()))
    inside = {"org": organisation.slug, "key": study.key}
    return [
        Url("studies:pilot", Permission.RUN_STUDIES, inside),
        Url("studies:delete_bots", Permission.RUN_STUDIES, inside, method="post"),
    ]
