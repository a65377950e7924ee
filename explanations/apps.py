from django.apps import AppConfig


class ExplanationsConfig(AppConfig):
    name = "explanations"

    def ready(self) -> None:
        from driving import slots as driving_slots
        from elections import slots
        from elections.signals import contest_counted
        from explanations import actions, results_page
        from explanations.allocations import slots as plan_slots
        from explanations.policies import moments
        from explanations.teams import views as team_views
        from foundation.jobs.schedule import every

        contest_counted.connect(actions.explain_when_counted)
        slots.result_tabs.register(results_page.tabs)
        slots.result_heads.register(results_page.search)
        slots.option_links.register(results_page.why_link)
        driving_slots.moment_links.register(moments.why_here_button)
        driving_slots.try_links.register(moments.card)
        driving_slots.try_links.register(team_views.card)
        plan_slots.register()
        every(30, actions.explain_overlooked)
