"""A decision in words. Every sentence is read from its step, and none names a voter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from elections.engine.sequential.steps import Standing, Step
from foundation.messages import InputError, Message, _

type Names = Mapping[str, str]
type WriteNumber = Callable[[Decimal], str]

WON = {
    "majority": _("No option had more support."),
    "phragmen": _(
        "Each win puts a load on the members who wanted it. This choice left its supporters with "
        "the lowest load."
    ),
    "consensus": _(
        "Members gain say in each round, and spend it when they win. This choice had the most "
        "say behind it."
    ),
    "mes": _(
        "Each member has a purse to pay for their wins. This choice asked the least of any one "
        "supporter."
    ),
    "completion": _(
        "No option’s supporters had enough left in their purses. So the round went to those who "
        "would end up having spent the least."
    ),
    "pav": _(
        "The rounds were decided together, and a win counts for more to a member with few other "
        "wins. Given the other rounds, this choice added the most."
    ),
}
COMPARED = {
    "majority": _("“%(other)s” had support of %(theirs)s, against %(ours)s for “%(winner)s”."),
    "phragmen": _(
        "“%(other)s” would have taken its supporters’ load to %(theirs)s. “%(winner)s” took it "
        "to %(ours)s, and the lower load wins."
    ),
    "consensus": _(
        "The supporters of “%(other)s” had a say of %(theirs)s, against %(ours)s for “%(winner)s”."
    ),
    "mes": _(
        "“%(other)s” would have cost a supporter up to %(theirs)s of a full purse. “%(winner)s” "
        "cost up to %(ours)s, and the lower cost wins."
    ),
    "completion": _(
        "With “%(other)s”, its supporters would have spent %(theirs)s times a full purse in all. "
        "With “%(winner)s” it was %(ours)s, and the lower figure wins."
    ),
    "pav": _(
        "Given the other rounds, “%(other)s” would have added %(theirs)s to the group’s score, "
        "against %(ours)s for “%(winner)s”."
    ),
}
NO_WINNER = _("Nobody approved any option, so nothing was chosen.")
KEPT = _("This round had been decided before, and a past decision never changes.")
SEARCHED = _(
    "There were too many ways to decide these rounds to rule them all out. This one was found by "
    "changing one round at a time, so a better one may exist."
)


def explain(step: Step, names: Names | None = None, number: WriteNumber = str) -> list[Message]:
    """Why the winner won. `names` gives alternatives' titles, and `number` writes a figure."""
    if step.winner is None:
        return [Message(KEPT if step.runner_up else NO_WINNER)]
    teller = _Teller(step, step.winner, names or {}, number)
    sentences = [teller.support(step.winner)]
    if step.best:
        sentences += teller.main_reason()
    elif step.kept:
        sentences.append(Message(KEPT))
    sentences += [teller.tie(other) for other in step.tied[:1]]
    return sentences if step.exact else [*sentences, Message(SEARCHED)]


def why_not(
    step: Step, alternative: str, names: Names | None = None, number: WriteNumber = str
) -> list[Message]:
    """Why `alternative` did not win this round."""
    if alternative not in step.standings:
        raise InputError(_("“%(name)s” was not on offer in this round."), name=alternative)
    if step.winner is None:
        return explain(step)
    teller = _Teller(step, step.winner, names or {}, number)
    if alternative == step.winner:
        return [teller.say(_("“%(other)s” did win this round."), alternative)]
    if not step.standings[alternative].supporters:
        return [teller.say(_("Nobody approved “%(other)s”."), alternative)]
    sentences = [teller.support(alternative), teller.support(step.winner)]
    if step.best:
        sentences += teller.contrast(alternative)
    elif step.kept:
        sentences.append(Message(KEPT))
    return sentences if step.exact else [*sentences, Message(SEARCHED)]


@dataclass(frozen=True)
class _Teller:
    step: Step
    winner: str
    names: Names
    number: WriteNumber

    @property
    def ours(self) -> Standing:
        return self.step.standings[self.winner]

    def say(self, template: str, other: str, **values: object) -> Message:
        winner, other = (self.names.get(name, name) for name in (self.winner, other))
        return Message(template, {"winner": winner, "other": other, **values})

    def support(self, name: str) -> Message:
        standing = self.step.standings[name]
        template = _("“%(other)s” was approved by %(count)s of the %(present)s who took part.")
        if any(other.weight != other.supporters for other in self.step.standings.values()):
            template = _(
                "“%(other)s” was approved by %(count)s of the %(present)s who took part, with a "
                "weight of %(weight)s."
            )
        return self.say(
            template,
            name,
            count=self.number(Decimal(standing.supporters)),
            present=self.number(Decimal(len(self.step.voters))),
            weight=self.number(_rounded(float(standing.weight), 12)),
        )

    def main_reason(self) -> list[Message]:
        standings = self.step.standings
        rivals = [name for name in standings if name != self.winner and standings[name].supporters]
        if not rivals:
            return [Message(_("Nobody approved any other option."))]
        favourite = max(rivals, key=lambda name: standings[name].weight)
        sentences = [Message(WON[self.step.basis])]
        if standings[favourite].weight > self.ours.weight:
            sentences.append(self.say(_("“%(other)s” had more support."), favourite))
        if self.step.basis == "majority" or standings[favourite].weight < self.ours.weight:
            return sentences
        if self.step.basis != "pav" and self._had_won_least(rivals):
            template = _("The members who wanted “%(winner)s” had won least so far.")
            sentences.append(self.say(template, favourite))
        return sentences + self._history(favourite)

    def contrast(self, other: str) -> list[Message]:
        theirs = self.step.standings[other].figure
        if other in self.step.tied:
            return [self.tie(other)]
        if theirs is None or self.ours.figure is None:
            template = _(
                "The supporters of “%(other)s” did not have enough left in their purses to pay "
                "for a round."
            )
            return [self.say(template, other), *self._history(other)]
        if figures := self._told_apart(self.ours.figure, theirs):
            reason = self.say(COMPARED[self.step.basis], other, ours=figures[0], theirs=figures[1])
        else:
            template = _("“%(winner)s” was ahead of “%(other)s” by too little to show here.")
            reason = self.say(template, other)
        return [reason, *self._history(other)]

    def tie(self, other: str) -> Message:
        template = _("“%(winner)s” tied with “%(other)s”, and a tie goes to the one listed first.")
        order = list(self.step.standings)
        if order.index(other) < order.index(self.winner):
            template = _("“%(winner)s” tied with “%(other)s”: either would have been as good.")
        return self.say(template, other)

    def _had_won_less(self, other: str) -> bool:
        ours, theirs = self.ours.won_share, self.step.standings[other].won_share
        return ours is not None and theirs is not None and round(ours * 100) < round(theirs * 100)

    def _had_won_least(self, rivals: list[str]) -> bool:
        """Some may be level, as the winner's supporters often approve another option too."""
        ours = self.ours.won_share
        shares = [self.step.standings[name].won_share for name in rivals]
        none_less = all(ours is not None and each is not None and ours <= each for each in shares)
        return none_less and any(map(self._had_won_less, rivals))

    def _history(self, other: str) -> list[Message]:
        """What in the other rounds held `other` back, if anything did."""
        theirs = self.step.standings[other]
        if self.step.basis == "majority" or other in self.step.tied:
            return []
        if self._had_won_less(other):
            template = _(
                "The supporters of “%(winner)s” had won %(ours)s%% of their earlier rounds, and "
                "those of “%(other)s” %(theirs)s%%."
            )
            if self.step.basis == "pav":
                template = _(
                    "The supporters of “%(winner)s” win %(ours)s%% of their other rounds, and "
                    "those of “%(other)s” %(theirs)s%%."
                )
            shares = [round((standing.won_share or 0) * 100) for standing in (self.ours, theirs)]
            return [self.say(template, other, ours=shares[0], theirs=shares[1])]
        if theirs.weight >= self.ours.weight and self.step.basis != "pav":
            template = _(
                "What counts is how much each supporter has paid for earlier wins. A win shared "
                "with few others costs more."
            )
            return [Message(template)]
        return []

    def _told_apart(self, ours: float, theirs: float) -> tuple[str, str] | None:
        """With as few digits as show the difference. Beyond nine, it could be rounding."""
        if abs(ours - theirs) < 1e-12:
            return None
        whole_digits = len(str(int(max(ours, theirs))))
        for digits in range(max(3, whole_digits), 10):
            one, other = _rounded(ours, digits), _rounded(theirs, digits)
            if one != other:
                return self.number(one), self.number(other)
        return None


def _rounded(figure: float, digits: int) -> Decimal:
    return Decimal(f"{Decimal(f'{round(figure, 12):.{digits}g}'):f}")
