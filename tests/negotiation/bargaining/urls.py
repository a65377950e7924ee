from foundation.access.permissions import Permission
from negotiation.models import Case
from tests.negotiation.factories import BOSS, WORKER, make_case
from tests.url_walk import ANYONE, Url


def declare(organisation):
    terms = {"agent": "", "deadline": 4}
    case = make_case(organisation, kind=Case.Kind.BARGAINING, terms=terms, stated=[WORKER, BOSS])
    waiting = organisation.tournaments.create(key="waiting", title="Waiting", settings={})
    inside = {"org": organisation.slug}
    one = inside | {"key": waiting.key}
    return [
        Url("negotiation:bargain", ANYONE, {"key": case.key}),
        Url("negotiation:tournaments", Permission.SIMULATE, inside),
        Url("negotiation:new_tournament", Permission.SIMULATE, inside),
        Url("negotiation:tournament", Permission.SIMULATE, one),
        Url("negotiation:delete_tournament", Permission.SIMULATE, one),
    ]
