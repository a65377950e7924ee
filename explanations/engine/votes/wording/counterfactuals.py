"""What it would have taken. "The fewest" and "the most" are said only where they are proved."""

from collections.abc import Iterator
from fractions import Fraction

from explanations.engine.votes.facts import Reason
from explanations.engine.votes.what_if import WhatIf
from explanations.engine.votes.wording.terms import Terms


def about(terms: Terms, reason: Reason, figures: WhatIf) -> Iterator[str]:
    voice = terms.voice
    values = terms.of(reason) | {
        "extra": voice.number(figures.extra_voters or 0),
        "points": voice.points(figures.points_each),
        "price": voice.money(Fraction(figures.winning_cost or 0)),
        "few": voice.number(figures.concentrating or 0),
    }
    parts = {"extra_voters": _extra_voters, "winning_cost": _cost, "concentrating": _concentrating}
    for figure in figures.tried:
        if figure == "winning_cost" and terms.for_seats:
            continue
        templates = parts[figure](terms, reason, figures)
        if sentence := " ".join(template % values for template in templates):
            yield sentence


def _extra_voters(terms: Terms, reason: Reason, figures: WhatIf) -> Iterator[str]:
    voice, proved = terms.voice, "extra_voters" in figures.proved
    if figures.extra_voters:
        yield voice.ngettext(
            "This option would have won if %(extra)s more person had voted for it alone.",
            "This option would have won if %(extra)s more people had voted for it alone.",
            figures.extra_voters,
        )
        if terms.setting.has_points:
            yield voice.gettext("That is with %(points)s from each.")
        if proved:
            yield voice.gettext("That is the fewest that makes sure of it.")
        one_fewer = reason.score + (figures.extra_voters - 1) * figures.points_each
        if reason.code == "below-threshold" and one_fewer >= terms.setting.method.threshold:
            yield voice.gettext("Reaching %(threshold)s would only have let it join the race.")
    elif "extra_voters" in figures.unfinished:
        yield voice.gettext("It took too long to work out how many more votes were needed.")
    elif proved:
        yield voice.gettext("No number of extra votes would have made this option win.")
    else:
        yield voice.gettext("We found no number of extra votes that makes this option win.")


def _cost(terms: Terms, reason: Reason, figures: WhatIf) -> Iterator[str]:
    voice, proved = terms.voice, "winning_cost" in figures.proved
    if figures.winning_cost is not None:
        yield voice.gettext("It would have won if it had cost %(price)s instead of %(cost)s.")
        if proved:
            yield voice.gettext("That is the highest price that makes sure of it.")
        if reason.held is not None and figures.winning_cost != int(reason.held):
            yield voice.gettext(
                "That is not just what its voters had left, because a new price changes other "
                "steps of the count too."
            )
    elif "winning_cost" in figures.unfinished:
        yield voice.gettext("It took too long to work out at what price it would have won.")
    elif proved:
        yield voice.gettext("It would not have won at any lower price.")
    else:
        yield voice.gettext("We found no lower price at which it wins.")


def _concentrating(terms: Terms, reason: Reason, figures: WhatIf) -> Iterator[str]:
    voice = terms.voice
    if figures.concentrating:
        yield voice.gettext(
            "This option would have won if %(few)s of its %(voters)s had chosen nothing else, "
            "starting with those who had the most winners."
        )
    elif terms.setting.count.share and "concentrating" not in figures.unfinished + figures.proved:
        yield voice.gettext(
            "This option would not be sure to win even if all its voters had chosen nothing else."
        )
