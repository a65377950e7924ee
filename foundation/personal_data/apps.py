from django.apps import AppConfig


class PersonalDataConfig(AppConfig):
    name = "foundation.personal_data"

    def ready(self) -> None:
        from foundation.jobs.schedule import every
        from foundation.personal_data.actions import sweep

        every(3600, sweep)
