"""Setting up a building and its zones."""

from collections.abc import Sequence

from django.db import transaction

from comfort.models import Building, Zone
from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.files.actions import discard
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.messages import InputError, _
from foundation.tables import plain_words

MAX_ZONES = 500


@transaction.atomic
def add_building(organisation: Organisation, actor: User, **fields: object) -> Building:
    """A form that is sent twice makes one building."""
    if twin := organisation.buildings.filter(**fields).first():
        return twin
    building = organisation.buildings.create(**fields)
    audit.record(organisation, actor, "building.created", building)
    return building


@transaction.atomic
def change_building(building: Building, actor: User, **fields: object) -> None:
    Building.objects.filter(pk=building.pk).update(**fields)
    building.refresh_from_db()
    _record(building, actor, "building.changed")


@transaction.atomic
def add_zones(building: Building, actor: User, names: Sequence[str], **fields: float) -> None:
    _check_names(building, names)
    for name in names:
        _record_zone(building.zones.create(name=name, **fields), actor, "zone.created")


@transaction.atomic
def change_zone(zone: Zone, actor: User, name: str, **fields: float) -> None:
    _check_names(zone.building, [name], zone)
    Zone.objects.filter(pk=zone.pk).update(name=name, **fields)
    _record_zone(Zone.objects.get(pk=zone.pk), actor, "zone.changed")


@transaction.atomic
def delete_zone(zone: Zone, actor: User) -> None:
    _record_zone(zone, actor, "zone.deleted")
    zone.delete()


@transaction.atomic
def start_deleting(building: Building, actor: User) -> None:
    building.tokens.all().delete()
    _record(building, actor, "building.deleted")
    start_job(building.organisation, delete_building, building, Queue.BULK, key=building.key)


def delete_building(progress: Progress, key: str) -> None:
    from comfort import stored_readings

    for building in Building.objects.filter(key=key):
        zones = list(building.zones.values_list("pk", flat=True))
        for done, zone_id in enumerate(zones):
            stored_readings.remove(zone_id)
            progress(done, len(zones))
        discard(building.organisation, f"building/{building.pk}/")
        building.delete()


def _check_names(building: Building, names: Sequence[str], renamed: Zone | None = None) -> None:
    """Files name zones loosely, so names must differ by more than case or punctuation."""
    taken = {plain_words(zone.name) for zone in building.zones.all() if zone != renamed}
    if len(taken) + len(names) > MAX_ZONES:
        raise InputError(_("A building can have at most %(most)s zones."), most=MAX_ZONES)
    for name in names:
        if not (words := plain_words(name)):
            raise InputError(_("The name “%(name)s” needs a letter or a number."), name=name)
        if words in taken:
            raise InputError(_("There is already a zone called “%(name)s”."), name=name)
        taken.add(words)


def _record_zone(zone: Zone, actor: User, action: str) -> None:
    limits = {"lowest": f"{zone.lowest:.1f}", "highest": f"{zone.highest:.1f}"}
    _record(zone.building, actor, action, zone=zone.name, **limits)


def _record(building: Building, actor: User, action: str, **details: object) -> None:
    audit.record(building.organisation, actor, action, building, **details)
