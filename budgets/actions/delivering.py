"""Turning winners into projects, and reporting on them."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from budgets.models import Process, Progress, Project, Proposal
from budgets.notices import tell_authors, tell_followers
from elections.counted import official_results
from elections.engine.money import decimal_text
from elections.models import Election, Option, Phase, PublicAct
from elections.models.contests import district_key
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.messages import InputError, _

describe(
    {
        "project.updated": gettext_lazy("Posted an update on “%(subject)s”, dated %(day)s."),
        "project.update_removed": gettext_lazy(
            "Removed the update of %(day)s on “%(subject)s” (status: %(progress)s; spent: "
            "%(spent)s). It said: %(text)s"
        ),
        "project.budget_set": gettext_lazy("Set the budget of “%(subject)s” to %(budget)s."),
        "project.removed": gettext_lazy("Removed the imported project “%(subject)s”."),
    }
)


@transaction.atomic
def start_projects(election: Election, **_signal: object) -> None:
    """When the result is published. Doing it again changes nothing and tells nobody."""
    process = Process.objects.filter(election=election).first()
    if process is None or process.projects.filter(option__contest__election=election).exists():
        return
    proposals = {proposal.option_id: proposal for proposal in _on_the_ballot(election)}
    districts = {district_key(one.name): one.pk for one in process.districts.all()}
    projects = []
    earlier = _won_in_annulled_votes(process)
    for result in official_results(election):
        if result.count and not result.contest.is_motion:
            for option in result.contest.options.filter(key__in=result.count.winners):
                project = _project_for(process, option, proposals.pop(option.pk, None))
                named = district_key(option.district or result.contest.district)
                project.district_id = project.district_id or districts.get(named)
                if same := earlier.pop(project.proposal_id or project.title, None):
                    project.pk, project.progress, project.spent = same.pk, same.progress, same.spent
                    project.save(force_update=True)  # It keeps its address, news and followers.
                projects.append(project)
    Project.objects.bulk_create(project for project in projects if project.pk is None)
    _tell_all([project.proposal for project in projects if project.proposal], "won")
    _tell_all(proposals.values(), "lost")


def announce_voting(election: Election, **_signal: object) -> None:
    _tell_all(_on_the_ballot(election), "on_ballot")


def announce_annulment(election: Election, reason: str, **_signal: object) -> None:
    _tell_all(_on_the_ballot(election), "annulled", reason=reason)


def announce_withdrawal(instance: PublicAct, created: bool, **_signal: object) -> None:
    if created and instance.kind == "option_withdrawn":
        contest, key = instance.details["contest"], instance.details["option"]
        proposals = Proposal.objects.filter(option__contest=contest, option__key=key)
        _tell_all(proposals, "taken_off", reason=instance.reason)


@transaction.atomic
def post_update(
    project: Project,
    actor: User | None,
    *,
    key: str,
    day: date,
    text: str = "",
    progress: str = "",
    spent: Fraction | None = None,
) -> None:
    """The same key again posts nothing."""
    project = _locked(project)
    if project.updates.filter(key=key).exists():
        return
    if not Project.objects.public().filter(pk=project.pk).exists():
        raise InputError(_("This project is not shown to the public, so it takes no updates."))
    if day > timezone.localdate(timezone=project.process.zone):
        raise InputError(_("An update cannot be dated later than today."))
    if not (text or progress or spent is not None):
        raise InputError(_("Say what has happened, or give a new status or amount."))
    if progress in (Progress.PAUSED, Progress.DROPPED) and not text:
        raise InputError(_("Say why. People voted for this project, and will want to know."))
    update = project.updates.create(key=key, day=day, text=text, progress=progress, spent=spent)
    _sum_up(project)
    record(project.process.organisation, actor, "project.updated", project, day=day.isoformat())
    tell_followers(update)


@transaction.atomic
def remove_update(project: Project, actor: User, key: str) -> None:
    """For a mistake. The audit log keeps what it said."""
    project = _locked(project)
    if update := project.updates.filter(key=key).first():
        update.delete()
        _sum_up(project)
        said = {
            "day": update.day.isoformat(),
            "text": update.text,
            "progress": update.progress or "–",
            "spent": "–" if update.spent is None else decimal_text(update.spent),
        }
        record(project.process.organisation, actor, "project.update_removed", project, **said)


@transaction.atomic
def set_budget(project: Project, actor: User, budget: Fraction) -> None:
    """Only for an imported project: what people voted for here stays on the record."""
    project = _imported(project)
    if project.budget != budget:
        project.budget = budget
        project.save(update_fields=["budget"])
        organisation = project.process.organisation
        record(organisation, actor, "project.budget_set", project, budget=decimal_text(budget))


@transaction.atomic
def remove_project(project: Project, actor: User) -> None:
    project = _imported(project)
    record(project.process.organisation, actor, "project.removed", project)
    project.delete()


def _on_the_ballot(election: Election) -> QuerySet[Proposal]:
    return Proposal.objects.filter(option__contest__election=election, option__withdrawn=False)


def _tell_all(proposals: Iterable[Proposal], step: str, **details: object) -> None:
    """A proposal that was joined with one of these shares its fate, so its author hears too."""
    standing = list(proposals)
    joined = Proposal.objects.filter(merged_into__in=standing, is_hidden=False)
    tell_authors([*standing, *joined.only("pk")], step, **details)


def _won_in_annulled_votes(process: Process) -> dict[int | str, Project]:
    """By proposal, or by title for an option that never was one."""
    annulled = process.projects.filter(option__contest__election__phase=Phase.ANNULLED)
    return {project.proposal_id or project.title: project for project in annulled}


def _project_for(process: Process, option: Option, proposal: Proposal | None) -> Project:
    project = Project(process=process, option=option, proposal=proposal, title=option.title)
    project.description = option.description
    project.budget = option.cost if option.contest.for_budget else None
    if proposal:
        project.budget = proposal.cost if project.budget is None else project.budget
        project.district_id, project.address = proposal.district_id, proposal.address
        project.description = option.description.removeprefix(f"{proposal.address}\n")
        project.latitude, project.longitude = proposal.latitude, proposal.longitude
    return project


def _locked(project: Project) -> Project:
    found = Project.objects.select_for_update().filter(pk=project.pk).first()
    if found is None:
        raise InputError(_("This project has been removed."))
    return found


def _imported(project: Project) -> Project:
    if not project.origin:
        raise InputError(_("This project won a vote here, so that cannot be changed."))
    return _locked(project)


def _sum_up(project: Project) -> None:
    """By date, so that news entered late does not undo what came after it."""
    updates = list(project.updates.all())
    project.progress = next((one.progress for one in updates if one.progress), Progress.WAITING)
    project.spent = next((one.spent for one in updates if one.spent is not None), None)
    project.save(update_fields=["progress", "spent"])
