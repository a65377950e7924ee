"""What each role may do. Views ask for a permission, never for a role."""

from enum import StrEnum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _


class Permission(StrEnum):
    VIEW_VOTES = auto()
    VIEW_JOBS = auto()
    MANAGE_VOTES = auto()
    MANAGE_VOTERS = auto()
    HELP_VOTERS = auto()
    ENTER_PAPER = auto()
    MODERATE = auto()
    VIEW_RESULTS = auto()
    SIMULATE = auto()
    RUN_STUDIES = auto()
    MEDIATE = auto()
    MANAGE_BUILDINGS = auto()
    GRANT_PRIORITY = auto()
    VIEW_AUDIT_LOG = auto()
    MANAGE_PEOPLE = auto()
    MANAGE_ORGANISATION = auto()


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ORGANISER = "organiser", _("Organiser")
    MODERATOR = "moderator", _("Moderator")
    POLL_WORKER = "poll_worker", _("Poll worker")
    RESEARCHER = "researcher", _("Researcher")
    OBSERVER = "observer", _("Observer")
    HEALTH_ADVISER = "health_adviser", _("Health adviser")


_EVERYONE = frozenset({Permission.VIEW_VOTES, Permission.VIEW_JOBS})
# Nobody should have to tell a manager about their health.
_MANAGERS = frozenset(Permission) - {Permission.GRANT_PRIORITY}
_OWNERS_ONLY = {Permission.MANAGE_PEOPLE, Permission.MANAGE_ORGANISATION}

GRANTS: dict[Role, frozenset[Permission]] = {
    Role.OWNER: _MANAGERS,
    Role.ORGANISER: _MANAGERS - _OWNERS_ONLY,
    Role.MODERATOR: _EVERYONE | {Permission.MODERATE},
    Role.POLL_WORKER: _EVERYONE | {Permission.HELP_VOTERS, Permission.ENTER_PAPER},
    Role.RESEARCHER: _EVERYONE
    | {Permission.VIEW_RESULTS, Permission.SIMULATE, Permission.RUN_STUDIES, Permission.MEDIATE},
    Role.OBSERVER: _EVERYONE | {Permission.VIEW_RESULTS, Permission.VIEW_AUDIT_LOG},
    Role.HEALTH_ADVISER: _EVERYONE | {Permission.GRANT_PRIORITY},
}

DESCRIPTIONS = {
    Role.OWNER: _("Does all that an organiser does, and looks after people, settings and data."),
    Role.ORGANISER: _("Sets up votes and mediations, runs them and publishes results."),
    Role.MODERATOR: _("Leads discussions and looks after their rooms. Cannot change a vote."),
    Role.POLL_WORKER: _("Helps voters with their codes and enters paper ballots."),
    Role.RESEARCHER: _("Sees and downloads results once voting has closed. Runs simulations."),
    Role.OBSERVER: _("Reads the audit log, and results once voting has closed. Changes nothing."),
    Role.HEALTH_ADVISER: _("Gives comfort priority for health, disability or age, in private."),
}
