from django.apps import AppConfig


class AccessConfig(AppConfig):
    name = "foundation.access"

    def ready(self) -> None:
        from foundation.access.actions import forget_expired
        from foundation.jobs.schedule import every

        every(600, forget_expired)
