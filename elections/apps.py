from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class ElectionsConfig(AppConfig):
    name = "elections"

    def ready(self) -> None:
        from elections import (
            audit_sentences,  # noqa: F401
            downloads,
            slots,
        )
        from elections.actions import restores  # noqa: F401
        from elections.actions.phases import keep_dates
        from elections.actions.rolls import clear_dropped
        from elections.actions.scrubbing import scrub_the_boxes
        from elections.actions.verifying import start_slow_counts
        from elections.electorate import personal_data
        from elections.paper.on_results import above_a_result
        from elections.record_section import record_section
        from elections.series import wiring
        from elections.templatetags.voters import label_open_poll
        from elections.virtual import wiring as personal_models
        from foundation.jobs.schedule import every

        slots.result_heads.register(above_a_result)
        every(2, keep_dates)
        every(10, clear_dropped)
        every(600, scrub_the_boxes)
        personal_data.register()
        wiring.register()
        personal_models.register()
        slots.result_heads.register(label_open_poll)
        every(1, start_slow_counts)
        slots.result_sections.register(record_section)
        for signal in (post_save, post_delete):
            signal.connect(downloads.discard_when_void, self.get_model("Election"))
