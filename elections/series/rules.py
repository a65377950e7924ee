"""The five rules, as an organiser chooses among them and a member reads of them."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Offer:
    title: StrOrPromise
    summary: StrOrPromise
    plans_ahead: bool = False
    """It gains from having several rounds to decide together."""


OFFERS = {
    "phragmen": Offer(
        _("Take fair turns (Phragmén)"),
        _("One round at a time. The less you have won so far, the more your approval counts."),
    ),
    "consensus": Offer(
        _("Save up your say (consensus)"),
        _("One round at a time. Your say grows in each round, and you spend it when you win."),
    ),
    "mes": Offer(
        _("An agenda, from equal purses (equal shares)"),
        _("Several rounds are decided together. Everyone pays for their wins from an equal purse."),
        plans_ahead=True,
    ),
    "pav": Offer(
        _("An agenda, balanced as a whole (PAV)"),
        _("Several rounds are decided together, so that the wins are spread across the group."),
        plans_ahead=True,
    ),
    "majority": Offer(
        _("Most approvals win (majority)"),
        _("Earlier rounds do not count, so the largest group can win every time."),
    ),
}
