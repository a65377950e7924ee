import re

from django.urls import Resolver404, URLResolver, get_resolver, include, path

from tests.cmas_site.test_every_url import routes

SAMPLES = {"int": "7", "uuid": "00000000-0000-4000-8000-000000000000", "path": "a/b"}


def outcome(resolver, address):
    try:
        match = resolver.resolve(address)
    except Resolver404:
        return None
    return match.view_name, match.route, match.kwargs


def test_addresses_lead_where_djangos_own_resolver_leads():
    ours = get_resolver()
    apps = [
        path(str(each.pattern), include(each.urlconf_name))
        if isinstance(each, URLResolver)
        else each
        for each in ours.url_patterns
    ]
    plain = URLResolver(ours.pattern, apps)
    whole = [
        "/" + re.sub(r"<(?:(\w+):)?\w+>", lambda part: SAMPLES.get(part[1], "x"), route)
        for _name, route, _view in routes()
    ]
    near = [changed for each in whole[::10] for changed in (each[:-1], each + "\n", "/a" + each)]
    addresses = [*whole, *near, "/colours/plain-0c2a5b.css"]
    expected = {address: outcome(plain, address) for address in addresses}
    assert {address: outcome(ours, address) for address in addresses} == expected
    assert 100 < sum(map(bool, expected.values())) < len(expected)
