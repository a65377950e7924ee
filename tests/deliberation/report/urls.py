from foundation.access.permissions import Permission
from tests.deliberation.factories import Talk
from tests.url_walk import ANYONE, Url


def declare(organisation):
    talk = Talk(organisation, people=1)
    staff = {"org": organisation.slug, "key": talk.vote.election.key}
    public = {"key": talk.deliberation.key}
    return [
        Url("deliberation:report", Permission.VIEW_RESULTS, staff),
        Url("deliberation:report_file", Permission.VIEW_RESULTS, staff | {"name": "polls"}),
        Url("deliberation:public_report", ANYONE, public, status=404),
        Url("deliberation:my_data", ANYONE, public),
    ]
