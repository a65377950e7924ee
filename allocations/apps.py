from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AllocationsConfig(AppConfig):
    name = "allocations"

    def ready(self) -> None:
        from allocations import personal_data, sentences
        from foundation.access import audit, menu
        from foundation.access.permissions import Permission

        audit.describe(sentences.SENTENCES)
        menu.add(
            menu.Entry(
                _("Plans"),
                "allocations:list",
                Permission.MANAGE_VOTES,
                26,
                purpose=_("Share out seats, tasks, shifts, stops or space."),
            )
        )
        personal_data.register()
