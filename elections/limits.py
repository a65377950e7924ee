"""Whether a set of choices is a valid ballot."""

from collections.abc import Collection
from fractions import Fraction

from django.utils.translation import gettext, ngettext

from elections.formatting import money
from elections.models import Contest, Option


def cost_of(chosen: Collection[Option]) -> Fraction:
    return sum((option.cost for option in chosen), Fraction(0))


def has_too_many(contest: Contest, chosen: Collection[Option]) -> bool:
    return contest.max_choices is not None and len(chosen) > contest.max_choices


def overspend(contest: Contest, chosen: Collection[Option]) -> Fraction:
    """By how much the choices pass the budget, where they must keep within it."""
    if not contest.within_budget or contest.budget is None:
        return Fraction(0)
    return max(cost_of(chosen) - Fraction(contest.budget), Fraction(0))


def breach(contest: Contest, chosen: Collection[Option]) -> str:
    """The limit that these choices break and how to mend it, or "" if they break none."""
    if len(chosen) < contest.min_choices:
        return ngettext(
            "Choose at least %(fewest)s option.",
            "Choose at least %(fewest)s options.",
            contest.min_choices,
        ) % {"fewest": contest.min_choices}
    if has_too_many(contest, chosen):
        return gettext("You chose %(chosen)s, and the most is %(most)s. Untick some to go on.") % {
            "chosen": len(chosen),
            "most": contest.max_choices,
        }
    if over := overspend(contest, chosen):
        return gettext("Your choices are %(amount)s over the budget. Untick some to go on.") % {
            "amount": money(over, contest.election.currency)
        }
    return ""
