from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from driving.engine import street
from driving.engine.episodes import simulate
from driving.engine.levels import NEUTRAL
from driving.engine.records import digits_of
from explanations.engine.policies import car_survey
from explanations.engine.policies.car import ACTIONS, as_seen
from explanations.policies import surveys
from explanations.policies.models import CarSurvey
from foundation.jobs.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def short_surveys(monkeypatch):
    monkeypatch.setattr(car_survey, "EPISODES", 20)
    monkeypatch.setattr(car_survey, "TRIALS", 2)


@pytest.fixture
def no_worker(monkeypatch):
    monkeypatch.setattr(surveys, "start_job", lambda *args, **kwargs: Job.objects.create())


def test_one_survey_answers_every_question_about_a_car(client):
    CarSurvey.objects.create(edition="of other policies", levels="0,0,0", findings={"all": {}})

    def page(name, status=200, **query):
        response = client.get(reverse(f"policies:{name}"), query)
        assert response.status_code == status
        return response.text

    assert "All in all, I most often" in page("car")
    assert "walker is across" in page("car").partition("A likely crossing")[2]
    assert "When I am going slowly, I most often" in page("car", **{"is-speed": "slow"})
    assert "walker" not in page("when", facts="car").partition('id="answer"')[2]
    assert "This rests on" in page("why_not")
    assert "of moments; right at" in page("tree")
    assert "give the same choice at every moment" in page("compare", **{"other-speed": 0})
    assert page("fidelity").count("Draws a choice by lot") == 4
    for bad in ({"speed": 3}, {"facts": "x"}, {"action": 9}, {"is-speed": "x"}):
        assert "There is a problem" in page("why_not", 422, **bad)

    crossing = simulate(NEUTRAL, 3)
    moment = {"levels": "0,0,0", "seed": 3, "walks": digits_of(crossing.walks)}
    text = page("moment", tick=22, **moment)
    taken = as_seen(crossing.states[20], crossing.actions[22])
    assert f"After 2.0 seconds, I chose to {ACTIONS[taken]}<" in text
    assert "This rests on" in text
    assert "The next choice" not in page("moment", tick=len(crossing.walks), **moment)
    for bad in ({"levels": "3,0,0"}, {"walks": "9"}, {"walks": "0" * 301}, {"seed": "x"}):
        assert "does not lead to a moment" in page("moment", 400, tick=0, **moment | bad)
    assert (Job.objects.count(), CarSurvey.objects.count()) == (1, 1)


def test_visitors_cannot_queue_more_than_a_few_surveys(client, no_worker):
    pages = [client.get(reverse("policies:car"), {"speed": s}).text for s in (0, 0, 1, 2, -1, -2)]
    assert all("We are watching the car" in page for page in pages[:-1])
    assert "Other cars are being watched" in pages[-1]
    assert Job.objects.count() == 4


def test_a_failed_survey_is_tried_again_after_a_while(client, no_worker):
    client.get(reverse("policies:car"))
    Job.objects.update(state=Job.State.FAILED)
    assert "We could not watch this car" in client.get(reverse("policies:car")).text
    Job.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert "We are watching the car" in client.get(reverse("policies:car")).text
    assert Job.objects.count() == 2


def test_progress_is_told_only_of_surveys(client):
    other = Job.objects.create()
    assert client.get(reverse("policies:progress", args=[other.pk])).status_code == 404


@pytest.mark.parametrize(
    ("speed", "chosen", "told"),
    [
        (0, "steer left", "hold my speed"),
        (120, "brake and steer right", "brake"),
        (0, "speed up and steer left", "speed up and steer left"),
        (100, "steer left", "steer left"),
    ],
)
def test_a_car_that_is_too_slow_to_turn_does_not_say_that_it_steers(speed, chosen, told):
    action = next(action for action, words in ACTIONS.items() if words == chosen)
    assert ACTIONS[as_seen(street.start(0)._replace(speed=speed), action)] == told
