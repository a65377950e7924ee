"""Importing another platform's proposals and projects. It is safe to repeat, and mails nobody."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from budgets import arrivals
from budgets.actions.balloting import keep_in_step, lock_process
from budgets.engine.moving_in.items import Export, Item
from budgets.engine.moving_in.reading import read_export
from budgets.maps.places import districts_at
from budgets.models import District, Process, Progress, Project, Proposal, Standing, Update
from elections.models.contests import district_key
from elections.models.election import new_key
from foundation.access.audit import describe, record
from foundation.access.models import User
from foundation.files import actions as files
from foundation.jobs.actions import Queue, start_job
from foundation.jobs.models import Job
from foundation.jobs.running import Progress as Reporter
from foundation.messages import InputError, _

describe(
    {
        "process.moved_in": gettext_lazy(
            "Imported %(kind)s into “%(subject)s”: %(added)s added, %(matched)s matched."
        )
    }
)


def keep_upload(process: Process, name: str, data: bytes, as_projects: bool) -> str:
    """Gives its key. Nobody can download it: CONSUL's exports hold email addresses."""
    arrivals.require_room(process, as_projects)
    arrivals.plan_for(process, read_export(data, name, as_projects=as_projects), as_projects)
    key = new_key()
    files.store(
        process.organisation,
        arrivals.label_of(process, key),
        name,
        lambda output: output.write(data),
        permission=None,
        keep=arrivals.KEPT_FOR,
        as_projects=as_projects,
    )
    return key


def discard_upload(process: Process, key: str) -> None:
    files.discard(process.organisation, arrivals.label_of(process, key))


def start_import(process: Process, actor: User, key: str, language: str) -> Job:
    return start_job(
        process.organisation,
        import_upload,
        gettext("Importing"),
        Queue.BULK,
        process_id=process.pk,
        actor_id=actor.pk,
        key=key,
        language=language,
    )


def import_upload(
    progress: Reporter, process_id: int, actor_id: int, key: str, language: str
) -> None:
    process = Process.objects.filter(pk=process_id).first()
    upload = process and arrivals.upload_of(process, key)
    if not process or not upload:
        raise InputError(_("The file is no longer here. Upload it again: nothing is added twice."))
    export = arrivals.export_in(upload, language)
    progress(1, 2)
    move_in(process, User.objects.get(pk=actor_id), export, upload.details["as_projects"])
    discard_upload(process, key)


@transaction.atomic
def move_in(process: Process, actor: User, export: Export, as_projects: bool) -> None:
    process = lock_process(process)
    arrivals.require_room(process, as_projects)
    plan = arrivals.plan_for(process, export, as_projects)
    if not plan.new and not plan.completing:
        return
    District.objects.bulk_create(District(process=process, name=name) for name in plan.districts)
    if as_projects:
        _add_projects(process, plan)
        process.voted_elsewhere = True
    else:
        process.categories = process.categories or plan.categories
        Proposal.objects.bulk_create(_proposals(process, plan.new), batch_size=500)
        keep_in_step(process, actor)
    process.save(update_fields=["voted_elsewhere", "categories"])
    counts = {"added": len(plan.new), "matched": len(plan.completing)}
    record(process.organisation, actor, "process.moved_in", process, kind=export.kind, **counts)


def _proposals(process: Process, items: list[Item]) -> Iterator[Proposal]:
    last = process.proposals.aggregate(last=Max("number"))["last"] or 0
    categories = {district_key(name): name for name in process.categories}
    for number, (item, place) in enumerate(_placed(process, items), last + 1):
        title = " ".join(item.title.split())
        is_costed = item.standing == Standing.ADMITTED
        proposal = Proposal(
            process=process,
            number=number,
            origin=item.origin,
            title=title if len(title) <= 200 else f"{title[:199]}…",
            text=item.text if len(title) <= 200 else f"{title}\n\n{item.text}".strip(),
            category=categories.get(district_key(item.category[:100]), item.category[:100]),
            cost=item.cost if is_costed else None,
            rough_cost=None if is_costed else item.cost,
            support_count=item.supports,
            imported_supports=item.supports,
            standing=item.standing,
            reason=item.reason,
            created_at=_when(process, item.created_at),
            **place,
        )
        proposal.index()
        yield proposal


def _add_projects(process: Process, plan: arrivals.Plan) -> None:
    free = dict(
        process.proposals.filter(project=None).exclude(origin="").values_list("origin", "pk")
    )
    added = Project.objects.bulk_create(
        (
            Project(
                process=process,
                origin=item.origin,
                proposal_id=free.pop(item.proposal, None),
                title=" ".join(item.title.split()),
                description=item.text,
                budget=item.cost,
                progress=item.progress or Progress.WAITING,
                **place,
            )
            for item, place in _placed(process, plan.new)
        ),
        batch_size=500,
    )
    # What was reported here already is newer than the file.
    reported = set(
        Update.objects.filter(project__process=process).values_list("project", flat=True)
    )
    for item, project in plan.completing:
        project.budget = item.cost if project.budget is None else project.budget
        if item.progress and project.pk not in reported:
            project.progress = item.progress
    matched = [project for _item, project in plan.completing]
    Project.objects.bulk_update(matched, ["budget", "progress"], batch_size=200)
    Update.objects.bulk_create(
        Update(
            project=project,
            key="imported",
            day=min(_when(process, item.reported_at), timezone.now())
            .astimezone(process.zone)
            .date(),
            progress=item.progress,
            text=item.status and gettext("Status in Decidim: %(name)s") % {"name": item.status},
        )
        for item, project in [*zip(plan.new, added, strict=True), *plan.completing]
        if (item.progress or item.status) and project.pk not in reported
    )


def _placed(process: Process, items: list[Item]) -> Iterator[tuple[Item, dict[str, object]]]:
    """A district by its name or else by the spot. A name that is unknown joins the address."""
    named = {district_key(district.name): district for district in process.districts.all()}
    spots = list({item.spot for item in items if item.spot})
    around = dict(zip(spots, districts_at(process, spots), strict=True))
    for item in items:
        district = named.get(district_key(item.district[:200]))
        address = ", ".join(filter(None, [item.address, "" if district else item.district]))
        latitude, longitude = item.spot or (None, None)
        district = district or (around[item.spot] if item.spot else None)
        place = {"district": district, "address": address[:200]}
        yield item, {**place, "latitude": latitude, "longitude": longitude}


def _when(process: Process, moment: datetime | None) -> datetime:
    if moment is None:
        return timezone.now()
    return moment if moment.tzinfo else moment.replace(tzinfo=process.zone)
