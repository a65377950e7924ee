from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from foundation.mail import AddressError, quiet
from foundation.mail.models import QuietAddress
from foundation.mail.quiet import Kind
from tests.foundation.access.factories import make_organisation

pytestmark = pytest.mark.django_db
ADA = "ada@example.org"


@pytest.mark.parametrize("kind", Kind)
def test_a_link_stops_one_kind_from_one_organisation_until_it_is_started_again(kind):
    town, other = make_organisation(), make_organisation()
    link = quiet.stop_link(town, kind, ADA)
    mail_program = Client(enforce_csrf_checks=True)
    assert "Stop these emails?" in mail_program.get(link).text
    assert quiet.link_unless_stopped(town, kind, ADA)

    mail_program.post(link, {"List-Unsubscribe": "One-Click"})
    with pytest.raises(AddressError, match="has stopped these emails"):
        quiet.stop_link(town, kind, "Ada@Example.org")
    assert [each for each in Kind if not quiet.link_unless_stopped(town, each, ADA)] == [kind]
    assert quiet.link_unless_stopped(other, kind, ADA)
    assert quiet.link_unless_stopped(town, kind, "ben@example.org")

    mail_program.post(link, {"start": ""})
    assert quiet.stop_link(town, kind, ADA) == link


def test_a_changed_link_stops_nothing(client):
    town = make_organisation()
    link = quiet.stop_link(town, Kind.DATA, ADA)
    for changed in (link.replace("/data/", "/invitations/"), link[:-2] + "x/"):
        assert client.post(changed).status_code == 404
    assert not QuietAddress.objects.exists()


def test_a_stop_is_forgotten_when_its_time_is_up(client):
    town = make_organisation()
    client.post(quiet.stop_link(town, Kind.DATA, ADA))
    quiet.delete_expired()
    assert not quiet.link_unless_stopped(town, Kind.DATA, ADA)
    QuietAddress.objects.update(until=timezone.now() - timedelta(seconds=1))
    quiet.delete_expired()
    assert not QuietAddress.objects.exists()
