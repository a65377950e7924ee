from negotiation.models import Case
from tests.negotiation.factories import make_case
from tests.url_walk import ANYONE, Url


def declare(organisation):
    inside = {"key": make_case(organisation, kind=Case.Kind.CHOICE).key}
    return [Url("negotiation:score", ANYONE, inside), Url("negotiation:plans", ANYONE, inside)]
