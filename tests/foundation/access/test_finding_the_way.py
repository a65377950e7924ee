import re

import pytest

from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation

pytestmark = pytest.mark.django_db


def open_as(client, role, path=""):
    town = make_organisation()
    client.force_login(make_member(town, role))
    return client.get(town.get_absolute_url() + path).text


@pytest.mark.parametrize(
    ("role", "tools"),
    [
        (Role.POLL_WORKER, ["Budget years"]),
        (Role.HEALTH_ADVISER, ["Budget years", "Priority"]),
    ],
)
def test_the_first_page_explains_the_tools_of_the_role(client, role, tools):
    explained = r"<dt><a [^>]+>([^<]+)</a></dt>\s*<dd>[^<]+\.</dd>"
    assert re.findall(explained, open_as(client, role)) == tools


@pytest.mark.parametrize(
    ("role", "may_start", "may_invite"),
    [(Role.OWNER, True, True), (Role.ORGANISER, True, False), (Role.OBSERVER, False, False)],
)
def test_a_new_organisation_offers_only_first_steps_that_the_role_may_take(
    client, role, may_start, may_invite
):
    page = open_as(client, role)
    assert ("Draft a vote" in page, "Invite a colleague" in page) == (may_start, may_invite)


@pytest.mark.parametrize(
    ("path", "entry"), [("", "Votes"), ("votes/new/", "Votes"), ("series/new/", "Series")]
)
def test_the_menu_marks_the_tool_that_a_page_belongs_to(client, path, entry):
    menu = open_as(client, Role.OWNER, path).partition('"Main menu"')[2].partition("</nav>")[0]
    assert re.findall(r'aria-current="\w+">([^<]+)', menu) == [entry]
