"""Fixtures that spare the tests of pages some work which other tests prove."""

import pytest

from tests.on_postgresql import uses_database


@pytest.fixture(autouse=True)
def abcvoting_counts_in_this_process(request, monkeypatch):
    """The real abcvoting, without half a second to start it. The engine's tests do start it."""
    if not uses_database(request.node):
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
