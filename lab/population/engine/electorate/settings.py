"""What can be set in a simulated vote, and what it adds to the population model."""

from dataclasses import dataclass, fields
from functools import partial

from deliberation.engine.groupings import GROUPINGS
from foundation.messages import _
from foundation.parameters import choice, number, switch
from lab.engine.model import Measure, Preset

MOST_OPTIONS = 200
MEETING = 100
"""People at one meeting. They talk with nobody outside it."""
SILENT, EVERY_GROUPING = "none", "all"
KINDS = {"none": _("No vote"), "budget": _("Share out a budget"), "seats": _("Fill seats")}
TALKS = {SILENT: _("No talking")} | {name: way.title for name, way in GROUPINGS.items()}


@dataclass(frozen=True)
class VoteSettings:
    vote: str = choice(
        "none",
        KINDS,
        _("Let these people vote"),
        _("Their preferences are assumed, not measured. Every rule counts the same ballots."),
    )
    vote_budget: float = number(
        0.0,
        0,
        10**13,
        _("Budget of the vote"),
        _("0 means a third of what all the options cost."),
        advanced=True,
    )
    vote_seats: int = number(5, 1, 50, _("Seats to fill"), advanced=True)
    vote_options: int = number(
        24,
        2,
        MOST_OPTIONS,
        _("Options to make up"),
        _("Used when there is no table of options."),
        advanced=True,
    )
    vote_anywhere: bool = switch(
        False,
        _("Treat an option in an unknown neighbourhood as one for the whole city"),
        _("Otherwise it stops the run, in case the name is misspelt."),
        advanced=True,
    )
    vote_age: int = number(18, 0, 100, _("Voting age"), advanced=True)
    turnout: float = number(
        0.2, 0.001, 1, _("Turnout"), _("0.2 is one in five of those old enough."), advanced=True
    )
    turnout_by_age: float = number(
        1.0,
        0.1,
        10,
        _("How much more often older people vote"),
        _("At 2, a person is twice as likely to vote as someone 40 years younger."),
        advanced=True,
    )
    ballot_size: int = number(
        4,
        1,
        MOST_OPTIONS,
        _("Options that each voter ticks"),
        _("Their favourites, but never every option."),
        advanced=True,
    )
    home_pull: float = number(
        1.0,
        0,
        10,
        _("Liking for an option in one's own neighbourhood"),
        _("Personal taste counts 1. At 0, it does not matter where an option is."),
        advanced=True,
    )
    group_pull: float = number(
        0.5, 0, 10, _("Liking for an option meant for people like oneself"), advanced=True
    )
    common_pull: float = number(
        0.5, 0, 10, _("Liking for an option that everyone thinks good"), advanced=True
    )
    talk: str = choice(
        SILENT,
        TALKS | {EVERY_GROUPING: _("Compare all groupings")},
        _("Talk before voting"),
        _("Voters meet 100 at a time. The vote without talking is always counted too."),
        advanced=True,
    )
    talk_share: float = number(
        1.0, 0.001, 1, _("Share of voters who come to talk"), _("1 is all of them."), advanced=True
    )
    talk_group: int = number(10, 2, MEETING, _("People in a talking group"), advanced=True)
    talk_rounds: int = number(
        5, 1, 10, _("Rounds of talk"), _("For groups that change each round."), advanced=True
    )

    @property
    def talks(self) -> tuple[str, ...]:
        """The ways of talking to count after. Silence is first."""
        return tuple(
            name for name in TALKS if self.talk in (name, EVERY_GROUPING) or name == SILENT
        )


def unused(settings: VoteSettings) -> set[str]:
    if settings.vote == "none":
        return {field.name for field in fields(VoteSettings)} - {"vote"}
    idle = {"vote_seats" if settings.vote == "budget" else "vote_budget"}
    talks = settings.talks[1:]
    if not talks:
        idle.add("talk_share")
    if set(talks) <= {"large"}:
        idle.add("talk_group")
    if not any(GROUPINGS[name].changes for name in talks):
        idle.add("talk_rounds")
    return idle


TABLES = {
    "options": _(
        "Only for a vote, and optional: a file named options, with title, cost, neighbourhood "
        "and “appeals to” (labels from your other tables, such as 65+)."
    )
}

_NOTHING = partial(
    Measure, help=_("They ticked no winner."), is_share=True, group=_("Voters with nothing")
)
_WORST = partial(
    Measure,
    help=_("The share of ticks that won there. It takes 30 voters to count."),
    is_share=True,
    group=_("Least satisfied neighbourhood"),
)
MEASURES = {
    "nothing_most_votes": _NOTHING(_("Voters with nothing: most votes")),
    "nothing_equal_shares": _NOTHING(_("Voters with nothing: Equal Shares")),
    "worst_most_votes": _WORST(_("Least satisfied neighbourhood: most votes")),
    "worst_equal_shares": _WORST(_("Least satisfied neighbourhood: Equal Shares")),
    "voters": Measure(
        _("Voters"),
        _("With one grouping, the vote's figures are after talking. With all, they are before."),
        decimals=0,
    ),
}

PRESETS = {
    "vote": Preset(_("What would each rule do for each neighbourhood?"), {"vote": "budget"}),
    "talk": Preset(_("Does talking first change the vote?"), {"vote": "budget", "talk": "all"}),
    "local": Preset(
        _("Does the rule matter more when wishes are local?"),
        {"vote": "budget"},
        {"home_pull": (0.0, 0.5, 1.0, 2.0, 4.0)},
        repeats=10,
    ),
}
