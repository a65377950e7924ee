"""Making, launching and ending a study, and who may see it."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.access.permissions import GRANTS, Permission
from foundation.messages import InputError, _
from studies import checking, media, quotas
from studies.definition.design import Design
from studies.definition.faults import Problem
from studies.models import Mode, Study, Version
from studies.models.study import new_secret


def draft_of(study: Study) -> Design:
    return Design.model_validate(study.draft)


def locked(study: Study) -> Study:
    """As it stands now, and held until the transaction ends."""
    return Study.objects.select_for_update().get(pk=study.pk)


@transaction.atomic
def create_study(
    organisation: Organisation, actor: User | None, design: Design, packed_media: Any = None
) -> Study:
    study = Study.objects.create(
        organisation=organisation, title=design.title, draft=design.model_dump(mode="json")
    )
    if actor:
        study.team.add(actor)
    if packed_media:
        media.unpack(study, packed_media, actor)
    audit.record(organisation, actor, "study.created", study)
    return study


def problems_of(study: Study, design: Design) -> list[Problem]:
    missing = (Problem((), cause) for cause in media.problems(study, design))
    return [*checking.problems(design), *missing]


def _sound_draft(study: Study) -> Design:
    design = draft_of(study)
    for problem in problems_of(study, design):
        raise InputError(_("Mend the design first. %(problem)s"), problem=problem.render(gettext))
    return design


def fingerprint(design: Design) -> str:
    return sha256(design.model_dump_json().encode()).hexdigest()[:12]


def is_same(version: Version | None, design: Design) -> bool:
    return version is not None and json.loads(version.definition) == design.model_dump(mode="json")


@transaction.atomic
def snapshot(study: Study) -> Version:
    """The draft, frozen for previews and bots."""
    design = _sound_draft(locked(study))
    latest = study.versions.filter(number__isnull=True).last()
    if latest and is_same(latest, design):
        return latest
    return study.versions.create(definition=design.model_dump_json())


@transaction.atomic
def launch(study: Study, actor: User | None, seen: str | None = None) -> Version:
    """Newcomers get the draft from now on. Those who have started keep their version.

    `seen` is the fingerprint of what the person agreed to launch: a colleague may have edited it.
    """
    current = locked(study)
    design = _sound_draft(current)
    if seen is not None and seen != fingerprint(design):
        raise InputError(_("Somebody has just changed the design. Check it, then launch again."))
    version = current.live_version()
    if version is None or not is_same(version, design):
        number = (version.number or 0) + 1 if version else 1
        before = version
        version = study.versions.create(number=number, definition=design.model_dump_json())
        if before:
            quotas.count_earlier_people(version, before)
        audit.record(study.organisation, actor, "study.launched", study, number=number)
    if current.state == Study.State.DRAFT:
        current.state = Study.State.OPEN
        current.save(update_fields=["state"])
    study.state = current.state
    return version


@transaction.atomic
def _move_to(study: Study, actor: User | None, state: str) -> None:
    current = locked(study)
    if current.state == Study.State.DRAFT:
        raise InputError(_("This study has not been launched yet."))
    study.state = state
    if current.state != state:
        study.save(update_fields=["state"])
        audit.record(study.organisation, actor, f"study.{state}", study)


def pause(study: Study, actor: User | None) -> None:
    _move_to(study, actor, Study.State.PAUSED)


def reopen(study: Study, actor: User | None) -> None:
    _move_to(study, actor, Study.State.OPEN)


def close(study: Study, actor: User | None) -> None:
    _move_to(study, actor, Study.State.CLOSED)


@transaction.atomic
def delete(study: Study, actor: User | None) -> None:
    if locked(study).state in (Study.State.OPEN, Study.State.PAUSED):
        raise InputError(_("Close the study before you delete it."))
    for version in study.versions.all():
        for participant in version.participants.iterator():
            for step in version.design.steps:
                step.erase(participant)
    audit.record(study.organisation, actor, "study.deleted", study)
    study.delete()


def researchers(organisation: Organisation) -> Iterable[User]:
    """Those whose role lets them be on a team."""
    roles = [role for role, grants in GRANTS.items() if Permission.RUN_STUDIES in grants]
    members = organisation.memberships.filter(role__in=roles, user__is_active=True)
    return [member.user for member in members.select_related("user").order_by("user__email")]


def working_team(study: Study) -> list[User]:
    team = set(study.team.all())
    return [user for user in researchers(study.organisation) if user in team]


@transaction.atomic
def add_to_team(study: Study, actor: User, user: User) -> None:
    if user not in researchers(study.organisation):
        raise InputError(_("That person's role does not let them run studies."))
    if not locked(study).team.contains(user):
        study.team.add(user)
        audit.record(study.organisation, actor, "study.team_joined", user, study=study.title)


@transaction.atomic
def remove_from_team(study: Study, actor: User, user: User) -> None:
    if working_team(locked(study)) == [user]:
        raise InputError(_("A study needs somebody on its team. Add a colleague first."))
    if study.team.contains(user):
        study.team.remove(user)
        audit.record(study.organisation, actor, "study.team_left", user, study=study.title)


@transaction.atomic
def rescue(study: Study, owner: User) -> None:
    team = working_team(locked(study))
    if team and owner not in team:
        raise InputError(_("This study still has a team. Ask them to add you."))
    if not team:
        study.team.add(owner)
        audit.record(study.organisation, owner, "study.rescued", study)


@transaction.atomic
def set_board_link(study: Study, actor: User, *, is_on: bool) -> None:
    """A link that was turned off never works again, and nor do the previews under way."""
    if bool(locked(study).board_secret) != is_on:
        study.board_secret = new_secret() if is_on else ""
        study.save(update_fields=["board_secret"])
        if not is_on:
            study.participants.filter(mode=Mode.PREVIEW).delete()
        action = "study.board_link_made" if is_on else "study.board_link_ended"
        audit.record(study.organisation, actor, action, study)
