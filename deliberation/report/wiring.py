"""Where the report and a participant's data join the rest of the site."""

from deliberation import personal_data
from deliberation.actions.reporting import report_when_finished
from deliberation.report.page import link_from_result
from deliberation.signals import deliberation_finished
from elections import slots


def register() -> None:
    deliberation_finished.connect(report_when_finished)
    slots.result_sections.register(link_from_result)
    personal_data.register()
