"""How the audit log tells of cases. It names no party, so erasing one changes no entry."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "case.created": _("Began to set up “%(subject)s”."),
    "case.changed": _("Changed the draft of “%(subject)s”."),
    "case.opened": _("Opened “%(subject)s” to the people invited."),
    "case.mailed": _("Emailed an invitation to “%(subject)s”."),
    "case.reissued": _("Replaced an invitation to “%(subject)s”, and wiped its answers."),
    "case.frozen": _("Froze the answers in “%(subject)s”: %(ready)s of %(invited)s had answered."),
    "case.agreed": _("Recorded the deal agreed in “%(subject)s”."),
    "case.ended": _("Ended “%(subject)s” without a deal."),
    "case.deleted": _("Deleted “%(subject)s”."),
}
