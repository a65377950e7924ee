"""Codes as PDFs, made by a job and kept for an hour."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import batched
from typing import TYPE_CHECKING, BinaryIO

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy

from elections.actions.codes import batch_hash
from elections.actions.locking import lock
from elections.electorate import passing_files
from elections.electorate.rows import CHUNK, in_chunks
from elections.models import Act, CodeBatch, Election, Voter, WaysIn
from foundation.access.audit import describe, record
from foundation.access.codes import hash_code, new_code
from foundation.access.models import User
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.jobs.models import Job
from foundation.messages import InputError, _

if TYPE_CHECKING:
    from elections.electorate.letters import Design, Slip

describe({"vote.codes_printed": gettext_lazy("Printed codes (%(number)s) for “%(subject)s”.")})


def awaiting_codes(election: Election) -> QuerySet[Voter]:
    """Whether or not they have voted: a missing code would show that they voted early."""
    return election.voters.filter(code_hash="", revoked=False).exclude(name="")


@transaction.atomic
def print_for_roll(election: Election, actor: User, secret: str, design: "Design") -> CodeBatch:
    election = lock(election, Act.MAKE_CODES)
    if batch := election.code_batches.filter(secret_hash=batch_hash(election, secret)).first():
        return batch
    if not WaysIn.of(election).codes:
        raise InputError(_("Printed codes are not one of this vote’s ways in."))
    if election.code_batches.filter(for_roll=True, job__state__in=Job.UNFINISHED).exists():
        raise InputError(_("Codes are being printed already. Wait until that ends."))
    size = awaiting_codes(election).count()
    if not size:
        raise InputError(_("Everyone on the roll who has a name has a code already."))
    batch = election.code_batches.create(
        secret_hash=batch_hash(election, secret), size=size, for_roll=True
    )
    return _start(batch, actor, design)


@transaction.atomic
def print_loose(
    election: Election, actor: User, secret: str, codes: list[str], design: "Design"
) -> CodeBatch:
    batch = lock(election).code_batches.get(secret_hash=batch_hash(election, secret))
    if batch.job and not batch.job.finished:
        return batch
    passing_files.discard(election, f"batch-{batch.pk}/")
    passing_files.keep_sealed(election, f"batch-{batch.pk}/codes", " ".join(codes).encode())
    return _start(batch, actor, design)


def _start(batch: CodeBatch, actor: User, design: "Design") -> CodeBatch:
    election = batch.election
    record(election.organisation, actor, "vote.codes_printed", election, number=batch.size)
    batch.job = start_job(
        election.organisation,
        make_pdf,
        gettext("Making the PDF"),
        Queue.BULK,
        batch_id=batch.pk,
        language=translation.get_language(),
        settings=asdict(design),
    )
    batch.save(update_fields=["job"])
    return batch


def make_pdf(progress: Progress, batch_id: int, language: str, settings: dict[str, str]) -> None:
    from elections.electorate.letters import Design, write_pdf

    batch = CodeBatch.objects.filter(pk=batch_id, revoked=False).first()
    if batch is None or passing_files.find(batch.election, f"batch-{batch_id}/pdf"):
        return
    election, design, is_one_file = batch.election, Design(**settings), batch.size <= CHUNK
    parts = _for_roll(batch) if batch.for_roll else _loose(batch)

    def write(output: BinaryIO) -> None:
        if is_one_file:
            write_pdf(output, design, (slip for part in parts for slip in part))
            return
        with zipfile.ZipFile(output, "w") as archive:
            for number, part in enumerate(parts, 1):
                write_pdf(pdf := io.BytesIO(), design, part)
                archive.writestr(f"codes-{number:04}.pdf", pdf.getvalue())
                progress(number * CHUNK, batch.size)

    name = f"codes-{election.key}.{'pdf' if is_one_file else 'zip'}"
    with translation.override(language):
        passing_files.keep(election, f"batch-{batch_id}/pdf", name, write)
    passing_files.discard(election, f"batch-{batch_id}/codes")


def _loose(batch: CodeBatch) -> Iterable[Iterable["Slip"]]:
    from elections.electorate.letters import Slip

    codes = passing_files.read_sealed(batch.election, f"batch-{batch.pk}/codes").decode().split()
    return batched((Slip(code, district=batch.district) for code in codes), CHUNK)


def _for_roll(batch: CodeBatch) -> Iterator[list["Slip"]]:
    """A job that starts again makes new codes: nobody has seen those of its first try."""
    from elections.electorate.letters import Slip

    people = batch.election.voters.filter(Q(code_hash="") | Q(batch=batch), revoked=False)
    give_code = f"UPDATE {Voter._meta.db_table} SET code_hash = %s, batch_id = %s WHERE id = %s"
    for chunk in in_chunks(people.exclude(name="")):
        codes = [new_code() for _place in range(CHUNK)]
        hashes = list(map(hash_code, codes))
        with transaction.atomic(), connection.cursor() as cursor:
            if lock(batch.election, Act.MAKE_CODES).code_batches.get(pk=batch.pk).revoked:
                raise InputError(_("These codes were cancelled."))
            rows = list(chunk.order_by("pk").values_list("pk", "name", "address", "district"))
            rows = rows[:CHUNK]
            cursor.executemany(
                give_code, [(h, batch.pk, row[0]) for h, row in zip(hashes, rows, strict=False)]
            )
        yield [Slip(code, *row[1:]) for code, row in zip(codes, rows, strict=False)]
