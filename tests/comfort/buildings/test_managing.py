import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from comfort import posters, queries, stored_readings
from comfort.actions import tokens
from comfort.models import Building, Reading, Upload
from comfort.views import api
from comfort.views.guards import page_of
from foundation.access.throttle import Limit
from foundation.jobs.models import Job
from foundation.jobs.running import run_job
from tests.foundation.access.factories import make_member, make_organisation, signed_in

pytestmark = pytest.mark.django_db
NOON = datetime(2025, 2, 1, 12, tzinfo=UTC)
LOG = "Time,Studio (°C)\n" + "".join(f"2025-02-01 13:{n}0,2{n}\n" for n in range(5))


@pytest.fixture
def building(settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(stored_readings, "AT_ONCE", 2)
    building = make_organisation().buildings.create(
        name="Hall", timezone="Europe/Berlin", open_days=list(range(7))
    )
    building.zones.create(name="Studio", lowest=23, highest=24)
    return building


@pytest.fixture
def user(building):
    member = make_member(building.organisation)
    return getattr(member, "user", member)


@pytest.fixture
def manager(user):
    return signed_in(user)


def work():
    for job in Job.objects.filter(state__in=Job.WAITING):
        run_job.call(str(job.pk))


def send(manager, building, text):
    file = SimpleUploadedFile("log.csv", text.encode())
    page = manager.post(page_of(building, "readings"), {"file": file}).url
    work()
    return page


def add(manager, page, action="add/"):
    manager.post(page + action)
    work()


def temperatures():
    return list(Reading.objects.order_by("at").values_list("temperature", flat=True))


def test_a_building_is_set_up_in_fahrenheit_and_deleted(manager, building):
    fields = {"name": "Annexe", "timezone": "UTC", "unit": "F", "open_days": [0], "opens": 9}
    new = f"/manage/{building.organisation.slug}/buildings/new/"
    assert manager.post(new, fields | {"closes": 9}).status_code == 422
    (zones,) = {manager.post(new, fields | {"closes": 17}).url for _click in range(2)}
    zone = {"name": "East\nWest", "area": "80,5", "lowest": "59", "highest": "77"}
    for wrong in ({"lowest": "18"}, {"lowest": "78"}, {"highest": "nan"}, {"name": "A\nB\na"}):
        assert manager.post(zones, zone | wrong).status_code == 422
    manager.post(zones, zone)
    annexe = Building.objects.get(name="Annexe")
    assert list(annexe.zones.values_list("area", "lowest", "highest")) == [(80.5, 15, 25)] * 2
    east = page_of(annexe, "edit_zone", annexe.zones.first().key)
    assert 'value="59"' in manager.get(east).text
    manager.post(east, zone | {"name": "east", "lowest": "68"})
    assert annexe.zones.get(name="east").lowest == 20
    assert manager.post(page_of(annexe, "delete_building"), {"name": "Hall"}).status_code == 422
    manager.post(page_of(annexe, "delete_building"), {"name": "annexe"})
    work()
    assert list(Building.objects.all()) == [building]


def test_each_poster_leads_to_its_own_zone(manager, building, monkeypatch, client):
    building.zones.create(name="会议室")
    addresses = []
    monkeypatch.setattr(posters, "qr_code", lambda _page, address, *_: addresses.append(address))
    assert b"/Count 2" in b"".join(manager.get(page_of(building, "posters")))
    for address, zone in zip(addresses, building.zones.all(), strict=True):
        assert zone.name in client.get(address, follow=True).text


def test_a_file_is_asked_about_previewed_added_once_and_taken_out(manager, building):
    page = send(manager, building, LOG.replace(" (°C)", ""))
    assert "with no unit" in manager.get(page).text
    manager.post(page, {"asked": "an older form", "answer_0": "F"})
    manager.post(page, {"asked": Upload.objects.get().job_id, "answer_0": "C"})
    work()
    assert (manager.get(page).context["new"], temperatures()) == (5, [])
    add(manager, page)
    assert Reading.objects.get(at=NOON).temperature == 20

    again = send(manager, building, LOG.replace(",24", ",30") + "2025-02-01 13:50,25")
    preview = manager.get(again).context
    assert [preview[name] for name in ("new", "known", "differ")] == [1, 5, 1]
    add(manager, again)
    assert temperatures() == [20, 21, 22, 23, 24, 25]
    add(manager, page, "withdraw/")
    assert temperatures() == [25]


@pytest.mark.parametrize(
    ("row", "named"),
    [("01/02/2025 10:00,20", "Month first"), ("2025-02-01 14:00,900", "Line 7: ")],
)
def test_the_page_names_what_is_unclear_or_impossible(manager, building, row, named):
    assert named in manager.get(send(manager, building, LOG + row)).text


def test_an_import_that_fails_half_way_leaves_nothing_and_can_be_repeated(
    manager, building, monkeypatch
):
    page, before_failing = send(manager, building, LOG), []

    def fail_once():
        if not before_failing:
            before_failing.extend(temperatures())
            raise OSError("disk full")

    monkeypatch.setattr(stored_readings, "let_others_write", fail_once)
    add(manager, page)
    assert (before_failing, temperatures()) == ([20, 21], [])
    add(manager, page)
    assert len(temperatures()) == 5


def test_only_the_readings_page_takes_a_file_over_the_usual_limit(manager, building):
    def status(page, megabytes):
        return manager.get(page_of(building, page), CONTENT_LENGTH=f"{megabytes}000000").status_code

    assert [status("readings", 160), status("zones", 160), status("readings", 310)] == [
        200,
        413,
        413,
    ]


def test_the_nearest_reading_counts_for_an_hour(building):
    zone = building.zones.get()
    for minutes, degrees in ((0, 20), (20, 22), (5000, 25)):
        zone.readings.create(at=NOON + timedelta(minutes=minutes), temperature=degrees)
    expected = {5001: 25, -61: None, -60: 20, 10: 20, 11: 22, 80: 22, 81: None}
    moments = [NOON + timedelta(minutes=minutes) for minutes in expected]
    together = queries.readings_at((zone.pk, moment) for moment in moments).temperature
    assert [value if value == value else None for value in together] == list(expected.values())


def caller(building, secret):
    client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})

    def call(name, body=None):
        address = f"/api/v1/buildings/{building.key}/{name}"
        if body is None:
            return client.get(address)
        return client.post(address, body, "application/json")

    return call


def test_a_token_does_only_what_it_was_made_for_until_it_is_revoked(manager, building, monkeypatch):
    page = manager.post(page_of(building, "sensors"), {"name": "Panel", "may": "read"})
    secret, token = page.context["secret"], building.tokens.get()
    assert secret not in str(vars(token)) + manager.get(page_of(building, "sensors")).text
    call = caller(building, secret)
    slots = call("schedule/").json()["slots"]
    assert len(slots) == 10
    assert all(23 <= slot["set_point"] <= 24 for slot in slots)
    for day in ("0001-01-01", "9999-12-31"):
        assert call(f"schedule/?day={day}").json()["slots"] == []
    assert call("schedule/?day=soon").status_code == 422
    assert [call("readings/", {}).status_code, call("readings/").status_code] == [403, 405]
    other = building.organisation.buildings.create(name="Annexe", timezone="UTC")
    assert caller(other, secret)("zones/").status_code == 401
    monkeypatch.setattr(api, "CALLS", Limit("test", 1, timedelta(minutes=2)))
    assert [call("zones/").status_code for _ in range(2)] == [200, 429]
    manager.post(page_of(building, "revoke_token", token.pk))
    assert call("zones/").status_code == 401


def test_the_documented_post_is_stored_once_and_a_faulty_one_not_at_all(building, user):
    call = caller(building, tokens.make(building, user, "Sensors", may_post=True, may_read=False))
    manual = (Path(__file__).parents[3] / "docs/comfort-api.md").read_text("utf-8")
    body = json.loads(re.search(r"-d '(.*?)'", manual, re.DOTALL)[1])
    (good,) = body["readings"]
    for wrong in (
        *({"zone": "Attic"}, {"at": "2025-02-01T13:10:00"}, {"at": "2999-01-01T00:00:00Z"}),
        *({"temperature": 85}, {"temperature": 22}, {"temperature": True}, {"humidity": 0.4}),
    ):
        answer = call("readings/", body | {"readings": [good, good | wrong]})
        assert (answer.status_code, answer.json()["error"][:10]) == (422, "readings.1")
    assert call("readings/", {"readings": [good]}).status_code == 422
    assert call("readings/", " " * 1_000_001).status_code == 413
    assert (call("schedule/").status_code, temperatures()) == (403, [])
    assert call("readings/", body).json() == {"stored": 1}
    assert temperatures() == [21.5]
    call("readings/", {"unit": "F", "readings": [good | {"temperature": 68}]})
    assert (Reading.objects.get().at, temperatures()) == (NOON, [20])
