import csv
import json
from collections import Counter
from types import SimpleNamespace

import pytest

from driving import crossings
from driving.engine.episodes import play, simulate
from driving.engine.levels import Levels
from driving.engine.paths import Path
from driving.engine.ratings import TERMS, Ratings
from driving.models import Drive
from driving.models import Trial as Crossing
from studies import exporting
from studies.bots.running import send_bots
from studies.driving import lattice, report
from studies.driving.series import Series
from tests.studies.factories import Trial
from tests.studies.taking.people import Person

pytestmark = pytest.mark.django_db

CAR = {"kind": "driving", "name": "car", "crossings": 2}
ARMS = [{"name": "walks"}, {"name": "watches", "values": {"role": "watch"}}]


def shown(person):
    return person.response.context["crossing"]["trial"]


def cross(person, **changes):
    trial = shown(person)
    return person.send(**crossings.as_posted(trial, simulate(trial.levels, trial.seed)) | changes)


def rate(person, *ratings):
    return person.send(trial=shown(person).pk, do="rate", **dict(zip(TERMS, ratings, strict=False)))


def exported(study, mode, folder):
    exporting.write_all(study.study, mode, folder)
    return {
        file.stem: list(csv.DictReader(file.read_text().splitlines()))
        for file in folder.glob("*.csv")
    }


def test_ratings_choose_the_next_car_and_all_is_exported(tmp_path):
    study = Trial(CAR, arms=ARMS)
    person = Person(study, arm="walks")
    cross(person, do="break_off", walks="333")
    cross(person)
    assert "Choose one of the seven answers" in rate(person, -3, 1)
    rate(person, -3, 1, 1)
    assert shown(person).levels == (2, -1, 1)
    cross(person)
    rate(person, 1, 0, 0)
    assert person.row.status == "completed"
    expected = {"speed": 1, "position": -1, "steering": 1, "broken_off": 1, "settled": False}
    expected |= {"first_complaint": 1.6667, "last_complaint": 0.3333}
    assert {name: person.answers[f"car_{name}"] for name in expected} == expected

    tables = exported(study, "real", tmp_path)
    columns = ("attempt", "crossing", "state", "speed_level", "speed_rating", "speed_next")
    assert [tuple(row[name] for name in columns) for row in tables["trials"]] == [
        ("1", "1", "broken_off", "0", "", ""),
        ("2", "1", "finished", "0", "-3", "2"),
        ("3", "2", "finished", "2", "1", "1"),
    ]
    for resource in json.loads((tmp_path / "datapackage.json").read_text())["resources"]:
        rows, key = tables[resource["name"]], resource["schema"]["primaryKey"]
        assert resource["rows"] == len(rows) == len({tuple(map(row.get, key)) for row in rows})
    assert [(row["table"], row["variable"]) for row in tables["trials_codebook"]] == [
        (name, column) for name in ("trials", "trajectories") for column in tables[name][0]
    ]

    # The files alone are enough to replay a trial.
    last = tables["trials"][-1]
    moments = [row for row in tables["trajectories"] if row["attempt"] == last["attempt"]]
    levels = Levels(*(int(last[f"{term}_level"]) for term in TERMS))
    again = play(levels, int(last["seed"]), [int(row["walk"]) for row in moments[1:]])
    assert [float(row["car_x"]) for row in moments] == [state.x / 100 for state in again.states]
    assert last["outcome"] == again.outcome


def test_an_impossible_crossing_is_refused_and_can_be_done_again():
    person = Person(Trial(CAR))
    assert "That crossing was not saved" in cross(person, walks="3")
    cross(person)
    assert [trial.state for trial in Crossing.objects.all()] == ["finished"]


def test_a_crossing_read_in_words_is_counted_as_such():
    person = Person(Trial(CAR | {"role": "watch"}))
    for without_picture in ({"frames": ""}, {}):
        cross(person, **without_picture)
        rate(person, 0, 0, 0)
    assert person.answers["car_in_words"] == 1


def test_crossings_go_with_a_withdrawal_and_with_the_study():
    study = Trial(CAR, arms=ARMS)
    leaver, watcher = Person(study, arm="walks"), Person(study, arm="watches")
    cross(leaver)
    leaver.client.post(study.url("withdraw"))
    assert list(Crossing.objects.all()) == [shown(watcher)]
    assert shown(watcher).mode == "watch"
    study.study.delete()
    assert not Drive.objects.exists()


def test_a_design_with_a_timer_or_an_unknown_role_is_refused():
    design = Trial(
        CAR | {"max_seconds": 60}, arms=[{"name": "a", "values": {"role": "fly"}}]
    ).design
    timer, role = map(str, design.steps[0].problems(design))
    assert "page timer" in timer
    assert "walk or watch" in role


def test_the_team_sees_the_bots_paths_apart_from_people(tmp_path, django_assert_max_num_queries):
    study = Trial(CAR, arms=ARMS, bots={"dropout": 0, "careless": 0})
    send_bots(study.version, 4, seed=1)
    client, address = study.staff(), study.manage("driving_paths")
    assert "No paths yet" in client.get(address).text
    with django_assert_max_num_queries(20):
        page = client.get(address, {"data": "simulated"})
    people = exported(study, "simulated", tmp_path)["participants"]
    rests = Counter(tuple(int(row[f"car_{term}"]) for term in TERMS) for row in people)
    assert rests == {
        (speed - 2, 2 - position, steering - 2): count
        for steering, table in enumerate(page.context["overview"]["resting"])
        for position, (_label, cells) in enumerate(table["rows"])
        for speed, (count, _shade) in enumerate(cells)
        if count
    }
    assert "Distance to the bots’ ideals" in page.text
    one_arm = client.get(address, {"data": "simulated", "arm": "watches"})
    assert one_arm.context["overview"]["people"] == sum(r["arm"] == "watches" for r in people)

    first, *_others, last = Crossing.objects.filter(state="finished").order_by("drive")
    replay = study.manage("driving_replay", first.drive.rater.pk, first.pk)
    assert replay in client.get(study.manage("driving_person", first.drive.rater.pk)).text
    assert first.walks in client.get(replay).text
    not_theirs = study.manage("driving_replay", first.drive.rater.pk, last.pk)
    assert client.get(not_theirs).status_code == 404


def test_two_kinds_of_people_make_two_clusters():
    def series(*ratings):
        rater = SimpleNamespace(participant=SimpleNamespace(arm=""))
        return Series(rater, Path.of([Ratings(*ratings)] * 2, "just_right"))

    hasty, calm = [series(-2, -2, 0)] * 7, [series(2, 2, 2)] * 4
    found = report.clusters(calm + hasty)
    assert found.members == [hasty, calm]
    assert found.are_distinct
    assert report.cluster_rows(found, {})[1]["centre"] == ["−2.0", "−2.0", "+2.0"]
    assert report.clusters(hasty * 2) is None
    moves = lattice.drawing([one.path for one in calm + hasty])["moves"]
    assert moves == [("0 / 0 / 0", "+2 / +2 / 0", 7), ("0 / 0 / 0", "−2 / −2 / +2", 4)]
