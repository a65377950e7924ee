"""Two bars are enough: what an option had, and what it needed."""

from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext

from elections.engine.result import Step
from explanations.engine.votes.facts import Reason
from explanations.pictures.drawing import Picture, Tone, simple_bar, table_of
from explanations.pictures.facts import Facts


def threshold(facts: Facts, reason: Reason) -> Picture:
    least = facts.setting.method.threshold
    bars = [
        simple_bar(gettext("What a winner needs"), least, facts.tally(least), "plain", least),
        simple_bar(gettext("What it got"), reason.score, facts.tally(reason.score), "own", least),
    ]
    table = table_of(bars, gettext("What"), gettext("Support"))
    how = gettext("To win, an option has to reach the line.")
    return Picture(gettext("Its support, and the least that can win"), how, bars, table)


def whole_budget(facts: Facts, reason: Reason) -> Picture:
    title = gettext("Its cost and the budget")
    return _cost_against(facts, reason, title, gettext("The whole budget"), facts.setting.budget)


def category(facts: Facts, reason: Reason) -> Picture:
    label = gettext("Left to spend on %(category)s") % facts.of(reason)
    title = gettext("Its cost and the limit")
    return _cost_against(facts, reason, title, label, reason.room or Fraction(0))


def room(facts: Facts, reason: Reason, step: Step) -> Picture:
    left = step.left + facts.setting.cost(reason.id) * (step.outcome == "won")
    label = gettext("Left when its turn came")
    picture = _cost_against(facts, reason, gettext("The money that was left"), label, left)
    if step.stage != "leftover":
        return picture
    why = gettext("Money that the shares did not spend went to more projects, in order of votes.")
    title = gettext("The money left over at the end")
    return replace(picture, title=title, how_to_read=f"{why} {picture.how_to_read}")


def only_one(facts: Facts, reason: Reason) -> Picture:
    how = gettext("The rules of the vote do not let both win, and the other one came first.")
    return _with_rival(facts, reason, gettext("Only one of these two"), how, by_cost=False)


def tie(facts: Facts, reason: Reason) -> Picture:
    how = {
        "cost": gettext("They were level in the count, so their costs decided."),
        "votes": gettext("They were level in the count, so their votes decided."),
        "lot": gettext("Nothing set them apart, so lots were drawn."),
    }[reason.tie_break or "lot"]
    return _with_rival(facts, reason, gettext("The tie"), how, by_cost=reason.tie_break == "cost")


def _with_rival(facts: Facts, reason: Reason, title: str, how: str, *, by_cost: bool) -> Picture:
    assert reason.rival
    setting, bars = facts.setting, []
    for key in (reason.rival, reason.id):
        votes = facts.votes[key]
        amount = setting.cost(key) if by_cost else votes
        shown = facts.cost(key) if by_cost else facts.voice.votes(votes)
        tone: Tone = "own" if key == reason.id else "won"
        bars.append(simple_bar(setting.options[key].label, amount, shown, tone))
    heading = gettext("Cost") if by_cost else gettext("Votes")
    return Picture(title, how, bars, table_of(bars, gettext("Option"), heading))


def _cost_against(facts: Facts, reason: Reason, title: str, label: str, money: Fraction) -> Picture:
    cost = facts.setting.cost(reason.id)
    bars = [
        simple_bar(gettext("What it costs"), cost, facts.cost(reason.id), "plain", cost),
        simple_bar(label, money, facts.voice.money(money), "own", cost),
    ]
    table = table_of(bars, gettext("What"), gettext("Amount"))
    return Picture(
        title, gettext("To pay for it, the solid bar has to reach the line."), bars, table
    )
