from dataclasses import dataclass

from foundation.messages import _
from foundation.parameters import choice, number

SHAPE = ("levels", "width", "choices", "teamwork", "masters", "novices")
"""The settings that only a generated network has."""


@dataclass(frozen=True)
class Settings:
    discount: float = number(
        0.4,
        0,
        1,
        _("Penalty discount"),
        _(
            "How far an agent is forgiven when it fails because its own partner did. "
            "At 0 it is blamed in full."
        ),
    )
    network: str = choice(
        "tables",
        {"tables": _("From the tables"), "generated": _("Generated anew for each repeat")},
        _("Network"),
        _("A generated network uses none of the tables."),
    )
    jobs: int = number(
        1600, 10, 100_000, _("Jobs"), _("How many times the first agent hands out its job.")
    )
    shifts: int = number(
        3,
        0,
        9,
        _("Shifts of skill"),
        _(
            "How often, at even intervals, the chances of failing move to other agents "
            "of the same level, so that trust must be learned again."
        ),
    )
    exploration: float = number(
        0.1, 0, 1, _("Exploration"), _("The share of choices made at random instead of by trust.")
    )
    competence_weight: float = number(
        0.5,
        0,
        1,
        _("Weight of competence"),
        _("The share of trust that rests on recent scores. The rest is the plain success rate."),
        advanced=True,
    )
    memory: int = number(
        50,
        1,
        100_000,
        _("Memory"),
        _("After this many jobs, a score counts half as much."),
        advanced=True,
    )
    first_trust: float = number(
        1.0, 0, 1, _("Trust in strangers"), _("At 1, untried partners come first."), advanced=True
    )
    levels: int = number(6, 1, 8, _("Generated network: levels"), advanced=True)
    width: int = number(7, 2, 100, _("Generated network: agents in a level"), advanced=True)
    choices: int = number(3, 1, 10, _("Generated network: choices for each agent"), advanced=True)
    teamwork: float = number(
        0.3,
        0,
        1,
        _("Generated network: share of teams"),
        _("The chance that a choice is two partners, who must both succeed."),
        advanced=True,
    )
    masters: float = number(
        0.3, 0, 1, _("Generated network: share of masters"), _("They never fail."), advanced=True
    )
    novices: float = number(
        0.3,
        0,
        1,
        _("Generated network: share of novices"),
        _("They fail 80 times in 100. Those who are neither fail 50 times in 100."),
        advanced=True,
    )
