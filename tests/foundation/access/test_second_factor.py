import re
from datetime import UTC, datetime
from functools import partial

import pyotp
import pytest
from django.core.management import call_command
from django.test import Client

from foundation.access import second_factor
from foundation.access.models import Membership, RecoveryCode, User
from foundation.access.permissions import Role
from tests.foundation.access.factories import (
    PASSWORD,
    at_once,
    give_second_factor,
    make_member,
    make_organisation,
    signed_in,
)

# RFC 6238, appendix B: the last six digits for SHA-1 at 1111111111 and one step before.
RIGHT, JUST_BEFORE, LONG_AGO = "050471", "081804", "287082"


@pytest.fixture
def codes(owner, monkeypatch):
    class Clock:
        now = partial(datetime.fromtimestamp, 1111111111, UTC)

    monkeypatch.setattr(second_factor, "timezone", Clock)
    return give_second_factor(owner)


def after_password(user, **fields):
    client = Client()
    client.post("/sign-in/", {"email": user.email, "password": PASSWORD, **fields})
    return client


def keep(page, client=None):
    """Press "I have kept them", and give the codes that were on the page."""
    offer = re.search(r'name="offer" value="([^"]+)"', page.text)[1]
    (client or page.client).post("/account/two-step/", {"offer": offer})
    return re.findall(r"<li>([\w-]{19})</li>", page.text)


def gets_in(user, code, client=None):
    client = client or after_password(user)
    client.post("/sign-in/code/", {"code": code})
    return client.get("/account/").status_code == 200


@pytest.mark.parametrize(
    ("code", "works"),
    [(RIGHT, True), (" 050 471", True), (JUST_BEFORE, True), (LONG_AGO, False), ("é", False)],
)
def test_only_a_current_code_signs_in(owner, codes, code, works):
    assert gets_in(owner, code) is works


def test_neither_step_is_enough_alone_and_the_destination_is_kept(owner, codes):
    assert not gets_in(owner, RIGHT, Client())
    client = after_password(owner, next="/manage/town/people/")
    assert client.get("/account/").status_code == 302
    assert client.post("/sign-in/code/", {"code": RIGHT}).url == "/manage/town/people/"


def test_a_used_or_older_code_is_refused(owner, codes):
    assert [gets_in(owner, code) for code in (RIGHT, RIGHT, JUST_BEFORE)] == [True, False, False]


@pytest.mark.django_db(transaction=True)
def test_one_code_sent_several_times_at_once_works_once(owner, codes):
    for code in (RIGHT, codes[0]):
        assert at_once(*[partial(second_factor.use_code, owner, code)] * 4).count(None) == 1


def test_a_changed_password_ends_a_sign_in_that_is_half_done(owner, codes):
    client = after_password(owner)
    owner.set_password("another password")
    owner.save()
    assert not gets_in(owner, RIGHT, client)


def test_guessing_is_stopped_but_a_recovery_code_still_works_once(owner, codes):
    assert not any(gets_in(owner, code) for code in [LONG_AGO] * 5 + [RIGHT])
    assert [gets_in(owner, codes[0].lower()) for _ in range(2)] == [True, False]
    assert not any(code in str(list(RecoveryCode.objects.values())) for code in codes)


def test_turning_on_needs_password_and_code_and_ends_other_sessions(owner, as_owner):
    elsewhere = signed_in(owner)
    key = re.search(r"secret=(\w+)", as_owner.get("/account/two-step/").text)[1]
    form = {"code": pyotp.TOTP(key).now(), "current_password": PASSWORD}
    for mistake in ({"code": "12345"}, {"current_password": "wrong"}):
        assert as_owner.post("/account/two-step/", form | mistake).status_code == 422
    assert len(set(keep(as_owner.post("/account/two-step/", form)))) == 10
    assert [each.get("/account/").status_code for each in (as_owner, elsewhere)] == [200, 302]
    assert not gets_in(owner, form["code"])


def test_a_double_click_on_turning_on_still_shows_codes_that_work(owner, as_owner):
    key = re.search(r"secret=(\w+)", as_owner.get("/account/two-step/").text)[1]
    form = {"code": pyotp.TOTP(key).now(), "current_password": PASSWORD}
    lost, seen = (as_owner.post("/account/two-step/", form) for _ in range(2))
    assert not lost.cookies.get("sessionid")  # The browser never takes the first answer.
    keep(seen, signed_in(owner))  # Of no use in another session.
    assert not User.objects.get().has_second_factor
    assert [gets_in(owner, keep(page)[0]) for page in (seen, lost)] == [True, False]


def test_old_codes_work_until_new_ones_are_kept_and_no_form_brings_one_back(owner, codes):
    client, form = signed_in(owner), {"current_password": PASSWORD}
    client.post("/account/two-step/", form | {"code": codes[0]})  # This page is lost.
    page = client.post("/account/two-step/", form | {"code": codes[1]})
    assert keep(page) == keep(page)
    assert "out of date" not in client.get("/account/two-step/").text
    assert [gets_in(owner, keep(page)[0]) for _ in range(2)] == [True, False]
    assert not gets_in(owner, codes[2])


def test_new_recovery_codes_end_the_old_and_turning_off_needs_a_code(owner, codes):
    client, form = signed_in(owner), {"current_password": PASSWORD}
    keep(client.post("/account/two-step/", form | {"code": codes[0]}))
    client.post("/account/two-step/", form | {"code": codes[1], "turn_off": ""})
    assert User.objects.get().has_second_factor
    client.post("/account/two-step/", form | {"code": RIGHT, "turn_off": ""})
    assert (User.objects.get().has_second_factor, RecoveryCode.objects.count()) == (False, 0)


def test_requiring_it_needs_it_and_leaves_others_no_permission(owner, as_owner, town):
    member = make_member(town)
    as_owner.post("/manage/town/people/two-step/", {"required": "on"})
    assert signed_in(member).get("/manage/town/").status_code == 200
    give_second_factor(owner)
    signed_in(owner).post("/manage/town/people/two-step/", {"required": "on"})
    assert signed_in(member).get("/manage/town/").url == "/account/two-step/"
    assert not member.memberships.get().permissions
    give_second_factor(member)
    assert signed_in(member).get("/manage/town/").status_code == 200


def test_only_an_owner_of_all_its_organisations_resets_an_account(owner, as_owner, town):
    member, other = make_member(town), make_organisation()
    reset = f"/manage/town/people/{member.memberships.get().pk}/reset-two-step/"
    give_second_factor(member)
    Membership.objects.create(user=member, organisation=other, role=Role.OWNER)
    ours = Membership.objects.create(user=owner, organisation=other, role=Role.ORGANISER)
    for role, kept in ((Role.ORGANISER, True), (Role.OWNER, False)):
        Membership.objects.filter(pk=ours.pk).update(role=role)
        as_owner.post(reset)
        assert User.objects.get(pk=member.pk).has_second_factor is kept


def test_an_owner_cannot_reset_their_own_but_the_operator_can(owner, codes):
    signed_in(owner).post(f"/manage/town/people/{owner.memberships.get().pk}/reset-two-step/")
    assert User.objects.get().has_second_factor
    call_command("reset_second_factor", owner.email)
    assert not User.objects.get().has_second_factor
