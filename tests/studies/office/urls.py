from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import Url


def declare(organisation):
    inside = {"org": organisation.slug, "key": Trial(organisation=organisation).study.key}
    return [
        Url("studies:office", Permission.RUN_STUDIES, inside),
        Url("studies:office_people", Permission.RUN_STUDIES, inside),
    ]
