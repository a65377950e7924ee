"""What each role may do. Views ask for a permission, never for a role."""

from enum import StrEnum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _


class Permission(StrEnum):
    VIEW_VOTES = auto()
    MANAGE_VOTES = auto()
    VIEW_JOBS = auto()
    MANAGE_ORGANISATION = auto()


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANISER = "organiser", _("Organiser")


GRANTS: dict[Role, frozenset[Permission]] = {
    Role.OWNER: frozenset(Permission),
    Role.ORGANISER: frozenset(
        {Permission.VIEW_VOTES, Permission.MANAGE_VOTES, Permission.VIEW_JOBS}
    ),
}
