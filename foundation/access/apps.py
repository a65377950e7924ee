from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccessConfig(AppConfig):
    name = "foundation.access"

    def ready(self) -> None:
        from foundation import database, personal_data
        from foundation.access import actions, erasing
        from foundation.jobs.schedule import every

        every(600, actions.forget_expired)
        every(600, database.empty_log)
        every(3600, erasing.erase_unused_accounts)
        personal_data.register(
            "staff",
            personal_data.Holding(
                title=_("Work for the organisation"),
                export=erasing.export_staff,
                erase=erasing.erase_invitations,
                erasing_note=_("A staff account is not erased here. Sign in and go to “Account”."),
            ),
        )
