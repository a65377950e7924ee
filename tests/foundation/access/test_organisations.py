import pytest
from django.http import HttpResponse
from django.utils import timezone

from foundation.access.actions import create_organisation
from foundation.access.guards import requires
from foundation.access.models import AuditEntry, Organisation
from foundation.access.permissions import Permission, Role
from tests.foundation.access.factories import make_member, make_organisation

pytestmark = pytest.mark.django_db
FORM = {"name": "Rowing Club", "timezone": "Europe/Oslo", "currency": "NOK"}


@pytest.fixture
def town():
    return make_organisation(name="Town", slug="town", timezone="Europe/Oslo", currency="EUR")


@pytest.fixture
def owner(client, town):
    owner = make_member(town, Role.OWNER)
    client.force_login(owner)
    return owner


def test_one_organisation_is_entered_at_once_and_several_are_offered(client, owner):
    assert client.get("/manage/").url == "/manage/town/"
    create_organisation(owner, **FORM)
    make_organisation(name="Somebody else's")
    page = client.get("/manage/", follow=True).text
    assert "/manage/town/" in page
    assert "/manage/rowing-club/" in page
    assert "Somebody else" not in page


def test_a_double_click_creates_one_organisation(client, owner):
    targets = {client.post("/account/new-organisation/", FORM).url for _ in range(2)}
    assert targets == {"/manage/rowing-club/"}
    assert Organisation.objects.count() == 2


def test_every_name_gets_a_usable_slug_of_its_own(owner):
    names = ["Łódź", "Lodz", "łódź!", "東京", "x" * 120]
    slugs = [create_organisation(owner, **FORM | {"name": name}).slug for name in names]
    assert slugs == ["lodz", "lodz-2", "lodz-3", "organisation", "x" * 40]


def test_changed_settings_are_logged_and_the_address_stays(client, owner, town):
    client.post("/manage/town/settings/", FORM | {"retention_days": 180})
    town.refresh_from_db()
    assert (town.name, town.slug, town.currency) == ("Rowing Club", "town", "NOK")
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.action) == (owner, "organisation.changed")
    assert entry.details == {
        "name": {"from": "Town", "to": "Rowing Club"},
        "currency": {"from": "EUR", "to": "NOK"},
    }


def test_a_guarded_view_runs_in_the_organisations_zone_and_is_never_cached(rf, owner):
    zones = []

    @requires(Permission.VIEW_VOTES)
    def view(request, organisation):
        zones.append(timezone.get_current_timezone_name())
        return HttpResponse()

    request = rf.get("/")
    request.user = owner
    assert "no-store" in view(request, org="town")["Cache-Control"]
    assert [*zones, timezone.get_current_timezone_name()] == ["Europe/Oslo", "UTC"]


def test_a_site_carries_the_name_of_its_organisation_while_it_has_only_one(client, town):
    assert "Sign in – Town</title>" in client.get("/sign-in/").text
    make_organisation()
    assert "Sign in – CMAS</title>" in client.get("/sign-in/").text
