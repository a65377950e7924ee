"""All that can be set in a simulation, with its limits. Pages and the command read this table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from foundation.messages import InputError, _
from foundation.parameters import check, number, parameters_of, switch
from foundation.privacy import SMALLEST_GROUP

RULES = {
    "av": _("Most votes (AV)"),
    "cc": _("Most people with a winner (CC)"),
    "pav": _("Proportional approval (PAV)"),
    "mes": _("Equal Shares"),
}
GROUPINGS = ("homogeneous", "heterogeneous", "random", "iterative-random", "golfer", "large")
REPEATED = ("iterative-random", "golfer")
"""The others meet once."""
INITIAL = "initial"
MOST_GROUPS = 500
FEWEST_ANSWERS = 2 * SMALLEST_GROUP
"""Of a real poll."""


def _share(default: float, label: str, help: str = "") -> Any:
    return number(default, 0, 1, label, help)


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's."""

    runs: int = number(
        300, 1, 100_000, _("Runs"), _("How many made-up meetings to average. More is surer.")
    )
    seed: int = number(0, 0, 2**63 - 1, _("Seed"), _("The same seed gives the same results."))
    voters: int = number(100, 2, 2000, _("People"))
    minority_share: float = number(
        0.2, 0.01, 0.5, _("Size of the minority"), _("0.2 is one person in five.")
    )
    candidates: int = number(50, 2, 200, _("Options"))
    seats: int = number(5, 1, 20, _("Winners"))
    groups: int = number(10, 1, MOST_GROUPS, _("Groups"))
    rounds: int = number(5, 1, 20, _("Rounds"), _("For groups that change each round."))
    phi: float = _share(
        0.2,
        _("Variety within a side (φ)"),
        _("At 0, people on one side rank the options alike. At 1, they rank them at random."),
    )
    ballot_size: float = number(
        0.0,
        0,
        200,
        _("Options that a person approves, on average"),
        _("0 means twice the number of winners, but no more than half of the options."),
    )
    ballot_spread: float = number(
        1.0, 0, 100, _("How much that number varies"), _("Its standard deviation.")
    )
    confidence_min: float = _share(
        0.0,
        _("Least open mind (Δ)"),
        _("People only listen to views within this distance of their own. Views run from 0 to 1."),
    )
    confidence_max: float = _share(1.0, _("Most open mind (Δ)"))
    alpha_min: float = _share(
        0.0,
        _("Least pull of one's own side (α)"),
        _("How far a listener moves towards a speaker. 1 is all the way."),
    )
    alpha_max: float = _share(1.0, _("Most pull of one's own side (α)"))
    beta_min: float = _share(
        0.0, _("Least pull of the other side (β)"), _("As a share of the pull of one's own side.")
    )
    beta_max: float = _share(1.0, _("Most pull of the other side (β)"))
    max_av_rr: float = _share(
        0.9,
        _("Skip cases where most votes already scores above this on RR"),
        _("At 1, this and the next keep every case. The study keeps only hard ones, with 0.9."),
    )
    max_cc_ur: float = _share(0.9, _("Skip cases where CC already scores above this on UR"))
    noisy_labels: bool = switch(
        False,
        _("Muddle the options, not the places in the ranking"),
        _("As the paper's program does. People on one side then differ far more."),
    )
    minority_last: bool = switch(
        False,
        _("The minority speaks last in groups that mirror the whole"),
        _("As in the paper's program. Otherwise the order is drawn by lot."),
    )
    groupings: tuple[str, ...] = GROUPINGS
    rules: tuple[str, ...] = tuple(RULES)

    def __post_init__(self) -> None:
        check(self)
        for name, known in (("groupings", GROUPINGS), ("rules", tuple(RULES))):
            chosen = getattr(self, name)
            if not chosen or not set(chosen) <= set(known):
                raise InputError(
                    _("“%(name)s” must be one or more of: %(known)s."),
                    name=name,
                    known=", ".join(known),
                )
            object.__setattr__(self, name, tuple(each for each in known if each in chosen))
        if problems := conflicts(vars(self)):
            raise next(iter(problems.values()))

    @property
    def minority(self) -> int:
        return max(1, min(round(self.voters * self.minority_share), self.voters // 2))

    @property
    def mean_ballot(self) -> float:
        return self.ballot_size or min(2 * self.seats, self.candidates / 2)

    def rounds_of(self, grouping: str) -> int:
        return self.rounds if grouping in REPEATED else int(grouping != INITIAL)


def conflicts(values: Mapping[str, Any]) -> dict[str, InputError]:
    """Settings that are each within their limits but do not go together, by the one to mend."""
    found = {}
    if values["seats"] >= values["candidates"]:
        found["seats"] = InputError(
            _("There must be fewer winners (seats) than the %(options)s options."),
            options=values["candidates"],
        )
    if values["groups"] * 2 > values["voters"]:
        found["groups"] = InputError(
            _("A group needs two people, so %(people)s people make at most %(most)s groups."),
            people=values["voters"],
            most=values["voters"] // 2,
        )
    if values["ballot_size"] > values["candidates"]:
        found["ballot_size"] = InputError(
            _("Nobody can approve more than the %(options)s options (ballot_size)."),
            options=values["candidates"],
        )
    for name in ("confidence", "alpha", "beta"):
        if values[f"{name}_min"] > values[f"{name}_max"]:
            found[f"{name}_min"] = InputError(
                _("The least (%(name)s_min) cannot be above the most (%(name)s_max)."), name=name
            )
    return found


PARAMETERS = parameters_of(Settings)
FROM_POLL = {
    *("voters", "minority_share", "candidates", "phi", "ballot_size", "ballot_spread"),
    *("max_av_rr", "max_cc_ur", "noisy_labels"),
}
"""A real poll decides these, so they are not used when the simulation starts from one."""
PRESETS = {"mallows": Settings(), "published": Settings(noisy_labels=True, minority_last=True)}
EVERY_CASE = Settings(max_av_rr=1.0, max_cc_ur=1.0)
"""For planning a real meeting, which may well be an easy case."""


def preset(name: str, **changes: Any) -> Settings:
    if name not in PRESETS:
        raise InputError(
            _("“%(name)s” is not a preset. Choose from: %(known)s."),
            name=name,
            known=", ".join(PRESETS),
        )
    return replace(PRESETS[name], **changes)
