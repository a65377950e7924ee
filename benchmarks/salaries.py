"""The salary report: a whole process, from the database to the stored figures."""

import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.measuring import Inputs, Row, run_python
from benchmarks.own_site import open_site, start_site

LIMITS = {"s": 20, "MB": 1000}


def run(inputs: Inputs) -> Iterator[Row]:
    for people in (129, 1300):
        with TemporaryDirectory() as folder:
            run_python("-m", __name__, "fill", folder, str(people), repeats=1)
            ours = run_python("-m", __name__, "report", folder, repeats=1)
            for mine, (unit, limit) in zip(ours, LIMITS.items(), strict=True):
                yield Row(f"Salary report, {people:,} people", mine, "the target", limit, unit)


def fill(folder: str, people: str) -> None:
    """Bots' answers, stored without going through the pages."""
    start_site(folder)
    from datetime import timedelta

    from django.db import transaction
    from django.utils import timezone

    from foundation.access.models import Organisation
    from studies import ready_made
    from studies.actions.designing import create_study, launch
    from studies.bots.bot import Bot
    from studies.models import Mode, Participant
    from studies.salary import made_up
    from studies.steps.preferences import StatePreferences
    from studies.steps.questionnaire import Questionnaire

    design = ready_made.load("salary")
    version = launch(create_study(Organisation.objects.get(), None, design), None)
    with transaction.atomic():
        for number in range(int(people)):
            bot = Bot(design, str(number))
            person = version.study.participants.create(
                version=version,
                mode=Mode.SIMULATED,
                status=Participant.Status.COMPLETED,
                arm=design.arms[number % 2].name,
                ended_at=timezone.now() + timedelta(minutes=design.minutes),
            )
            for page in design.pages(person.arm):
                bot.condition = page.condition.name if page.condition else ""
                values = {}
                if isinstance(step := page.step, Questionnaire):
                    values = {n: v for q in step.questions for n, v in q.as_bot(bot).items()}
                elif isinstance(step, StatePreferences):
                    stated = made_up.of_bot(bot, step)
                    heights = (float(x / 100) for curve in stated.curves for x in curve)
                    numbers = [*map(int, stated.weights), *heights]
                    values = dict(zip(step.stated_variables(), numbers, strict=True))
                given = {page.column(name): value for name, value in values.items()}
                person.pages.create(page=page.key, values=given, done_at=timezone.now())


def report(folder: str) -> None:
    open_site(folder)
    from studies.actions.reporting import make_report
    from studies.models import Mode, Version

    version = Version.objects.get()
    choices = {"step": "offer", "caution": "risk_aversion", "standing": "standing"}
    terms = {"worker_agent": "linear", "boss_agent": "linear", "deadline": 20}
    make_report(
        lambda done, total: None, version.study.key, Mode.SIMULATED, [version.pk], choices | terms
    )


if __name__ == "__main__":
    {"fill": fill, "report": report}[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
