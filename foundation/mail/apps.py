from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "foundation.mail"

    def ready(self) -> None:
        from foundation.jobs.schedule import every
        from foundation.mail.quiet import delete_expired

        every(600, delete_expired)
