from django.apps import AppConfig


class ComfortConfig(AppConfig):
    name = "comfort"

    def ready(self) -> None:
        from comfort import managing, occupying
        from comfort.actions import plans

        managing.register()
        plans.register()
        occupying.register()
