"""The staff menu. An app adds its entry from `AppConfig.ready()`."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from foundation.access.models import Membership
from foundation.access.permissions import Permission

IN_THE_ROW = ""
TOOLS = _("Tools")
ORGANISATION = _("Organisation")


@dataclass(frozen=True)
class Entry:
    text: StrOrPromise
    view: str
    """The name of a URL that takes the organisation's slug alone."""
    permission: Permission
    order: int = 50
    group: StrOrPromise = TOOLS
    purpose: StrOrPromise = ""
    """One short sentence for a newcomer. With it, the entry is on the first page too."""


_entries = [
    Entry(_("People"), "access:people", Permission.MANAGE_PEOPLE, 70, ORGANISATION),
    Entry(_("Audit log"), "access:audit_log", Permission.VIEW_AUDIT_LOG, 75, ORGANISATION),
    Entry(_("Email"), "mail:overview", Permission.MANAGE_VOTERS, 80, ORGANISATION),
    Entry(_("Settings"), "access:settings", Permission.MANAGE_ORGANISATION, 90, ORGANISATION),
]


def add(entry: Entry) -> None:
    if entry not in _entries:
        _entries.append(entry)


def links_for(membership: Membership) -> list[tuple[StrOrPromise, list[tuple[Entry, str]]]]:
    """Each group's name with its entries and their addresses. Empty groups are left out."""
    permissions = membership.permissions
    links = [
        (entry, reverse(entry.view, args=[membership.organisation.slug]))
        for entry in sorted(_entries, key=lambda entry: entry.order)
        if entry.permission in permissions
    ]
    return [
        (group, inside)
        for group in (IN_THE_ROW, TOOLS, ORGANISATION)
        if (inside := [(entry, address) for entry, address in links if entry.group is group])
    ]
