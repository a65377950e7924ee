import sys
from dataclasses import replace

import pytest

from foundation.messages import InputError
from lab import demo
from lab.actions import runs, working
from lab.engine.catalogue import NAMES
from lab.engine.model import Outcome, Sheet
from tests.job_backend import OnCommitBackend
from tests.lab.site.conftest import TOY
from tests.lab.site.making import finished_run


@pytest.fixture
def waiting(desk, monkeypatch):
    """Starts runs that no worker takes."""
    monkeypatch.setattr(OnCommitBackend, "_execute_task", lambda *_: None)
    monkeypatch.setattr(working, "SECONDS_BETWEEN_LOOKS", 0)
    return lambda **asked: runs.start(desk.organisation, None, "form", "teams", **asked)


def quietly(_done, _total):
    pass


def test_a_job_that_is_killed_or_delivered_twice_leaves_one_result(desk, waiting):
    run = waiting(sweeps={"times": [1, 2]})

    def killed_in_the_second_case(done, total):
        if done > total / 2:
            raise SystemExit

    with pytest.raises(SystemExit):
        working.work(killed_in_the_second_case, run.pk)
    assert not run.cases.exists()
    assert desk.client.get(desk.url("report", run.key)).status_code == 404
    for _delivery in range(2):
        working.work(quietly, run.pk)
    assert [case.detail["zebra"] for case in run.cases.all()] == [3, 6]
    assert [file.expires_at for file in run.stored()] == [None] * 3


def test_a_stopped_run_ends_at_once_and_can_be_run_again(desk, waiting):
    run, reached = waiting(settings={"times": 7}, repeats=50), []
    assert "Stop the run" in desk.client.get(run.get_absolute_url()).text

    def stopped_at_once(done, _total):
        reached.append(done)
        desk.client.post(desk.url("stop", run.key))

    working.work(stopped_at_once, run.pk)
    assert reached == [0]
    assert not run.cases.exists()
    assert "This run was stopped" in desk.client.get(run.get_absolute_url()).text
    assert desk.form(like=run.key).context["form"]["set_times"].value() == 7


def test_a_long_sheet_is_written_as_it_comes_and_stops_when_deleted(desk, waiting, monkeypatch):
    run, given = waiting(), []

    def endless():
        for number in range(10**6):
            given.append(number)
            if number == 5:
                runs.delete(desk.runs.get(), None)
            yield [number]

    toy = replace(TOY, run=lambda *_: Outcome({}, sheets={"rows": Sheet(["n"], endless)}))
    monkeypatch.setattr(sys.modules["lab.teams.engine.model"], "MODEL", toy)
    working.work(quietly, run.pk)
    assert len(given) == working.ROWS_BETWEEN_LOOKS
    assert not desk.organisation.stored_files.exists()


def test_only_so_many_wait_and_stopping_one_makes_room(waiting, monkeypatch):
    monkeypatch.setattr(runs, "MOST_WAITING", 2)
    first, _second = waiting(seed=1), waiting(seed=2)
    with pytest.raises(InputError, match="2 simulations are under way"):
        waiting(seed=3)
    runs.stop(first, None)
    assert waiting(seed=3).is_under_way


def test_a_case_says_when_there_was_no_room_for_its_sheets(desk, monkeypatch):
    monkeypatch.setattr(working, "MOST_SHEET_BYTES", 1)
    run = finished_run(desk.organisation, "teams", sweeps={"times": [1, 2]})
    assert "rows.csv" in desk.client.get(run.case_url(1)).text
    assert "used up the room" in desk.client.get(run.case_url(2)).text


def test_the_demo_queues_each_model_once_and_the_job_brings_the_example(desk, waiting):
    for _start in range(2):
        demo.fill(desk.organisation, desk.user)
    assert [run.model_name for run in desk.runs.order_by("pk")] == list(NAMES)
    run = desk.runs.get(model_name="teams")
    working.work(quietly, run.pk)
    assert (run.cases.count(), run.files()) == (3, TOY.example())
