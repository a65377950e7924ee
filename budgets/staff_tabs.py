"""The tabs on a process's staff pages."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from foundation.access.permissions import Permission

TABS: list[tuple[StrOrPromise, str, Permission]] = [
    (_("Overview"), "manage", Permission.VIEW_VOTES),
    (_("Dates and rules"), "process_settings", Permission.MANAGE_VOTES),
    (_("Districts"), "districts", Permission.MANAGE_VOTES),
    (_("Review"), "review", Permission.MANAGE_VOTES),
    (_("Reports"), "reports", Permission.MODERATE),
    (_("Ballot"), "ballot", Permission.MANAGE_VOTES),
    (_("Delivery"), "deliver", Permission.MANAGE_VOTES),
    (_("Languages"), "languages", Permission.MANAGE_VOTES),
    (_("Import"), "move_in", Permission.MANAGE_VOTES),
]
