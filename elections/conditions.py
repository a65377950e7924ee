"""What a contest asks of a winner, and of a motion, in words for voters."""

from fractions import Fraction

from django.utils.translation import gettext, gettext_lazy, ngettext

from elections import formatting
from elections.models import Contest
from elections.templatetags.elections import titles

ANSWER_NAMES = {
    "for": gettext_lazy("For"),
    "against": gettext_lazy("Against"),
    "abstain": gettext_lazy("Abstain"),
}
PART_NAMES = {
    Fraction(1, 4): gettext_lazy("a quarter"),
    Fraction(1, 3): gettext_lazy("a third"),
    Fraction(1, 2): gettext_lazy("half"),
    Fraction(3, 5): gettext_lazy("three fifths"),
    Fraction(2, 3): gettext_lazy("two thirds"),
    Fraction(3, 4): gettext_lazy("three quarters"),
}


def conditions(contest: Contest) -> list[str]:
    if contest.is_motion:
        return _of_motion(contest)
    found, least = [], formatting.number(contest.min_support)
    if contest.min_support > 1:
        sentence = (
            gettext("A winner needs at least %(least)s points.")
            if contest.takes_numbers or (contest.election.uploaded and contest.imported.has_points)
            else gettext("A winner needs at least %(least)s votes.")
        )
        found.append(sentence % {"least": least})
    for name, most in sorted(contest.category_limits.items()):
        amount = formatting.money(Fraction(most), contest.election.currency)
        sentence = gettext("At most %(amount)s can go to “%(category)s”.")
        found.append(sentence % {"amount": amount, "category": contest.election.named(name)})
    for group in contest.exclusive:
        rivals = titles([option for option in contest.options.all() if option.key in group])
        found.append(gettext("Only one of these can win: %(options)s.") % {"options": rivals})
    return found


def part_in_words(part: Fraction, strict: bool) -> str:
    """Such as “more than half” or “at least 55%”."""
    if part == 1:
        return gettext("all")
    name = PART_NAMES.get(part) or (f"{part * 100}%" if 100 % part.denominator == 0 else part)
    return (gettext("more than %(part)s") if strict else gettext("at least %(part)s")) % {
        "part": name
    }


def _of_motion(contest: Contest) -> list[str]:
    terms = contest.motion_terms()
    majority = (
        gettext("To pass, it needs %(part)s of all the votes, including abstentions.")
        if terms.abstentions_count
        else gettext("To pass, it needs %(part)s of the votes, leaving out abstentions.")
    )
    found = [majority % {"part": part_in_words(terms.majority, terms.strict)}]
    if needed := terms.voters_needed:
        quorum = ngettext(
            "At least %(number)s person must take part (the quorum). Abstaining is taking part.",
            "At least %(number)s people must take part (the quorum). Abstaining is taking part.",
            needed,
        )
        found.append(quorum % {"number": formatting.number(needed)})
    if terms.quorum_part:
        found.append(
            gettext("The quorum is %(part)s of the %(entitled)s people entitled to vote.")
            % {
                "part": part_in_words(terms.quorum_part, terms.quorum_strict),
                "entitled": formatting.number(terms.entitled),
            }
        )
    return found
