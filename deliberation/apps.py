from django.apps import AppConfig


class DeliberationConfig(AppConfig):
    name = "deliberation"

    def ready(self) -> None:
        from deliberation import on_votes
        from deliberation.actions import reseating, turns
        from deliberation.positions import wiring as positions
        from deliberation.report import wiring as report
        from foundation.jobs.schedule import every

        every(1, turns.keep_time)
        every(5, reseating.keep_rooms_going)
        every(10, reseating.prepare_search)
        on_votes.register()
        positions.connect()
        report.register()
