import pytest
from django.urls import reverse

from comfort import crowds
from comfort.engine.control import Person
from comfort.engine.control.comparing import compare
from comfort.engine.control.settings import Settings
from tests.comfort.occupants.office import Office
from tests.foundation.access.factories import make_member

pytestmark = pytest.mark.django_db

ASKED = {"people": 12, "zones": 2, "season": "winter", "days": 1, "runs": 2, "seed": 0}
WARM = [Person((26, 26, 26))] * 10


@pytest.fixture
def office(client, monkeypatch):
    offered = [crowds.Crowd("warm", "<b>Warm", lambda: WARM), crowds.Crowd("few", "Few", list)]
    monkeypatch.setattr(crowds, "_sources", {"study": lambda _organisation, _user: offered})
    office = Office()
    office.page = reverse(
        "comfort:simulation", args=[office.organisation.slug, office.building.key]
    )
    client.force_login(make_member(office.organisation))
    return office


def test_a_form_sent_twice_runs_once_on_the_chosen_people_within_the_safe_limits(client, office):
    office.building.zones.update(lowest=20, highest=24)
    for _click in range(2):
        page = client.post(office.page, ASKED | {"crowd": "study:warm"}, follow=True)
    simulation = office.building.simulations.get()
    address = simulation.get_absolute_url()
    expected = compare(Settings(**ASKED, lowest=20, highest=24), WARM)
    assert client.get(address + "figures.json").json() == expected
    comfort = expected["budgets"]["same"]["results"]["learner"]["comfort"]["mean"]
    assert f"{100 * comfort:.1f} ±" in page.text
    assert "&lt;b&gt;Warm" in page.text
    assert address in client.get(office.page).text

    assert "Delete this simulation?" in client.get(address + "delete/").text
    assert office.building.simulations.exists()
    for _click in range(2):
        assert client.post(address + "delete/").status_code == 302
    assert not office.building.simulations.exists()


def test_bad_or_too_large_settings_are_refused_with_their_cause(client, office):
    for changes, cause in (
        ({"zones": 13}, "more zones than people"),
        ({"days": 250, "runs": 200}, "at most 20 runs"),
        ({"crowd": "study:few"}, "at least 10 people"),
        ({"crowd": "study:unknown"}, "valid choice"),
    ):
        page = client.post(office.page, ASKED | changes)
        assert page.status_code == 422
        assert cause in page.text
    assert not office.building.simulations.exists()
