from django.apps import AppConfig


class DeliberationConfig(AppConfig):
    name = "deliberation"

    def ready(self) -> None:
        from deliberation.actions import turns
        from foundation.jobs.schedule import every

        every(1, turns.keep_time)
