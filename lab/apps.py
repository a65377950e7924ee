from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LabConfig(AppConfig):
    name = "lab"

    def ready(self) -> None:
        from foundation.access import menu
        from foundation.access.permissions import Permission

        purpose = _("Try a policy on a made-up city first.")
        menu.add(menu.Entry(_("Lab"), "lab:home", Permission.SIMULATE, 61, purpose=purpose))
