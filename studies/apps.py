from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _


class StudiesConfig(AppConfig):
    name = "studies"

    def ready(self) -> None:
        from django.db.models.signals import post_delete

        from comfort import crowds
        from foundation.access import audit, menu
        from foundation.access.permissions import Permission
        from foundation.jobs.schedule import every
        from studies import media, office
        from studies.actions import exports, reporting
        from studies.actions.ending import drop_the_absent
        from studies.builder import sentences
        from studies.models import Rater, Speaker
        from studies.recruiting import wiring as recruiting
        from studies.reports import REPORTS, Report
        from studies.salary.sampling import applies_to
        from studies.signals import participant_ended
        from studies.steps import driving
        from studies.tasks.discussions import erase_speaker

        recruiting.connect()
        audit.describe(sentences.SENTENCES)
        menu.add(
            menu.Entry(
                _("Studies"),
                "studies:list",
                Permission.RUN_STUDIES,
                20,
                menu.IN_THE_ROW,
                purpose=_("Design a study, recruit people and export their answers."),
            )
        )
        every(60, drop_the_absent)
        post_delete.connect(erase_speaker, Speaker)
        pre_delete.connect(media.discard_all, self.get_model("Study"))
        audit.describe(exports.SENTENCES)
        participant_ended.connect(exports.discard_on_withdrawal)
        pre_delete.connect(exports.discard_with_study, self.get_model("Study"))
        audit.describe(reporting.SENTENCES)
        participant_ended.connect(reporting.discard_on_withdrawal)
        pre_delete.connect(reporting.discard_with_study, self.get_model("Study"))
        REPORTS.append(Report(_("Salary report"), "studies:salary_report", applies_to))
        title = _("Simulate an office of these people")
        REPORTS.append(Report(title, "studies:office", office.applies_to))
        crowds.register(office.SOURCE, office.crowds)
        post_delete.connect(driving.erase_drive, Rater)
        title = _("Paths through the car’s settings")
        REPORTS.append(Report(title, "studies:driving_paths", driving.applies_to))
