from foundation.access.permissions import Permission
from studies import media
from studies.media.formats import Content
from tests.studies.factories import Trial
from tests.url_walk import ANYONE, Url


def declare(organisation):
    study = Trial(organisation=organisation).study
    study.team.add(*(membership.user for membership in organisation.memberships.all()))
    file = media.add(study, None, "film", Content(b"film", "video/mp4"), "A film")
    return [
        Url("studies:media", Permission.RUN_STUDIES, {"org": organisation.slug, "key": study.key}),
        Url("studies:medium", ANYONE, {"key": study.key, "file_id": file.pk}),
    ]
