from django.apps import AppConfig


class ElectionsConfig(AppConfig):
    name = "elections"

    def ready(self) -> None:
        from elections.actions.phases import keep_dates
        from elections.actions.verifying import start_slow_counts
        from foundation.jobs.schedule import every

        every(2, keep_dates)
        every(1, start_slow_counts)
