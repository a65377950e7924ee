from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from driving import crossings, describing
from driving.actions import trials
from driving.engine import episodes, records, street
from driving.engine.records import Pose
from driving.models import Drive, Trial
from driving.views import tries
from foundation.access.models import Organisation
from foundation.access.throttle import Limit

pytestmark = pytest.mark.django_db


class Visitor:
    def __init__(self, client, mode="walk"):
        self.client = client
        self.url = client.post(reverse("driving:start"), {"mode": mode}).url
        self.drive = Drive.objects.latest("pk")

    @property
    def trial(self):
        return crossings.current(Drive.objects.get(pk=self.drive.pk))

    def post(self, do, **fields):
        return self.client.post(self.url, {"trial": self.trial.pk, "do": do} | fields)

    def record(self):
        trial = self.trial
        return crossings.as_posted(trial, episodes.simulate(trial.levels, trial.seed))

    def cross_and_rate(self, speed, position, steering):
        self.post(**self.record())
        return self.post("rate", speed=speed, position=position, steering=steering)


@pytest.fixture
def visitor(client):
    return Visitor(client)


def test_ratings_choose_each_next_car_until_the_drive_is_over(visitor):
    for ratings in [(-1, 0, 3), (-3, 1, 0), (2, 2, -1), (0, 0, 0), (1, 1, 1)]:
        visitor.cross_and_rate(*ratings)
    levels = [trial.levels for trial in visitor.drive.trials.all()]
    assert levels == [(0, 0, 0), (1, 0, 2), (2, -1, 2), (0, -2, 1), (0, -2, 1)]
    assert len({trial.seed for trial in visitor.drive.trials.all()}) == 5
    summary = visitor.client.get(visitor.url, follow=True).text
    assert "Much too jerky" in summary
    assert "Start again" in summary


def test_a_second_post_changes_nothing(visitor):
    record, stale = visitor.record(), visitor.trial
    visitor.post(**record)
    kept = Trial.objects.values().get()
    assert len(kept["track"]) == len(kept["walks"]) + 1 == len(kept["frames"]) + 1
    assert visitor.post(**record).status_code == 302
    trials.break_off(stale, {})
    assert Trial.objects.values().get() == kept
    for speed in (1, -3):
        visitor.post("rate", trial=stale.pk, speed=speed, position=0, steering=0)
    assert visitor.trial.levels == (-1, 0, 0)


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("walks", lambda walks: "0" * 100_000, "a crossing has at most"),
        ("walks", lambda walks: "9" + walks[1:], "cannot make"),
        ("walks", lambda walks: "٣" + walks[1:], "cannot make"),
        ("walks", lambda walks: walks[:-1], "stops before"),
        ("walks", lambda walks: walks + "0", "goes on after|at most"),
        ("ending", lambda ending: "1" + ending, "does not do"),
        ("frames", lambda frames: "1 " * 20_000, "more than"),
        ("frames", lambda frames: frames + " -4", "whole milliseconds"),
        ("frames", lambda frames: frames.replace("100", "50"), "faster than"),
    ],
)
def test_an_impossible_record_is_refused_with_its_cause(visitor, name, spoil, cause):
    record, before = visitor.record(), Trial.objects.values().get()
    answer = visitor.post(**record | {name: spoil(record[name])})
    assert answer.status_code == 422
    assert any(words in answer.text for words in cause.split("|"))
    assert Trial.objects.values().get() == before


def test_a_missing_rating_keeps_the_others(visitor):
    visitor.post(**visitor.record())
    answer = visitor.post("rate", speed=2, position=0)
    assert answer.status_code == 422
    assert answer.context["ratings_form"]["speed"].value() == "2"
    assert visitor.trial.ratings is None


def test_a_trial_broken_off_is_kept_and_repeated(visitor, monkeypatch):
    monkeypatch.setattr(trials, "MOST_REPEATS_KEPT", 2)
    for _ in range(3):
        visitor.post("break_off", walks="333", frames="100 100")
    first, _, repeat = visitor.drive.trials.all()
    assert (first.state, first.walks, len(first.track)) == ("broken_off", "333", 4)
    assert (repeat.state, repeat.number, repeat.seed) == ("started", 1, first.seed)


def test_new_policies_repeat_an_open_trial_and_leave_replays_whole(visitor):
    visitor.cross_and_rate(0, 0, 0)
    opened = visitor.trial
    Trial.objects.update(fingerprint="older")
    assert (visitor.trial.number, Trial.objects.get(pk=opened.pk).state) == (2, "broken_off")
    replay = visitor.client.get(reverse("driving:replay", args=[visitor.drive.key, 1]))
    assert "The pedestrian is on the pavement." in replay.text
    assert not replay.context["replay"]["links"]


def test_crossing_in_words_is_the_same_game(client):
    visitor = Visitor(client, "text")
    assert "You are on the pavement" in client.get(visitor.url).text
    for move, tick in [("forward", 0), ("forward", 0), ("right", 10)]:  # with a double click
        visitor.post(move, tick=tick)
    start, now = visitor.trial.track[0], visitor.trial.track[-1]
    stride = street.STRIDE / 10
    assert now[4:] == pytest.approx([start[4] - stride, start[5] + stride])
    assert "You are on the road" in client.get(visitor.url).text
    visitor.post("wait", tick=20)
    trial = visitor.trial
    episode = episodes.play(trial.levels, trial.seed, [3] * 10 + [2] * 10 + [0] * street.MAX_TICKS)
    assert (trial.state, trial.outcome) == ("finished", episode.outcome)
    assert records.poses(trial.track) == records.track_of(episode.states)


def test_changing_to_the_picture_half_way_repeats_the_crossing(visitor):
    visitor.post("text")
    visitor.post("forward", tick=0)
    visitor.post("walk")
    visitor.client.get(visitor.url)
    kept = visitor.drive.trials.values_list("mode", "state", "walks")
    assert list(kept) == [("text", "broken_off", "3" * 10), ("walk", "started", "")]


def test_a_watcher_cannot_move_the_pedestrian(client):
    visitor = Visitor(client, "watch")
    assert "Read it in words" in client.get(visitor.url).text
    visitor.post("text")
    visitor.post("finish", walks="666")
    trial = visitor.trial
    assert (trial.mode, trial.state, trial.frames) == ("watch", "finished", [])
    assert trial.walks == records.digits_of(episodes.simulate(trial.levels, trial.seed).walks)


def test_a_study_s_drive_is_neither_public_nor_swept(visitor):
    town = Organisation.objects.create(name="Town", slug="town")
    private = Drive.objects.create(organisation=town, scale="just_right", length=3)
    for name in ("driving:cross", "driving:summary"):
        assert visitor.client.get(reverse(name, args=[private.key])).status_code == 404
    Drive.objects.update(created_at=timezone.now() - timedelta(hours=25))
    fresh = trials.begin_try("walk")
    trials.forget_old_tries()
    assert set(Drive.objects.all()) == {private, fresh}


def test_tries_are_limited(client, monkeypatch):
    monkeypatch.setattr(tries, "TRIES", Limit("few", 1, timedelta(hours=1)))
    answers = [client.post(reverse("driving:start"), {"mode": "walk"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 429]
    assert Drive.objects.count() == 1


@pytest.mark.parametrize(
    ("now", "words"),
    [
        (
            Pose(19, 5.25, 0, 2.5, 31, 5),
            "You are on the road, with 2.0 m to go. The car is 10 metres to your right. "
            "It is slowing down, at 9 km/h. You are in its way.",
        ),
        (
            Pose(31, 2, -10, 5, 31, 7.5),
            "You are across, on the far pavement. The car is level with you. It is moving at "
            "18 km/h. Its side is 4.3 m behind you. It is heading towards the pavement where the "
            "walk began.",
        ),
    ],
)
def test_the_street_in_words(now, words):
    assert describing.moment([now._replace(speed=5), now], 1, is_you=True) == words
