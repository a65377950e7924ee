"""Working out a finished deliberation's report, as a job."""

from importlib.metadata import version
from itertools import count

from django.db import transaction

from deliberation.actions.locking import lock
from deliberation.models import Deliberation, Report
from deliberation.report import sources
from elections.engine.rules import SEAT_RULES
from foundation.jobs.actions import Progress, Queue, start_job
from foundation.messages import _

_STEPS = 2 * len(SEAT_RULES) + 1


def report_when_finished(deliberation: Deliberation, **kwargs: object) -> None:
    if not deliberation.election.host_address:
        ask_for_report(deliberation)


def current_report(deliberation: Deliberation) -> tuple[Report, bool]:
    """The report, and whether it is up to date. If it is not, work on it has begun, or failed."""
    digest = sources.digest(deliberation)
    report = Report.objects.filter(deliberation=deliberation).select_related("job").first()
    if report is None or (report.digest != digest and not (report.job and report.job.failed)):
        report = ask_for_report(deliberation)
    return report, report.digest == digest


def ask_for_report(deliberation: Deliberation) -> Report:
    """Harmless twice."""
    with transaction.atomic():
        lock(deliberation)
        report = Report.objects.get_or_create(deliberation=deliberation)[0]
        if report.job is None or report.job.finished:
            organisation, title = deliberation.election.organisation, _("Working out the report")
            report.job = start_job(
                organisation, make_report, title, Queue.BULK, deliberation_id=deliberation.pk
            )
            report.save(update_fields=["job"])
    report.refresh_from_db()
    return report


def make_report(progress: Progress, deliberation_id: int) -> None:
    # Heavy libraries, which the web process does without.
    from deliberation.engine.changes.comparing import compare
    from deliberation.engine.changes.meetings import meetings

    deliberation = Deliberation.objects.filter(pk=deliberation_id).first()
    if deliberation is None:
        return
    stored, steps = Report.objects.filter(deliberation=deliberation), count()
    if (unmade := stored.filter(rooms={})).exists():
        met = meetings(sources.rounds(deliberation), deliberation.seed)
        ratings, praise = sources.ratings(deliberation), sources.praise(deliberation)
        unmade.update(rooms={"meetings": met, "ratings": ratings, "praise": praise})
    digest = sources.digest(deliberation)
    opinions = compare(
        sources.polls(deliberation),
        [option.for_engine() for option in sources.options(deliberation).values()],
        sources.method(deliberation),
        deliberation.seed,
        lambda: progress(next(steps), _STEPS),
    )
    stored.update(opinions=opinions, digest=digest, version=version("cmas"))
