"""Why a set-point is not what one person wanted. Others appear only as a group."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from foundation.messages import Message, _

CLOSE = 0.5
"""A smaller difference in °C is not worth a word."""


@dataclass(frozen=True)
class Hour:
    wanted: float
    set_point: float
    most_comfortable: float
    """The group's set-point if energy cost nothing."""
    wanted_air: int | None
    air: int
    most_comfortable_air: int


_WARMER_GROUP = _(
    "Taken together, the other people like it warmer than you do. The plan looks for the "
    "temperature that suits everyone best."
)
_COOLER_GROUP = _(
    "Taken together, the other people like it cooler than you do. The plan looks for the "
    "temperature that suits everyone best."
)
_FAIRNESS = _(
    "People who have often been too warm or too cold count for more on the next days, so that "
    "it is not always the same people who lose out."
)
_SMALL_ZONE = _(
    "Few people use this zone. A plan of their own would show what each of them said, so it "
    "follows the usual wishes of the whole building."
)


def gap(wanted: Sequence[float], set_points: Sequence[float]) -> float:
    return sum(abs(a - b) for a, b in zip(wanted, set_points, strict=True)) / len(wanted)


def reasons(
    hours: Sequence[Hour], limits: tuple[float, float], is_small: bool, show: Callable[[float], str]
) -> list[Message]:
    """The steps from their wish to the set-point: the safe limits, the group, and energy.

    A step is named only if it moves the set-point away from their wish in some hour.
    """
    lowest, highest = limits
    found: list[Message] = []
    for hour in hours:
        miss = hour.set_point - hour.wanted
        if abs(miss) < CLOSE:
            continue
        is_warmer = miss > 0
        safe = min(max(hour.wanted, lowest), highest)
        steps = safe - hour.wanted, hour.most_comfortable - safe
        steps_away = [step if is_warmer else -step for step in (*steps, miss - sum(steps))]
        by_limit, by_group, by_energy = (step >= CLOSE / 3 for step in steps_away)
        if by_limit:
            template = _("To be safe, this zone is always kept between %(low)s and %(high)s.")
            found.append(Message(template, {"low": show(lowest), "high": show(highest)}))
        if by_group and is_small:
            found.append(Message(_SMALL_ZONE))
        elif by_group:
            found += [Message(_WARMER_GROUP if is_warmer else _COOLER_GROUP), Message(_FAIRNESS)]
        if by_energy and is_warmer:
            found.append(Message(_("It is kept warmer to save energy.")))
        elif by_energy:
            found.append(Message(_("It is kept cooler to save energy.")))
    found = [_summary(hours, show), *found, *_about_air(hours, is_small)]
    return list({message.template: message for message in found}.values())


def _summary(hours: Sequence[Hour], show: Callable[[float], str]) -> Message:
    worst = max(hours, key=lambda hour: abs(hour.set_point - hour.wanted))
    if abs(worst.set_point - worst.wanted) < CLOSE:
        return Message(_("The temperature in the plan is very close to what you like."))
    return Message(
        _("The plan is furthest from your wish when you like %(wanted)s and it is set to %(set)s."),
        {"wanted": show(worst.wanted), "set": show(worst.set_point)},
    )


def _about_air(hours: Sequence[Hour], is_small: bool) -> list[Message]:
    missed = [hour for hour in hours if hour.wanted_air not in (None, hour.air)]
    found = []
    if any(hour.most_comfortable_air != hour.wanted_air for hour in missed):
        group = _("At times the group wants a different amount of fresh air than you do.")
        found.append(_SMALL_ZONE if is_small else group)
    if any(hour.most_comfortable_air != hour.air for hour in missed):
        found.append(_("At times the fresh air is changed to save energy."))
    return [Message(template) for template in found]


def learned(stated: float, ideal: float, show: Callable[[float], str]) -> list[Message]:
    """Both are means over their usual hours."""
    if abs(ideal - stated) < CLOSE:
        return []
    template = _(
        "Your profile says about %(stated)s. Your feedback suggests that about %(ideal)s suits "
        "you better, so we use that."
    )
    return [Message(template, {"stated": show(stated), "ideal": show(ideal)})]
