from django.apps import AppConfig


class DrivingConfig(AppConfig):
    name = "driving"

    def ready(self) -> None:
        from driving.actions.trials import forget_old_tries
        from foundation.jobs.schedule import every

        every(3600, forget_old_tries)
