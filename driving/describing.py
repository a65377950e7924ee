"""The street in words, for people who cannot use the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from driving.engine import street
from driving.engine.records import Pose
from driving.engine.street import Outcome
from driving.models import Mode, Trial

_ROAD = street.ROAD_WIDTH / 100
_HALF_CAR = street.CAR_LENGTH / 200
_REACH = (street.CAR_WIDTH / 2 + street.WALKER_RADIUS) / 100
_STRAIGHT = 4  # degrees
_STEADY = 0.3  # metres a second, gained or lost in half a second


class Line(NamedTuple):
    seconds: float
    text: str


def story(track: Sequence[Pose]) -> list[Line]:
    """One line for each second, and one for the end."""
    ticks = sorted({*range(0, len(track), street.TICKS_PER_SECOND), len(track) - 1})
    return [Line(tick / street.TICKS_PER_SECOND, moment(track, tick)) for tick in ticks]


def moment(track: Sequence[Pose], tick: int, *, is_you: bool = False) -> str:
    now, before = track[tick], track[max(tick - street.TICKS_PER_SECOND // 2, 0)]
    if is_you:
        sentences = [_you(now), _car_from_you(now), _pace(now, before), _line_from_you(now)]
    else:
        sentences = [_walker(now), _car_from_walker(now), _pace(now, before)]
    return " ".join([*sentences, _course(now)]).strip()


def ending(trial: Trial) -> str:
    if trial.outcome == Outcome.COLLIDED:
        is_you = trial.mode != Mode.WATCH
        return _("The car touched you.") if is_you else _("The car touched the pedestrian.")
    facts = {
        "seconds": number_format(len(trial.walks) / street.TICKS_PER_SECOND, 1),
        "metres": number_format(round(trial.least_distance or 0, 1), 1),
    }
    if trial.outcome == Outcome.ARRIVED:
        words = _("The car got past in %(seconds)s seconds. The smallest gap was %(metres)s m.")
    elif trial.outcome == Outcome.TIMED_OUT:
        words = _("The car had not got past when the %(seconds)s seconds ran out.")
    else:
        words = _("The crossing stopped after %(seconds)s seconds, before its end.")
    return words % facts


def _you(now: Pose) -> str:
    if now.walker_y <= 0:
        return _("You are on the pavement, with the road in front of you.")
    if now.walker_y >= _ROAD:
        return _("You are across, on the far pavement.")
    return _("You are on the road, with %(metres)s m to go.") % _to_go(now)


def _walker(now: Pose) -> str:
    if now.walker_y <= 0:
        return _("The pedestrian is on the pavement.")
    if now.walker_y >= _ROAD:
        return _("The pedestrian is across.")
    return _("The pedestrian is on the road, with %(metres)s m to go.") % _to_go(now)


def _to_go(now: Pose) -> dict[str, str]:
    return {"metres": number_format(max(round(_ROAD - now.walker_y, 1), 0.1), 1)}


def _metres_short(now: Pose) -> int:
    """From the front bumper to the walker, along the road: 0 when level, -1 when past."""
    ahead = now.walker_x - now.x
    return -1 if ahead < -_HALF_CAR else 0 if ahead <= _HALF_CAR else round(ahead - _HALF_CAR) or 1


def _car_from_you(now: Pose) -> str:
    metres = _metres_short(now)
    if metres <= 0:
        return _("The car has passed you.") if metres else _("The car is level with you.")
    return ngettext(
        "The car is %(metres)s metre to your right.",
        "The car is %(metres)s metres to your right.",
        metres,
    ) % {"metres": metres}


def _car_from_walker(now: Pose) -> str:
    metres = _metres_short(now)
    if metres <= 0:
        return _("The car has passed them.") if metres else _("The car is level with them.")
    return ngettext(
        "The car is %(metres)s metre from them.", "The car is %(metres)s metres from them.", metres
    ) % {"metres": metres}


def _pace(now: Pose, before: Pose) -> str:
    if not now.speed:
        return _("It stands still.")
    if now.speed - before.speed >= _STEADY:
        words = _("It is speeding up, at %(speed)s km/h.")
    elif before.speed - now.speed >= _STEADY:
        words = _("It is slowing down, at %(speed)s km/h.")
    else:
        words = _("It is moving at %(speed)s km/h.")
    return words % {"speed": round(now.speed * 3.6) or 1}


def _line_from_you(now: Pose) -> str:
    if _metres_short(now) < 0:
        return _("Your way is clear.")
    offset = now.y - now.walker_y
    if abs(offset) < _REACH:
        return _("You are in its way.")
    words = (
        _("Its side is %(metres)s m ahead of you.")
        if offset > 0
        else _("Its side is %(metres)s m behind you.")
    )
    return words % {"metres": number_format(max(round(abs(offset) - _REACH, 1), 0.1), 1)}


def _course(now: Pose) -> str:
    if not now.speed or abs(now.heading) < _STRAIGHT:
        return ""
    if now.heading > 0:
        return _("It is heading towards the far pavement.")
    return _("It is heading towards the pavement where the walk began.")
