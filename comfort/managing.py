"""The managers' menu entry, and how the audit log words what they do."""

from django.utils.translation import gettext_lazy as _

from foundation.access import audit, menu
from foundation.access.permissions import Permission

SENTENCES = {
    "building.created": _("Added the building “%(subject)s”."),
    "building.changed": _("Changed the name, time zone, unit or opening hours of “%(subject)s”."),
    "building.deleted": _("Deleted the building “%(subject)s”, with its readings and feedback."),
    "zone.created": _("Added the zone “%(zone)s”, safe from %(lowest)s to %(highest)s °C."),
    "zone.changed": _("Changed the zone “%(zone)s”, now safe from %(lowest)s to %(highest)s °C."),
    "zone.deleted": _("Deleted the zone “%(zone)s”, with its readings and feedback."),
    "readings.added": _("Added the readings in “%(file)s”."),
    "readings.removed": _("Took out the readings that came in “%(file)s”."),
    "token.made": _("Made the token “%(name)s”."),
    "token.revoked": _("Revoked the token “%(name)s”."),
}


def register() -> None:
    audit.describe(SENTENCES)
    menu.add(
        menu.Entry(
            _("Buildings"),
            "comfort:buildings",
            Permission.MANAGE_BUILDINGS,
            27,
            purpose=_("Set the temperature fairly, from what people say."),
        )
    )
