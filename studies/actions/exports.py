"""Making a study's export in the background, and taking it back when someone in it has gone."""

from datetime import timedelta
from shutil import copyfileobj
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext, gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.files import actions as files
from foundation.files.models import StoredFile
from foundation.jobs.actions import Progress, jobs_for, start_job
from foundation.jobs.models import Job
from foundation.messages import InputError, _
from studies import datasets, exporting, office
from studies.models import Mode, Participant, Study

BUNDLE = "all.zip"
KEEP = timedelta(days=1)
_TRIES = 3

SENTENCES = {
    "study.exported": gettext_lazy("Asked for an export of the data of “%(subject)s”."),
    "study.export_downloaded": gettext_lazy("Downloaded %(file)s of “%(subject)s”."),
}


def latest_job(study: Study, mode: str) -> Job | None:
    return (
        jobs_for(make_export, key=study.key, mode=mode)
        .filter(organisation=study.organisation)
        .last()
    )


@transaction.atomic
def ask_for_export(study: Study, mode: str, actor: User) -> None:
    Study.objects.select_for_update().get(pk=study.pk)
    if (job := latest_job(study, mode)) and not job.finished:
        return
    audit.record(study.organisation, actor, "study.exported", study, mode=mode)
    title = gettext("Making the files")
    start_job(study.organisation, make_export, title, key=study.key, mode=str(mode))


def make_export(progress: Progress, key: str, mode: str) -> None:
    """Starts again if somebody withdraws while it is at work."""
    for _try in range(_TRIES):
        if (study := Study.objects.filter(key=key).first()) is None:
            return
        discard(study, mode)
        try:
            _write(progress, study, mode)
        finally:
            if not (is_whole := bool(offered(study, mode))):
                discard(study, mode)
        if is_whole:
            return
    raise InputError(_("People kept withdrawing while the files were made. Try again."))


def offered(study: Study, mode: str) -> dict[str, StoredFile]:
    """By name. Nothing until all are written, or once anybody in them has gone."""
    folder = _folder(study, mode)
    stored = files.offered(study.organisation).filter(label__startswith=folder)
    found = {file.label.removeprefix(folder): file for file in stored.order_by("created_at")}
    if BUNDLE not in found:
        return {}
    details = found[BUNDLE].details
    is_sound = _staying(study, mode).filter(pk__lte=details["last"]).count() == details["staying"]
    return found if is_sound else {}


def record_download(study: Study, file: StoredFile, actor: User) -> None:
    audit.record(study.organisation, actor, "study.export_downloaded", study, file=file.name)


def write_office(study: Study, mode: str, actor: User, file: BinaryIO) -> str:
    """Write the people of a simulated office, and return the file's name."""
    name = f"office-{mode}.csv"
    office.write(office.people(study, mode), file)
    audit.record(study.organisation, actor, "study.export_downloaded", study, file=name)
    return name


def discard(study: Study, mode: str | None = None) -> None:
    files.discard(Organisation(pk=study.organisation_id), _folder(study, mode))


def discard_on_withdrawal(participant: Participant, **_signal: object) -> None:
    if participant.status in datasets.ONLY_COUNTED and participant.mode != Mode.PREVIEW:
        label = _folder(participant.study, participant.mode) + BUNDLE
        bundle = files.find(participant.study.organisation, label)
        if bundle and participant.pk <= bundle.details["last"]:
            discard(participant.study, participant.mode)


def discard_with_study(instance: Study, **_signal: object) -> None:
    discard(instance)


def _folder(study: Study, mode: str | None) -> str:
    return f"studies/{study.key}/exports/" + (f"{mode}/" if mode else "")


def _staying(study: Study, mode: str) -> QuerySet[Participant]:
    return study.participants.filter(mode=mode).exclude(status__in=datasets.ONLY_COUNTED)


def _write(progress: Progress, study: Study, mode: str) -> None:
    dataset = datasets.load(study, mode)
    parts = list(exporting.files_of(dataset))
    words = [slugify(study.title)[:60] or "study", "" if mode == Mode.REAL else mode]
    title, folder = "-".join(filter(None, words)), _folder(study, mode)
    stored = {}
    for done, part in enumerate(parts, 1):
        progress(done, len(parts) + 2)
        stored[part.name] = files.store(
            study.organisation,
            folder + part.name,
            part.name if mode == Mode.REAL else f"{mode}-{part.name}",
            part.write,
            permission=None,
            keep=KEEP,
            rows=part.rows,
        )

    def bundle(output: BinaryIO) -> None:
        with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name, file in stored.items():
                with (
                    file.path.open("rb") as source,
                    archive.open(name, "w", force_zip64=True) as to,
                ):
                    copyfileobj(source, to)

    gone = dataset.frame["status"].isin([status.value for status in datasets.ONLY_COUNTED])
    files.store(
        study.organisation,
        folder + BUNDLE,
        f"{title}.zip",
        bundle,
        permission=None,
        keep=KEEP - timedelta(hours=1),  # It must not outlast any of its parts.
        rows=len(gone),
        last=int(max(dataset.frame.index, default=0)),
        staying=int((~gone).sum()),
    )
