from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import Url


def declare(organisation):
    trial = Trial(organisation=organisation)
    inside = {"org": organisation.slug, "key": trial.study.key}
    return [
        Url("studies:analysis", Permission.RUN_STUDIES, inside),
        Url("studies:export", Permission.RUN_STUDIES, inside),
        Url(
            "studies:export_file", Permission.RUN_STUDIES, inside | {"name": "all.zip"}, status=404
        ),
    ]
