"""The loop of crossing and rating, for any page that puts driving/crossing.html in a form."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from driving import describing
from driving.actions import trials
from driving.engine import episodes, records, street
from driving.engine.levels import NEUTRAL
from driving.engine.policies import FINGERPRINT, policy
from driving.engine.ratings import Ratings, next_levels
from driving.forms.ratings import RatingsForm
from driving.models import Drive, Mode, Trial
from driving.scene import scene
from foundation.messages import InputError

_SECOND = street.TICKS_PER_SECOND
MOVES = {
    # The walker faces larger y, so their right is towards smaller x, where the car comes from.
    "forward": (_("Walk forward"), street.CROSS, _SECOND),
    "stand": (_("Stand still"), street.STAND, _SECOND),
    "back": (_("Step back"), street.GO_BACK, _SECOND),
    "left": (_("Step left"), street.WALKS.index((1, 0)), _SECOND),
    "right": (_("Step right"), street.WALKS.index((-1, 0)), _SECOND),
    "wait": (_("Stay here until the end"), street.STAND, street.MAX_TICKS),
}
"""The turns of a crossing in words: the button, the walk, and for how many ticks."""


def is_over(drive: Drive) -> bool:
    return drive.trials.filter(number=drive.length, rated_at__isnull=False).exists()


def current(drive: Drive) -> Trial:
    """The trial to play or rate, begun if need be. When the drive is over, its last."""
    last = drive.trials.last()
    if last is None:
        return trials.begin_trial(drive, 1, NEUTRAL)
    if last.state == Trial.State.STARTED and last.fingerprint != FINGERPRINT:
        trials.retire(last)
        return current(drive)
    if last.state == Trial.State.BROKEN_OFF:
        return trials.begin_trial(drive, last.number, last.levels)
    if last.ratings is not None and last.number < drive.length:
        levels = next_levels(last.levels, Ratings(**last.ratings), drive.scale)
        return trials.begin_trial(drive, last.number + 1, levels)
    return last


def context(drive: Drive, **shown_again: object) -> dict[str, Any]:
    """For driving/crossing.html. It never holds the levels in a form that a page shows."""
    trial = current(drive)
    crossing: dict[str, object] = {"drive": drive, "trial": trial}
    if trial.state == Trial.State.FINISHED:
        crossing |= {"ratings_form": RatingsForm(drive.scale), "ending": describing.ending(trial)}
    elif trial.mode == Mode.TEXT:
        track = records.poses(trial.track) or records.track_of([street.start(trial.seed)])
        crossing |= {"moves": MOVES, "now": describing.moment(track, len(track) - 1, is_you=True)}
    else:
        crossing |= _picture(trial)
    return {"crossing": crossing | shown_again}


def submit(drive: Drive, data: QueryDict) -> dict[str, Any] | None:
    """Act on a post. Returns the context of a page to show again, or None to move on."""
    trial = current(drive)
    if data.get("trial") != str(trial.pk):  # An old page, or a second click.
        return None
    if trial.state == Trial.State.STARTED:
        try:
            _play(trial, data)
        except InputError as error:
            return context(drive, refusal=error.render(gettext))
        drive.refresh_from_db(fields=["mode"])
    elif data.get("do") == "rate" and trial.ratings is None:
        form = RatingsForm(drive.scale, data)
        if not form.is_valid():
            return context(drive, ratings_form=form)
        trials.rate_trial(trial, form.ratings, form.answer_times)
    return None


def as_posted(trial: Trial, episode: episodes.Episode) -> dict[str, str]:
    """What a browser that drew one picture a tick would post of this episode."""
    return {
        "trial": str(trial.pk),
        "do": "finish",
        "walks": records.digits_of(episode.walks),
        "ending": records.ending_of(episode),
        "frames": " ".join([str(records.TICK_MS)] * len(episode.walks)),
    }


def _play(trial: Trial, data: QueryDict) -> None:
    wish = data.get("do", "")
    if wish == "finish" and trial.mode != Mode.TEXT:
        trials.finish_trial(trial, data)
    elif wish == "break_off":
        trials.break_off(trial, data)
    elif wish in (Mode.WALK, Mode.TEXT) and trial.mode not in (wish, Mode.WATCH):
        trials.change_mode(trial, wish)
    elif wish in MOVES and trial.mode == Mode.TEXT and data.get("tick") == str(len(trial.walks)):
        trials.move(trial, *MOVES[wish][1:])


def _picture(trial: Trial) -> dict[str, object]:
    """Everything that the browser needs, so that it asks for nothing while the car moves."""
    start = street.start(trial.seed)
    game: dict[str, object] = {
        "street": street.for_browser(),
        "start": start._asdict(),
        "policy": policy(trial.levels).for_browser(),
    }
    shown: dict[str, object] = {"game": game, "scene": scene(records.track_of([start]))}
    if trial.mode == Mode.WATCH:
        episode = episodes.simulate(trial.levels, trial.seed)
        game["walks"] = episode.walks
        shown["story"] = describing.story(records.track_of(episode.states))
    return shown
