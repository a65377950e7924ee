from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NegotiationConfig(AppConfig):
    name = "negotiation"

    def ready(self) -> None:
        from foundation.access import audit, menu
        from foundation.access.permissions import Permission
        from negotiation import personal_data, sentences

        audit.describe(sentences.SENTENCES)
        menu.add(
            menu.Entry(
                _("Mediations"),
                "negotiation:list",
                Permission.MEDIATE,
                25,
                purpose=_("Help two or more people to reach a fair deal."),
            )
        )
        personal_data.register()
