"""The measures, named once for the page and the files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from elections.formatting import number, percent


@dataclass(frozen=True)
class Measure:
    key: str
    title: StrOrPromise
    meaning: StrOrPromise
    show: Callable[[Any], str]


def yes_or_no(holds: bool) -> str:
    return gettext("Yes") if holds else gettext("No")


OF_A_POLL = (
    Measure(
        "disagreement",
        _("Disagreement between the sides"),
        _(
            # xgettext: no-python-format
            "0% if a person in the majority and one in the minority always tick the same "
            "options, and 100% if they never do."
        ),
        percent,
    ),
    Measure(
        "variance",
        _("Spread of opinion (variance)"),
        _("0 if everyone ticks the same options, and 0.25 if each option splits people in half."),
        lambda value: number(value, 3),
    ),
)

OF_WINNERS = (
    Measure(
        "ur",
        _("Support for the winners (UR)"),
        _("The ticks that the winners got, out of the most that any set of winners could get."),
        percent,
    ),
    Measure(
        "rr",
        _("People who get something (RR)"),
        _("The people who ticked a winner, out of the most that any set of winners could reach."),
        percent,
    ),
    Measure(
        "uragg",
        _("Overall score (URagg)"),
        _("UR times RR. It is high only if both are."),
        percent,
    ),
    Measure(
        "satisfaction",
        _("Winners for each person"),
        _("How many of a person’s ticks went to winners, on average."),
        lambda value: number(value, 1),
    ),
    Measure(
        "mop",
        _("The minority’s options that win (MOP)"),
        _("Winners that the minority at first ticked at a higher rate than the majority did."),
        number,
    ),
    Measure(
        "ejr",
        _("Fair to someone in each group (EJR)"),
        _("In each like-minded group that is big enough for some seats, someone gets that many."),
        yes_or_no,
    ),
    Measure(
        "pjr",
        _("Fair to each group as a whole (PJR)"),
        _("Each like-minded group that is big enough for some seats gets that many between them."),
        yes_or_no,
    ),
    Measure(
        "ejr_plus",
        _("Fair to each group (EJR+)"),
        _("No group behind a losing project has enough of its share left over to pay for it."),
        yes_or_no,
    ),
)
