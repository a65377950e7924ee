"""What importing an export would do to a process. The preview and the import both use this."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta

from budgets.engine.moving_in.items import Export, Item
from budgets.engine.moving_in.reading import read_export
from budgets.models import Act, Process, Project, Standing
from elections.models.contests import district_key
from foundation.files import actions as files
from foundation.files.models import StoredFile
from foundation.messages import InputError, _
from foundation.tables import plain_words

KEPT_FOR = timedelta(hours=1)
MOST_NEW_NAMES = 200


@dataclass
class Plan:
    new: list[Item] = field(default_factory=list)
    completing: list[tuple[Item, Project]] = field(default_factory=list)
    """Rows that add a budget or a status to a project from the platform's other export."""
    left_out: list[Item] = field(default_factory=list)
    known: int = 0
    uncosted: int = 0
    districts: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)


def label_of(process: Process, key: str) -> str:
    return f"moving-in/{process.pk}/{key}"


def upload_of(process: Process, key: str) -> StoredFile | None:
    return files.find(process.organisation, label_of(process, key))


def export_in(upload: StoredFile, language: str) -> Export:
    as_projects = upload.details["as_projects"]
    return read_export(
        upload.path.read_bytes(), upload.name, as_projects=as_projects, language=language
    )


def require_room(process: Process, as_projects: bool) -> None:
    if as_projects and process.election_id:
        raise InputError(
            _("This budget year has its own vote, which picks its projects. Import into a new one.")
        )
    if as_projects and not process.voted_elsewhere and process.proposals.filter(origin="").exists():
        raise InputError(
            _("This year has its own proposals, and this would end the year. Use a new one.")
        )
    is_archive = process.voted_elsewhere and not process.election_id
    if not (as_projects or is_archive or process.allows(Act.REVIEW)):
        raise InputError(_("Proposals cannot be imported once voting has started."))


def plan_for(process: Process, export: Export, as_projects: bool) -> Plan:
    rows = process.projects if as_projects else process.proposals
    origins = set(rows.values_list("origin", flat=True))
    twins = _twins(process, export) if as_projects else {}
    is_reviewed_here = not as_projects and not process.voted_elsewhere
    plan = Plan()
    for item in export.items:
        if item.origin in origins:
            plan.known += 1
        elif item.left_out:
            plan.left_out.append(item)
        elif twin := twins.get(item.origin):
            plan.completing.append((item, twin))
        elif is_reviewed_here and item.standing == Standing.ADMITTED and item.cost is None:
            plan.uncosted += 1  # It could not go on a ballot.
            plan.new.append(replace(item, standing=Standing.SENT, reason=""))
        else:
            plan.new.append(item)
    # Names that the organisers chose are not added to.
    if not process.districts.exists():
        plan.districts = _names([item.district[:200] for item in plan.new])
    if not as_projects and not process.categories:
        plan.categories = _names([item.category[:100] for item in plan.new])
    return plan


def _names(names: list[str]) -> list[str]:
    found = sorted({district_key(name): name for name in reversed(names) if name}.values())
    if len(found) > MOST_NEW_NAMES:
        raise InputError(
            _("The file names more than %(most)s districts or categories."), most=MOST_NEW_NAMES
        )
    return found


def _twins(process: Process, export: Export) -> dict[str, Project]:
    """Decidim's projects and results share no id, so a title that each has once joins them."""
    other = {"decidim-project": "decidim-result", "decidim-result": "decidim-project"}
    kind = other.get(export.items[0].origin.partition(":")[0])
    if kind is None:
        return {}
    projects: dict[str, list[Project]] = defaultdict(list)
    items: dict[str, list[Item]] = defaultdict(list)
    for project in process.projects.filter(origin__startswith=kind):
        projects[plain_words(project.title)].append(project)
    for item in export.items:
        if not item.left_out:
            items[plain_words(item.title)].append(item)
    return {
        same[0].origin: projects[title][0]
        for title, same in items.items()
        if len(same) == len(projects[title]) == 1
    }
