from datetime import timedelta

from django.test import Client
from django.urls import reverse

from comfort.models import Vote
from foundation.access.models import AuditEntry
from foundation.access.permissions import Role
from foundation.personal_data import actions as data_rights
from tests.foundation.access.factories import make_member, make_organisation, signed_in


def present(code, organisation, role=Role.HEALTH_ADVISER, decision="give"):
    address = reverse("comfort:grant_priority", args=[organisation.slug])
    staff = signed_in(make_member(organisation, role))
    return staff.post(address, {"code": code, "decision": decision}).status_code


def test_only_their_own_adviser_grants_priority_once_and_unlogged(office, client, clock):
    def get_code():
        return client.post(office.url("my_priority"), follow=True).context["code"]

    office.fill_in(client)
    code = get_code()
    assert get_code() == code
    assert present(code, office.organisation, Role.OWNER) == 403
    assert present(code, office.organisation, Role.ORGANISER) == 403
    assert present(code, make_organisation()) == 422
    assert not office.people.get().has_priority
    assert present(code.lower().replace("-", " "), office.organisation) == 302
    assert present(code, office.organisation, decision="end") == 422
    office.fill_in(client)
    assert office.people.get().has_priority
    assert not AuditEntry.objects.exists()

    client.post(office.url("my_priority"), {"give_up": ""})
    code = get_code()
    clock.now += timedelta(days=15)
    assert present(code, office.organisation) == 422
    assert not office.people.get().has_priority


def test_a_private_link_takes_a_press_and_can_be_withdrawn(office, client):
    office.tap(client)
    link, other = office.url("device", office.people.get().secret), Client()
    other.get(link)
    assert other.get(office.url("my_data")).context["occupant"] is None
    other.post(link)
    assert other.get(office.url("my_data")).context["occupant"] == office.people.get()

    client.post(office.url("my_data"), {"renew": ""})
    assert other.get(link).status_code == 404
    assert other.get(office.url("my_data")).context["occupant"] is None
    assert client.get(office.url("my_data")).context["occupant"] is not None
    client.post(office.url("my_data"), {"forget": ""})
    assert client.get(office.url("my_data")).context["occupant"] is None


def test_people_download_and_erase_their_own_data_alone(office, client):
    office.tap(preference=1)
    office.fill_in(client, morning_temperature="23.0", morning_air=2, rank_warm=1)
    office.tap(client)
    copy = client.post(office.url("my_data"), {"download": ""}).json()
    assert [answer["Would like"] for answer in copy["Answers"]] == ["Warmer"]
    assert copy["Fresh air"] == {"Morning": "High"}
    client.get(office.url("erase_me"))
    assert office.people.count() == 2
    client.post(office.url("erase_me"))
    assert (office.people.count(), Vote.objects.get().preference) == (1, 1)


def test_an_owners_copy_or_erasure_reaches_only_the_address(office):
    user = make_member(office.organisation)
    office.tap(signed_in(user))
    office.people.update(email=user.email, has_priority=True)
    held = data_rights.held(office.organisation, user.email)["comfort"]
    assert held == [{"Building": "Hall", "Email address": user.email}]
    data_rights.erase(office.organisation, None, user.email)
    assert office.people.values_list("email", "user", "has_priority").get() == ("", None, True)
    assert Vote.objects.exists()


def test_old_answers_go_and_so_do_people_who_stay_away(office, client, clock):
    office.tap(client)
    office.tap()
    clock.now += timedelta(days=179)
    data_rights.sweep()
    assert Vote.objects.count() == 2
    client.get(office.url("profile"))
    clock.now += timedelta(days=3)
    data_rights.sweep()
    assert (office.people.count(), Vote.objects.count()) == (1, 0)
