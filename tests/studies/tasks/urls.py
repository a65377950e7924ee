from deliberation.models import Deliberation
from foundation.access.permissions import Permission
from tests.studies.tasks.helpers import talking
from tests.url_walk import Url


def declare(organisation):
    trial, _people = talking(2, organisation)
    trial.study.team.add(*(member.user for member in organisation.memberships.all()))
    inside = {"org": organisation.slug, "key": trial.study.key}
    talk = Deliberation.objects.get(election__host_address=trial.url("page"))
    return [
        Url("studies:tasks", Permission.RUN_STUDIES, inside),
        Url("studies:chat_file", Permission.RUN_STUDIES, inside),
        Url("studies:transcript", Permission.RUN_STUDIES, inside | {"discussion": talk.key}),
    ]
