"""A file of readings: check all of it, ask what is unclear, store it, or take it out again."""

import shutil
from collections.abc import Mapping
from typing import IO, TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from comfort.engine.readings.doubts import Question, Unclear
from comfort.models import Building, Upload, Zone
from foundation.access import audit
from foundation.access.models import User
from foundation.files import actions as files
from foundation.files.models import StoredFile
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.messages import InputError, Message, _

if TYPE_CHECKING:
    from comfort.stored_readings import Rows

Stage = Upload.Stage


def receive(building: Building, name: str, file: IO[bytes]) -> Upload:
    upload = building.uploads.create(name=name)
    files.store(
        building.organisation,
        upload.label + "file",
        name,
        lambda output: shutil.copyfileobj(file, output),
        permission=None,
    )
    check_again(upload, {})
    return upload


@transaction.atomic
def check_again(upload: Upload, answers: Mapping[str, str] | None) -> None:
    """With more answers or, given None, from the start."""
    upload.refresh_from_db()
    if upload.stage == Stage.ASKING or not (upload.has_stored_any or upload.is_busy):
        upload.answers = {} if answers is None else upload.answers | dict(answers)
        _begin(upload, Stage.CHECKING, check, gettext("Checking “%(name)s”"))


@transaction.atomic
def start_storing(upload: Upload, actor: User) -> None:
    upload.refresh_from_db()
    if upload.stage == Stage.CHECKED:
        _begin(upload, Stage.STORING, store, gettext("Adding “%(name)s”"), actor=actor.pk)


@transaction.atomic
def withdraw(upload: Upload, actor: User) -> None:
    """Forget the file, and take out any readings that it has added."""
    upload.refresh_from_db()
    if not upload.has_stored_any:
        _forget(upload)
    elif not (upload.stage == Stage.REMOVING and upload.is_busy):
        building = upload.building
        audit.record(building.organisation, actor, "readings.removed", building, file=upload.name)
        _begin(upload, Stage.REMOVING, remove, gettext("Taking out “%(name)s”"))


def check(progress: Progress, upload_id: int) -> None:
    import numpy as np

    from comfort.engine.readings.reading import read_log

    if not (upload := _at(upload_id, Stage.CHECKING).first()):
        return
    building = upload.building
    zones = {zone.key: zone for zone in building.zones.all()}
    names = {key: zone.name for key, zone in zones.items()}
    try:
        with _file(upload, "file").path.open("rb") as file:
            log = read_log(file, upload.name, names, building.clock, timezone.now(), upload.answers)
    except Unclear as unclear:
        questions = {question.key: _kept(question) for question in unclear.questions}
        _at(upload_id, Stage.CHECKING).update(stage=Stage.ASKING, question=questions)
        return
    summaries = []
    for key in (key for key in zones if key in log.zones):
        summaries.append(_summary(zones[key], log.zones[key]))
        progress(len(summaries), len(log.zones))
    files.store(
        building.organisation,
        upload.label + "rows",
        "rows.npz",
        lambda output: np.savez(output, allow_pickle=False, **log.zones),
        permission=None,
    )
    preview = {"zones": summaries, "notes": [_message(note) for note in log.notes]}
    _at(upload_id, Stage.CHECKING).update(stage=Stage.CHECKED, preview=preview)


def store(progress: Progress, upload_id: int, actor: int) -> None:
    """In short transactions, since a vote may be running. A failure takes them all back."""
    if not (upload := _at(upload_id, Stage.STORING).first()):
        return
    try:
        _store_rows(progress, upload)
    except Exception:
        _remove_rows(upload)
        _at(upload_id, Stage.STORING).update(stage=Stage.CHECKED)
        raise
    building = upload.building
    with transaction.atomic():
        if _at(upload_id, Stage.STORING).update(stage=Stage.STORED):
            user = User.objects.filter(pk=actor).first()
            audit.record(building.organisation, user, "readings.added", building, file=upload.name)
            files.discard(building.organisation, upload.label)


def remove(progress: Progress, upload_id: int) -> None:
    for upload in _at(upload_id, Stage.REMOVING):
        _remove_rows(upload)
        _forget(upload)


def _store_rows(progress: Progress, upload: Upload) -> None:
    import numpy as np

    from comfort import stored_readings

    zones = dict(upload.building.zones.values_list("key", "pk"))
    with np.load(_file(upload, "rows").path) as checked:
        if not set(checked) <= set(zones):
            raise InputError(_("A zone has been deleted since the check. Check the file again."))
        for done, key in enumerate(checked):
            rows = checked[key]
            for start in range(0, len(rows), stored_readings.AT_ONCE):
                if start:
                    stored_readings.let_others_write()
                with transaction.atomic():
                    if not _at(upload.pk, Stage.STORING).exists():
                        return
                    part = rows[start : start + stored_readings.AT_ONCE]
                    stored_readings.add(zones[key], part, upload.pk)
            progress(done, len(checked))


def _remove_rows(upload: Upload) -> None:
    from comfort import stored_readings

    for zone_id in upload.building.zones.values_list("pk", flat=True):
        stored_readings.remove(zone_id, upload.pk)


def _summary(zone: Zone, rows: "Rows") -> dict[str, object]:
    import numpy as np

    from comfort import stored_readings

    times, temperatures = rows[:, 0], rows[:, 1]
    old = stored_readings.between(zone.pk, times[0], times[-1])
    _shared, here, there = np.intersect1d(times, old[:, 0], True, return_indices=True)
    return {
        "name": zone.name,
        "count": len(rows),
        "known": len(here),
        "differ": int((abs(temperatures[here] - old[there, 1]) > 0.05).sum()),
        "first": times[0],
        "last": times[-1],
        "gap": np.diff(times).max(initial=0),
        "lowest": temperatures.min(),
        "highest": temperatures.max(),
    }


def _at(upload_id: int, stage: str) -> QuerySet[Upload]:
    return Upload.objects.filter(pk=upload_id, stage=stage)


def _begin(upload: Upload, stage: str, work: Any, title: str, **more: object) -> None:
    organisation, title = upload.building.organisation, title % {"name": upload.name}
    upload.stage = stage
    upload.job = start_job(organisation, work, title, Queue.BULK, upload_id=upload.pk, **more)
    upload.save()


def _file(upload: Upload, part: str) -> StoredFile:
    if file := files.find(upload.building.organisation, upload.label + part):
        return file
    raise InputError(_("We keep a file for a week, and this one has gone. Upload it again."))


@transaction.atomic
def _forget(upload: Upload) -> None:
    files.discard(upload.building.organisation, upload.label)
    upload.delete()


def _message(message: Message, line: int | None = None) -> dict[str, object]:
    """As data, so that each reader gets it in their own language."""
    return {"template": message.template, "values": dict(message.values), "line": line}


def _kept(question: Question) -> dict[str, object]:
    return {
        "text": _message(question.text),
        "choices": [[value, _message(text)] for value, text in question.choices.items()],
        "details": [_message(fault.cause, fault.line) for fault in question.details],
    }
