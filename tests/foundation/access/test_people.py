import re
from contextlib import nullcontext
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from foundation.access import erasing, people
from foundation.access.models import Invitation, Membership, User
from foundation.access.permissions import DESCRIPTIONS, GRANTS, Role
from foundation.messages import InputError
from tests.foundation.access.factories import (
    PASSWORD,
    at_once,
    make_member,
    make_organisation,
    signed_in,
)

NEW = "copper lantern meadow"
JOIN = {"name": "New Comer", "password": NEW, "password_again": NEW}
INVITE = "/manage/town/people/invite/"


def page_of(user):
    return f"/manage/town/people/{user.memberships.get().pk}/"


def invite(client, email="New@Example.org", role="poll_worker"):
    page = client.post(INVITE, {"email": email, "role": role})
    return re.search(r"/invitation/[\w-]+/", page.text)[0]


def test_every_role_has_permissions_and_a_description():
    assert set(GRANTS) == set(DESCRIPTIONS) == set(Role)


def test_a_changed_role_and_a_removal_take_effect_at_once(as_owner, town):
    member = make_member(town, Role.OBSERVER)
    theirs = signed_in(member)
    assert theirs.get("/manage/town/audit-log/").status_code == 200
    as_owner.post(page_of(member), {"role": "researcher"})
    assert theirs.get("/manage/town/audit-log/").status_code == 403
    as_owner.post(page_of(member) + "remove/")
    assert theirs.get("/manage/town/").status_code == 404


@pytest.mark.parametrize("action", ["", "remove/"])
def test_an_owner_can_step_down_only_when_there_is_another(as_owner, owner, town, action):
    page = as_owner.post(page_of(owner) + action, {"role": "observer"}, follow=True)
    assert "must always have an owner" in page.text
    make_member(town, Role.OWNER)
    assert (
        as_owner.post(page_of(owner) + action, {"role": "observer"}, follow=True).status_code == 200
    )
    assert not owner.memberships.filter(role=Role.OWNER).exists()


@pytest.mark.parametrize(("guarded", "owners_left"), [(True, 1), (False, 0)])
def test_owners_who_all_leave_at_once_leave_one(
    transactional_db, monkeypatch, guarded, owners_left
):
    town = make_organisation()
    a, b, c = (make_member(town, Role.OWNER) for _ in range(3))
    if not guarded:
        monkeypatch.setattr(people, "step_down", nullcontext)
    at_once(
        partial(people.remove, a.memberships.get(), a),
        partial(people.change_role, b.memberships.get(), b, Role.OBSERVER),
        partial(erasing.erase_account, c, c),
    )
    assert town.memberships.filter(role=Role.OWNER).count() == owners_left


def test_an_owner_demoted_during_their_request_changes_nothing(owner, town):
    other = make_member(town, Role.OWNER)
    stale = other.memberships.get()
    people.change_role(stale, owner, Role.OBSERVER)
    with pytest.raises(InputError, match="Only an owner"):
        people.change_role(stale, other, Role.OWNER)


def test_a_copied_link_is_hashed_survives_opening_and_works_once(as_owner, client):
    link = invite(as_owner)
    assert link.split("/")[2] not in str(Invitation.objects.values().get())
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    assert not User.objects.filter(email="new@example.org").exists()
    assert client.post(link, JOIN).url == "/manage/town/"
    assert Membership.objects.get(user__email="new@example.org").role == Role.POLL_WORKER
    assert client.get("/manage/town/").status_code == 200
    assert Client().post(link, JOIN).status_code == 404


def test_a_mailed_link_is_not_shown_to_the_owner(as_owner, client, smtp_server):
    page = as_owner.post(INVITE, {"email": "new@example.org", "role": "observer"}, follow=True)
    assert smtp_server.recipients == ["new@example.org"]
    assert "/invitation/" not in page.text
    assert client.get(smtp_server.link()).status_code == 200


def test_an_invitation_that_cannot_be_mailed_says_why_and_is_not_left_open(as_owner, smtp_server):
    smtp_server.refused.add("new@example.org")
    page = as_owner.post(INVITE, {"email": "new@example.org", "role": "observer"})
    assert (page.status_code, Invitation.objects.count()) == (422, 0)
    assert "refused this address" in page.text


@pytest.mark.parametrize("end", ["expired", "withdrawn", "replaced", "inviter demoted"])
def test_an_invitation_that_has_ended_makes_no_account(as_owner, owner, town, client, end):
    link = invite(as_owner)
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "withdrawn":
        as_owner.post(f"/manage/town/people/invitations/{Invitation.objects.get().pk}/withdraw/")
    elif end == "replaced":
        invite(as_owner)
    else:
        people.change_role(owner.memberships.get(), make_member(town, Role.OWNER), Role.OBSERVER)
    assert client.post(link, JOIN).status_code == 404
    assert not User.objects.filter(email="new@example.org").exists()


def test_only_its_holder_can_join_with_an_existing_account(as_owner, town):
    existing = make_member(make_organisation())
    link = invite(as_owner, existing.email.upper())
    for stranger in (Client(), as_owner):
        stranger.post(link, JOIN)
    with pytest.raises(InputError, match="already an account"):
        people.accept_as_newcomer(Invitation.objects.get(), "Someone", NEW)
    existing.refresh_from_db()
    assert existing.check_password(PASSWORD)
    assert town.memberships.count() == 1
    signed_in(existing).post(link)
    assert town.memberships.get(user=existing).role == Role.POLL_WORKER


def test_the_menu_offers_what_the_role_may_open(town):
    def menu_of(client):
        menu = client.get("/manage/town/").text.partition('"Main menu"')[2].partition("</nav>")[0]
        return {text: to for to, text in re.findall(r'href="([^"]+)"[^>]*>([^<>]+)</a>', menu)}

    everything = menu_of(signed_in(make_member(town, Role.OWNER)))
    first, *_apps, people, log, mail, options, account = everything
    assert [first, people, log] == ["Votes", "People", "Audit log"]
    assert [mail, options, account] == ["Email", "Settings", "Account"]
    offered = {}
    for role in Role:
        client = signed_in(make_member(town, role))
        offered[role] = menu_of(client)
        assert {client.get(to).status_code for to in offered[role].values()} == {200}
    assert list(offered[Role.OBSERVER]) == ["Votes", "Budget years", "Audit log", "Account"]
    assert list(offered[Role.POLL_WORKER]) == ["Votes", "Budget years", "Account"]
