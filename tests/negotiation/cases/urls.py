from foundation.access.permissions import Permission
from tests.negotiation.factories import make_case
from tests.url_walk import ANYONE, Url


def declare(organisation):
    case = make_case(organisation)
    org, key = {"org": organisation.slug}, {"key": case.key}
    person = org | key | {"number": case.parties.first().pk}

    def staff(names, kwargs, method="get"):
        return [Url(f"negotiation:{n}", Permission.MEDIATE, kwargs, method) for n in names.split()]

    # Without a party's cookie, each of these leads to the page that asks for a code.
    private = "here private sign_out my_domain my_profile state waiting outcome contract"
    private += " contract_back contract_leave contract_reveal"
    return [
        *staff("list create", org),
        *staff("overview edit languages domain record", org | key),
        *staff("open invite_all go_on call_off delete", org | key, "post"),
        *staff("reissue invite", person, "post"),
        Url("negotiation:join", ANYONE, key),
        *(Url(f"negotiation:{name}", ANYONE, key, status=302) for name in private.split()),
    ]
