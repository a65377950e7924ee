"""What follows the one sentence, for a reader who wants more."""

from collections.abc import Iterator

from explanations.engine.votes.facts import Reason
from explanations.engine.votes.wording.sentences import SWAPS, swap_values
from explanations.engine.votes.wording.terms import Terms
from foundation.messages import _

SHORT_OF_SHARES = ("too-few-supporters", "money-spent")


def background(terms: Terms) -> Iterator[str]:
    setting, voice = terms.setting, terms.voice
    count, share = setting.count, setting.count.share
    if count.comparison and count.comparison.greedy_wins:
        yield voice.gettext(
            "The ballots were counted two ways, and “most votes” stands: it gave %(greedy)s "
            "more of their choices, and Equal Shares did that for %(shares)s."
        ) % {
            "greedy": voice.voters(count.comparison.for_greedy),
            "shares": voice.voters(count.comparison.for_equal_shares),
        }
    if not share:
        return
    if terms.for_seats:
        yield voice.gettext(
            "%(quota)s votes make a seat sure. A vote that helps to elect someone is partly or "
            "wholly used up, so that other voters get their turn."
        ) % {"quota": terms.amount(1, up=True)}
        return
    values = {"share": terms.amount(share), "even": terms.amount(setting.even_share)}
    yield (
        voice.gettext(
            "Every voter had the same share to spend, %(share)s, and only on projects they chose."
        )
        % values
    )
    if share > setting.even_share:
        yield (
            voice.gettext(
                "The budget comes to %(even)s for each voter. But many shares are never fully "
                "spent, so the count raised them all to %(share)s and still kept within it."
            )
            % values
        )


def about(terms: Terms, reason: Reason) -> Iterator[str]:
    voice, values = terms.voice, terms.of(reason) | swap_values(terms, reason)
    for taker, paid in reason.takers[:1]:
        values |= {"taker": terms.name(taker), "taken": terms.amount(paid)}
    for template, own_values in _notes(terms, reason):
        yield voice.gettext(template) % (values | own_values)


def _notes(terms: Terms, reason: Reason) -> Iterator[tuple[str, dict[str, str]]]:
    setting, code = terms.setting, reason.code
    if code == "money-spent":
        yield (
            (
                _("The largest part, %(taken)s votes, went to %(taker)s.")
                if terms.for_seats
                else _(
                    "Its %(voters)s began with %(start)s, which was enough. But projects "
                    "whose cost is spread more widely go first. The largest part, %(taken)s, went "
                    "to %(taker)s."
                )
            ),
            {},
        )
    if code == "paid-from-shares" and not terms.for_seats and not setting.has_points:
        most = next(step.value for step in setting.count.steps if step.option == reason.id)
        paid = terms.amount(most or 0, up=True)
        yield _("Nobody paid more than %(most)s towards it."), {"most": paid}
    if code in (*SHORT_OF_SHARES, "paid-from-leftover", "costs-nothing"):
        yield from _after_the_shares(terms, reason)
    if code in ("saved-too-little", "outweighed") and reason.served:
        yield _("%(served)s of the %(voters)s had also chosen someone who won."), {}
    if code == "count-stopped" and (best := reason.best_round):
        part = terms.voice.part(min(best.nearness, 1))
        yield _("At best its voters had saved up %(part)s of its cost."), {"part": part}
    if code in ("no-room", "count-stopped") and not reason.rounds:
        yield (
            _("Projects went in order of votes. With %(tally)s, it was in place %(place)s."),
            {"place": terms.voice.number(reason.ahead + 1)},
        )
    if reason.swap:
        yield from _swap(terms, reason)


def _after_the_shares(terms: Terms, reason: Reason) -> Iterator[tuple[str, dict[str, str]]]:
    count, voice = terms.setting.count, terms.voice
    own = next((step for step in count.steps if step.option == reason.id), None)
    unspent = terms.setting.budget - count.cost
    by_load = [r.nearness for r in reason.rounds if r.stage == "phragmen"]
    if reason.won:
        yield _("What is left over goes in order of votes, and this option got %(tally)s."), {}
    elif own and own.outcome == "no-room":
        yield (
            _(
                "Money left over at the end went to further projects in turn. When its turn came, "
                "only %(left)s remained."
            ),
            {"left": voice.money(own.left)},
        )
    elif own:
        yield _("Money was left over at the end, but a limit in the rules kept it out."), {}
    elif by_load:
        yield (
            _(
                "What was still free after that went to those who were nearest to having enough "
                "support. This option came at best %(part)s of the way."
            ),
            {"part": voice.part(min(max(by_load), 0.99))},
        )
    elif any(step.stage == "leftover" for step in count.steps):
        yield _("The seats left over went to candidates with more votes."), {}
    elif not terms.for_seats and unspent >= terms.setting.cost(reason.id):
        yield (
            _("%(unspent)s of the budget was not spent. This vote’s rule does not hand that out."),
            {"unspent": voice.money(unspent)},
        )


def _swap(terms: Terms, reason: Reason) -> Iterator[tuple[str, dict[str, str]]]:
    swap, rule = reason.swap, terms.setting.method.rule
    assert swap
    if reason.won and swap.score_lost:
        yield SWAPS[rule, True], {}
    elif reason.won:
        yield _("A group with %(joining)s instead would do just as well, but lost the tie."), {}
    elif len(swap.joining) > 1:
        yield _("The best group that includes this candidate brings in %(joining)s."), {}
    if swap.score_lost and rule == "pav":
        yield (
            _(
                "A voter’s first winner counts 1 point, their second a half, their third a third. "
                "By that measure the change would lower the score by %(score_lost)s."
            ),
            {},
        )
