from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "foundation.live"

    def ready(self) -> None:
        from foundation.jobs.schedule import every
        from foundation.live.news import forget_old_news

        every(3600, forget_old_news)
