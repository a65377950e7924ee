from django.apps import AppConfig


class ExplanationsConfig(AppConfig):
    name = "explanations"

    def ready(self) -> None:
        from elections.signals import contest_counted
        from explanations import actions
        from foundation.jobs.schedule import every

        contest_counted.connect(actions.explain_when_counted)
        every(30, actions.explain_overlooked)
