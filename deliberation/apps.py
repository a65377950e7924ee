from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DeliberationConfig(AppConfig):
    name = "deliberation"

    def ready(self) -> None:
        from deliberation import on_votes
        from deliberation.actions import reseating, turns
        from deliberation.positions import wiring as positions
        from deliberation.report import wiring as report
        from foundation.access import menu
        from foundation.access.permissions import Permission
        from foundation.jobs.schedule import every

        every(1, turns.keep_time)
        every(5, reseating.keep_rooms_going)
        every(10, reseating.prepare_search)
        menu.add(
            menu.Entry(
                _("Simulations"),
                "deliberation:simulations",
                Permission.SIMULATE,
                60,
                purpose=_("Compare ways to seat a discussion, on made-up people."),
            )
        )
        on_votes.register()
        positions.connect()
        report.register()
