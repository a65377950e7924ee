from django.apps import AppConfig


class ElectionsConfig(AppConfig):
    name = "elections"

    def ready(self) -> None:
        from elections import (
            audit_sentences,  # noqa: F401
            slots,
        )
        from elections.actions.phases import keep_dates
        from elections.actions.verifying import start_slow_counts
        from elections.paper.on_results import above_a_result
        from foundation.jobs.schedule import every

        slots.result_heads.register(above_a_result)
        every(2, keep_dates)
        every(1, start_slow_counts)
