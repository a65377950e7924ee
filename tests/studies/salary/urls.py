from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import Url


def declare(organisation):
    inside = {"org": organisation.slug, "key": Trial(organisation=organisation).study.key}
    return [
        Url("studies:salary_report", Permission.RUN_STUDIES, inside),
        Url("studies:salary_figures", Permission.RUN_STUDIES, inside, status=404),
    ]
