"""How the audit log words what happens to an allocation. No entry names a person in it."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "allocation.created": _("Started the plan “%(subject)s”."),
    "allocation.changed": _("Changed the details of the plan “%(subject)s”."),
    "allocation.listed": _("Changed the list “%(list)s” of the plan “%(subject)s”."),
    "allocation.addresses": _("Added email addresses to the plan “%(subject)s”."),
    "allocation.person_changed": _("Changed a name, address or link in the plan “%(subject)s”."),
    "allocation.wishes_cleared": _("Cleared one person's wishes in the plan “%(subject)s”."),
    "allocation.mailed": _("Emailed the links to the plan “%(subject)s”."),
    "allocation.opened": _("Opened wishes for the plan “%(subject)s”."),
    "allocation.closed": _("Closed wishes for the plan “%(subject)s”."),
    "allocation.solved": _("Asked for the plan “%(subject)s” to be worked out."),
    "allocation.published": _("Published version %(number)s of the plan “%(subject)s”."),
    "allocation.adopted": _("Adopted an alternative as version %(number)s of “%(subject)s”."),
    "allocation.withdrawn": _("Withdrew the published plan “%(subject)s”."),
    "allocation.erased": _("Erased one person from the plan “%(subject)s”."),
    "allocation.deleted": _("Deleted the plan “%(subject)s”."),
}
