from django.apps import AppConfig


class ComfortConfig(AppConfig):
    name = "comfort"

    def ready(self) -> None:
        from comfort import managing, occupying

        managing.register()
        occupying.register()
