"""How the audit log words what happens to a study and its team."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "study.created": _("Created the study “%(subject)s”."),
    "study.launched": _("Launched version %(number)s of the study “%(subject)s”."),
    "study.open": _("Opened the study “%(subject)s” again."),
    "study.paused": _("Paused the study “%(subject)s”."),
    "study.closed": _("Closed the study “%(subject)s”."),
    "study.deleted": _("Deleted the study “%(subject)s” and all its data."),
    "study.team_joined": _("Added %(subject)s to the team of the study “%(study)s”."),
    "study.team_left": _("Took %(subject)s off the team of the study “%(study)s”."),
    "study.rescued": _("Took over the study “%(subject)s”, whose team had gone."),
    "study.board_link_made": _("Made an ethics board's link to “%(subject)s”."),
    "study.board_link_ended": _("Turned off the ethics board's link to “%(subject)s”."),
}
