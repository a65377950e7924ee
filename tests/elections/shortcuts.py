"""Fixtures that spare the tests of pages some work which other tests prove."""

from datetime import timedelta

import pytest


def _uses_database(request):
    return "db" in request.fixturenames or request.node.get_closest_marker("django_db")


@pytest.fixture(autouse=True)
def slow_jobs_send_no_heartbeat(request, monkeypatch):
    """Its thread would wait for the test's transaction, and so outlive the test."""
    if _uses_database(request):
        monkeypatch.setattr("foundation.jobs.running.HEARTBEAT", timedelta(hours=1))


@pytest.fixture(autouse=True)
def abcvoting_counts_in_this_process(request, monkeypatch):
    """The real abcvoting, without half a second to start it. The engine's tests do start it."""
    if not _uses_database(request):
        return
    from elections.engine import abcvoting_call

    def answer_here(question, deadline):
        deadline.check()
        return abcvoting_call._answer(question)

    monkeypatch.setattr(abcvoting_call, "_answer_aside", answer_here)


@pytest.fixture
def without_exports(monkeypatch):
    """Publishing makes the record, but not the spreadsheets and other files for download."""
    monkeypatch.setattr("elections.actions.record._start_exports", lambda _election: None)
