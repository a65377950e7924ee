from foundation.access.permissions import Permission
from tests.studies.factories import Trial
from tests.url_walk import ANYONE, Url


def declare(organisation):
    study = Trial(organisation=organisation).study
    study.team.add(*(member.user for member in organisation.memberships.all()))
    study.payment_lists.create(number=1, way="prolific", currency="GBP")
    team, inside = Permission.RUN_STUDIES, {"org": organisation.slug, "key": study.key}
    return [
        Url("studies:start", ANYONE, {"key": study.key}),
        Url("studies:recruit", team, inside),
        Url("studies:make_codes", team, inside, method="post"),
        Url("studies:codes", team, inside),
        Url("studies:payments", team, inside),
        Url("studies:payment_file", team, inside | {"number": 1, "name": "all.csv"}),
        Url("studies:paid", team, inside | {"number": 1}, method="post"),
        Url("studies:wipe_ids", team, inside, method="post"),
        Url("studies:watch", team, inside),
    ]
