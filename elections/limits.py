"""Whether marks are a valid ballot."""

import heapq
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, islice

from django.utils.translation import gettext, ngettext

from elections.formatting import money
from elections.models import Contest, Kind, Option
from elections.models.contests import district_key

type Points = Mapping[str, int]


def breaches(contests: Iterable[Contest], marks: Mapping[str, Points]) -> list[str]:
    """What is wrong with a whole ballot. It makes no query if the contests have their options.

    A mark for a withdrawn option does not spoil it: a paper may have been printed before.
    """
    by_id = {str(contest.pk): contest for contest in contests}
    if not marks.keys() <= by_id.keys():
        return [unknown_option()]
    marked = [contest for part, contest in by_id.items() if marks.get(part)]
    if not marked:
        return [] if may_be_empty(by_id.values()) else [nothing_chosen()]
    found = []
    if len({district_key(contest.district) for contest in marked} - {""}) > 1:
        found.append(gettext("This ballot has choices in more than one district."))
    for contest in marked:
        if error := breach(contest, marks[str(contest.pk)]):
            found.append(about(contest, error) if len(by_id) > 1 else error)
    return found


def breach(contest: Contest, points: Points) -> str:
    """The limit that one contest's marks break and how to mend it, or "" if they break none."""
    chosen = [option for option in contest.options.all() if option.key in points]
    if len(chosen) != len(points):
        return unknown_option()
    if contest.is_motion:
        return "" if [*points.values()] == [1] else gettext("Choose one answer.")
    return _in_number(contest, chosen) or _in_points(contest, chosen, points)


def about(contest: Contest, error: str) -> str:
    return gettext("%(part)s: %(error)s") % {"part": contest.shown_name(), "error": error}


def unknown_option() -> str:
    return gettext("This ballot names an option that does not exist. Check your choices.")


def nothing_chosen() -> str:
    return gettext("Nothing is chosen anywhere on this ballot. Choose something in one part.")


def may_be_empty(contests: Iterable[Contest]) -> bool:
    return not any(map(fewest_choices, contests))


def fewest_choices(contest: Contest) -> int:
    """The organiser's limit, lowered where withdrawals have put it out of reach."""
    costs = (option.cost for option in contest.options.all() if not option.withdrawn)
    if contest.within_budget:
        cheapest = heapq.nsmallest(contest.min_choices, costs)
        return sum(total <= contest.budget for total in accumulate(cheapest))
    return len(list(islice(costs, contest.min_choices)))


def points_for_ranks(contest: Contest, ranks: Mapping[str, int]) -> dict[str, int]:
    top = contest.most_for_one
    return {key: top + 1 - rank for key, rank in ranks.items()}


def cost_of(chosen: Collection[Option]) -> Fraction:
    return sum((option.cost for option in chosen), Fraction(0))


def has_too_many(contest: Contest, chosen: Collection[Option]) -> bool:
    return contest.max_choices is not None and len(chosen) > contest.max_choices


def overspend(contest: Contest, chosen: Collection[Option]) -> Fraction:
    """By how much the choices pass the budget, where they must keep within it."""
    if not contest.within_budget or contest.budget is None:
        return Fraction(0)
    return max(cost_of(chosen) - Fraction(contest.budget), Fraction(0))


def _in_number(contest: Contest, chosen: Collection[Option]) -> str:
    if len(chosen) < contest.min_choices and len(chosen) < (fewest := fewest_choices(contest)):
        return ngettext(
            "Choose at least %(fewest)s option.", "Choose at least %(fewest)s options.", fewest
        ) % {"fewest": fewest}
    if has_too_many(contest, chosen):
        error = (
            gettext("You chose %(chosen)s, and the most is %(most)s. Clear some to go on.")
            if contest.takes_numbers
            else gettext("You chose %(chosen)s, and the most is %(most)s. Untick some to go on.")
        )
        return error % {"chosen": len(chosen), "most": contest.max_choices}
    if over := overspend(contest, chosen):
        return gettext("Your choices are %(amount)s over the budget. Untick some to go on.") % {
            "amount": money(over, contest.election.currency)
        }
    return ""


def _in_points(contest: Contest, chosen: Collection[Option], points: Points) -> str:
    most = contest.most_for_one
    if contest.kind == Kind.RANKED:
        return _in_ranks({option: most + 1 - points[option.key] for option in chosen})
    for option in chosen:
        if not 1 <= points[option.key] <= most:
            return gettext(
                "“%(title)s” has %(given)s points, and the most for one is %(most)s."
            ) % {
                "title": option.shown("title"),
                "given": points[option.key],
                "most": most,
            }
    if contest.kind == Kind.POINTS and sum(points.values()) > contest.total_points:
        return gettext("You gave %(given)s points, and you have only %(most)s. Take some back.") % {
            "given": sum(points.values()),
            "most": contest.total_points,
        }
    return ""


def _in_ranks(ranks: Mapping[Option, int]) -> str:
    holders: dict[int, Option] = {}
    for option, rank in ranks.items():
        if rank in holders:
            return gettext(
                "“%(one)s” and “%(other)s” both have number %(rank)s. Use each number once."
            ) % {"one": holders[rank].shown("title"), "other": option.shown("title"), "rank": rank}
        holders[rank] = option
    for rank in range(1, len(ranks) + 1):
        if rank not in holders:
            return gettext(
                "Nothing has number %(rank)s. Number your choices 1, 2, 3 and so on, with no gaps."
            ) % {"rank": rank}
    return ""
