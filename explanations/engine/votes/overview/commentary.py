"""A replay's frames in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from elections.engine.result import Stage, Step
from explanations.engine.votes.overview.frames import Cause, Frame
from explanations.engine.votes.wording.terms import Terms
from foundation.messages import _

STAGES: dict[Stage, str] = {
    "votes": _("In order of votes"),
    "shares": _("Spending the shares"),
    "leftover": _("Using what is left over"),
    "phragmen": _("Saving up"),
    "seq-pav": _("Seat by seat"),
}
CAUSES: dict[Cause, str] = {
    "withdrawn": _("Withdrawn"),
    "below-threshold": _("Less support than a winner must have"),
    "over-budget": _("Costs more than the whole budget"),
    "limit": _("Kept out by a limit in the rules"),
    "cannot-pay": _("Its voters do not have enough in their shares"),
}
TIE_BREAKS = {
    "cost": _("It was exactly level with %(rivals)s. The cost settled which went first."),
    "votes": _("It was exactly level with %(rivals)s. It went first because it has more votes."),
    "lot": _("It was exactly level with %(rivals)s. A lot settled which went first."),
}


@dataclass(frozen=True)
class Commentary:
    terms: Terms

    def steps(self, frame: Frame) -> list[Step]:
        return [self.terms.setting.count.steps[place] for place in frame["steps"]]

    def headline(self, frame: Frame) -> str:
        """A few words, for a list of all the steps."""
        voice, steps = self.terms.voice, self.steps(frame)
        values = {"name": self.terms.name(steps[0].option), "number": voice.number(len(steps))}
        if steps[0].outcome == "won":
            return voice.gettext("%(name)s wins") % values
        if self._stops(steps[-1]):
            return voice.gettext("The count stops")
        template = voice.ngettext(
            "%(number)s option is passed over", "%(number)s options are passed over", len(steps)
        )
        return template % values

    def sentence(self, frame: Frame) -> str:
        terms, step = self.terms, self.steps(frame)[-1]
        return terms.voice.gettext(self._template(step, len(frame["steps"]))) % {
            "name": terms.name(step.option),
            "cost": terms.cost(step.option),
            "left": terms.voice.money(step.left),
            "tally": terms.tally(int(step.value or 0)),
            "most": terms.amount(step.value or 0, up=True),
        }

    def _template(self, step: Step, together: int) -> str:
        for_seats, has_points = self.terms.for_seats, self.terms.setting.has_points
        if step.outcome != "won" and together > 1 and not self._stops(step):
            return _("These were next in line, but none of them can be paid for.")
        if step.outcome == "no-room":
            return _("%(name)s is next, but it costs %(cost)s and only %(left)s is left.")
        if step.outcome != "won":
            return _("%(name)s is next, but a limit in the rules keeps it out.")
        if step.stage == "shares" and for_seats:
            return _("Nobody has more support that still counts, and it is enough for a seat.")
        if step.stage == "shares" and has_points:
            return _(
                "Of the projects that their voters can afford, none has more points that still "
                "count. Its voters pay its %(cost)s, at most %(most)s for each point."
            )
        if step.stage == "shares":
            return _(
                "Of the projects that their voters can afford, none has more votes that still "
                "count. Its voters pay its %(cost)s, at most %(most)s each."
            )
        if step.stage == "phragmen" and step.value is None:
            return _("Nobody chose it, but there is still room and no other option is waiting.")
        if step.stage == "phragmen" and for_seats:
            return _("This candidate’s voters are the first to have saved up a whole seat.")
        if step.stage == "phragmen":
            return _("Its voters are the first to have saved up what it costs, %(cost)s.")
        if step.stage == "seq-pav":
            return _("No other candidate’s ballots count for more at this point.")
        if for_seats:
            return _("With %(tally)s, this candidate is next in line.")
        return _("With %(tally)s it is next in line, and there is enough left for its %(cost)s.")

    def _stops(self, step: Step) -> bool:
        skips = step.stage == "leftover" or self.terms.setting.method.skip_misfits
        return step.outcome == "no-room" and (step.stage == "phragmen" or not skips)

    def tie(self, frame: Frame) -> str:
        step = self.steps(frame)[0]
        if step.outcome != "won" or not step.tie_break:
            return ""
        template = self.terms.voice.gettext(TIE_BREAKS[step.tie_break])
        return template % {"rivals": self.terms.names(step.tied)}

    def new_stage(self, frame: Frame) -> str:
        """Said once, where the count goes over to another way of picking winners."""
        steps, place = self.terms.setting.count.steps, frame["steps"][0]
        stage, voice = steps[place].stage, self.terms.voice
        before = steps[place - 1].stage if place else "shares"
        if stage == before or self.terms.setting.count.share is None:
            return ""
        if stage == "leftover":
            return voice.gettext(
                "The shares can pay for nothing more. What is left over now goes to the other "
                "options in order of votes."
            )
        return voice.gettext(
            "The shares can pay for nothing more. From now on all voters save up at the same "
            "speed, on top of what they have left (Phragmén’s method)."
        )

    def measure(self, stage: Stage) -> tuple[str, str]:
        """What the options are ranked by at this stage, and what that means."""
        say, has_points = self.terms.voice.gettext, self.terms.setting.has_points
        if stage == "shares":
            return (
                say("Points that still count") if has_points else say("Votes that still count"),
                say(
                    "A voter who has enough left to pay their part counts in full. "
                    "A voter who has spent more of their share counts for less."
                ),
            )
        if stage == "phragmen":
            return say("How much its voters have saved"), say("At 100% they have enough.")
        if stage == "seq-pav":
            return say("What its ballots count for"), say(
                "A ballot counts as 1 at first, a half once it has one winner, "
                "a third once it has two, and so on."
            )
        return say("Points") if has_points else say("Votes"), ""

    def strength(self, stage: Stage, value: float) -> str:
        if stage == "phragmen":
            return self.terms.voice.part(value)
        return self.terms.voice.number(round(Fraction(value), 2 if value < 100 else 1))

    def passed_over(self, frame: Frame) -> Iterator[tuple[str, str]]:
        for step in self.steps(frame):
            if step.outcome == "no-room":
                template = self.terms.voice.gettext("%(tally)s, but costs %(cost)s")
                tally, cost = self.terms.tally(int(step.value or 0)), self.terms.cost(step.option)
                yield step.option, template % {"tally": tally, "cost": cost}
            else:
                yield step.option, self.terms.voice.gettext(CAUSES["limit"])

    def ending(self) -> Iterator[str]:
        setting, voice = self.terms.setting, self.terms.voice
        count = setting.count
        if count.cost == setting.budget and self.terms.for_seats:
            yield voice.gettext("Every seat is filled.")
        elif self.terms.for_seats:
            yield voice.gettext("The rule can fill no more seats.")
        else:
            yield voice.gettext("The winners cost %(cost)s, and %(left)s is not spent.") % {
                "cost": voice.money(count.cost),
                "left": voice.money(setting.budget - count.cost),
            }
        if compared := count.comparison:
            yield voice.gettext(
                "Last, the two ways of counting are compared. Equal Shares gives %(shares)s more "
                "of their choices, and “most votes” does that for %(greedy)s."
            ) % {
                "shares": voice.voters(compared.for_equal_shares),
                "greedy": voice.voters(compared.for_greedy),
            }
            yield (
                voice.gettext("So the result by most votes stands.")
                if compared.greedy_wins
                else voice.gettext("So the result by Equal Shares stands.")
            )
