"""A crossing begins, ends and is rated. Each write is conditional, so a second post does nothing.

None has an audit entry: staff read that log, and it would time what participants do.
"""

import random
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from driving.engine import episodes, records, street
from driving.engine.levels import Levels
from driving.engine.policies import FINGERPRINT
from driving.engine.ratings import Ratings
from driving.models import Drive, Mode, Trial

MOST_REPEATS_KEPT = 10
TRY_LENGTH = 5
TRY_LIFE = timedelta(days=1)


def begin_try(mode: str) -> Drive:
    return Drive.objects.create(mode=mode, scale="just_right", length=TRY_LENGTH)


def forget_old_tries() -> None:
    Drive.objects.filter(organisation=None, created_at__lt=timezone.now() - TRY_LIFE).delete()


def begin_trial(drive: Drive, number: int, levels: Levels) -> Trial:
    """A repeat has the same seed, and so the same start."""
    settings = {
        "mode": drive.mode,
        "speed_level": levels.speed,
        "position_level": levels.position,
        "steering_level": levels.steering,
        "seed": random.Random(f"{drive.seed} {number}").getrandbits(31),
        "fingerprint": FINGERPRINT,
    }
    counting = Trial.objects.exclude(state=Trial.State.BROKEN_OFF)
    return counting.get_or_create(drive=drive, number=number, defaults=settings)[0]


def finish_trial(trial: Trial, posted: Mapping[str, Any]) -> None:
    """Keep the server's own replay of `walks`, if it agrees with `ending` and `frames`."""
    timing = posted.get("frames", "")
    if trial.mode == Mode.WATCH:
        episode = episodes.simulate(trial.levels, trial.seed)
        # Somebody who read the crossing in words saw no pictures.
        frames = records.frames_in(timing, ticks=len(episode.walks)) if timing else []
    else:
        walks, ending = posted.get("walks", ""), posted.get("ending", "")
        episode = records.completed(trial.levels, trial.seed, walks, ending)
        frames = records.frames_in(timing, ticks=len(episode.walks))
    _unchanged(trial).update(**_record(episode), **_ended(Trial.State.FINISHED), frames=frames)


def move(trial: Trial, walk: int, ticks: int) -> None:
    """One turn of a crossing in words."""
    walks = [*map(int, trial.walks), *[walk] * ticks]
    episode = episodes.play(trial.levels, trial.seed, walks)
    ended = {} if episode.outcome is street.Outcome.RUNNING else _ended(Trial.State.FINISHED)
    _unchanged(trial).update(**_record(episode), **ended)


def break_off(trial: Trial, posted: Mapping[str, Any]) -> None:
    """Keep as much as was played. Past a limit, the trial just stays open to be played again."""
    broken = Trial.objects.filter(drive=trial.drive_id, state=Trial.State.BROKEN_OFF)
    if broken.filter(number=trial.number).count() >= MOST_REPEATS_KEPT:
        return
    episode = records.replayed(trial.levels, trial.seed, posted.get("walks", trial.walks))
    frames = records.frames_in(posted.get("frames", ""))
    _unchanged(trial).update(**_record(episode), **_ended(Trial.State.BROKEN_OFF), frames=frames)


def retire(trial: Trial) -> None:
    """Break off a trial whose policy an upgrade has replaced, and so cannot be replayed."""
    _unchanged(trial).update(**_ended(Trial.State.BROKEN_OFF))


@transaction.atomic
def change_mode(trial: Trial, mode: str) -> None:
    """Between the picture and words, for this crossing and those after it."""
    Drive.objects.filter(pk=trial.drive_id).update(mode=mode)
    if trial.walks:
        break_off(trial, {})
    _unchanged(trial).update(mode=mode, walks="", track=[], least_distance=None)


def rate_trial(trial: Trial, ratings: Ratings, answer_ms: Mapping[str, int]) -> None:
    unrated = Trial.objects.filter(pk=trial.pk, state=Trial.State.FINISHED, rated_at=None)
    unrated.update(ratings=ratings._asdict(), answer_ms=answer_ms, rated_at=timezone.now())


def _unchanged(trial: Trial) -> QuerySet[Trial]:
    return Trial.objects.filter(
        pk=trial.pk, state=Trial.State.STARTED, mode=trial.mode, walks=trial.walks
    )


def _record(episode: episodes.Episode) -> dict[str, object]:
    return {
        "walks": records.digits_of(episode.walks),
        "track": records.track_of(episode.states),
        "least_distance": episode.least_distance,
        "outcome": "" if episode.outcome is street.Outcome.RUNNING else episode.outcome.value,
    }


def _ended(state: Trial.State) -> dict[str, object]:
    return {"state": state, "ended_at": timezone.now()}
