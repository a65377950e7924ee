"""How the audit log tells of a series. Members go by number, so erasing one changes no entry."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "series.created": _("Started the series “%(subject)s”."),
    "series.changed": _("Changed the title or description of “%(subject)s”."),
    "series.joined": _("Added members to “%(subject)s”: %(count)s, with weight %(weight)s."),
    "series.member": _("Changed member %(member)s of “%(subject)s”, with weight %(weight)s."),
    "series.left": _("Recorded that member %(member)s left “%(subject)s”."),
    "series.returned": _("Recorded that member %(member)s came back to “%(subject)s”."),
    "series.reissued": _("Replaced the link of member %(member)s of “%(subject)s”."),
    "series.mailed": _("Had the waiting invitations to “%(subject)s” emailed."),
    "series.drafted": _("Added rounds to “%(subject)s”: %(count)s."),
    "series.dropped": _("Removed undecided round %(number)s of “%(subject)s”."),
    "series.timed": _("Changed when the rounds of “%(subject)s” open or close."),
    "series.opened": _("Opened rounds of “%(subject)s”: %(count)s."),
    "series.closed": _("Closed rounds of “%(subject)s”: %(count)s."),
    "series.decided": _("Decided rounds of “%(subject)s”: %(count)s."),
    "series.ended": _("Ended the series “%(subject)s”."),
    "series.deleted": _("Deleted the series “%(subject)s”."),
}
