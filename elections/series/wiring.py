from django.utils.translation import gettext_lazy as _

from elections.series import personal_data, sentences
from elections.series.actions.rounds import keep_times
from foundation.access import audit, menu
from foundation.access.permissions import Permission
from foundation.jobs.schedule import every


def register() -> None:
    audit.describe(sentences.SENTENCES)
    menu.add(
        menu.Entry(
            _("Series"),
            "series:list",
            Permission.MANAGE_VOTES,
            22,
            purpose=_("Decide again and again, so that everybody gets a turn."),
        )
    )
    personal_data.register()
    every(5, keep_times)
