"""Where budget years show on the home page and in the staff menu."""

from django.utils.translation import gettext_lazy as _

from budgets.views.processes import on_home
from elections import slots
from foundation.access import menu
from foundation.access.permissions import Permission


def register() -> None:
    slots.home_sections.register(on_home)
    menu.add(
        menu.Entry(
            _("Budget years"),
            "budgets:processes",
            Permission.VIEW_VOTES,
            10,
            menu.IN_THE_ROW,
            purpose=_("Gather proposals, vote on them and show what gets built."),
        )
    )
