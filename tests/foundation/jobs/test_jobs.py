import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from explanations.actions import _is_wanted_elsewhere
from foundation.jobs import running, schedule
from foundation.jobs.actions import Queue, start_job
from foundation.jobs.asking import note_the_moment
from foundation.jobs.models import Job
from tests.foundation.access.factories import make_member, make_organisation
from tests.foundation.jobs import examples
from tests.site_process import wait_for

LONG_AGO = timezone.now() - timedelta(hours=1)


@pytest.fixture
def town(db):
    return make_organisation()


@pytest.fixture
def real_queue(settings):
    """Tasks wait in the database, as they do when no worker is up."""
    settings.TASKS = {
        "default": settings.TASKS["default"] | {"BACKEND": "django_tasks_db.DatabaseBackend"}
    }


def started(town, function, **arguments):
    return Job.objects.get(pk=start_job(town, function, "Counting", **arguments).pk)


def test_a_job_runs_once_and_only_after_the_commit(town, tmp_path):
    file = tmp_path / "out"
    with transaction.atomic():
        job = start_job(town, examples.write, "Counting", path=str(file), text="once")
        assert not file.exists()
    running.run_job.call(str(job.pk))  # A second delivery is harmless.
    job.refresh_from_db()
    assert (file.read_text(), job.finished, job.failed) == ("once", True, False)


@pytest.mark.parametrize("function", [examples.write, examples.crash])
@pytest.mark.parametrize("method", ["get", "post"])
def test_a_job_that_ends_while_a_page_is_drawn_still_reloads_that_page(
    town, real_queue, rf, tmp_path, method, function
):
    arguments = {"path": str(tmp_path / "out"), "text": ""} if function is examples.write else {}
    job = started(town, function, **arguments)

    @note_the_moment
    def page(request):
        running.run_job.call(str(job.pk))
        return render_to_string("jobs/progress.html", {"job": Job.objects.get()})

    assert ("data-job" in page(getattr(rf, method)("/"))) == (method == "get")
    assert "data-job" not in page(rf.get("/"))
    assert Job.objects.get().finished


def test_a_rolled_back_job_leaves_nothing_in_the_queue(town, real_queue):
    with transaction.atomic():
        start_job(town, examples.crash, "Counting")
        assert DBTaskResult.objects.count() == 1
        transaction.set_rollback(True)
    assert (Job.objects.count(), DBTaskResult.objects.count()) == (0, 0)


def test_a_function_that_a_worker_could_not_find_is_refused_at_once(town):
    with pytest.raises(ImportError):
        start_job(town, lambda progress: None, "Counting")


def test_bad_input_is_shown_as_text_with_its_line(town):
    page = render_to_string("jobs/progress.html", {"job": started(town, examples.refuse)})
    assert "Line 7: The cost &lt;b&gt;-5&lt;/b&gt; is negative." in page


def test_a_crash_fails_the_job_and_keeps_the_detail_for_the_log(town, caplog):
    job = started(town, examples.crash)
    assert job.failed
    assert job.error.startswith("Something went wrong on our side.")
    assert "a private detail" in caplog.text


def test_progress_reaches_the_status_address(town, client, real_queue):
    job = started(town, examples.crash)
    Job.objects.update(state="running", percent=25)
    client.force_login(make_member(town))
    status = client.get(job.get_absolute_url()).json()
    assert status == {"state": "running", "finished": False, "percent": 25}


def test_only_a_silent_job_is_queued_again(town, real_queue):
    silent, alive = started(town, examples.crash), started(town, examples.crash)
    DBTaskResult.objects.all().delete()
    Job.objects.update(state="running", attempts=1, heartbeat_at=timezone.now())
    Job.objects.filter(pk=silent.pk).update(heartbeat_at=LONG_AGO)
    running.recover_abandoned()
    assert dict(Job.objects.values_list("pk", "state")) == {
        silent.pk: "queued",
        alive.pk: "running",
    }
    assert DBTaskResult.objects.get().args_kwargs["args"] == [str(silent.pk)]


def test_a_job_is_recovered_by_its_own_queue_and_no_search_steps_aside_for_it(town, real_queue):
    start_job(town, examples.crash, "Printing", Queue.BULK)
    assert [queue for queue in Queue if running.has_work(queue)] == [Queue.BULK]
    assert not _is_wanted_elsewhere(spent=0)
    DBTaskResult.objects.all().delete()
    Job.objects.update(state="running", attempts=1, heartbeat_at=LONG_AGO)
    running.recover_abandoned()
    assert not DBTaskResult.objects.exists()
    running.recover_abandoned(Queue.BULK)
    assert DBTaskResult.objects.get().queue_name == "bulk"
    assert not _is_wanted_elsewhere(spent=0)
    start_job(town, examples.crash, "Counting")
    assert _is_wanted_elsewhere(spent=0)


def test_a_job_that_keeps_losing_its_worker_fails_visibly(town, real_queue, monkeypatch):
    class Killed(BaseException):
        """Like SIGKILL, it gives the job no chance to record anything."""

    def die(progress):
        raise Killed

    job = started(town, examples.crash)
    monkeypatch.setattr(examples, "crash", die)
    for _ in range(3):
        with pytest.raises(Killed):
            running.run_job.call(str(job.pk))
        Job.objects.update(heartbeat_at=LONG_AGO)
        running.recover_abandoned()
    job.refresh_from_db()
    assert job.failed
    assert "This was tried 3 times" in render_to_string("jobs/progress.html", {"job": job})


@pytest.mark.parametrize("status", ["RUNNING", "FAILED"])
def test_a_job_taken_from_the_queue_but_never_begun_is_queued_again(town, real_queue, status):
    started(town, examples.crash)
    DBTaskResult.objects.update(status="RUNNING", started_at=timezone.now())
    running.recover_abandoned()
    assert DBTaskResult.objects.count() == 1
    DBTaskResult.objects.update(status=status, started_at=LONG_AGO)
    running.recover_abandoned()
    running.recover_abandoned()
    assert DBTaskResult.objects.filter(status="READY").count() == 1


def test_stopping_the_worker_does_not_count_against_the_job(town, real_queue):
    job = started(town, examples.stop)
    with pytest.raises(SystemExit):
        running.run_job.call(str(job.pk))
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("queued", 0)


def test_a_worker_that_was_given_up_on_cannot_finish_the_job(town, monkeypatch):
    monkeypatch.setattr(examples, "crash", lambda progress: Job.objects.update(attempts=2))
    job = Job.objects.create(organisation=town, function=f"{examples.__name__}.crash")
    running.run_job.call(str(job.pk))
    assert Job.objects.get().state == "running"


def test_a_long_job_reports_progress_and_keeps_its_heart_beating(transactional_db, monkeypatch):
    seen = []

    def work(progress):
        progress(1, 4)
        before = Job.objects.get()
        wait_for(lambda: Job.objects.get().heartbeat_at > before.heartbeat_at, seconds=10)
        seen.append(before.percent)

    monkeypatch.setattr(running, "HEARTBEAT", timedelta(milliseconds=20))
    monkeypatch.setattr(examples, "crash", work)
    job = Job.objects.create(
        organisation=make_organisation(), function=f"{examples.__name__}.crash"
    )
    threads = set(threading.enumerate())
    running.run_job.call(str(job.pk))
    assert seen == [25]
    wait_for(lambda: set(threading.enumerate()) <= threads, seconds=10)


def test_chores_run_when_due_even_if_another_fails(monkeypatch):
    monkeypatch.setattr(schedule, "_intervals", {})
    runs, last_run = [], {}
    schedule.every(1, lambda: 1 / 0)
    schedule.every(10, lambda: runs.append(now))
    for now in range(25):
        schedule.run_due(last_run, now)
    assert runs == [0, 10, 20]
