"""Most votes, for a budget: the queue, and the money running out."""

from fractions import Fraction

from django.utils.translation import gettext, ngettext

from elections.engine.result import Step
from explanations.engine.votes.facts import Reason
from explanations.pictures.drawing import Bar, Picture, Piece, Table, Tone
from explanations.pictures.facts import Facts

SHOWN_AHEAD = 3


def for_the_budget(facts: Facts, reason: Reason) -> Picture:
    setting, voice = facts.setting, facts.voice
    steps = setting.count.steps
    turn = next((n for n, step in enumerate(steps) if step.option == reason.id), len(steps))
    funded = [step for step in steps[:turn] if step.outcome == "won"]
    shown = funded if len(funded) <= SHOWN_AHEAD + 1 else funded[-SHOWN_AHEAD:]
    earlier = funded[: len(funded) - len(shown)]
    # Against a city's whole budget, the projects at the end of the queue would be slivers.
    money = earlier[-1].left if earlier else setting.budget
    # Where the count stopped short of this option, the last step is the one that stopped it.
    ending = steps[turn] if turn < len(steps) else steps[-1]
    bars = [_bar(facts, reason, step, money) for step in (*shown, ending)]
    if ending.option != reason.id:
        note = facts.tally(reason.score) + " · " + gettext("Its turn never came")
        pieces = [Piece(money - ending.left, "gap"), Piece(setting.cost(reason.id), "own")]
        bars.append(Bar(facts.label(reason.id), facts.cost(reason.id), pieces, money, True, note))
    table = Table(
        [gettext("Project"), gettext("Support"), gettext("Cost"), gettext("Left afterwards")],
        [
            (
                f"{facts.label(step.option)} ({_outcome(step)})",
                facts.tally(facts.scores[step.option]),
                facts.cost(step.option),
                voice.money(step.left),
            )
            for step in (*funded, ending)
        ],
    )
    how = gettext(
        "Projects queue in order of votes. Each bar is a cost, and starts where the winners "
        "ahead of it ended. A project that would cross the line does not fit."
    )
    values = {
        "number": voice.number(len(earlier)),
        "spent": voice.money(setting.budget - money),
        "money": voice.money(money),
    }
    line = gettext("The end of the budget: %(money)s") % values
    if earlier:
        ahead = ngettext(
            "%(number)s winner further ahead had already taken %(spent)s.",
            "%(number)s winners further ahead had already taken %(spent)s.",
            len(earlier),
        )
        how = f"{how} {ahead % values}"
        line = gettext("The end of the remaining %(money)s") % values
    return Picture(gettext("The queue for the money"), how, bars, table, line)


def _bar(facts: Facts, reason: Reason, step: Step, money: Fraction) -> Bar:
    setting, won = facts.setting, step.outcome == "won"
    cost, is_own = setting.cost(step.option), step.option == reason.id
    before = money - step.left - (cost if won else Fraction(0))
    tone: Tone = "own" if is_own else "won" if won else "plain"
    note = f"{facts.tally(facts.scores[step.option])} · {_outcome(step)}"
    pieces = [Piece(before, "gap"), Piece(cost, tone)]
    label = facts.label(step.option)
    return Bar(label, facts.cost(step.option), pieces, money, is_own, note)


def _outcome(step: Step) -> str:
    if step.outcome == "won":
        return gettext("Won")
    return gettext("Did not fit") if step.outcome == "no-room" else gettext("Kept out by a limit")
