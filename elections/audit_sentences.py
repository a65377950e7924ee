"""How the audit log words the main steps of a vote."""

from django.utils.translation import gettext_lazy as _

from foundation.access.audit import describe

describe(
    {
        "vote.created": _("Created “%(subject)s”."),
        "vote.changed": _("Changed the details of “%(subject)s”."),
        "vote.rules_changed": _("Changed the rules of “%(subject)s”."),
        "vote.deleted": _("Deleted “%(subject)s”."),
        "vote.options_added": _("Added options to “%(subject)s”: %(number)s."),
        "vote.option_changed": _("Changed option %(option)s in “%(subject)s”."),
        "vote.option_deleted": _("Deleted the option “%(title)s” from “%(subject)s”."),
        "vote.codes_made": _("Made voting codes for “%(subject)s”: %(number)s."),
        "vote.opened": _("Opened “%(subject)s”."),
        "vote.missed_opening": _("Did not open “%(subject)s” on time, as it was not ready."),
        "vote.closed": _("Closed “%(subject)s”."),
        "vote.counted": _("Counted the ballots of “%(subject)s”."),
        "vote.count_restarted": _("Started the count of “%(subject)s” again."),
        "vote.recounted": _("Chose another way to count “%(subject)s”."),
        "vote.explaining_restarted": _("Started explaining the result of “%(subject)s” again."),
        "vote.published": _("Published the result of “%(subject)s”."),
        "vote.uploaded": _("Uploaded the ballots of “%(subject)s” from %(file)s."),
    }
)
