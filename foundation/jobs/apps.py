from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "foundation.jobs"

    def ready(self) -> None:
        from foundation.jobs import running
        from foundation.jobs.schedule import every

        every(5, running.recover_abandoned)
        every(3600, running.prune_queue)
