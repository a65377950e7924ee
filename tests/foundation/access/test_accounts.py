import pytest
from django.core.management import call_command
from django.test import Client

from foundation.access import actions
from foundation.access.models import AuditEntry, Membership, SetupLink, User
from tests.foundation.access.factories import PASSWORD, make_member, make_organisation

pytestmark = pytest.mark.django_db
NEW = "copper lantern meadow"
SET_UP = {
    "name": "First Owner",
    "email": "Owner@Example.org",
    "password": NEW,
    "password_again": NEW,
    "organisation-name": "Rowing Club",
    "organisation-timezone": "Europe/Helsinki",
    "organisation-currency": "EUR",
}


@pytest.fixture
def user():
    return make_member(make_organisation())


def sign_in(email, password, address="192.0.2.1", **fields):
    form = {"email": email, "password": password, **fields}
    return Client(REMOTE_ADDR=address).post("/sign-in/", form)


def test_email_is_accepted_in_any_case(user):
    assert sign_in(f" {user.email.upper()} ", PASSWORD).url == "/manage/"


def test_wrong_password_unknown_email_and_closed_account_get_the_same_answer(user):
    answers = [sign_in(user.email, "wrong"), sign_in("nobody@example.org", PASSWORD)]
    User.objects.update(is_active=False)
    answers.append(sign_in(user.email, PASSWORD))
    for answer in answers:
        assert answer.status_code == 422
        assert "The email address or the password is not right." in answer.text


def test_sign_in_returns_to_a_page_of_this_site_only(user):
    assert sign_in(user.email, PASSWORD, next="/account/").url == "/account/"
    assert sign_in(user.email, PASSWORD, next="https://elsewhere.example/").url == "/manage/"


def test_guessing_locks_that_account_at_that_address_only(user):
    assert {sign_in(user.email, "wrong").status_code for _ in range(10)} == {422}
    assert sign_in(user.email.upper(), PASSWORD).status_code == 429
    assert sign_in(make_member(make_organisation()).email, PASSWORD).status_code == 302
    assert sign_in(user.email, PASSWORD, "192.0.2.2").status_code == 302


def test_guessing_from_many_addresses_is_limited_too(user):
    assert {sign_in(user.email, "wrong", f"192.0.2.{n}").status_code for n in range(100)} == {422}
    assert sign_in(user.email, "wrong", "192.0.2.200").status_code == 429


def test_right_passwords_never_add_up_to_a_lock(user):
    assert {sign_in(user.email, PASSWORD).status_code for _ in range(12)} == {302}


def test_changing_the_password_signs_out_other_devices_and_is_logged(client, user):
    other_device = Client()
    for device in (client, other_device):
        device.force_login(user)
    form = {"current_password": PASSWORD, "password": NEW, "password_again": NEW}
    client.post("/account/password/", form)
    assert client.get("/account/").status_code == 200
    assert other_device.get("/account/").status_code == 302
    assert sign_in(user.email, NEW).status_code == 302
    actions_logged = AuditEntry.objects.values_list("action", flat=True)
    assert list(actions_logged) == ["account.signed_in", "password.changed"]


@pytest.mark.parametrize(
    ("current", "new", "again", "message"),
    [
        ("wrong", NEW, NEW, "not your current password"),
        (PASSWORD, "too short", "too short", "too short"),
        (PASSWORD, NEW, NEW + "s", "not the same"),
    ],
)
def test_a_bad_change_keeps_the_old_password(client, user, current, new, again, message):
    client.force_login(user)
    form = {"current_password": current, "password": new, "password_again": again}
    assert message in client.post("/account/password/", form).text
    assert sign_in(user.email, PASSWORD).status_code == 302


def test_set_up_link_makes_one_owner_and_is_then_spent(client):
    link = f"/set-up/{actions.issue_setup_token()}/"
    assert client.get(link).status_code == 200  # Looking does not use it up.
    assert client.post(link, SET_UP).status_code == 302
    assert Client().post(link, SET_UP | {"email": "second@example.org"}).status_code == 404
    member = Membership.objects.get()
    assert (member.user.email, member.role) == ("owner@example.org", "owner")
    assert member.organisation.timezone == "Europe/Helsinki"
    assert actions.issue_setup_token() is None


def test_a_mistake_in_set_up_saves_nothing_and_keeps_the_link(client):
    link = f"/set-up/{actions.issue_setup_token()}/"
    response = client.post(link, SET_UP | {"organisation-timezone": "Mars/Olympus"})
    assert response.status_code == 422
    assert 'value="Rowing Club"' in response.text
    assert not User.objects.exists()
    assert client.post(link, SET_UP).status_code == 302


def test_a_new_set_up_link_voids_the_old_one():
    old, _ = actions.issue_setup_token(), actions.issue_setup_token()
    with pytest.raises(SetupLink.DoesNotExist):
        actions.set_up_site(old, email="a@example.org", password=NEW, name="", organisation={})


def test_an_account_made_in_a_shell_also_spends_the_set_up_link(client, monkeypatch):
    link = f"/set-up/{actions.issue_setup_token()}/"
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", NEW)
    call_command("createsuperuser", email="Owner@example.org", interactive=False, verbosity=0)
    assert sign_in("owner@example.org", NEW).status_code == 302
    assert client.get(link).status_code == 404
