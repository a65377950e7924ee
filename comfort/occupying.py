"""What the occupants' side adds to the site when it starts."""

from django.utils.translation import gettext_lazy as _

from comfort import personal_data
from comfort.actions import asking
from foundation.access import menu
from foundation.access.permissions import Permission
from foundation.jobs.schedule import every


def register() -> None:
    menu.add(
        menu.Entry(
            _("Priority"),
            "comfort:grant_priority",
            Permission.GRANT_PRIORITY,
            66,
            purpose=_("Let a person's comfort count for more, for their health."),
        )
    )
    every(600, asking.mail_those_due)
    personal_data.register()
