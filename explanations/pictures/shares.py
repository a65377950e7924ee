"""Equal Shares: what an option's voters began with, and where it went."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from explanations.engine.voice import Amount
from explanations.engine.votes.facts import Reason
from explanations.engine.votes.my_ballot import BallotStory
from explanations.pictures.drawing import Bar, Picture, Piece, Table, numbered, simple_bar
from explanations.pictures.facts import Facts

MOST_NAMED = 4


def where_it_went(facts: Facts, reason: Reason) -> Picture:
    setting, voice = facts.setting, facts.voice
    cost, start = setting.cost(reason.id), reason.votes * (setting.count.share or 0)
    by_shares = {step.option for step in setting.count.steps if step.stage == "shares"}
    takers = [(key, paid) for key, paid in reason.takers if key in by_shares]
    left: Amount
    if reason.id in by_shares:
        left, label = reason.rounds[-1].behind, gettext("Still there when its turn came")
    else:
        left, label = reason.held or 0, gettext("Left for this option")
        label = gettext("Left for this candidate") if facts.for_seats else label
    # What is left comes first, so that it starts where the cost does.
    kept = Piece(left, "own", label, facts.amount(left, apart_from=cost))
    shown = facts.amount(start, apart_from=cost)
    values = {"voters": voice.voters(reason.votes), "share": facts.amount(setting.count.share or 0)}
    if facts.for_seats:
        title, need = gettext("Where the votes went"), gettext("Votes that make a seat sure")
        had, heading = gettext("Votes at the start"), gettext("Votes")
        how = gettext(
            "A vote is partly or wholly used up when it helps to elect someone. A seat is sure "
            "if the solid part of the bar reaches the line."
        )
    else:
        title, need = gettext("Where its voters’ money went"), gettext("What it costs")
        had, heading = gettext("What its %(voters)s began with") % values, gettext("Amount")
        how = (
            gettext(
                "Each voter had %(share)s to spend on the projects they chose. To pay for this "
                "one, the solid part of the bar has to reach the line."
            )
            % values
        )
    if reason.code == "too-few-supporters":
        how += " " + gettext("Here, even the whole bar falls short.")
    bars = [
        simple_bar(need, cost, facts.cost(reason.id), "plain", cost),
        Bar(had, shown, [kept, *_spent_on(facts, takers, MOST_NAMED)], cost),
    ]
    rows = [
        *((bar.label, bar.shown) for bar in bars),
        *((_went_to(facts, key), facts.amount(paid)) for key, paid in takers),
        (kept.label, kept.shown),
    ]
    return Picture(title, how, bars, Table([gettext("What"), heading], rows))


def one_ballot(facts: Facts, story: BallotStory) -> Picture | None:
    """None where the rule gives a voter nothing to spend, or this voter spent nothing."""
    count = facts.setting.count
    stage = "phragmen" if story.share is None else "shares"
    in_stage = {step.option for step in count.steps if step.stage == stage}
    paid = [(c.option, c.amount or 0) for c in story.winners if c.option in in_stage]
    paid = sorted((pair for pair in paid if pair[1]), key=lambda pair: -pair[1])
    if story.share is None and not paid:
        return None
    pieces = _spent_on(facts, paid, 2 * MOST_NAMED)
    rows = [(_went_to(facts, key), facts.amount(amount)) for key, amount in paid]
    if story.share is None:
        label, total = gettext("Saved up and spent"), sum(amount for _key, amount in paid)
    else:
        label, total = gettext("Your share"), story.share
        unspent = story.unspent or 0
        pieces.append(Piece(unspent, "plain", gettext("Left"), facts.amount(unspent)))
        rows.append((pieces[-1].label, pieces[-1].shown))
    bar = Bar(label, facts.amount(total), pieces)
    if facts.for_seats:
        title, heading = gettext("Where your vote went"), gettext("Votes")
    else:
        title, heading = gettext("Where your money went"), gettext("Amount")
    return Picture(title, "", [bar], Table([gettext("What"), heading], [(label, bar.shown), *rows]))


def _spent_on(facts: Facts, paid: Sequence[tuple[str, Amount]], most: int) -> list[Piece]:
    named = paid if len(paid) <= most + 1 else paid[:most]
    items = [(_went_to(facts, key), amount, facts.amount(amount)) for key, amount in named]
    if rest := paid[len(named) :]:
        label = ngettext("Went to %(n)s other winner", "Went to %(n)s other winners", len(rest))
        total = sum(amount for _key, amount in rest)
        items.append((label % {"n": facts.voice.number(len(rest))}, total, facts.amount(total)))
    return numbered(items)


def _went_to(facts: Facts, key: str) -> str:
    return gettext("Went to %(name)s") % {"name": facts.name(key)}
