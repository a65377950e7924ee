"""Setting up a process's districts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy

from budgets.actions.balloting import keep_in_step, lock_process
from budgets.engine.geography.geojson import Area
from budgets.maps.places import districts_at, outlines_of
from budgets.models import District, Outline, Process
from elections.models.contests import district_key
from foundation.access import audit
from foundation.access.models import User
from foundation.messages import InputError, _

MAX_DISTRICTS = 500

SENTENCES = {
    "districts.outlined": gettext_lazy(
        "Uploaded the outlines of “%(subject)s”. Districts: %(districts)s. "
        "Proposals that changed district: %(moved)s. Districts removed: %(removed)s."
    ),
    "districts.added": gettext_lazy("Added districts to “%(subject)s”: %(names)s."),
    "districts.removed": gettext_lazy("Removed the district %(name)s from “%(subject)s”."),
}


@dataclass(frozen=True)
class Outlined:
    moved: int
    """Proposals that are now in another district."""
    kept: list[str]
    """Districts that were to be removed, but are in use."""


def save_outlines(
    process: Process, actor: User | None, areas: Sequence[Area], *, remove_others: bool = False
) -> Outlined:
    """A district that is already there by name keeps its proposals, and gets the new outline."""
    from budgets.engine.geography.drawing import draw  # Shapely takes a moment to load.

    _check_number(len(areas))
    drawings = draw(areas)
    with transaction.atomic():
        process = lock_process(process)
        districts = _find_or_add(process, [drawn.name for drawn in drawings])
        outlines = outlines_of(process)
        (outlines if remove_others else outlines.filter(district__in=districts)).delete()
        Outline.objects.bulk_create(
            Outline(
                district=district, exact=drawn.exact, sketch=drawn.sketch, **drawn.bounds._asdict()
            )
            for district, drawn in zip(districts, drawings, strict=True)
        )
        moved = _place_proposals(process)
        keep_in_step(process, actor)
        others = process.districts.exclude(pk__in=[district.pk for district in districts])
        unwanted = list(others) if remove_others else []
        kept = [district.name for district in unwanted if not _delete_if_unused(district)]
        figures = {"districts": len(areas), "moved": moved, "removed": len(unwanted) - len(kept)}
        audit.record(process.organisation, actor, "districts.outlined", process, **figures)
    return Outlined(moved, kept)


@transaction.atomic
def add_districts(process: Process, actor: User, names: Sequence[str]) -> None:
    lock_process(process)
    before = set(process.districts.values_list("pk", flat=True))
    if new := {d.name for d in _find_or_add(process, names) if d.pk not in before}:
        listed = ", ".join(sorted(new))
        audit.record(process.organisation, actor, "districts.added", process, names=listed)


@transaction.atomic
def remove_district(process: Process, actor: User, district: District) -> None:
    lock_process(process)
    if not _delete_if_unused(district):
        raise InputError(
            _("%(name)s cannot be removed, because there are proposals or projects in it."),
            name=district.name,
        )
    audit.record(process.organisation, actor, "districts.removed", process, name=district.name)


def _check_number(districts: int) -> None:
    if districts > MAX_DISTRICTS:
        raise InputError(
            _("That would make %(number)s districts. The most is %(most)s."),
            number=districts,
            most=MAX_DISTRICTS,
        )


def _find_or_add(process: Process, names: Sequence[str]) -> list[District]:
    known = {district_key(district.name): district for district in process.districts.all()}
    for name in names:
        known.setdefault(district_key(name), District(process=process, name=name))
    _check_number(len(known))
    District.objects.bulk_create(district for district in known.values() if district.pk is None)
    return [known[district_key(name)] for name in names]


def _delete_if_unused(district: District) -> bool:
    if district.proposals.exists() or district.projects.exists():
        return False
    district.delete()
    return True


def _place_proposals(process: Process) -> int:
    """Once the vote has opened its options stay: a district decides whose money they are for."""
    movable = process.proposals.filter(latitude__isnull=False, longitude__isnull=False)
    if process.election and not process.election.is_editable:
        movable = movable.filter(option=None)
    rows: list[Any] = list(movable.values_list("pk", "district", "latitude", "longitude"))
    arrivals = defaultdict(list)
    found = districts_at(process, [row[2:] for row in rows])
    for (pk, before, *_spot), district in zip(rows, found, strict=True):
        if district and district.pk != before:
            arrivals[district.pk].append(pk)
    return sum(
        movable.filter(pk__in=proposals).update(district=district_id)
        for district_id, proposals in arrivals.items()
    )
