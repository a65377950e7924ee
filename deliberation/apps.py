from django.apps import AppConfig


class DeliberationConfig(AppConfig):
    name = "deliberation"

    def ready(self) -> None:
        from deliberation import on_votes
        from deliberation.actions import reseating, turns
        from foundation.jobs.schedule import every

        every(1, turns.keep_time)
        every(5, reseating.keep_rooms_going)
        on_votes.register()
