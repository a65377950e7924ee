from django.apps import AppConfig


class StudiesConfig(AppConfig):
    name = "studies"

    def ready(self) -> None:
        from foundation.jobs.schedule import every
        from studies.actions.ending import drop_the_absent

        every(60, drop_the_absent)
