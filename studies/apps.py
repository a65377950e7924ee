from django.apps import AppConfig
from django.db.models.signals import pre_delete


class StudiesConfig(AppConfig):
    name = "studies"

    def ready(self) -> None:
        from foundation.jobs.schedule import every
        from studies import media
        from studies.actions.ending import drop_the_absent

        every(60, drop_the_absent)
        pre_delete.connect(media.discard_all, self.get_model("Study"))
