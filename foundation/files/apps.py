from django.apps import AppConfig


class FilesConfig(AppConfig):
    name = "foundation.files"

    def ready(self) -> None:
        from foundation.files.actions import delete_expired
        from foundation.jobs.schedule import every

        every(600, delete_expired)
