import csv
import io
import re
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from django.utils import timezone

from comfort import by_hour, demo, explaining, schedules, stored_readings
from comfort.actions import feedback, plans
from comfort.models import Occupant, Plan
from comfort.tastes import Tastes
from comfort.views.guards import page_of
from foundation.access.permissions import Role
from tests.foundation.access.factories import make_member, make_organisation, signed_in

MONDAY = date(2027, 1, 4)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2027, 1, 4, 10, 30, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def zone(db, clock):
    building = make_organisation().buildings.create(name="Mill", timezone="Europe/London")
    return building.zones.create(name="Hall")


def join(zone, count, liked, **fields):
    fields = {"temperatures": {"morning": liked}, "arrives": 8, "leaves": 18} | fields
    return [
        zone.building.occupants.create(
            zone=zone, secret=f"{zone.name}{Occupant.objects.count()}", **fields
        )
        for _ in range(count)
    ]


def set_points(zone, day=MONDAY):
    return [s.set_point for s in schedules.published(zone.building, day) if s.zone == zone]


def afresh(zone):
    Plan.objects.all().delete()
    return set_points(zone)


def manager(zone):
    return signed_in(make_member(zone.building.organisation, Role.OWNER))


def test_a_priority_moves_the_plan_and_shows_in_no_explanation(zone):
    join(zone, 6, 20)
    cold = join(zone, 4, 25)
    before = afresh(zone)
    Occupant.objects.filter(pk__in=[one.pk for one in cold]).update(has_priority=True)
    assert max(before) < 22.5 < min(afresh(zone))
    Occupant.objects.filter(pk=cold[0].pk).update(has_priority=False)
    without, with_one = (Occupant.objects.get(pk=one.pk) for one in cold[:2])
    assert explaining.for_occupant(without, MONDAY) == explaining.for_occupant(with_one, MONDAY)


def test_a_minority_is_not_cold_every_day(zone, clock, monkeypatch):
    join(zone, 6, 19.5)
    join(zone, 4, 25.5)

    def week():
        Plan.objects.all().delete()
        for ahead in range(5):
            clock.now = datetime(2027, 1, 4 + ahead, 9, tzinfo=UTC)
            yield set_points(zone, clock.now.date())[3]

    monkeypatch.setattr("comfort.tastes.DISGUISE", 1)
    assert max(week()) > 22.5  # Nearer to their wish than to the majority's.
    monkeypatch.setattr("comfort.engine.planning.CARRY_OVER", 0)
    assert max(week()) < 21


def test_a_zone_of_four_gives_away_neither_wishes_nor_presence(zone):
    empty = afresh(zone)
    join(zone, 4, 26, has_priority=True)
    join(zone, 20, 26, weight=0.01)
    assert afresh(zone) == empty
    join(zone, 1, 26)
    assert min(afresh(zone)) > max(empty)


def test_the_large_zones_cannot_be_subtracted_to_leave_fewer_than_five(zone):
    nook, attic = (zone.building.zones.create(name=name) for name in ("Nook", "Attic"))
    join(zone, 5, 20)
    empty = afresh(nook)
    join(nook, 3, 27, has_priority=True)
    join(attic, 1, 27, has_priority=True)
    assert afresh(nook) == empty
    join(attic, 1, 27)
    assert min(afresh(nook)) > max(empty)


def test_updating_shows_nothing_until_five_people_have_changed(zone, clock):
    people = join(zone, 5, 20)
    before = set_points(zone)
    Occupant.objects.update(temperatures={"morning": 26})
    clock.now += timedelta(minutes=5)
    for person in people:
        plans.start_replanning(zone.building, MONDAY)
        assert set_points(zone) == before
        for _ in range(3):
            feedback.give(person, zone, -1)
    plans.start_replanning(zone.building, MONDAY)
    assert min(set_points(zone)) > 24


def test_votes_without_a_profile_or_a_sensor_shape_the_next_day(zone, clock):
    before = set_points(zone)
    for person in join(zone, 5, 0, temperatures={}):
        for hours in range(3):
            feedback.give(person, zone, -1, at=clock.now + timedelta(hours=hours))
    Occupant.objects.update(zone=None)
    clock.now += timedelta(1)
    assert min(set_points(zone, MONDAY + timedelta(1))) > max(before)


def test_new_limits_hours_and_zones_apply_at_once(zone, clock):
    join(zone, 5, 26)
    assert min(set_points(zone)) > 24
    zone.highest = 21.11
    zone.save()
    zone.building.closes = 12
    assert set_points(zone) == [21.11] * 4
    assert len(set_points(zone.building.zones.create(name="Annexe"))) == 4
    clock.now += timedelta(3)
    zone.building.zones.update(highest=19)
    assert set_points(zone) == [19] * 4


@pytest.mark.parametrize(("day", "hours"), [(date(2027, 3, 28), 23), (date(2027, 10, 31), 25)])
def test_slots_cover_the_days_on_which_the_clocks_change(zone, clock, day, hours):
    building = zone.building
    building.open_days, building.opens, building.closes = [6], 0, 24
    clock.now = datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
    spans = [(s.start.timestamp(), s.end.timestamp()) for s in schedules.published(building, day)]
    assert spans[-1][1] - spans[0][0] == hours * 3600
    assert [end for _, end in spans[:-1]] == [start for start, _ in spans[1:]]
    assert all(start < end for start, end in spans)


def test_the_worker_plans_open_days_and_forgets_old_wishes(zone, clock):
    plans.keep_plans_current()
    assert Plan.objects.get(day=MONDAY).wishes
    clock.now += timedelta(5)
    plans.keep_plans_current()
    assert Plan.objects.get().wishes == {}
    assert schedules.published(zone.building, clock.now.date()) == []


def test_an_occupant_is_told_why_and_where_would_be_better_even_at_the_weekend(zone, clock):
    clock.now -= timedelta(2)
    snug = zone.building.zones.create(name="Snug")
    suited, *_ = join(zone, 8, 20)
    join(snug, 8, 25)
    (cold,) = join(zone, 1, 25, unit="F")
    told = explaining.for_occupant(cold, clock.now.date())
    assert (told.day, told.zone, told.better_zone) == (MONDAY, zone, snug)
    assert "77\N{NO-BREAK SPACE}°F" in str(told.reasons[0])
    assert "like it cooler" in str(told.reasons[1])
    assert explaining.for_occupant(suited, MONDAY).better_zone is None


def test_the_profile_is_quoted_for_the_hours_that_somebody_is_there(zone, clock):
    (person,) = join(zone, 1, 0, temperatures={"morning": 27, "evening": 19}, leaves=12)
    set_points(zone)
    for hour in (8, 9, 10):
        feedback.give(person, zone, -1, at=clock.now.replace(hour=hour))
    stored_readings.add(zone.pk, np.array([[clock.now.timestamp() - 1800, 29, np.nan, np.nan]]))
    reason = explaining.for_occupant(person, MONDAY).reasons[0].render(str)
    assert re.match(r"Your profile says about 27\s°C", reason)


def test_a_chosen_point_is_kept_and_is_what_the_file_holds(zone, clock):
    zone.name = "=Hall"
    zone.save()
    join(zone, 8, 25)
    building, client = zone.building, manager(zone)
    frugal = client.get(page_of(building, "plan")).context["plan"].frontier[-1]
    for price in (frugal["price"], "nan", "-1", ""):
        client.post(page_of(building, "choose_balance"), {"price": price})
    assert client.get(page_of(building, "plan")).context["chosen"] == frugal | {"chosen": True}
    address = page_of(building, "schedule_file")
    text = client.get(address + "?day=2027-01-05").getvalue().decode("utf-8-sig")
    first, *others = csv.DictReader(io.StringIO(text))
    assert len(others) == 9
    assert (first["zone"], first["start"]) == ("'=Hall", "2027-01-05T08:00:00+00:00")
    assert (first["set_point_c"], first["set_point_f"]) == ("18.0", "64.4")
    assert client.get(address + "?format=xlsx").getvalue().startswith(b"PK")
    for bad in ("format=pdf", "day=soon", "day=2027-01-09", "day=9999-12-31"):
        assert client.get(f"{address}?{bad}").status_code == 404


def test_weather_is_typed_in_the_buildings_unit_and_checked(zone):
    building, client = zone.building, manager(zone)
    building.unit = "F"
    building.save()
    for low, high in ((60, 50), (50, 500), ("nan", 50), ("", 50)):
        assert client.post(page_of(building, "plan"), {"low": low, "high": high}).status_code == 422
    client.post(page_of(building, "plan"), {"low": 50, "high": 86})
    assert (building.policy.outside_low, building.policy.outside_high) == (10, 30)
    assert re.search(r"assumes 50\S*\s°F to 86\S*\s°F", client.get(page_of(building, "plan")).text)


def test_comfort_by_hour_counts_people_once_in_fives_after_the_hour(zone, clock):
    def at_ten():
        return by_hour.week(zone.building, MONDAY)[0][1][2].feeling

    people = join(zone, 9, 22)
    for person in people[:4] + join(zone, 5, 22, weight=0.1):
        for day in range(3):
            feedback.give(person, zone, -1, at=clock.now + timedelta(day))
    clock.now += timedelta(3)
    assert at_ten() is None
    feedback.give(people[4], zone, 1)
    assert at_ten() is None
    clock.now += timedelta(hours=1)
    assert at_ten() == by_hour.Feeling(5, "cold", None)
    for person in people[5:]:
        feedback.give(person, zone, 1, at=clock.now - timedelta(minutes=50))
    assert at_ten() == by_hour.Feeling(5, "cold", None)
    assert by_hour.feeling([0] * 11 + [1] * 12) == by_hour.Feeling(20, "fine", 50)


@pytest.mark.parametrize("moment", [(1, 1, 0, 0), (1, 4, 0, 5), (3, 28, 23, 55)])
def test_the_demo_has_a_plan_and_feedback_at_any_hour(db, clock, moment):
    town = make_organisation()
    clock.now = datetime(2027, *moment, tzinfo=ZoneInfo(town.timezone)).astimezone(UTC)
    owner = make_member(town, Role.OWNER)
    demo.fill(town, owner)
    demo.fill(town, owner)
    building, client = town.buildings.get(), signed_in(owner)
    assert len(client.get(page_of(building, "plan")).context["plan"].frontier) > 5
    page = client.get(page_of(building, "by_hour")).text
    assert "Too cold" in page
    assert "Too warm" in page


def test_a_later_plan_does_not_change_the_temperature_that_a_vote_was_about(zone, clock):
    def learned_from():
        return Tastes(zone.building, Occupant.objects.all()).history.temperature.tolist()

    (person,) = join(zone, 1, 22)
    for fixed in (20, 26, 23):
        zone.building.zones.update(lowest=fixed, highest=fixed)
        assert set(set_points(zone)) == {fixed}
        clock.now += timedelta(hours=1)
        feedback.give(person, zone, -1)
    assert learned_from() == [20, 26, 23]
    clock.now += timedelta(1)
    plans.keep_plans_current()
    assert learned_from() == [20, 26, 23]
