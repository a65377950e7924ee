"""Every URL against every kind of visitor. tests/url_walk.py says how an app declares its own."""

from importlib import import_module
from pathlib import Path

import pytest
from django.urls import URLResolver, get_resolver, reverse

from foundation.access.permissions import GRANTS, Permission, Role
from tests.foundation.access.factories import make_member, make_organisation
from tests.foundation.languages.watching import untranslated
from tests.url_walk import ANYONE, SIGNED_IN, Url
from tests.walker import Walker

pytestmark = pytest.mark.django_db
ROOT = Path(__file__).parents[2]
ANONYMOUS, OUTSIDER = "anonymous", "owner of another organisation"


def routes(patterns=None, namespace="", prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, inner, route)
        else:
            yield f"{namespace}{entry.name}", route, entry.callback


@pytest.fixture
def organisation():
    return make_organisation()


@pytest.fixture
def declared(organisation):
    files = sorted((ROOT / "tests").rglob("urls.py"))
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]
    return [url for module in modules for url in import_module(module).declare(organisation)]


def visit(client, url, method, **changed):
    """The status, or "sign in". Nothing that the request changes is kept."""
    path = reverse(url.name, kwargs=url.kwargs | changed)
    with client.undone():
        response = getattr(client, method)(path, url.data)
        response.getvalue()  # A streamed answer can still fail.
    to_sign_in = response.get("Location", "").startswith(reverse("access:sign_in"))
    return "sign in" if to_sign_in else response.status_code


def refusal(visitor, url):
    if url.who == ANYONE:
        return None
    if visitor == ANONYMOUS:
        return "sign in"
    if url.who == SIGNED_IN:
        return None
    if visitor == OUTSIDER:
        return 404
    return None if url.who in GRANTS[visitor] else 403


def methods_to_refuse(visitor, url):
    """Every role tries the URL's own method. The strongest that is refused tries the others too."""
    refused = [role for role in Role if refusal(role, url)]
    if visitor in refused and visitor != max(refused, key=lambda role: len(GRANTS[role])):
        return [url.method]
    return ["get", "post", url.method]


def surprises(visitor, user, urls):
    client = Walker(user)
    for url in urls:
        if url.who in (ANYONE, SIGNED_IN) and visitor not in (ANONYMOUS, OUTSIDER, Role.OWNER):
            continue  # No role is needed, as the outsider shows.
        if refused := refusal(visitor, url):
            expected = {method: {refused} for method in methods_to_refuse(visitor, url)}
        else:
            expected = {url.method: {url.status} if url.status else {200, 204, 302, 303, 422}}
        for method, statuses in expected.items():
            if (status := visit(client, url, method)) not in statuses:
                yield f"{method.upper()} {url.name}: {status}, not {statuses}"


def test_every_url_admits_exactly_who_it_should(organisation, declared, subtests):
    """One test with parts, since making every app's objects takes longer than walking them."""
    with subtests.test("every URL is declared and has a name of its own"):
        assert sorted(name for name, *_ in routes()) == sorted({url.name for url in declared})

    with subtests.test("every URL inside an organisation needs a permission"):
        inside = {name for name, route, _ in routes() if route.startswith("manage/<")}
        assert inside
        assert not inside & {url.name for url in declared if not isinstance(url.who, Permission)}

    with subtests.test("no page that anyone can open has a message left in English"):
        visitor = Walker()
        visitor.cookies["django_language"] = "pl"
        with untranslated("pl") as missed:
            for url in (url for url in declared if url.who == ANYONE):
                visit(visitor, url, url.method)
        assert missed == set(), "docs/languages.md says how to add them"

    other = make_organisation()
    visitors = {ANONYMOUS: None, OUTSIDER: make_member(other, Role.OWNER)}
    visitors |= {role: make_member(organisation, role) for role in Role}
    for study in organisation.studies.all():  # Being on the team must not stand in for a role.
        study.team.add(*filter(None, visitors.values()))
    for visitor, user in visitors.items():
        with subtests.test(f"{visitor} reaches exactly what they may"):
            assert list(surprises(visitor, user, declared)) == []

    with subtests.test("no object can be reached through another organisation"):
        outsider = Walker(visitors[OUTSIDER])
        objects = [url for url in declared if "org" in url.kwargs and len(url.kwargs) > 1]
        statuses = {(url.name, visit(outsider, url, url.method, org=other.slug)) for url in objects}
        assert objects
        assert statuses == {(url.name, 404) for url in objects}


def test_the_walk_notices_a_page_that_lets_in_too_many():
    assert list(surprises(ANONYMOUS, None, [Url("access:sign_in", SIGNED_IN)]))
